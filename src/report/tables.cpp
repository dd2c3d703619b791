#include "report/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "core/variables.hpp"
#include "io/encoding.hpp"
#include "report/page.hpp"

namespace lastmove::report {
namespace {

constexpr std::string_view outcome_marks = ".LD?";

bool fits_a_plane(const Row& row) {
  return row.variables.size() <= 2 && std::ranges::none_of(row.variables, &Variable::is_list);
}

// A spreadsheet would run a field that begins like a formula, as a file's name may.
std::string csv_field(std::string text) {
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string TableText::cell(const Row& row) {
  if (row.value) return *row.value;
  const char mark = outcome_marks[static_cast<std::size_t>(row.outcome)];
  if (marks_.find(mark) == std::string::npos) marks_ += mark;
  return {mark};
}

void TableText::add(const Row& row) {
  constexpr std::size_t line_length = 20;
  constexpr std::size_t largest_grid = 300'000;
  if (as_rows_ || !fits_a_plane(row)) return print_row(row);
  held_.push_back({.variables = row.variables,
                   .position = row.position,
                   .outcome = row.outcome,
                   .value = row.value});
  if (row.variables.size() == 1 && held_.size() == line_length) print_line();
  if (held_.size() < largest_grid) return;
  as_rows_ = true;
  for (const Row& earlier : std::exchange(held_, {})) print_row(earlier);
}

void TableText::print_row(const Row& row) const {
  print_(fmt::format("{}  {:<4}  {}{}\n", member_text(row.variables), name(row.outcome),
                     row.value ? "value " + *row.value + "  " : "",
                     io::printable(row.position, SIZE_MAX)));
}

void TableText::print_line() {
  std::string numbers = held_[0].variables[0].name;
  std::string cells = of_values_ ? "value" : "outcome";
  numbers.resize(std::max(numbers.size(), cells.size()), ' ');
  cells.resize(numbers.size(), ' ');
  std::size_t width = 2;
  for (const Row& row : held_)
    width = std::max({width, value_text(row.variables[0]).size(), cell(row).size()});
  for (const Row& row : std::exchange(held_, {})) {
    numbers += fmt::format(" {:>{}}", value_text(row.variables[0]), width);
    cells += fmt::format(" {:>{}}", cell(row), width);
  }
  print_(fmt::format("{}{}\n{}\n", lines_++ > 0 ? "\n" : "", Page(style_).bold(numbers), cells));
}

void TableText::print_grid() {
  const std::string corner = held_[0].variables[0].name + '\\' + held_[0].variables[1].name;
  std::map<std::int64_t, std::size_t> columns;
  std::size_t margin = corner.size();
  std::size_t width = 1;
  for (const Row& row : held_) {
    columns[row.variables[1].numbers[0]] = 0;
    margin = std::max(margin, value_text(row.variables[0]).size());
    width = std::max({width, value_text(row.variables[1]).size(), cell(row).size()});
  }
  const Page page(style_);
  std::string line = fmt::format("{:>{}}", corner, margin);
  for (std::size_t offset = 0; auto& [number, begin] : columns) {
    begin = std::exchange(offset, offset + width + 1);
    line += fmt::format(" {:>{}}", number, width);
  }
  print_(page.bold(line) + '\n');
  for (auto row = held_.begin(); row != held_.end();) {
    const Variable& across = row->variables[0];
    for (line.clear(); row != held_.end() && row->variables[0] == across; ++row) {
      line.resize(columns[row->variables[1].numbers[0]], ' ');
      line += fmt::format(" {:>{}}", cell(*row), width);
    }
    print_(page.bold(fmt::format("{:>{}}", value_text(across), margin)) + line + '\n');
  }
}

void TableText::finish() {
  if (!held_.empty()) held_[0].variables.size() == 1 ? print_line() : print_grid();
  constexpr std::array<Phrase, 4> meanings{{{". the player to move wins", ". 先手必胜"},
                                            {"L the player to move loses", "L 先手必败"},
                                            {"D a draw", "D 和局"},
                                            {"? unknown", "? 未知"}}};
  std::vector<std::string> legend;
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    if (marks_.find(outcome_marks[i]) != std::string::npos)
      legend.push_back(Page(style_).say(meanings.at(i)));
  }
  if (!legend.empty()) print_(fmt::format("\n{}\n", fmt::join(legend, "    ")));
}

std::string csv_header(const Row& row) {
  std::string line;
  for (const Variable& variable : row.variables) line += variable.name + ',';
  return line + "position,outcome,value\n";
}

std::string csv_line(const Row& row) {
  std::string line;
  for (const Variable& variable : row.variables)
    line += (variable.is_list ? csv_field(value_text(variable)) : value_text(variable)) + ',';
  return line + fmt::format("{},{},{}\n", csv_field(row.position), name(row.outcome),
                            row.value.value_or(""));
}

void TablePlot::add(const Row& row) {
  if (!fits_a_plane(row)) throw InputError("a plot needs one or two variables, and no list");
  const bool is_pair = row.variables.size() == 2;
  if (is_pair) of_values_ = false;
  const std::int64_t x = row.variables[0].numbers[0];
  std::int64_t y = is_pair ? row.variables[1].numbers[0] : std::ssize(points_);
  bool is_shown = row.outcome == shown_;
  if (of_values_) {
    const std::string value = row.value.value_or("");
    y = 0;
    is_shown = std::from_chars(value.data(), value.data() + value.size(), y).ec == std::errc{};
  }
  if (!axes_) {
    axes_ = {{row.variables[0].name, x, x},
             is_pair ? Axis{row.variables[1].name, y, y}
                     : Axis{of_values_ ? "value" : "how many before", 0, 1}};
  }
  for (const auto& [axis, number] : {std::pair(&axes_->first, x), std::pair(&axes_->second, y)}) {
    axis->least = std::min(axis->least, number);
    axis->most = std::max(axis->most, number);
  }
  if (is_shown) points_.emplace_back(x, y);
}

Picture TablePlot::picture() const {
  const auto [x, y] = axes_.value_or(std::pair(Axis{"", 0, 1}, Axis{"", 0, 1}));
  Plot plot(of_values_ ? "Grundy values of " + family_
                       : fmt::format("{} in {}",
                                     shown_ == Outcome::draw  ? "Draws"
                                     : shown_ == Outcome::win ? "Wins"
                                                              : "Losses",
                                     family_),
            x, y);
  for (const auto& [across, up] : points_) plot.add(across, up);
  return plot.picture();
}

}  // namespace lastmove::report
