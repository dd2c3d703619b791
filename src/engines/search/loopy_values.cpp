#include "engines/search/loopy_values.hpp"

#include <algorithm>
#include <numeric>

namespace lastmove::search {
namespace {

using matching::Vertex;

// The candidates have no value yet, and have an option of each lower value. A vertex is answered if
// it has an option of this value. A candidate gets the value once all its options without a value
// are answered. This is the backward search for losses, among the vertices that have no lower
// value. Returns the candidates for the next value.
std::vector<Vertex> assign_value(std::uint32_t value, std::vector<Vertex> candidates,
                                 const matching::AdjacencyGraph& predecessors,
                                 std::vector<LoopyValue>& values, Budget& budget) {
  // 1. Count each vertex's options that have no value. All but the candidates get 1 more, so their
  //    counts never reach 0.
  std::vector<std::uint32_t> unanswered(values.size(), 1);
  for (const Vertex v : candidates) unanswered[v] = 0;
  for (Vertex v = 0; v < values.size(); ++v) {
    budget.spend(1 + predecessors.degree(v) / 16);
    if (!values[v].finite)
      predecessors.for_each_neighbour(v, [&](Vertex u) { return ++unanswered[u] > 0; });
  }
  // 2. Candidates with no such option get the value at once.
  std::vector<Vertex> assigned;
  // Ranks are ordered by value, and then by the number of steps that the value took to spread.
  const std::int64_t first_rank = std::int64_t{value} << 32U;
  for (const Vertex v : candidates) {
    if (unanswered[v] > 0) continue;
    values[v] = {value, first_rank};
    assigned.push_back(v);
  }
  // 3. Spread backwards, two moves at a time. An answered vertex cannot get the value itself, since
  //    its answer has it, and so stays in its count.
  std::vector<bool> is_answered(values.size());
  for (std::size_t next = 0; next < assigned.size(); ++next) {
    const Vertex answer = assigned[next];
    predecessors.for_each_neighbour(answer, [&](Vertex v) {
      if (values[v].finite || is_answered[v]) return true;
      is_answered[v] = true;
      return predecessors.for_each_neighbour(v, [&](Vertex u) {
        if (--unanswered[u] > 0) return true;
        values[u] = {value, values[answer].rank + 1};
        assigned.push_back(u);
        return true;
      });
    });
  }
  // The rest have this value, or have no option of it and so can never get a higher one.
  std::erase_if(candidates, [&](Vertex v) { return !is_answered[v]; });
  return candidates;
}

}  // namespace

std::optional<std::uint32_t> LoopyValues::add(std::span<const OwnedPart> parts) {
  const auto state = sum_.state_of(parts);
  return state ? std::optional(positions_.number(*state)) : std::nullopt;
}

void LoopyValues::find_values() {
  const Budget::Activity activity(budget_,
                                  [&] { return msg("{} positions laid out", positions_.size()); });
  for (; expanded_ < positions_.size(); ++expanded_) {
    sum_.options(positions_.state(expanded_), budget_, [&](Option option) {
      moves_.push_back({expanded_, positions_.number(option[0])});
      return true;
    });
  }
  budget_.require_memory(48.0 * expanded_ + 4.0 * static_cast<double>(moves_.size()));
  const matching::AdjacencyGraph predecessors(expanded_, moves_, matching::Direction::backward,
                                              budget_.poll());
  // All are found afresh, and kept only at the end, so the budget may stop this at any point.
  std::vector<LoopyValue> values(expanded_);
  std::vector<Vertex> candidates(expanded_);
  std::iota(candidates.begin(), candidates.end(), 0);
  for (std::uint32_t value = 0; !candidates.empty(); ++value)
    candidates = assign_value(value, std::move(candidates), predecessors, values, budget_);
  values_ = std::move(values);
}

LoopyValue LoopyValues::of(std::uint32_t position) {
  if (position >= values_.size()) find_values();
  return values_[position];
}

std::set<std::uint32_t> LoopyValues::reachable_values(std::uint32_t position) {
  of(position);
  std::set<std::uint32_t> found;
  auto move = std::ranges::lower_bound(moves_, position, {}, &matching::Edge::from);
  for (; move != moves_.end() && move->from == position; ++move) {
    if (const auto value = values_[move->to].finite) found.insert(*value);
  }
  return found;
}

}  // namespace lastmove::search
