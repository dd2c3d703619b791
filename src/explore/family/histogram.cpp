// How many heaps of a range have each value.
#include <algorithm>
#include <unordered_map>

#include "engines/sequence/value_table.hpp"
#include "explore/family/count.hpp"

namespace lastmove::explore {
namespace {

// The values of the heaps at one place in the period, which rise by the saltus.
struct Progression {
  std::uint64_t first;
  std::uint64_t last;
};

void add_progressions(const std::vector<Progression>& progressions, std::uint64_t saltus,
                      Histogram& histogram, Budget& budget) {
  // Where all of them have begun and none has ended, they may cover every value equally.
  std::uint64_t begin = 0;
  std::uint64_t end = UINT64_MAX;
  std::vector<std::size_t> by_residue(clamped_size(saltus));
  for (const auto [first, last] : progressions) {
    begin = std::max(begin, first);
    end = std::min(end, last);
    ++by_residue[clamped_size(first % saltus)];
  }
  const bool is_even =
      begin < end && std::ranges::count(by_residue, by_residue[0]) == std::ssize(by_residue);
  if (is_even) histogram.add(begin, end - 1, by_residue[0]);
  for (const auto [first, last] : progressions) {
    if (!is_even) budget.require_memory(160.0 * static_cast<double>(last - first));
    for (std::uint64_t value = first; value <= last; value += saltus) {
      if (is_even && value >= begin && value < end)
        value += (end - value + saltus - 1) / saltus * saltus;
      budget.spend();
      histogram.add(value, value, 1);
    }
  }
}

void add_periodic(const sequence::ValueTable& table, std::uint64_t first, std::uint64_t last,
                  Histogram& histogram, Budget& budget) {
  const auto [period, preperiod, saltus] = *table.period();
  std::vector<Progression> progressions;
  for (std::uint64_t heap = first; heap <= last && heap < first + period; ++heap) {
    budget.spend();
    const std::uint64_t repeats = (last - heap) / period;
    const std::uint64_t value = table.value(heap).word();
    if (saltus == 0) {
      histogram.add(value, value, repeats + 1);
    } else {
      progressions.push_back({value, static_cast<std::uint64_t>(
                                         state_word(Integer(repeats) * saltus + value, budget))});
    }
  }
  if (saltus > 0) add_progressions(progressions, saltus, histogram, budget);
}

Histogram histogram_from_table(const RulesPtr& rules, const Range& range, Budget& budget) {
  sequence::ValueTable table(rules);
  const auto most = static_cast<std::uint64_t>(range.most());
  if (!table.can_prove_period() && most > budget.memory_left())
    budget.give_up(msg("no period can be proved, and the values do not fit the memory limit")
                       .due_to(Cause::memory));
  table.extend(clamped_size(most + 1), budget);
  const sequence::Values& values = table.values();
  Histogram histogram;
  std::vector<std::uint64_t> counts(std::size_t{values.max()} + 1);
  for (const Interval& interval : range.intervals) {
    auto heap = static_cast<std::uint64_t>(interval.first);
    const auto last = static_cast<std::uint64_t>(interval.last);
    for (; heap <= last && heap < values.size(); ++heap) ++counts[values[clamped_size(heap)]];
    if (heap <= last) add_periodic(table, heap, last, histogram, budget);
  }
  for (std::size_t value = 0; value < counts.size(); ++value)
    histogram.add(value, value, counts[value]);
  return histogram;
}

}  // namespace

std::optional<Histogram> heap_histogram(const HeapVariable& heaps, const Range& range,
                                        Explorer& explorer) {
  Budget& budget = explorer.budget();
  constexpr int few = 64;  // cheaper to solve one by one than to look for a period
  if (heaps.rules->take_and_break() != nullptr && range.size() > few)
    return histogram_from_table(heaps.rules, range, budget);
  if (range.size() > budget.memory_left())
    budget.give_up(
        msg("no period of these rules can be proved, and their values do not fit the memory limit")
            .due_to(Cause::memory));
  std::unordered_map<std::uint64_t, std::uint64_t> counts;
  Budget::Reservation memory(budget, 0);
  for (std::optional heap = range.least(); heap; heap = range.after(*heap)) {
    const auto value = explorer.heap_value(heaps, *heap);
    if (!value || !value->integer().is_small()) return std::nullopt;
    if (counts[value->integer().word()]++ == 0) memory.grow(256);
  }
  Histogram histogram;
  for (const auto& [value, count] : counts) histogram.add(value, value, count);
  return histogram;
}

}  // namespace lastmove::explore
