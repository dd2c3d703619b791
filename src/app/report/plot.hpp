// A scatter plot of whole numbers. Points are counted into the cells of a grid as they come, so it
// takes the same memory for any number of them, and where many fall together the cell is darker.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/integer.hpp"
#include "base/message.hpp"

namespace lastmove::report {

// Boxes and labels on white, which is all that a plot needs and all that both formats share.

using Colour = std::uint32_t;  // 0xRRGGBB

/// In pixels, from the top left.
struct Rectangle {
  int x;
  int y;
  int width;
  int height;
  Colour colour;
};

enum class Anchor { middle, end };

struct Label {
  int x;
  int y;  // of the middle of the line
  Message text;
  Colour colour;
  Anchor anchor = Anchor::middle;
};

struct Picture {
  int width;
  int height;
  std::vector<Rectangle> boxes;  // later ones on top
  std::vector<Label> labels;
};

/// Where a picture will go.
class PictureFile {
 public:
  /// A PNG's font has only ASCII, so its labels are in English. Throws InputError unless the name
  /// ends in .png or .svg, and std::system_error if the file cannot be made: so make this before
  /// the long work.
  PictureFile(std::string path, Language language);

  void write(const Picture& picture) const;

 private:
  std::string path_;
  Language language_;
  bool is_png_;
};

struct PlotAxis {
  Message label;
  std::int64_t least;
  std::int64_t most;
};

class Plot {
 public:
  Plot(Message title, PlotAxis x, PlotAxis y);

  /// The point must be within the axes.
  void add(std::int64_t x, std::int64_t y, std::uint64_t copies = 1) {
    counts_[y_.cell(y) * x_.cells + x_.cell(x)] += copies;
  }

  /// From the least x on, so many in a row are drawn at the same place.
  std::size_t column_width() const { return clamped_size(x_.per_cell); }

  Picture picture() const;

 private:
  // An axis, cut into cells that each hold the same count of numbers.
  struct Scale {
    Scale(PlotAxis numbers, int length);

    std::uint64_t offset(std::int64_t number) const {
      return static_cast<std::uint64_t>(number) - static_cast<std::uint64_t>(axis.least);
    }
    std::size_t cell(std::int64_t number) const { return clamped_size(offset(number) / per_cell); }
    /// The pixel at which a place, counted in cells, lies.
    int pixel(double place) const;
    int middle_of(std::int64_t number) const;
    /// Round numbers, no more than `most`.
    std::vector<std::int64_t> ticks(std::size_t most) const;

    PlotAxis axis;
    std::uint64_t per_cell;
    std::size_t cells;
    int pixels;
  };

  void draw_axes(Picture& picture) const;
  void draw_points(Picture& picture) const;

  Message title_;
  Scale x_;
  Scale y_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace lastmove::report
