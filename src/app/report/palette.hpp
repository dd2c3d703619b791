// The colours of a grid's cells, and the legend that explains them.
#pragma once

#include <cmath>
#include <optional>
#include <span>

#include "app/report/axes.hpp"
#include "app/report/cell_grid.hpp"

namespace lastmove::report {

class Palette {
 public:
  struct Subject {
    /// For a heat map, what its numbers are. Otherwise the members that are shown are just marked.
    std::optional<Message> measure;
    Message shown;
    bool marks_zero = false;  // as a value of 0 is a loss
    Integer base;             // has been taken from each number
  };

  /// It fits the cells of these grids, which have the same shifts.
  Palette(Subject subject, std::span<const CellGrid* const> grids);

  /// Nothing for a cell with no member.
  std::optional<Colour> colour_of(const CellGrid::Cell& cell) const;
  /// Whether the marked cells are so few that they should be drawn larger than they are.
  bool is_sparse() const { return !subject_.measure && 20 * marked_ < filled_; }

  static constexpr int legend_width = 250;
  /// Returns where it ends.
  int draw_legend(Picture& picture, int left, int top) const;

 private:
  bool is_zero(const CellGrid::Cell& cell) const {
    return subject_.marks_zero && has_lone_members_ && cell.total == 0;
  }
  Colour heat(double number) const;
  int draw_bar(Picture& picture, int left, int top) const;

  Subject subject_;
  CellGrid::Pair<unsigned> shifts_;
  bool has_lone_members_ = shifts_[0] + shifts_[1] == 0;
  std::uint8_t kinds_ = 0;
  std::size_t filled_ = 0;  // cells
  std::size_t marked_ = 0;
  std::uint32_t fullest_ = 0;
  double least_ = HUGE_VAL;
  double most_ = -HUGE_VAL;  // these two are of the cells that get their heat
  bool has_zero_ = false;
};

}  // namespace lastmove::report
