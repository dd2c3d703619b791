#include "app/report/axes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lastmove::report {

Colour shade_of_count(std::uint64_t count, std::uint64_t most) {
  // From one point in a cell to the most. The palest still stands out from white.
  constexpr std::array<Colour, 6> shades{0x7FB2DD, 0x5B9AD0, 0x3C7FBF,
                                         0x2463A5, 0x134985, 0x08305F};
  if (most <= 4) return shades[shades.size() - 2];
  const double share = std::log(static_cast<double>(count)) / std::log(static_cast<double>(most));
  return shades.at(static_cast<std::size_t>(std::lround(share * (shades.size() - 1))));
}

int PlotAxis::digits() const {
  return static_cast<int>(std::max(std::to_string(least).size(), std::to_string(most).size()));
}

std::vector<std::int64_t> PlotAxis::ticks(std::size_t most_ticks) const {
  constexpr std::int64_t longest_step = 5'000'000'000'000'000'000;
  std::int64_t step = 1;
  for (int i = 0;
       step < longest_step && offset(most) / static_cast<std::uint64_t>(step) >= most_ticks; ++i)
    step = i % 3 == 1 ? step / 2 * 5 : step * 2;
  std::vector<std::int64_t> numbers;
  for (std::int64_t i = least / step;; ++i) {
    if (i * step >= least && i * step <= most) numbers.push_back(i * step);
    if (i == most / step) break;
  }
  return numbers.empty() ? std::vector{least} : numbers;
}

int Scale::pixel(double place) const {
  return static_cast<int>(std::lround(place * pixels / static_cast<double>(cells())));
}

int Scale::middle_of(std::int64_t number) const {
  return pixel((static_cast<double>(axis.offset(number)) + 0.5) / static_cast<double>(per_cell));
}

void PlotArea::draw_axes(Picture& picture, bool has_grid_lines) const {
  constexpr Colour grid = 0xE6E6E6;
  constexpr int gap = 4;  // keeps the axes clear of the outermost points
  constexpr int tick = 6;
  const auto ticks = [](const Scale& scale, int room_for_each) {
    return scale.axis.ticks(
        static_cast<std::size_t>(std::clamp(scale.pixels / room_for_each + 1, 2, 11)));
  };
  const int label_width = 12 * (x.axis.digits() + 1);
  for (int next_free = left; const std::int64_t number : ticks(x, label_width + 12)) {
    const int across = left + x.middle_of(number);
    if (across < next_free) continue;
    next_free = across + label_width;
    if (has_grid_lines) picture.boxes.push_back({across, top, 1, y.pixels, grid});
    picture.boxes.push_back({across, bottom() + gap, 1, tick, ink});
    picture.labels.push_back({across, bottom() + 26, verbatim(std::to_string(number)), ink});
  }
  for (const std::int64_t number : ticks(y, 32)) {
    const int down = bottom() - y.middle_of(number);
    if (has_grid_lines) picture.boxes.push_back({left, down, x.pixels, 1, grid});
    picture.boxes.push_back({left - gap - tick, down, tick, 1, ink});
    picture.labels.push_back({left - 16, down, verbatim(std::to_string(number)), ink, Anchor::end});
  }
  picture.boxes.push_back({left - gap, top, 1, y.pixels + gap, ink});
  picture.boxes.push_back({left - gap, bottom() + gap, x.pixels + gap, 1, ink});
  picture.labels.push_back({left + x.pixels / 2, bottom() + 52, x.axis.label, ink});
  picture.labels.push_back({left - gap, top - 22, y.axis.label, ink});
}

}  // namespace lastmove::report
