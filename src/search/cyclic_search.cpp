#include "search/cyclic_search.hpp"

#include <fmt/core.h>

namespace lastmove::search {

// If the budget cuts this short it is done again, and the repeated moves do no harm.
void CyclicSearch::expand(const Node& node) {
  sum_->options(node.state(), budget_, [&](Option option) {
    moves_.push_back({node.number, visit(option[0]).number});
    return true;
  });
}

Prospect CyclicSearch::prospect(State state) {
  const std::uint32_t number = visit(state).number;
  if (number >= distances_.size()) {
    const Budget::Activity activity(
        budget_, [&] { return fmt::format("{} positions laid out", positions_.size()); });
    for (; expanded_ < positions_.size(); ++expanded_) expand(positions_[expanded_]);
    distances_ = GameGraph(static_cast<matching::Vertex>(expanded_), moves_, budget_)
                     .distances(play_, budget_);
  }
  return prospect_at(distances_[number], play_);
}

}  // namespace lastmove::search
