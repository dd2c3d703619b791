// A scatter plot of whole numbers. Points are counted into the cells of a grid as they come, so it
// takes the same memory for any number of them, and where many fall together the cell is darker.
#pragma once

#include "app/report/axes.hpp"

namespace lastmove::report {

class Plot {
 public:
  Plot(Message title, PlotAxis x, PlotAxis y);

  /// The point must be within the axes.
  void add(std::int64_t x, std::int64_t y, std::uint64_t copies = 1) {
    counts_[area_.y.cell(y) * columns_ + area_.x.cell(x)] += copies;
  }

  /// From the least x on, so many in a row are drawn at the same place.
  std::size_t column_width() const { return clamped_size(area_.x.per_cell); }

  Picture picture() const;

 private:
  void draw_points(Picture& picture) const;

  Message title_;
  PlotArea area_;
  std::size_t columns_ = area_.x.cells();
  std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(columns_ * area_.y.cells());
};

}  // namespace lastmove::report
