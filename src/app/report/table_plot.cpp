#include "app/report/table_plot.hpp"

#include <algorithm>
#include <cmath>

#include "app/report/plot.hpp"
#include "explore/family/space.hpp"

namespace lastmove::report {
namespace {

// Numbers are kept far below where a sum of them would overflow.
double approximately(const Integer& number) {
  constexpr double huge = 1e200;
  if (number.is_small()) return static_cast<double>(number.small());
  return bit_length(number) > 600 ? (number < 0 ? -huge : huge) : std::stod(number.to_string());
}

// Of so many slices.
int panels_in_a_row(std::size_t slices) {
  return static_cast<int>(
      slices <= 4
          ? slices
          : std::max<std::size_t>(4, static_cast<std::size_t>(std::ceil(std::sqrt(slices)))));
}

void draw_cells(const CellGrid& grid, const PlotArea& area, const Palette& palette,
                Picture& picture) {
  const int width = area.x.pixels / static_cast<int>(area.x.cells());
  const int height = area.y.pixels / static_cast<int>(area.y.cells());
  // Rare marks are drawn last, and wider than a small cell, or they would not be seen.
  const int spread = palette.is_sparse() && std::max(width, height) < 3 ? 1 : 0;
  std::vector<Rectangle> marks;
  for (std::size_t row = 0; row < area.y.cells(); ++row) {
    const int y = area.bottom() - height * static_cast<int>(row + 1);
    for (std::size_t column = 0; column < area.x.cells(); ++column) {
      const CellGrid::Cell& cell = grid.at(column, row);
      const auto colour = palette.colour_of(cell);
      const int x = area.left + width * static_cast<int>(column);
      if (spread > 0 && cell.count > 0) {
        marks.push_back({x - spread, y - spread, width + 2 * spread, height + 2 * spread, *colour});
      } else if (colour) {
        add_to_row(picture, {x, y, width, height, *colour});
      }
    }
  }
  picture.boxes.insert(picture.boxes.end(), marks.begin(), marks.end());
}

}  // namespace

TablePlot::TablePlot(const TableHeading& heading, Budget& memory)
    : heading_(heading), points_(&memory) {
  constexpr int widest = 1280;
  if (heading.options.value && heading.options.distance)
    throw BadInput(msg("a plot shows values or distances, but not both"));
  std::vector<explore::Range> ranges;
  for (const std::string& text : heading.family.ranges) explore::read_ranges(text, ranges);
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (ranges[i].size() > 1 || (i + 1 == ranges.size() && places_.empty())) places_.push_back(i);
  }
  if (places_.size() > 3 || std::ranges::any_of(ranges, &explore::Range::is_list))
    throw BadInput(
        msg("a plot takes no list, and at most three variables that have more than one number"));
  for (const std::size_t place : places_)
    axes_.push_back({verbatim(ranges[place].name), ranges[place].least(), ranges[place].least()});
  if (places_.size() < 2) return;
  const Integer slices = places_.size() == 3 ? ranges[places_[2]].size() : 1;
  if (slices > most_slices) {
    throw BadInput(msg("a plot has a slice for each number of {}, and at most {}: give fewer, or "
                       "put its range earlier",
                       ranges[places_[2]].name, most_slices)
                       .due_to(Cause::limit));
  }
  panel_pixels_ = widest / panels_in_a_row(slices.index());
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const explore::Range& range = ranges[places_[axis]];
    sides_.at(axis) =
        std::min(Integer(range.most()) - range.least() + 1, Integer(panel_pixels_)).index();
  }
}

std::optional<Integer> TablePlot::number_in(const Result& result) const {
  if (heading_.only && result.outcome != shown_) return std::nullopt;
  if (heading_.options.distance) return result.distance;
  if (result.outcome == Outcome::lose) return 0;  // even where play can go round
  return result.value ? std::optional(result.value->integer()) : std::nullopt;
}

void TablePlot::add_point(std::int64_t x, const Result& result) {
  if (!has_numbers_ && result.outcome == shown_) points_.emplace_back(x, std::ssize(points_));
  if (const auto number = has_numbers_ ? number_in(result) : std::nullopt;
      number && number->is_small())
    points_.emplace_back(x, number->small());
}

void TablePlot::add(const Variables& member, const Result& result) {
  std::array<std::int64_t, 3> place{};
  for (std::size_t axis = 0; axis < places_.size(); ++axis) {
    place[axis] = member[places_[axis]].numbers[0];
    axes_[axis].most = std::max(axes_[axis].most, place[axis]);
  }
  if (places_.size() == 1) return add_point(place[0], result);
  last_ = {axes_[0].offset(place[0]), axes_[1].offset(place[1])};
  const bool is_wanted = result.outcome == shown_ || (has_numbers_ && !heading_.only);
  CellGrid::Cell cell{.kinds = result.outcome == Outcome::draw ? CellGrid::drawn
                                                               : CellGrid::passed_over};
  if (const auto number = has_numbers_ ? number_in(result) : std::nullopt) {
    constexpr std::size_t exact_bits = 48;
    if (!base_) base_ = bit_length(*number) > exact_bits ? *number - *number % 1'000'000 : 0;
    cell = {approximately(*base_ == 0 ? *number : *number - *base_), 1, CellGrid::shown};
  } else if (result.outcome == Outcome::unknown ||
             (is_wanted && heading_.options.distance && result.outcome != Outcome::draw)) {
    cell.kinds = CellGrid::unknown;
  } else if (is_wanted && !has_numbers_) {
    cell = {0, 1, CellGrid::shown};
  }
  slices_.try_emplace(place[2], sides_)
      .first->second.add({axes_[0].offset(place[0]), axes_[1].offset(place[1])}, cell);
}

Picture TablePlot::picture(bool is_stopped) {
  Message title = heading_.title(TableHeading::members_with(shown_));
  if (is_stopped) title = msg("{} (not finished)", title);
  if (places_.size() == 1) return scatter_plot(title);
  if (is_stopped) mark_rest_of_column();
  return grids(title);
}

// The work stopped there, and what is left would otherwise look like no members.
void TablePlot::mark_rest_of_column() {
  const std::uint64_t top = axes_[1].offset(axes_[1].most);
  const std::uint64_t step = top / (2 * sides_[1]) + 1;
  for (auto& [number, grid] : slices_) {
    for (std::uint64_t rest = top - last_[1]; rest > 0; rest -= std::min(rest, step))
      grid.add({last_[0], last_[1] + rest}, {.kinds = CellGrid::unknown});
  }
}

Picture TablePlot::scatter_plot(const Message& title) const {
  PlotAxis y{heading_.options.distance ? msg("distance")
             : has_numbers_            ? msg("value")
                                       : msg("how many before"),
             0, 1};
  for (const auto& [across, up] : points_) y.most = std::max(y.most, up);
  Plot plot(title, axes_[0], y);
  for (const auto& [across, up] : points_) plot.add(across, up);
  return plot.picture();
}

// Both axes get the same scale, unless one side would then be too thin to read.
CellGrid::Pair<Scale> TablePlot::fit_scales() {
  constexpr int largest_cell = 40;
  constexpr int thinnest = 40;
  constexpr int thin_side = 160;
  CellGrid::Pair<unsigned> own{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    while (axes_[axis].offset(axes_[axis].most) >> own.at(axis) >= sides_.at(axis)) ++own.at(axis);
  }
  const auto cells = [&](std::size_t axis, unsigned shift) {
    return static_cast<int>(axes_[axis].offset(axes_[axis].most) >> shift) + 1;
  };
  const unsigned shared = std::max(own[0], own[1]);
  const int longest = std::max(cells(0, shared), cells(1, shared));
  const int pixels = std::clamp((panel_pixels_ * 3 / 4 + longest / 2) / longest, 1, largest_cell);
  const auto scale_of = [&](std::size_t axis) {
    const bool is_thin = cells(axis, shared) * pixels < thinnest;
    const unsigned shift = is_thin ? own.at(axis) : shared;
    for (auto& [number, grid] : slices_) {
      while (grid.shifts().at(axis) < shift) grid.halve(axis);
    }
    const int count = cells(axis, shift);
    return Scale{axes_[axis], std::uint64_t{1} << shift,
                 count * (is_thin ? std::clamp(thin_side / count, pixels, largest_cell) : pixels)};
  };
  return {scale_of(0), scale_of(1)};
}

Picture TablePlot::grids(const Message& title) {
  constexpr int title_height = 56;
  constexpr int narrowest = 900;
  if (slices_.empty()) slices_.try_emplace(places_.size() == 3 ? axes_[2].least : 0, sides_);
  const auto [x, y] = fit_scales();
  std::vector<const CellGrid*> all;
  for (const auto& [number, grid] : slices_) all.push_back(&grid);
  const bool of_values = heading_.options.value;
  const Palette palette(
      {has_numbers_ ? std::optional(of_values ? msg("value") : msg("distance")) : std::nullopt,
       short_name(shown_), of_values && base_ == 0, base_.value_or(0)},
      all);

  const int margin = std::max(PlotArea::room_to_the_left(y.axis), 6 * x.axis.digits());
  // A slice's heading lies beside the name of the axis.
  const int heading_width = places_.size() < 3
                                ? 0
                                : 12 * (axes_[2].digits() + 5 +
                                        static_cast<int>((axes_[2].label.in(Language::english) +
                                                          axes_[1].label.in(Language::english))
                                                             .size()));
  const int panel_width = margin + std::max(x.pixels, heading_width) + 6 * x.axis.digits() + 8;
  const int panel_height = PlotArea::room_above + y.pixels + PlotArea::room_below;
  const int columns = panels_in_a_row(slices_.size());
  const int width = columns * panel_width + 24 + Palette::legend_width;
  Picture picture{std::max(width, narrowest), 0};
  const int left = (picture.width - width) / 2;
  for (int index = 0; const auto& [number, grid] : slices_) {
    const PlotArea area{left + index % columns * panel_width + margin,
                        title_height + index / columns * panel_height + PlotArea::room_above, x, y};
    draw_cells(grid, area, palette, picture);
    area.draw_axes(picture, false);
    if (places_.size() == 3)
      picture.labels.push_back({area.left + std::max(x.pixels, heading_width) / 2 + 12,
                                area.top - 22, msg("{} = {}", axes_[2].label, number), ink});
    picture.height = area.bottom() + PlotArea::room_below;
    ++index;
  }
  picture.height =
      std::max(picture.height, palette.draw_legend(picture, left + columns * panel_width + 24,
                                                   title_height + PlotArea::room_above) +
                                   16);
  picture.labels.push_back({picture.width / 2, 28, title, ink});
  return picture;
}

}  // namespace lastmove::report
