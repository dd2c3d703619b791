#include "model/rules.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <tuple>

#include "model/bit_rules.hpp"
#include "model/take_and_break.hpp"

namespace lastmove {

std::string Rules::definition() const { return take_and_break() ? take_and_break()->text() : id(); }

std::string Rules::spelled(State state) const { return fmt::to_string(fmt::join(state, " ")); }

bool BitRules::offer(const OptionList& list, Sink<Option> sink) const {
  struct Entry {
    std::uint32_t option;
    std::uint32_t cost;
    State state;
  };
  std::vector<std::pair<std::uint64_t, std::uint32_t>> by_cost;
  for (const OptionList::Option& option : list.options)
    by_cost.emplace_back(option.cost, static_cast<std::uint32_t>(by_cost.size()));
  std::vector<Entry> pieces;
  for (const OptionList::Piece& piece : list.pieces) {
    pieces.push_back({piece.option, cost_of(list.key(piece)), as_state(list.key(piece))});
    by_cost[piece.option].first += pieces.back().cost;
  }
  std::ranges::sort(by_cost);
  std::ranges::sort(pieces, {}, [](const Entry& piece) {
    return std::tuple(piece.option, piece.cost, piece.state.data());
  });
  std::vector<State> states;
  return std::ranges::all_of(by_cost, [&](const auto& next) {
    states.clear();
    for (auto piece = std::ranges::lower_bound(pieces, next.second, {}, &Entry::option);
         piece != pieces.end() && piece->option == next.second; ++piece)
      states.push_back(piece->state);
    return sink(states);
  });
}

bool BitRules::options(State state, Budget& budget, Sink<Option> sink) const {
  OptionList list(&budget);
  list_options(as_key(state), Play::misere, budget, list);
  return offer(list, sink);
}

bool offer_parts(const RulesPtr& rules, const OptionList& list, Sink<Part> sink) {
  return rules->as_bits()->offer(list, as_parts_of(rules, sink));
}

}  // namespace lastmove
