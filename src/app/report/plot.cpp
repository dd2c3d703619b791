#include "app/report/plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace lastmove::report {
namespace {

constexpr int left_edge = 150;
constexpr int top_edge = 80;
constexpr int plot_width = 1080;
constexpr int plot_height = 640;
constexpr int smallest_mark = 2;
constexpr int largest_mark = 8;
constexpr int tick_length = 6;

constexpr Colour ink = 0x222222;
constexpr Colour grid = 0xE6E6E6;
// From one point in a cell to the most. The palest still stands out from white.
constexpr std::array<Colour, 6> shades{0x7FB2DD, 0x5B9AD0, 0x3C7FBF, 0x2463A5, 0x134985, 0x08305F};

Colour shade(std::uint64_t count, std::uint64_t most) {
  if (most <= 2) return shades[shades.size() - 2];
  const double share = std::log(static_cast<double>(count)) / std::log(static_cast<double>(most));
  return shades.at(static_cast<std::size_t>(std::lround(share * (shades.size() - 1))));
}

}  // namespace

Plot::Scale::Scale(PlotAxis numbers, int length)
    : axis(std::move(numbers)),
      per_cell(offset(axis.most) / static_cast<std::uint64_t>(length / smallest_mark) + 1),
      cells(cell(axis.most) + 1),
      pixels(length) {}

int Plot::Scale::pixel(double place) const {
  return static_cast<int>(std::lround(place * pixels / static_cast<double>(cells)));
}

int Plot::Scale::middle_of(std::int64_t number) const {
  return pixel((static_cast<double>(offset(number)) + 0.5) / static_cast<double>(per_cell));
}

std::vector<std::int64_t> Plot::Scale::ticks(std::size_t most) const {
  std::int64_t step = 1;
  for (int i = 0; offset(axis.most) / static_cast<std::uint64_t>(step) >= most; ++i) {
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  }
  std::vector<std::int64_t> numbers;
  for (std::int64_t i = axis.least / step; i <= axis.most / step; ++i) {
    if (i * step >= axis.least && i * step <= axis.most) numbers.push_back(i * step);
  }
  return numbers;
}

Plot::Plot(Message title, PlotAxis x, PlotAxis y)
    : title_(std::move(title)),
      x_(std::move(x), plot_width),
      y_(std::move(y), plot_height),
      counts_(x_.cells * y_.cells) {}

Picture Plot::picture() const {
  Picture picture{left_edge + plot_width + 130, top_edge + plot_height + 80};
  picture.labels.push_back({left_edge + plot_width / 2, 28, title_, ink});
  draw_axes(picture);
  draw_points(picture);
  return picture;
}

void Plot::draw_axes(Picture& picture) const {
  constexpr int bottom = top_edge + plot_height;
  constexpr int gap = 4;  // keeps the axes clear of the outermost points
  const std::size_t digits =
      std::max(std::to_string(x_.axis.least).size(), std::to_string(x_.axis.most).size());
  for (const std::int64_t number : x_.ticks(std::min<std::size_t>(11, 90 / (digits + 2) + 1))) {
    const int x = left_edge + x_.middle_of(number);
    picture.boxes.push_back({x, top_edge, 1, plot_height, grid});
    picture.boxes.push_back({x, bottom + gap, 1, tick_length, ink});
    picture.labels.push_back({x, bottom + 26, verbatim(std::to_string(number)), ink});
  }
  for (const std::int64_t number : y_.ticks(11)) {
    const int y = bottom - y_.middle_of(number);
    picture.boxes.push_back({left_edge, y, plot_width, 1, grid});
    picture.boxes.push_back({left_edge - gap - tick_length, y, tick_length, 1, ink});
    picture.labels.push_back(
        {left_edge - 16, y, verbatim(std::to_string(number)), ink, Anchor::end});
  }
  picture.boxes.push_back({left_edge - gap, top_edge, 1, plot_height + gap, ink});
  picture.boxes.push_back({left_edge - gap, bottom + gap, plot_width + gap, 1, ink});
  picture.labels.push_back({left_edge + plot_width / 2, bottom + 56, x_.axis.label, ink});
  picture.labels.push_back({left_edge - gap, top_edge - 22, y_.axis.label, ink});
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
  for (std::size_t row = 0; row < y_.cells; ++row) {
    const auto [y, height] = extent(y_, row);
    for (std::size_t column = 0; column < x_.cells; ++column) {
      const std::uint64_t count = counts_[row * x_.cells + column];
      if (count == 0) continue;
      const auto [x, width] = extent(x_, column);
      const Rectangle box{left_edge + x, top_edge + plot_height - y - height, width, height,
                          shade(count, most)};
      Rectangle& before = picture.boxes.back();
      if (before.colour == box.colour && before.y == box.y && before.x + before.width == box.x) {
        before.width += width;
      } else {
        picture.boxes.push_back(box);
      }
    }
  }
}

}  // namespace lastmove::report
