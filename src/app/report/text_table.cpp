#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "app/report/table_layout.hpp"
#include "base/text.hpp"
#include "language/members.hpp"

namespace lastmove::report {
namespace {

class TextTable final : public TableLayout {
 public:
  TextTable(const TableHeading& heading, TextStyle style, TextSink print)
      : TableLayout(heading), page_(style), print_(print) {}

 private:
  static std::size_t width_of(std::int64_t number) { return fmt::formatted_size("{}", number); }

  void print_row(const Row& row) override {
    print_(fmt::format("{}  {:<4}  {}{}{}\n", language::member_text(row.variables),
                       page_.say(short_name(row.outcome)),
                       row.value ? page_.say(msg("value {}", *row.value)) + "  " : "",
                       row.distance ? page_.say(msg("distance {}", *row.distance)) + "  " : "",
                       printable(row.position, SIZE_MAX)));
  }

  // Returns the width of its columns.
  std::size_t begin_band(std::span<const Cell> cells) {
    if (std::exchange(has_printed_, true)) print_("\n");
    std::size_t width = 0;
    for (const Cell& cell : cells)
      width = std::max({width, cell.text.size(), width_of(cell.column)});
    return width;
  }

  void print_line(std::span<const Cell> cells) override {
    const std::size_t width = std::max<std::size_t>(begin_band(cells), 2);
    std::string numbers = names()[0];
    std::string results = page_.say(measure());
    const std::size_t margin = std::max(numbers.size(), display_width(results));
    numbers.resize(margin, ' ');
    results.append(margin - display_width(results), ' ');
    for (const Cell& cell : cells) {
      numbers += fmt::format(" {:>{}}", cell.column, width);
      results += fmt::format(" {:>{}}", cell.text, width);
    }
    print_(fmt::format("{}\n{}\n", page_.bold(numbers), results));
  }

  void print_grid(std::span<const Cell> cells) override {
    const std::size_t width = begin_band(cells);
    const std::string corner = names()[0] + '\\' + names()[1];
    std::map<std::int64_t, std::size_t> offsets;  // by column
    std::size_t margin = corner.size();
    for (const Cell& cell : cells) {
      offsets[cell.column] = 0;
      margin = std::max(margin, width_of(cell.line));
    }
    std::string text = fmt::format("{:>{}}", corner, margin);
    for (std::size_t next = 0; auto& [column, offset] : offsets) {
      offset = std::exchange(next, next + width + 1);
      text += fmt::format(" {:>{}}", column, width);
    }
    print_(page_.bold(text) + '\n');
    for (auto cell = cells.begin(); cell != cells.end();) {
      const std::int64_t line = cell->line;
      for (text.clear(); cell != cells.end() && cell->line == line; ++cell) {
        text.resize(offsets[cell->column], ' ');
        text += fmt::format(" {:>{}}", cell->text, width);
      }
      print_(page_.bold(fmt::format("{:>{}}", line, margin)) + text + '\n');
    }
  }

  void print_end(const std::vector<Message>& legend, bool is_stopped) override {
    std::vector<std::string> words(legend.size());
    std::ranges::transform(legend, words.begin(),
                           [&](const Message& each) { return page_.say(each); });
    if (!words.empty()) print_(fmt::format("\n{}\n", fmt::join(words, "    ")));
    if (is_stopped) print_(page_.say(msg("outcome|unknown")) + '\n');
  }

  TextReport page_;
  TextSink print_;
  bool has_printed_ = false;
};

}  // namespace

std::unique_ptr<TableWriter> text_table(const TableHeading& heading, TextStyle style,
                                        TextSink print) {
  return std::make_unique<TextTable>(heading, style, print);
}

}  // namespace lastmove::report
