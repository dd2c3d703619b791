// The positions of a table, and the order in which they are solved.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "language/tree.hpp"
#include "model/rules.hpp"

namespace lastmove::dense {

/// One of a position's numbers, from `low` to `high`.
struct Axis {
  std::size_t place;  // in the position
  std::int64_t low;
  std::int64_t high;
  bool falls = false;  // whether it is solved from `high` down
  std::int64_t stride = 0;

  std::int64_t side() const { return high - low + 1; }
  std::int64_t offset(std::int64_t number) const { return falls ? high - number : number - low; }
  std::int64_t number(std::int64_t offset) const { return falls ? high - offset : low + offset; }
  std::int64_t number_at(std::int64_t index) const { return number(index / stride % side()); }
};

/// Its positions are in dictionary order, by the axes.
class Box {
 public:
  /// Nothing if it would have 2^48 positions or more, or a number past 2^61.
  static std::optional<Box> of(std::vector<Axis> axes, bool has_diagonal_order = false);

  const std::vector<Axis>& axes() const { return axes_; }
  /// Whether options seem to come first in another order: by the sum of the first two offsets.
  bool has_diagonal_order() const { return has_diagonal_order_; }
  std::int64_t size() const { return axes_[0].side() * axes_[0].stride; }
  std::int64_t longest_side() const { return std::ranges::max(axes_, {}, &Axis::side).side(); }

  std::optional<std::int64_t> index_of(State position) const {
    std::int64_t index = 0;
    for (const Axis& axis : axes_) {
      const std::int64_t number = position[axis.place];
      if (number < axis.low || number > axis.high) return std::nullopt;
      index += axis.offset(number) * axis.stride;
    }
    return index;
  }

 private:
  Box(std::vector<Axis> axes, bool has_diagonal_order)
      : axes_(std::move(axes)), has_diagonal_order_(has_diagonal_order) {}

  std::vector<Axis> axes_;
  bool has_diagonal_order_;
};

/// A box that has these positions and, as far as a few random games show, all that follow them,
/// with options before the positions that have them. The program takes just so many numbers.
/// An older box is kept within it, and where that is outgrown there is room to spare.
std::optional<Box> box_round(const language::TypedProgram& moves, std::span<const State> positions,
                             const Box* older, Budget& budget);

}  // namespace lastmove::dense
