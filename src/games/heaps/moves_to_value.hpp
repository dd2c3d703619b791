// The moves of a take-and-break game that lead to a given value, from a heap that may be far too
// large to try them all. Parts come smallest first, and a period makes the search finite.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "engines/sequence/value_table.hpp"
#include "games/heaps/heap_game.hpp"
#include "model/periodicity.hpp"
#include "model/take_and_break.hpp"

namespace lastmove {

// The smaller parts of splits, in a game whose heaps repeat. If a small part is a whole period into
// the repetition, that period can be moved to the largest part. So the first period stands for all
// the later ones, and once a whole period of small parts has failed, all the rest fail too.

/// Says how far it is worth trying ever larger parts, from `least` on.
class SmallParts {
 public:
  /// With no shape, every part is worth trying.
  SmallParts(const std::optional<Periodicity>& shape, std::uint64_t least)
      : period_(shape ? shape->period : 0),
        end_(shape ? std::max<std::uint64_t>(least, shape->preperiod) + period_ : UINT64_MAX) {}

  bool is_worth_trying(std::uint64_t part) const { return part < end_; }
  void note_success(std::uint64_t part) { end_ = std::max(end_, part + 1 + period_); }

 private:
  std::size_t period_;
  std::uint64_t end_;
};

/// How many splits of `stones` in two are counted with the one that has this smaller part: none, if
/// it is past the first period.
inline Integer splits_counted_with(std::uint64_t part, const Integer& stones, Periodicity shape) {
  const std::size_t start = std::max<std::size_t>(shape.preperiod, 1);  // no part is empty
  if (part >= start + shape.period) return 0;
  return part < start ? 1 : (stones / 2 - part) / shape.period + 1;
}

/// It borrows the rules. The table must know the value of every heap that is asked about.
class MovesToValue {
 public:
  MovesToValue(const TakeAndBreak& rules, std::shared_ptr<const sequence::ValueTable> table,
               Budget& budget);

  /// The moves that xor a heap's value with `change`.
  HeapMoves changing_by(const Nimber& change) const;

 private:
  // Offers parts, smallest first.
  using Parts = FunctionRef<bool(std::vector<Integer>)>;

  bool each(const Integer& heap, const Integer& target, Sink<HeapMove> sink) const;
  bool each_in_tail(const Integer& heap, const Integer& target, Sink<HeapMove> sink) const;
  bool each_in_rising_tail(const Integer& heap, const Integer& target, Sink<HeapMove> sink) const;
  bool each_with_take(const Integer& heap, const Integer& take, Digit digit, const Integer& target,
                      Sink<HeapMove> sink) const;
  bool each_pair(const Integer& stones, const Integer& target, std::uint64_t least,
                 Sink<Integer> smaller) const;
  bool each_triple(const Integer& stones, const Integer& target, Parts parts) const;
  Integer count(const Integer& heap, const Integer& target) const;

  bool rises() const { return cycle_ && cycle_->saltus != 0; }

  const TakeAndBreak& rules_;
  std::shared_ptr<const sequence::ValueTable> table_;
  Budget& budget_;
  std::optional<Repetition> cycle_;   // its preperiod is at least 1, since no part is empty
  std::optional<Periodicity> shape_;  // the same, if it has no saltus
};

// The wanted moves of a take-and-break game, from a heap too large to try them all, when what is
// wanted depends only on the parts' places in a period.

/// It borrows the rules. Parts come smallest first.
HeapMoves periodic_moves(const TakeAndBreak& rules, Periodicity shape, HeapGame::Wanted wanted,
                         Budget& budget);

}  // namespace lastmove
