#include "app/report/tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <vector>

#include "app/report/json.hpp"
#include "app/report/text.hpp"
#include "base/text.hpp"
#include "language/members.hpp"

namespace lastmove::report {
namespace {

bool fits_a_plane(const Row& row) {
  return row.variables.size() <= 2 && std::ranges::none_of(row.variables, &Variable::is_list);
}

class TextTable final : public TableWriter {
 public:
  TextTable(bool of_values, bool only_rows, TextStyle style, TextSink print)
      : of_values_(of_values), only_rows_(only_rows), page_(style), print_(print) {}

  void add(const Row& row) override {
    if (only_rows_ || !fits_a_plane(row)) return print_row(row);
    if (names_.empty()) {
      for (const Variable& variable : row.variables) names_.push_back(variable.name);
    }
    Cell cell{row.variables.front().numbers[0], row.variables.back().numbers[0], cell_text(row)};
    if (is_full_before(cell)) print_held();
    widest_ = std::max(widest_, cell.text.size());
    held_.push_back(std::move(cell));
  }

  void finish(const Coverage& coverage) override {
    if (!held_.empty()) print_held();
    print_legend();
    if (coverage.stopped) print_(page_.say(msg("outcome|unknown")) + '\n');
  }

 private:
  struct Cell {
    std::int64_t line;  // with one variable, the same as the column
    std::int64_t column;
    std::string text;
  };

  static constexpr std::string_view marks = ".LD?";  // in the order of Outcome

  static std::size_t width_of(std::int64_t number) { return fmt::formatted_size("{}", number); }

  std::string cell_text(const Row& row) {
    if (row.value) return *row.value;
    const auto outcome = static_cast<std::size_t>(row.outcome);
    is_marked_.at(outcome) = true;
    return {marks[outcome]};
  }

  // A large grid comes in bands, which end with a line unless that is very long.
  bool is_full_before(const Cell& next) const {
    constexpr std::size_t line_length = 20;
    constexpr std::size_t band = 50'000;
    if (names_.size() == 1) return held_.size() == line_length;
    const std::size_t size = held_.size() * (1 + widest_ / sizeof(Cell));
    return size >= 2 * band || (size >= band && next.line != held_.back().line);
  }

  void print_row(const Row& row) const {
    print_(fmt::format("{}  {:<4}  {}{}\n", language::member_text(row.variables),
                       page_.say(short_name(row.outcome)),
                       row.value ? page_.say(msg("value {}", *row.value)) + "  " : "",
                       printable(row.position, SIZE_MAX)));
  }

  void print_held() {
    if (std::exchange(has_printed_, true)) print_("\n");
    for (const Cell& cell : held_) widest_ = std::max(widest_, width_of(cell.column));
    names_.size() == 1 ? print_line(std::max<std::size_t>(widest_, 2)) : print_grid(widest_);
    held_.clear();
    widest_ = 0;
  }

  void print_line(std::size_t width) const {
    std::string numbers = names_[0];
    std::string cells = page_.say(of_values_ ? msg("value") : msg("outcome"));
    const std::size_t margin = std::max(numbers.size(), display_width(cells));
    numbers.resize(margin, ' ');
    cells.append(margin - display_width(cells), ' ');
    for (const Cell& cell : held_) {
      numbers += fmt::format(" {:>{}}", cell.column, width);
      cells += fmt::format(" {:>{}}", cell.text, width);
    }
    print_(fmt::format("{}\n{}\n", page_.bold(numbers), cells));
  }

  void print_grid(std::size_t width) const {
    const std::string corner = names_[0] + '\\' + names_[1];
    std::map<std::int64_t, std::size_t> offsets;  // by column
    std::size_t margin = corner.size();
    for (const Cell& cell : held_) {
      offsets[cell.column] = 0;
      margin = std::max(margin, width_of(cell.line));
    }
    std::string text = fmt::format("{:>{}}", corner, margin);
    for (std::size_t next = 0; auto& [column, offset] : offsets) {
      offset = std::exchange(next, next + width + 1);
      text += fmt::format(" {:>{}}", column, width);
    }
    print_(page_.bold(text) + '\n');
    for (auto cell = held_.begin(); cell != held_.end();) {
      const std::int64_t line = cell->line;
      for (text.clear(); cell != held_.end() && cell->line == line; ++cell) {
        text.resize(offsets[cell->column], ' ');
        text += fmt::format(" {:>{}}", cell->text, width);
      }
      print_(page_.bold(fmt::format("{:>{}}", line, margin)) + text + '\n');
    }
  }

  void print_legend() const {
    constexpr std::array<Phrase, 4> meanings{{phrase(". the player to move wins"),
                                              phrase("L the player to move loses"),
                                              phrase("D a draw"), phrase("? unknown")}};
    std::vector<std::string> legend;
    for (std::size_t i = 0; i < meanings.size(); ++i) {
      if (is_marked_.at(i)) legend.push_back(page_.say(meanings.at(i)));
    }
    if (!legend.empty()) print_(fmt::format("\n{}\n", fmt::join(legend, "    ")));
  }

  bool of_values_;
  bool only_rows_;
  TextReport page_;
  TextSink print_;
  std::vector<std::string> names_;
  std::vector<Cell> held_;
  std::size_t widest_ = 0;  // of those
  bool has_printed_ = false;
  std::array<bool, marks.size()> is_marked_{};
};

// A spreadsheet would run a field that begins like a formula, as a file's name may.
std::string csv_field(std::string text) {
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

class CsvTable final : public TableWriter {
 public:
  explicit CsvTable(TextSink print) : print_(print) {}

  void add(const Row& row) override {
    std::string line;
    if (!std::exchange(has_header_, true)) {
      for (const Variable& variable : row.variables) line += variable.name + ',';
      line += "position,outcome,value\n";
    }
    for (const Variable& variable : row.variables)
      line += (variable.is_list ? csv_field(language::value_text(variable))
                                : language::value_text(variable)) +
              ',';
    print_(line + fmt::format("{},{},{}\n", csv_field(row.position), name(row.outcome),
                              row.value.value_or("")));
  }

 private:
  TextSink print_;
  bool has_header_ = false;
};

// The rows may be too many to hold, so the object around them is written in pieces.
class JsonTable final : public TableWriter {
 public:
  explicit JsonTable(TextSink print) : print_(print) { json_.open('{').key("rows").open('['); }

  void add(const Row& row) override {
    is_begun_ = true;
    print_(json_.value([&](JsonWriter& json) { write_fields(row, json); }).take());
  }

  void finish(const Coverage& coverage) override {
    json_.close(']')
        .field("skipped", Decimal{coverage.skipped})
        .assumption_of(coverage)
        .stop_of(coverage);
    print_(json_.close('}').take() + '\n');
  }

  void abandon() override {
    if (is_begun_)
      print_(json_.close(']').close('}').take() + '\n');  // the error has a line of its own
  }

 private:
  TextSink print_;
  JsonWriter json_;
  bool is_begun_ = false;
};

}  // namespace

std::unique_ptr<TableWriter> text_table(bool of_values, bool only_rows, TextStyle style,
                                        TextSink print) {
  return std::make_unique<TextTable>(of_values, only_rows, style, print);
}

std::unique_ptr<TableWriter> csv_table(TextSink print) { return std::make_unique<CsvTable>(print); }

std::unique_ptr<TableWriter> json_table(TextSink print) {
  return std::make_unique<JsonTable>(print);
}

void TablePlot::add(const Row& row) {
  if (!fits_a_plane(row)) throw BadInput(msg("a plot needs one or two variables, and no list"));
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
    axes_ = {{verbatim(row.variables[0].name), x, x},
             is_pair ? PlotAxis{verbatim(row.variables[1].name), y, y}
                     : PlotAxis{of_values_ ? msg("value") : msg("how many before"), 0, 1}};
  }
  for (const auto& [axis, number] : {std::pair(&axes_->first, x), std::pair(&axes_->second, y)}) {
    axis->least = std::min(axis->least, number);
    axis->most = std::max(axis->most, number);
  }
  if (is_shown) points_.emplace_back(x, y);
}

Picture TablePlot::picture() const {
  const auto [x, y] = axes_.value_or(std::pair(PlotAxis{{}, 0, 1}, PlotAxis{{}, 0, 1}));
  Plot plot({of_values_                ? phrase("Grundy values of {}")
             : shown_ == Outcome::draw ? phrase("Draws in {}")
             : shown_ == Outcome::win  ? phrase("Wins in {}")
                                       : phrase("Losses in {}"),
             printable(family_, 70)},
            x, y);
  for (const auto& [across, up] : points_) plot.add(across, up);
  return plot.picture();
}

}  // namespace lastmove::report
