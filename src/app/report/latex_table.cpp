// A table as `tabular`s that need no package. LaTeX breaks none across pages, so each is kept to
// about the size of one.
#include <algorithm>
#include <map>
#include <set>

#include "app/report/table_layout.hpp"
#include "base/text.hpp"
#include "language/members.hpp"

namespace lastmove::report {
namespace {

// In the typewriter font, which has every character of ASCII at its own code.
std::string latex_literal(std::string_view text) {
  std::string literal = "\\texttt{";
  for (const char c : printable(text, SIZE_MAX)) {
    const bool is_special = std::string_view("\\{}$&#^_%~\"`").find(c) != std::string_view::npos;
    literal += is_special ? fmt::format("\\symbol{{{}}}", int{c}) : std::string(1, c);
  }
  return literal + '}';
}

std::string latex_name(const std::string& name) {
  return name.size() == 1 && name != "_" ? '$' + name + '$' : latex_literal(name);
}

std::string latex_number(std::int64_t number) {
  return number < 0 ? fmt::format("${}$", number) : std::to_string(number);
}

class LatexTable final : public TableLayout {
 public:
  LatexTable(const TableHeading& heading, TextSink print) : TableLayout(heading), print_(print) {}

  void abandon() override { close(); }

 private:
  static constexpr std::size_t most_lines = 40;

  // Other languages would need a package.
  static std::string say(const Message& message) { return message.in(Language::english); }

  void open(const std::string& columns, const std::string& head) {
    close();
    print_(std::exchange(has_printed_, true)
               ? "\n\\medskip\n"
               : "% " + say(heading().title(phrase("Outcomes in {}"))) + '\n');
    print_(fmt::format("\\noindent\\begin{{tabular}}{{{}}}\n{} \\\\\n\\hline\n", columns, head));
    lines_ = 0;
  }

  void add_line(const std::string& line) {
    print_(line + " \\\\\n");
    ++*lines_;
  }

  void close() {
    if (std::exchange(lines_, std::nullopt)) print_("\\end{tabular}\n");
  }

  static std::string entry(const Cell& cell) { return cell.text == "." ? "$\\cdot$" : cell.text; }

  // How many fit across a page, where a column has room for two digits more than its widest.
  static std::size_t columns_for(std::span<const Cell> cells) {
    std::size_t widest = 0;
    for (const Cell& cell : cells)
      widest = std::max({widest, cell.text.size(), fmt::formatted_size("{}", cell.column)});
    return std::max<std::size_t>(120 / (2 * widest + 5), 1);
  }

  void print_row(const Row& row) override {
    const bool has_value = heading().options.value;
    if (!lines_ || lines_ == most_lines) {
      std::string head;
      for (const Variable& variable : row.variables) head += latex_name(variable.name) + " & ";
      head += say(msg("outcome"));
      if (has_value) head += " & " + say(msg("value"));
      if (row.counts_moves) head += " & " + say(msg("distance"));
      open(std::string(row.variables.size(), 'r') + "|l" + (has_value ? "r" : "") +
               (row.counts_moves ? "r" : ""),
           head);
    }
    std::string line;
    for (const Variable& variable : row.variables)  // a bare [ would be taken for an argument
      line += variable.is_list ? "$" + language::value_text(variable) + "$ & "
                               : latex_number(variable.numbers[0]) + " & ";
    line += say(short_name(row.outcome));
    if (has_value) line += " & " + row.value.value_or("");
    if (row.counts_moves) line += " & " + (row.distance ? std::to_string(*row.distance) : "");
    add_line(line);
  }

  void print_line(std::span<const Cell> cells) override {
    const std::size_t parts = (cells.size() - 1) / columns_for(cells) + 1;
    for (const std::size_t most = (cells.size() - 1) / parts + 1; !cells.empty();) {
      const std::span<const Cell> part = cells.first(std::min(most, cells.size()));
      std::string head = latex_name(names()[0]);
      std::string line = say(measure());
      for (const Cell& cell : part) {
        head += " & " + latex_number(cell.column);
        line += " & " + entry(cell);
      }
      open("l|" + std::string(part.size(), 'r'), head);
      add_line(line);
      cells = cells.subspan(part.size());
    }
  }

  void print_grid(std::span<const Cell> cells) override {
    std::map<std::int64_t, std::map<std::int64_t, const Cell*>> lines;
    std::set<std::int64_t> all_columns;
    for (const Cell& cell : cells) {
      lines[cell.line][cell.column] = &cell;
      all_columns.insert(cell.column);
    }
    const std::size_t most = columns_for(cells);
    for (auto next = all_columns.begin(); next != all_columns.end(); close()) {
      std::vector<std::int64_t> columns;
      while (next != all_columns.end() && columns.size() < most) columns.push_back(*next++);
      std::string head = latex_name(names()[0]) + R"(\,\textbackslash\,)" + latex_name(names()[1]);
      for (const std::int64_t column : columns) head += " & " + latex_number(column);
      for (const auto& [number, own] : lines) {
        if (own.lower_bound(columns.front()) == own.upper_bound(columns.back())) continue;
        if (!lines_ || lines_ == most_lines) open("r|" + std::string(columns.size(), 'r'), head);
        std::string line = latex_number(number);
        for (const std::int64_t column : columns)
          line += own.contains(column) ? " & " + entry(*own.at(column)) : " &";
        add_line(line);
      }
    }
  }

  void print_end(const std::vector<Message>& legend, bool is_stopped) override {
    close();
    for (const Message& each : legend) print_("% " + say(each) + '\n');
    if (is_stopped) print_('\n' + say(msg("The rest is unknown.")) + '\n');
  }

  TextSink print_;
  bool has_printed_ = false;
  std::optional<std::size_t> lines_;  // of the tabular that is open
};

}  // namespace

std::unique_ptr<TableWriter> latex_table(const TableHeading& heading, TextSink print) {
  return std::make_unique<LatexTable>(heading, print);
}

}  // namespace lastmove::report
