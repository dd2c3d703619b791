#include "app/report/plot.hpp"

#include <algorithm>
#include <utility>

namespace lastmove::report {
namespace {

constexpr int smallest_mark = 2;
constexpr int largest_mark = 8;

Scale scale_for_marks(PlotAxis axis, int pixels) {
  const std::uint64_t per_cell =
      axis.offset(axis.most) / static_cast<std::uint64_t>(pixels / smallest_mark) + 1;
  return {std::move(axis), per_cell, pixels};
}

}  // namespace

Plot::Plot(Message title, PlotAxis x, PlotAxis y)
    : title_(std::move(title)),
      area_{std::max(150, PlotArea::room_to_the_left(y)), 80, scale_for_marks(std::move(x), 1080),
            scale_for_marks(std::move(y), 640)} {}

Picture Plot::picture() const {
  Picture picture{area_.left + area_.x.pixels + 130, area_.bottom() + 80};
  picture.labels.push_back({area_.left + area_.x.pixels / 2, 28, title_, ink});
  area_.draw_axes(picture, true);
  draw_points(picture);
  return picture;
}

void Plot::draw_points(Picture& picture) const {
  // A cell's mark fills it, unless it is large. A lone point is never drawn thin.
  const std::uint64_t most = *std::ranges::max_element(counts_);
  const auto extent = [&](const Scale& scale, std::size_t cell) {
    const int begin = scale.pixel(static_cast<double>(cell));
    const int room = scale.pixel(static_cast<double>(cell + 1)) - begin;
    const int size = std::clamp(room, most == 1 ? 4 : smallest_mark, largest_mark);
    return std::pair(begin + (room - size) / 2, size);
  };
  for (std::size_t row = 0; row < area_.y.cells(); ++row) {
    const auto [y, height] = extent(area_.y, row);
    for (std::size_t column = 0; column < columns_; ++column) {
      const std::uint64_t count = counts_[row * columns_ + column];
      if (count == 0) continue;
      const auto [x, width] = extent(area_.x, column);
      add_to_row(picture, {area_.left + x, area_.bottom() - y - height, width, height,
                           shade_of_count(count, most)});
    }
  }
}

}  // namespace lastmove::report
