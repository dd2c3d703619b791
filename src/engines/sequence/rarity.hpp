// Sparse space (Berlekamp, Conway and Guy, "Winning Ways", chapter 4). In many games there is a
// mask such that few heaps have a value with an even number of masked bits. Those heaps are rare
// and the rest common. Parities add under xor, so a split gives a common value only if exactly one
// of its parts is rare, and the short list of rare heaps settles every common value.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engines/sequence/values.hpp"
#include "model/take_and_break.hpp"

namespace lastmove::sequence {

struct Rarity {
  Value mask = 0;
  /// Some games alternate: then 1, and heap + phase counts as one more masked bit.
  std::uint32_t alternates = 0;
  std::uint32_t phase = 0;

  bool is_rare(std::uint64_t heap, Value value) const {
    return __builtin_parityll((value & mask) << 1 | ((heap + phase) & alternates)) == 0;
  }

  /// The heap after the last rare one, and at least 1.
  std::size_t common_from(std::span<const Narrow> values) const {
    std::size_t heap = values.size();
    while (heap > 1 && !is_rare(heap - 1, values[heap - 1])) --heap;
    return heap;
  }
};

/// How many heaps have each value, for even and odd heaps apart.
class Census {
 public:
  /// For values up to `max`.
  explicit Census(Value max) : counts_(2 * std::bit_ceil(std::size_t{max} + 1)) {}

  void add(std::uint64_t heap, Value value, std::uint64_t copies = 1) {
    counts_[2 * std::size_t{value} + heap % 2] += static_cast<std::int64_t>(copies);
  }

  /// The rarity with the fewest rare heaps; of equals, the one with the least mask.
  Rarity sparsest(const TakeAndBreak& rules) const;

 private:
  // At 2 * value + heap % 2, so that a mask over the index covers the heap's parity too.
  std::vector<std::int64_t> counts_;
};

/// That of the heaps from 1 on.
Rarity sparsest_rarity(const TakeAndBreak& rules, std::span<const Narrow> values);

}  // namespace lastmove::sequence
