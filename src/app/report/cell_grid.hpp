// The members of a plane, summed up in a bounded number of cells. A cell holds a power of two of
// numbers each way, which doubles when a member lies past the last. So the grid fits what was
// solved, however far the ranges go.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace lastmove::report {

class CellGrid {
 public:
  /// What members are like, as bits.
  enum Kind : std::uint8_t { shown = 1, passed_over = 2, drawn = 4, unknown = 8 };
  struct Cell {
    double total = 0;  // of the numbers of those that are shown
    std::uint32_t count = 0;
    std::uint8_t kinds = 0;

    void operator+=(const Cell& more) {
      total += more.total;
      count += more.count;
      kinds |= more.kinds;
    }
  };
  /// Across, and then up.
  template <class T>
  using Pair = std::array<T, 2>;

  /// The most cells that it has each way.
  explicit CellGrid(Pair<std::size_t> sides) : sides_(sides), cells_(sides[0] * sides[1]) {}

  void add(Pair<std::uint64_t> offsets, const Cell& member) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      while (offsets[axis] >> shifts_[axis] >= sides_[axis]) halve(axis);
    }
    at(static_cast<std::size_t>(offsets[0] >> shifts_[0]),
       static_cast<std::size_t>(offsets[1] >> shifts_[1])) += member;
  }

  /// The base-2 logarithms of the numbers in a cell.
  Pair<unsigned> shifts() const { return shifts_; }
  /// Joins the cells in pairs along an axis.
  void halve(std::size_t axis);

  Cell& at(std::size_t column, std::size_t row) { return cells_[column * sides_[1] + row]; }
  const Cell& at(std::size_t column, std::size_t row) const {
    return cells_[column * sides_[1] + row];
  }
  const std::vector<Cell>& cells() const { return cells_; }

 private:
  Pair<std::size_t> sides_;
  Pair<unsigned> shifts_{};
  std::vector<Cell> cells_;
};

}  // namespace lastmove::report
