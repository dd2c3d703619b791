#include "app/page/chart.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "explore/family/space.hpp"
#include "notation/templates.hpp"

namespace lastmove::page {
namespace {

using Axis = Chart::Axis;
using explore::Range;

constexpr std::size_t longest_cell = 60;

notation::PositionTemplate form_of(std::string_view text, std::span<const std::string> names) {
  return {text, names, [](std::string_view) -> notation::TemplateExpression {
            throw BadInput(msg("a picture takes plain letters, and nothing in round brackets"));
          }};
}

// A variable that has one value needs no axis.
std::vector<Axis> axes_of(std::span<const Range> ranges) {
  const auto varies = [](const Range& range) { return range.size() > 1; };
  const auto varying = std::ranges::count_if(ranges, varies);
  if (varying > 2 || std::ranges::any_of(ranges, &Range::is_list)) return {};
  std::vector<Axis> axes;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (!varies(ranges[i]) && (varying > 0 || i > 0)) continue;
    const Integer span = Integer(ranges[i].most()) - ranges[i].least();
    const Integer room = varying == 2 ? longest_side : longest_sequence;
    axes.push_back(
        {ranges[i].name, i, ranges[i].least(), std::min(span, room).index() + 1, span > room});
  }
  if (axes.size() == 2 && axes[1].count > axes[0].count) std::swap(axes[0], axes[1]);
  return axes;
}

std::string outline_of(std::string_view position, std::span<const Range> ranges,
                       std::span<const Axis> axes) {
  std::vector<std::string> names;
  Variables member;
  for (const Range& range : ranges) {
    names.push_back(range.name);
    member.push_back({.name = range.name, .numbers = {range.least()}});
  }
  std::vector<std::string> spelt(names.size());
  for (const Axis& axis : axes) spelt[axis.range] = '{' + axis.name + '}';
  return form_of(position, names).filled(member, spelt);
}

// A table grows from its corner, so that a hard row holds up no easy one.
Coverage go_through(PositionFamily family, std::span<const Range> ranges,
                    std::span<const Axis> axes, Options options,
                    const std::function<bool(const Row&)>& add) {
  const auto start = std::chrono::steady_clock::now();
  const double seconds = options.limits.seconds.value_or(60);
  const std::size_t whole = std::ranges::max(axes, {}, &Axis::count).count;
  Solver solver;
  Coverage coverage;
  for (std::size_t side = axes.size() == 2 ? 5 : whole; !coverage.stopped; side += side / 2) {
    family.ranges.clear();
    for (const Range& range : ranges) family.ranges.push_back(range.text());
    for (const auto& [name, range, first, count, is_cut] : axes) {
      const auto last = first + static_cast<std::int64_t>(std::min(side, count) - 1);
      family.ranges[range] = ranges[range].within(first, last).text();
    }
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    if (seconds > 0) options.limits.seconds = std::max(std::ceil(seconds - spent.count()), 1.0);
    try {
      coverage = solver.table(family, add, options);
    } catch (const InputError&) {
      if (side >= whole) throw;  // before that, positions may yet begin
    }
    if (side >= whole) break;
  }
  return coverage;
}

}  // namespace

std::vector<std::string> letters_in(std::string_view position) {
  std::vector<std::string> alphabet;
  for (char letter = 'a'; letter <= 'z'; ++letter) alphabet.emplace_back(1, letter);
  return form_of(position, alphabet).names_used();
}

Chart chart_of(const PositionFamily& family, const Options& options) {
  std::vector<Range> ranges;
  for (const std::string& text : family.ranges) explore::read_ranges(text, ranges);
  Chart chart{axes_of(ranges)};
  const std::vector<Axis>& axes = chart.axes;
  if (axes.empty()) return chart;

  const bool has_outline = family.position.find('(') == std::string::npos;
  chart.cells.resize(axes[0].count * (axes.size() == 2 ? axes[1].count : 1), "unknown");
  chart.positions.resize(has_outline ? 0 : chart.cells.size());
  chart.coverage = go_through(family, ranges, axes, options, [&](const Row& row) {
    std::size_t index = 0;
    for (std::size_t stride = 1; const Axis& axis : axes) {
      index += stride * static_cast<std::size_t>(row.variables[axis.range].numbers[0] - axis.first);
      stride *= axis.count;
    }
    chart.cells[index] = row.value && options.value ? printable(*row.value, longest_cell)
                                                    : std::string(name(row.outcome));
    if (!has_outline) chart.positions[index] = row.position;
    return row.outcome != Outcome::unknown;
  });
  // Members that are no position are not reported.
  if (!chart.coverage.stopped)
    std::ranges::replace(chart.cells, std::optional<std::string>("unknown"), std::nullopt);
  if (has_outline) chart.outline = outline_of(family.position, ranges, axes);
  return chart;
}

}  // namespace lastmove::page
