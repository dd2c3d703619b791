#include "sequence/summary.hpp"

#include <algorithm>
#include <span>

#include "sequence/rarity.hpp"

namespace lastmove::sequence {
namespace {

// Every figure follows from how often each value occurs, and from two short searches.
template <class T>
void summarise_values(std::span<const T> values, const TakeAndBreak* rules, Sequence& sequence) {
  const auto last_where = [&](const auto& holds) -> std::optional<std::uint64_t> {
    for (std::size_t i = values.size(); i-- > 0;) {
      if (holds(sequence.from + i, values[i])) return sequence.from + i;
    }
    return std::nullopt;
  };
  for (const T value : values) {
    sequence.max = std::max<Value>(sequence.max, value);
    sequence.zeros += value == 0 ? 1 : 0;
  }
  const auto greatest = std::ranges::find(values, sequence.max);
  sequence.max_at = sequence.from + static_cast<std::uint64_t>(greatest - values.begin());
  sequence.last_zero = last_where([](std::uint64_t, Value value) { return value == 0; });
  if (!rules || rules->most_heaps() < 2 || sequence.max > UINT16_MAX) return;

  Census census(sequence.max);
  for (std::size_t i = 0; i < values.size(); ++i) census.add(sequence.from + i, values[i]);
  const Rarity rarity = census.sparsest(*rules);
  sequence.rare = {
      rarity.mask, rarity.alternates == 1, census.count_rare(rarity),
      last_where([&](std::uint64_t heap, Value value) { return rarity.is_rare(heap, value); })};
}

}  // namespace

void summarise(Sequence& sequence, const TakeAndBreak* rules) {
  const auto& [data, size, width] = sequence.values;
  if (size == 0) return;
  if (width == sizeof(Narrow)) {
    summarise_values(std::span(static_cast<const Narrow*>(data.get()), size), rules, sequence);
  } else {
    summarise_values(std::span(static_cast<const Value*>(data.get()), size), rules, sequence);
  }
}

}  // namespace lastmove::sequence
