// A `table` of a family with one or two variables, as the cells of a picture.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/request/routes.hpp"
#include "explore/family/space.hpp"
#include "notation/templates.hpp"

namespace lastmove::request {
namespace {

using explore::Range;

constexpr std::int64_t longest_sequence = 20'000;
constexpr std::int64_t longest_side = 200;
constexpr std::size_t longest_cell = 60;

// A position with letters in it, and a range for each.
struct Subject {
  std::string position;
  std::vector<Range> ranges;
};

notation::PositionTemplate form_of(std::string_view text, std::span<const std::string> names) {
  return {text, names, [](std::string_view) -> notation::TemplateExpression {
            throw BadInput(msg("a picture takes plain letters, and nothing in round brackets"));
          }};
}

// Any small letter is a variable, which runs from 0 up. A bare game gets one.
Subject subject_by_letters(const Fields& fields) {
  std::vector<std::string> alphabet;
  for (char letter = 'a'; letter <= 'z'; ++letter) alphabet.emplace_back(1, letter);
  Subject subject{fields.text("position")};
  if (form_of(subject.position, alphabet).names_used().empty()) subject.position += " n";
  const std::vector<std::string> letters = form_of(subject.position, alphabet).names_used();
  if (letters.size() > 2)
    throw BadInput(msg("a picture has room for two letters, as in 'wythoff a b'"));
  const bool is_table = letters.size() == 2;
  commands::CommandOption most = commands::option::to;
  most.bounds.most = is_table ? longest_side : longest_sequence;
  const commands::OptionValue to{most, msg("Up to").in(fields.options().language),
                                 fields.typed("to").value_or(is_table ? "40" : "200")};
  for (const std::string& letter : letters)
    subject.ranges.push_back({letter, {{0, to.integer().small()}}});
  return subject;
}

Subject subject_by_ranges(const Fields& fields) {
  Subject subject{fields.text("position")};
  explore::read_ranges(fields.text("ranges"), subject.ranges);
  return subject;
}

// It goes through every number from the least of a range, as far as there is room.
struct Axis {
  std::size_t range;
  std::int64_t first;
  std::size_t count;
  bool is_cut;
};

// None if the family cannot be drawn. The longer comes first, and lies level. A variable that has
// one value needs no axis.
std::vector<Axis> axes_of(std::span<const Range> ranges) {
  const auto varies = [](const Range& range) { return range.size() > 1; };
  const auto varying = std::ranges::count_if(ranges, varies);
  if (varying > 2 || std::ranges::any_of(ranges, &Range::is_list)) return {};
  std::vector<Axis> axes;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (!varies(ranges[i]) && (varying > 0 || i > 0)) continue;
    const Integer span = Integer(ranges[i].most()) - ranges[i].least();
    const Integer room = varying == 2 ? longest_side : longest_sequence;
    axes.push_back({i, ranges[i].least(), std::min(span, room).index() + 1, span > room});
  }
  if (axes.size() == 2 && axes[1].count > axes[0].count) std::swap(axes[0], axes[1]);
  return axes;
}

// With the variable of each axis in braces.
std::string outline_of(const Subject& subject, std::span<const Axis> axes) {
  std::vector<std::string> names;
  Variables member;
  for (const Range& range : subject.ranges) {
    names.push_back(range.name);
    member.push_back({.name = range.name, .numbers = {range.least()}});
  }
  std::vector<std::string> spelt(names.size());
  for (const Axis& axis : axes) spelt[axis.range] = '{' + names[axis.range] + '}';
  return form_of(subject.position, names).filled(member, spelt);
}

// A table grows from its corner, so that a hard row holds up no easy one.
Coverage go_through(PositionFamily family, const Subject& subject, std::span<const Axis> axes,
                    Options options, const std::function<bool(const Row&)>& add) {
  const auto start = std::chrono::steady_clock::now();
  const double seconds = options.limits.seconds.value_or(60);
  const std::size_t whole = std::ranges::max(axes, {}, &Axis::count).count;
  Solver solver;
  Coverage coverage;
  for (std::size_t side = axes.size() == 2 ? 5 : whole; !coverage.stopped; side += side / 2) {
    family.ranges.clear();
    for (const Range& range : subject.ranges) family.ranges.push_back(range.text());
    for (const auto& [range, first, count, is_cut] : axes) {
      const auto last = first + static_cast<std::int64_t>(std::min(side, count) - 1);
      family.ranges[range] = subject.ranges[range].within(first, last).text();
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

std::string chart_route(const Fields& fields) {
  namespace option = commands::option;
  const bool is_owner = fields.source() != commands::Source::stranger;  // who may run expressions
  const Subject subject =
      is_owner && fields.typed("ranges") ? subject_by_ranges(fields) : subject_by_letters(fields);
  const std::vector<Axis> axes = axes_of(subject.ranges);
  if (axes.empty()) return R"({"axes":[]})";
  const Options options = fields.arguments({option::lang, option::misere, option::value}).options();
  PositionFamily family{subject.position};
  if (const auto where = fields.typed("where"); where && is_owner) family.where = *where;

  // Members that are no position are not reported, and their cells become null.
  std::vector<std::optional<std::string>> cells(
      axes[0].count * (axes.size() == 2 ? axes[1].count : 1), "unknown");
  const bool has_outline = subject.position.find('(') == std::string::npos;
  std::vector<std::string> positions(has_outline ? 0 : cells.size());
  const Coverage coverage = go_through(family, subject, axes, options, [&](const Row& row) {
    std::size_t index = 0;
    for (std::size_t stride = 1; const Axis& axis : axes) {
      index += stride * static_cast<std::size_t>(row.variables[axis.range].numbers[0] - axis.first);
      stride *= axis.count;
    }
    cells[index] = row.value && options.value ? printable(*row.value, longest_cell)
                                              : std::string(name(row.outcome));
    if (!has_outline) positions[index] = row.position;
    return row.outcome != Outcome::unknown;
  });
  if (!coverage.stopped)
    std::ranges::replace(cells, std::optional<std::string>("unknown"), std::nullopt);

  const auto axis_fields = [&](const Axis& axis) {
    return [&](JsonWriter& json) {
      json.field("name", subject.ranges[axis.range].name)
          .field("first", std::to_string(axis.first))
          .field("count", axis.count)
          .field("isCut", axis.is_cut);
    };
  };
  return json_object([&](JsonWriter& json) {
    json.list("axes", axes, axis_fields).field("position", subject.position);
    has_outline ? json.field("outline", outline_of(subject, axes))
                : json.field("positions", positions);
    json.field("cells", cells).stop_of(coverage).assumption_of(coverage);
  });
}

}  // namespace lastmove::request
