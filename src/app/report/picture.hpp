// Boxes and labels on white, which is all that a plot needs and all that both formats share.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/message.hpp"

namespace lastmove::report {

using Colour = std::uint32_t;  // 0xRRGGBB

/// In pixels, from the top left.
struct Rectangle {
  int x;
  int y;
  int width;
  int height;
  Colour colour;
};

enum class Anchor { start, middle, end };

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

/// Adds a box, or widens the last one if it goes on from there.
inline void add_to_row(Picture& picture, const Rectangle& box) {
  Rectangle* before = picture.boxes.empty() ? nullptr : &picture.boxes.back();
  if (before != nullptr && before->colour == box.colour && before->y == box.y &&
      before->height == box.height && before->x + before->width == box.x) {
    before->width += box.width;
  } else {
    picture.boxes.push_back(box);
  }
}

/// The bytes of such a file.
std::string to_png(const Picture& picture);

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

}  // namespace lastmove::report
