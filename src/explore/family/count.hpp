#pragma once

#include "base/budget.hpp"
#include "base/integer.hpp"
#include "explore/family/explorer.hpp"

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>

namespace lastmove::explore {

// How many ways there are to choose heaps whose values xor to 0, by the Walsh-Hadamard transform.
//
// Under a mask s, give each value v the sign (-1)^popcount(s & v). The sum of the signs of a xor is
// the product of the sums for its parts, and its mean over all masks counts the zeros. Nim's values
// run to 10^18, so the masks are not tried one by one: a histogram is kept as steps, and of the
// masks with a given lowest bit only 2^r differ on them, where r is the rank of their higher bits.

/// How many heaps have each value, for values below 2^63.
class Histogram {
 public:
  /// Adds `count` heaps of each value from `first` to `last`.
  void add(std::uint64_t first, std::uint64_t last, const Integer& count) {
    step(last + 1, count);
    step(first, 0 - count);
  }

  /// An entry counts for all the values below its key.
  const std::map<std::uint64_t, Integer>& steps() const { return steps_; }

 private:
  void step(std::uint64_t end, const Integer& count) {
    if ((steps_[end] += count) == 0) steps_.erase(end);
  }

  std::map<std::uint64_t, Integer> steps_;
};

/// The values of the heaps in a range, or nothing if some have none. Past a proved period, a range
/// of any length costs only that period.
std::optional<Histogram> heap_histogram(const HeapVariable& heaps, const Range& range,
                                        Explorer& explorer);

/// Some heaps that are chosen from one histogram.
struct XorFactor {
  const Histogram* histogram;
  /// The sum of the signs of all the choices, from that sum for a single heap, as Space::choices.
  std::function<Integer(const Integer& ways, const Integer& modulus)> choices;
};

/// Cost: about V log V for values below V, and far less if the histograms have few steps. With a
/// modulus that is not 0, it may be off by any multiple of that.
Integer count_zero_xors(std::span<const XorFactor> factors, const Integer& modulus, Budget& budget);

struct Tally {
  Integer win;
  Integer lose;
  Integer draw;
  Integer skipped;
  Integer left_out;             // by the filter
  std::array<Integer, 3> sums;  // by Outcome
};

/// Adds to the tally as it goes, so that after OutOfReach it is right as far as it got. With a
/// modulus that is not 0, its numbers may be off by any multiple of that.
void count(Explorer& explorer, const Integer& modulus,
           const std::optional<Formula<std::int64_t>>& summed, Tally& tally);

/// The value of all of a member but its heaps, which have an entry for each variable. Nothing in
/// misère play, or with cycles.
std::optional<Nimber> value_of_the_rest(const Variables& member,
                                        std::span<const std::optional<HeapVariable>> heaps,
                                        Explorer& explorer);

}  // namespace lastmove::explore
