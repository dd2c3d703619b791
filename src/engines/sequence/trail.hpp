// What is kept of values that do not fit in memory.
//
// Past the last rare heap every value is the least common value that no option has, and only an
// option with a rare part can have a common value. So each value follows from the few before it.
// The trail keeps such a stretch here and there, as a landmark. Any value can be had again by
// replaying from one, and when the values come back to a landmark they have a period.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engines/sequence/kernels.hpp"
#include "engines/sequence/rarity.hpp"
#include "lastmove/sequence.hpp"

namespace lastmove::sequence {

struct Landmark {
  std::uint64_t heap;
  std::vector<Narrow> before;  // the values of the heaps just before it
};

struct Trail {
  /// Past this a sieve would take too much memory.
  static constexpr Value largest_value = 4095;

  /// Whether the values of these rules, which may be null, can have a trail.
  static bool suits(const TakeAndBreak* rules) {
    return rules != nullptr && rules->is_finite() && rules->most_heaps() == 2;
  }

  /// Begins after the rare heaps, which must all be among the first `common_from`.
  static Trail starting(const TakeAndBreak& rules, Rarity rarity, std::span<const Narrow> values,
                        std::size_t common_from);
  /// How many values a landmark needs.
  static std::size_t depth_for(const TakeAndBreak& rules, std::size_t common_from);

  std::size_t depth() const { return landmarks[0].before.size(); }
  /// The last landmark from which this heap can be replayed.
  const Landmark& landmark_for(std::uint64_t heap) const;

  /// Takes in the last `count` of the values, which are common. A landmark's depth precedes them.
  void follow(std::span<const Narrow> values, std::size_t count);
  /// Sets a landmark after the values, which were the last to be followed, and keeps `most` of
  /// them.
  void mark(std::span<const Narrow> values, std::size_t most);

  /// Whether the values are sure to go on repeating. docs/periods.md has the argument.
  bool proves_period() const;

  Rarity rarity;
  std::vector<Landmark> landmarks;  // in order; the first has the values from heap 0 on
  std::uint64_t known = 0;          // how many heaps have been followed

  // Each heap from `settled_from` on was settled by options that lie at most `reach` back.
  std::uint64_t settled_from = 0;
  std::uint64_t reach = 0;

  // If not 0: the landmark at heap `repeated` came again so many heaps later.
  std::uint64_t period = 0;
  std::uint64_t repeated = 0;
};

/// Gives the values of a trail again: those of its known heaps, or of all if it proves a period.
/// It is quick to go on from where it is. It borrows the trail, which may grow meanwhile.
class Replay {
 public:
  Replay(const TakeAndBreak& rules, const Trail& trail);

  /// Some values from this heap on; or none, if a few milliseconds only brought it nearer.
  std::span<const Narrow> approach(std::uint64_t heap);
  /// At least one, and at most `most`.
  std::span<const Narrow> from(std::uint64_t heap, std::uint64_t most, Budget& budget);

 private:
  void compute_more();

  const Trail& trail_;
  std::vector<FixedOption> options_;
  std::uint64_t first_ = 0;
  std::vector<Narrow> values_;                 // of the heaps from that one on
  std::array<std::vector<Narrow>, 2> common_;  // at even and odd heaps, in order
  std::vector<std::uint8_t> seen_;
};

/// The least preperiod and period of a trail that proves one. Cost: replaying between landmarks.
Repetition repetition_of(const TakeAndBreak& rules, const Trail& trail, Budget& budget);

}  // namespace lastmove::sequence
