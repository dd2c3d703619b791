#include "app/report/picture.hpp"

#include <fmt/format.h>
#include <png.h>
#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "host/files.hpp"
#include "lastmove/basics.hpp"

namespace lastmove::report {
namespace {

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += c == '&' || c == '<' || c == '>' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return escaped;
}

// One path for each colour keeps the file small. So colours are stacked in the order of first use.
std::string to_svg(const Picture& picture, Language language) {
  std::vector<std::pair<Colour, std::string>> paths;
  for (const Rectangle& box : picture.boxes) {
    auto path = std::ranges::find(paths, box.colour, &decltype(paths)::value_type::first);
    if (path == paths.end()) path = paths.insert(path, {box.colour, ""});
    path->second += fmt::format("M{0} {1}h{2}v{3}h-{2}z", box.x, box.y, box.width, box.height);
  }
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" font-size="18" shape-rendering="crispEdges"><rect width="{0}" height="{1}" fill="#fff"/>)"
      "\n",
      picture.width, picture.height);
  for (const auto& [colour, outline] : paths) {
    svg += fmt::format("<path fill=\"#{:06x}\" d=\"{}\"/>\n", colour, outline);
  }
  for (const Label& label : picture.labels) {
    svg += fmt::format("<text x=\"{}\" y=\"{}\" fill=\"#{:06x}\" text-anchor=\"{}\">{}</text>\n",
                       label.x, label.y + 6, label.colour,
                       label.anchor == Anchor::start ? "start"
                       : label.anchor == Anchor::end ? "end"
                                                     : "middle",
                       xml_text(printable(label.text.in(language), 90)));
  }
  return svg + "</svg>\n";
}

class Raster {
 public:
  explicit Raster(const Picture& picture)
      : width_(picture.width),
        height_(picture.height),
        bytes_(static_cast<std::size_t>(3 * width_ * height_), 0xFF) {
    for (const Rectangle& box : picture.boxes) fill(box);
    for (const Label& label : picture.labels) write(label);
  }

  const png_byte* bytes() const { return bytes_.data(); }

 private:
  void fill(const Rectangle& box) {
    for (int y = std::max(box.y, 0); y < std::min(box.y + box.height, height_); ++y) {
      for (int x = std::max(box.x, 0); x < std::min(box.x + box.width, width_); ++x) {
        png_byte* pixel = bytes_.data() + 3 * (y * width_ + x);
        for (const int shift : {16, 8, 0}) *pixel++ = static_cast<png_byte>(box.colour >> shift);
      }
    }
  }

  void write(const Label& label) {
    constexpr int dot = 2;
    std::string text = printable(label.text.in(Language::english), 90);
    std::erase_if(text, [](char c) { return (c & 0xC0) == 0x80; });
    std::ranges::replace_if(
        text, [](char c) { return (c & 0x80) != 0; }, '?');
    stb_easy_font_spacing(0);
    const int width = dot * stb_easy_font_width(text.data());
    const int left = label.x - static_cast<int>(label.anchor) * width / 2;
    // The font gives each stroke as four corners, of four floats each.
    std::vector<std::array<float, 16>> strokes(16 * text.size());
    strokes.resize(static_cast<std::size_t>(
        stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                            static_cast<int>(std::span(strokes).size_bytes()))));
    for (const auto& corners : strokes) {
      const auto at = [&](std::size_t i) { return dot * static_cast<int>(corners[i]); };
      fill({left + at(0), label.y - 7 + at(1), at(8) - at(0), at(9) - at(1), label.colour});
    }
  }

  int width_;
  int height_;
  std::vector<png_byte> bytes_;
};

}  // namespace

std::string to_png(const Picture& picture) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.width),
                  .height = static_cast<png_uint_32>(picture.height),
                  .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, '\0');
  if (png_image_write_to_memory(&image, png.data(), &size, 0, Raster(picture).bytes(), 0,
                                nullptr) == 0) {
    throw std::bad_alloc();  // nothing else can fail
  }
  png.resize(size);
  return png;
}

PictureFile::PictureFile(std::string path, Language language)
    : path_(std::move(path)), language_(language), is_png_(lower_case(path_).ends_with(".png")) {
  if (!is_png_ && !lower_case(path_).ends_with(".svg")) {
    throw BadInput(
        msg("the name of a plot ends in .png or .svg, unlike '{}'", printable(path_, 200)));
  }

  host::require_writable(path_);
}

void PictureFile::write(const Picture& picture) const {
  host::replace_file(path_, is_png_ ? to_png(picture) : to_svg(picture, language_));
}

}  // namespace lastmove::report
