// The axes of a plot, and the colours that all plots share.
#pragma once

#include "app/report/picture.hpp"
#include "base/integer.hpp"

namespace lastmove::report {

inline constexpr Colour ink = 0x222222;

/// For a cell with so many points in it, where the fullest has `most`.
Colour shade_of_count(std::uint64_t count, std::uint64_t most);

struct PlotAxis {
  Message label;
  std::int64_t least;
  std::int64_t most;

  std::uint64_t offset(std::int64_t number) const {
    return static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(least);
  }
  /// Of its longest number.
  int digits() const;
  /// Round numbers, no more than so many.
  std::vector<std::int64_t> ticks(std::size_t most_ticks) const;
};

/// An axis, cut into cells that each hold the same count of numbers.
struct Scale {
  PlotAxis axis;
  std::uint64_t per_cell;
  int pixels;

  std::size_t cell(std::int64_t number) const {
    return clamped_size(axis.offset(number) / per_cell);
  }
  std::size_t cells() const { return cell(axis.most) + 1; }
  /// The pixel at which a place, counted in cells, lies.
  int pixel(double place) const;
  int middle_of(std::int64_t number) const;
};

/// Where the cells of a plot go. The numbers rise to the right and upwards.
struct PlotArea {
  int left;
  int top;
  Scale x;
  Scale y;

  /// What the labels need round it.
  static constexpr int room_above = 44;
  static constexpr int room_below = 76;
  static int room_to_the_left(const PlotAxis& y) { return 36 + 12 * y.digits(); }

  int bottom() const { return top + y.pixels; }
  void draw_axes(Picture& picture, bool has_grid_lines) const;
};

}  // namespace lastmove::report
