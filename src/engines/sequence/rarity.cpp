// Chooses the mask; rarity.hpp has the idea and its source. Entry m of the Walsh-Hadamard transform
// of the counts is the number of heaps with an even count of bits under m, less those with an odd
// count: rare less common. So one transform scores all V masks in V log V steps, and not V squared.

#include "engines/sequence/rarity.hpp"

#include <algorithm>

#include "math/hadamard.hpp"

namespace lastmove::sequence {
namespace {

// Rarity can alternate only if every take that splits has the same parity. Then the parities of the
// parts' sizes add up to that of the heap plus this phase, just as the masked bits do.
std::optional<std::uint32_t> parity_of_splitting_takes(const TakeAndBreak& rules) {
  if (!rules.is_finite() || rules.most_heaps() != 2) return {};
  std::optional<std::uint32_t> parity;
  for (const TakeRun& run : rules.runs()) {
    if (!run.digit.leaves(2)) continue;
    if (parity && *parity != run.first % 2) return {};
    parity = static_cast<std::uint32_t>(run.first % 2);
  }
  return parity;
}

}  // namespace

Rarity sparsest_rarity(const TakeAndBreak& rules, std::span<const Narrow> values) {
  Census census(std::ranges::max(values));
  for (std::size_t heap = 1; heap < values.size(); ++heap) census.add(heap, values[heap]);
  return census.sparsest(rules);
}

Rarity Census::sparsest(const TakeAndBreak& rules) const {
  std::vector<std::int64_t> rare_less_common = counts_;
  hadamard_transform(rare_less_common);
  const std::optional<std::uint32_t> phase = parity_of_splitting_takes(rules);

  Rarity best;
  std::int64_t fewest = rare_less_common[0];
  for (std::size_t bits = 1; bits < rare_less_common.size(); ++bits) {
    // The lowest bit says whether the heap's parity counts. A phase of 1 then swaps rare and
    // common.
    const auto alternates = static_cast<std::uint32_t>(bits % 2);
    if (alternates == 1 && !phase) continue;
    const bool flipped = alternates == 1 && phase == 1U;
    const std::int64_t excess = flipped ? -rare_less_common[bits] : rare_less_common[bits];
    if (excess >= fewest) continue;
    fewest = excess;
    best = {static_cast<Value>(bits / 2), alternates, phase.value_or(0)};
  }
  return best;
}

}  // namespace lastmove::sequence
