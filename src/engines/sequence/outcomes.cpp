// Outcomes follow from values, so they repeat wherever the values do. Their own period can only
// divide that of the values, and their preperiod be shorter. Both are found by looking, with no
// further proof.

#include "engines/sequence/outcomes.hpp"

#include <algorithm>
#include <vector>

namespace lastmove::sequence {
namespace {

template <class Visit>
void each_outcome(LongTable& table, std::uint64_t first, std::uint64_t end, Budget& budget,
                  const Visit& visit) {
  std::vector<Value> stretch;
  while (first < end) {
    budget.spend(1 + clamped_size(std::min<std::uint64_t>(end - first, 1 << 16)) / 16);
    // A replay may need several calls to come to these heaps.
    if (!table.list(first, std::min<std::size_t>(clamped_size(end - first), 1 << 16), stretch))
      continue;
    for (const Value value : stretch) visit(first++, value != 0);
  }
}

// A shorter period divides the whole one.
std::size_t least_period(const std::vector<bool>& cycle, Budget& budget) {
  for (std::size_t period = 1;; ++period) {
    if (period % 256 == 0) budget.spend();
    if (cycle.size() % period == 0 &&
        std::equal(cycle.begin() + static_cast<std::ptrdiff_t>(period), cycle.end(), cycle.begin()))
      return period;
  }
}

}  // namespace

Values outcomes_of(const Values& values, Budget& budget) {
  Values outcomes;
  outcomes.reserve(values.size(), budget);
  for (std::size_t heap = 0; heap < values.size(); ++heap)
    outcomes.push_back(values[heap] == 0 ? 0 : 1, budget);
  return outcomes;
}

Repetition repetition_of_outcomes(LongTable& table, Budget& budget) {
  const auto [period, preperiod, saltus] = *table.period();
  std::uint64_t start = preperiod;
  std::vector<bool> cycle;
  if (saltus == 0) {
    budget.require_memory(static_cast<double>(period) / 4);
    each_outcome(table, start, start + period, budget,
                 [&](std::uint64_t, bool wins) { cycle.push_back(wins); });
  } else {  // after one period every value has risen above 0
    start += period;
    cycle.push_back(true);
  }
  Repetition found{least_period(cycle, budget)};
  // Extend the cycle back to heap 0. The preperiod ends after the last heap that disagrees.
  std::size_t place = clamped_size((found.period - start % found.period) % found.period);
  each_outcome(table, 0, start, budget, [&](std::uint64_t heap, bool wins) {
    if (wins != cycle[place]) found.preperiod = heap + 1;
    if (++place == found.period) place = 0;
  });
  return found;
}

}  // namespace lastmove::sequence
