#include "app/report/palette.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lastmove::report {
namespace {

constexpr Colour of_the_rest = 0xEEF0F3;
constexpr Colour of_zero = 0xE8262B;
constexpr Colour of_draws = 0xB9A58A;
constexpr Colour of_unknown = 0xF2A7D8;
constexpr int levels_of_heat = 64;

// Between five colours of viridis (van der Walt and Smith, 2015), which gets steadily lighter, and
// so also reads in grey and to the colour-blind.
Colour colour_of_level(int level) {
  constexpr std::array<Colour, 5> stops{0x440154, 0x3B528B, 0x21918C, 0x5EC962, 0xFDE725};
  const double place = (stops.size() - 1) * static_cast<double>(level) / (levels_of_heat - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  Colour colour = 0;
  for (const unsigned shift : {16U, 8U, 0U}) {
    const double part =
        std::lerp(stops.at(below) >> shift & 0xFF, stops.at(below + 1) >> shift & 0xFF,
                  place - static_cast<double>(below));
    colour |= static_cast<Colour>(std::lround(part)) << shift;
  }
  return colour;
}

}  // namespace

Palette::Palette(Subject subject, std::span<const CellGrid* const> grids)
    : subject_(std::move(subject)),
      shifts_(grids.empty() ? CellGrid::Pair<unsigned>{} : grids[0]->shifts()) {
  for (const CellGrid* grid : grids) {
    for (const CellGrid::Cell& cell : grid->cells()) {
      kinds_ |= cell.kinds;
      filled_ += cell.kinds != 0 ? 1 : 0;
      if (cell.count == 0) continue;
      ++marked_;
      fullest_ = std::max(fullest_, cell.count);
      has_zero_ = has_zero_ || is_zero(cell);
      if (is_zero(cell)) continue;
      least_ = std::min(least_, cell.total / cell.count);
      most_ = std::max(most_, cell.total / cell.count);
    }
  }
}

Colour Palette::heat(double number) const {
  const double share = most_ > least_ ? (number - least_) / (most_ - least_) : 0.5;
  return colour_of_level(static_cast<int>(std::lround(share * (levels_of_heat - 1))));
}

std::optional<Colour> Palette::colour_of(const CellGrid::Cell& cell) const {
  if (cell.kinds == 0) return std::nullopt;
  if ((cell.kinds & CellGrid::unknown) != 0) return of_unknown;
  if (cell.count == 0) return (cell.kinds & CellGrid::drawn) != 0 ? of_draws : of_the_rest;
  if (!subject_.measure) return shade_of_count(cell.count, fullest_);
  return is_zero(cell) ? of_zero : heat(cell.total / cell.count);
}

int Palette::draw_bar(Picture& picture, int left, int top) const {
  constexpr int step = 5;
  constexpr double exact = 1e15;
  const int bottom = top + step * levels_of_heat;
  picture.labels.push_back({left, top - 22, *subject_.measure, ink, Anchor::start});
  for (int level = 0; level < levels_of_heat; ++level)
    picture.boxes.push_back({left, bottom - step * (level + 1), 24, step,
                             most_ > least_ ? colour_of_level(level) : heat(most_)});
  const auto label = [&](double number, const std::string& text) {
    const double share = most_ > least_ ? (number - least_) / (most_ - least_) : 0.5;
    const int y = bottom - 1 - static_cast<int>(std::lround(share * (bottom - top - 1)));
    picture.boxes.push_back({left + 24, y, 6, 1, ink});
    picture.labels.push_back({left + 36, y, verbatim(text), ink, Anchor::start});
  };
  if (std::max(most_, -least_) >= exact || std::ceil(least_) > most_) {
    for (const double number : {least_, most_}) label(number, fmt::format("{:.4g}", number));
  } else {
    const PlotAxis axis{{},
                        static_cast<std::int64_t>(std::ceil(least_)),
                        static_cast<std::int64_t>(std::floor(most_))};
    for (const std::int64_t number : axis.ticks(9))
      label(static_cast<double>(number), std::to_string(number));
  }
  if (subject_.base == 0) return bottom + 24;
  picture.labels.push_back({left, bottom + 30, msg("each plus"), ink, Anchor::start});
  picture.labels.push_back(
      {left, bottom + 56, verbatim(abridged(subject_.base)), ink, Anchor::start});
  return bottom + 80;
}

int Palette::draw_legend(Picture& picture, int left, int top) const {
  if (subject_.measure && least_ <= most_) top = draw_bar(picture, left, top);
  const auto swatch = [&](bool is_used, Colour colour, const Message& meaning) {
    if (!is_used) return;
    picture.boxes.push_back({left, top, 24, 24, colour});
    picture.labels.push_back({left + 36, top + 12, meaning, ink, Anchor::start});
    top += 34;
  };
  swatch(has_zero_, of_zero, msg("0, a loss"));
  swatch(!subject_.measure, shade_of_count(fullest_, fullest_), subject_.shown);
  swatch((kinds_ & CellGrid::drawn) != 0, of_draws, msg("short|draw"));
  swatch((kinds_ & CellGrid::passed_over) != 0, of_the_rest, msg("the others"));
  swatch((kinds_ & CellGrid::unknown) != 0, of_unknown, msg("unknown"));
  if (has_lone_members_) return top;
  picture.labels.push_back(
      {left, top + 14, subject_.measure ? msg("mean of each block") : msg("one cell for a block"),
       ink, Anchor::start});
  picture.labels.push_back(
      {left, top + 40,
       msg("of {} by {}", std::uint64_t{1} << shifts_[0], std::uint64_t{1} << shifts_[1]), ink,
       Anchor::start});
  return top + 60;
}

}  // namespace lastmove::report
