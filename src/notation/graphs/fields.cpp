#include "notation/graphs/fields.hpp"

#include <algorithm>

#include "notation/names.hpp"

namespace lastmove {
namespace {

using notation::is_cell_border;
using notation::is_space;
using notation::Scanner;

bool accept_arrow(Scanner& text) {
  if (!text.accept("--")) return text.accept(U'→') || text.accept("->") || text.accept("=>");
  text.skip([](char32_t c) { return c == '-'; });
  text.accept('>');
  return true;
}

// Dashes between a name and the end of its cell join nothing, and so are part of it.
bool accept_loose_dashes(Scanner& text, bool is_before_name) {
  Scanner after = text;
  after.skip([](char32_t c) { return c == '-'; });
  const bool ends_cell = after.at_end() || after.peek() == ',' || after.peek() == ';';
  const bool is_loose =
      is_before_name ? !ends_cell && !is_space(after.peek()) && after.peek() != '>' : ends_cell;
  if (text.peek() != '-' || !is_loose) return false;
  text = after;
  return true;
}

bool is_comment(const Scanner& text) { return text.peek() == '#' && is_space(text.next().peek()); }

bool opens_endless_quote(const Scanner& text) {
  const std::string_view rest = text.rest();
  if (!rest.starts_with('"')) return false;
  std::size_t at = rest.find('"', 1);
  while (at < rest.size() && rest.substr(at).starts_with("\"\"")) at = rest.find('"', at + 2);
  return at == std::string_view::npos;
}

// Without quotes, a name may be any text that is not the syntax of something else.
void require_plain_name(const Scanner& start, const Scanner& end, const EdgeRow& row) {
  const std::string_view name = end.since(start);
  const auto holds = [&](std::string_view mark) {
    return name.find(mark) != std::string_view::npos;
  };
  if (holds("<-") || holds("←") || holds("↔") ||
      (name.ends_with('<') && !end.at_end() && !notation::is_separator(end.peek())))
    start.fail(msg("an arrow may only point right: write each edge from its start to its end"));
  const auto is_unpaired = [&](std::string_view pair) {
    return std::ranges::count(name, pair[0]) != std::ranges::count(name, pair[1]);
  };
  const bool is_label = !row.has_spaced_name && (name.ends_with(':') || name.ends_with("："));
  const bool is_cut = is_unpaired("()") || is_unpaired("[]") || is_unpaired("{}");
  // A title of several words may well have brackets around some of them.
  if (is_label || name.ends_with('{') || (row.has_arrow && holds("[") && holds("=")) ||
      (is_cut && row.names.size() <= 2))
    refuse_foreign_syntax(start, name);
}

// Steps inside the brackets of a line like "[1, 2],", and returns the one that will close them.
char32_t enter_brackets(Scanner& text) {
  const char32_t opening = text.peek();
  if (!notation::is_opening(opening) || notation::is_quote(opening)) return Scanner::end;
  const char32_t closing = opening == '(' ? ')' : opening + 2;
  Scanner after = text;
  after.skip_until([&](char32_t c) { return c == closing; });
  if (!after.accept(closing)) return Scanner::end;
  after.skip([](char32_t c) { return is_space(c) || is_cell_border(c); });
  if (!after.at_end()) return Scanner::end;
  text.advance();
  return closing;
}

// networkx ends a line with {} or {'weight': 2}.
std::string_view without_attributes(std::string_view line) {
  const std::size_t end = line.find_last_not_of(" \t");
  if (end == std::string_view::npos || line[end] != '}') return line;
  const std::size_t start = line.substr(0, line.find(':', line.find('{'))).rfind('{');
  if (start == std::string_view::npos || start == 0 ||
      !notation::is_separator(static_cast<unsigned char>(line[start - 1])))
    return line;
  return start + 1 == end || line.find(':', start) < end ? line.substr(0, start) : line;
}

// In "Room # 1,b" what seems a comment is the rest of a name, and another.
void check_comment(Scanner text, const EdgeRow& row) {
  const Scanner start = text;
  text.advance();
  text.skip(is_space);
  const bool is_number = notation::is_digit(text.peek());
  text.skip_until([](char32_t c) { return is_space(c) || is_cell_border(c); });
  const bool has_borders = row.has_arrow || row.text.find_first_of(",;\t") != std::string::npos;
  if (row.names.empty() || row.split_at_spaces || !has_borders ||
      row.names.back().find_first_not_of("0123456789") == std::string::npos)
    return;
  const bool goes_on = row.names.size() == 1 && !row.has_spaced_name && is_cell_border(text.peek());
  if (goes_on || (is_number && (text.at_end() || is_cell_border(text.peek()))))
    start.fail(
        msg("this # could begin a comment or be part of a name: put the name in double "
            "quotes, or the comment on a line of its own"));
}

bool split(Scanner text, char32_t closing, EdgeRow& row) {
  row.names.clear();
  row.has_spaced_name = row.has_arrow = row.has_headless_arrow = false;
  const auto ends_name = [&](Scanner place) {
    return place.at_end() || place.peek() == closing || is_cell_border(place.peek()) ||
           accept_arrow(place);
  };
  std::vector<std::pair<Scanner, Scanner>> unquoted;
  for (bool starts_cell = true;; starts_cell = false) {
    text.skip([&](char32_t c) {
      starts_cell = starts_cell || c == ',' || c == ';';
      return is_space(c) || is_cell_border(c);
    });
    const Scanner start = text;
    if (!(starts_cell && accept_loose_dashes(text, true))) {
      if (accept_arrow(text)) {
        row.has_arrow = true;
        row.has_headless_arrow = text.since(start).ends_with('-');
        if (row.names.empty()) ++row.empty_columns;
        continue;
      }
      if (is_comment(text)) check_comment(text, row);
      if (ends_name(text) || is_comment(text)) break;
      if (opens_endless_quote(text)) return false;
      if (auto quoted = read_quoted(text)) {
        if (!quoted->empty()) row.names.push_back(std::move(*quoted));
        continue;
      }
    }
    for (;;) {
      while (!ends_name(text) && !is_space(text.peek())) text.advance();
      accept_loose_dashes(text, false);
      Scanner word = text;
      while (!ends_name(word) && is_space(word.peek())) word.advance();
      if (row.split_at_spaces || ends_name(word) || is_comment(word) || word.peek() == '"') break;
      row.has_spaced_name = true;
      text = word;
    }
    unquoted.emplace_back(start, text);
    row.names.emplace_back(text.since(start));
  }
  if (row.names.size() == 1 && row.has_spaced_name) return true;  // it will be split again
  for (const auto& [start, end] : unquoted) {
    require_plain_name(start, end, row);
    refuse_lost_characters(start, end.since(start));
  }
  return true;
}

bool split_line(std::string_view line, EdgeRow& row) {
  Scanner text(line, {row.number});
  row.empty_columns = 0;
  for (; is_space(text.peek()) || is_cell_border(text.peek()); text.advance())
    row.empty_columns += text.peek() == ' ' ? 0U : 1U;
  const char32_t closing = enter_brackets(text);
  row.split_at_spaces = false;
  if (!split(text, closing, row)) return false;
  if (row.names.size() != 1 || !row.has_spaced_name) return true;
  row.split_at_spaces = true;
  split(text, closing, row);
  if (row.names.size() == 3 && (row.names[1] == "-" || row.names[1] == "–")) {
    row.names.erase(row.names.begin() + 1);
    row.has_headless_arrow = true;
  }
  return true;
}

}  // namespace

void refuse_foreign_syntax(const Scanner& start, std::string_view name) {
  start.fail(
      msg("'{}' could be part of another format: write one edge a line, or put the name "
          "in double quotes",
          printable(name)));
}

void refuse_lost_characters(const Scanner& start, std::string_view name) {
  if (name.find("\uFFFD") != std::string_view::npos || name == "?" ||
      name.find("??") != std::string_view::npos) {
    start.fail(
        msg("'{}' seems to have lost characters to an encoding: save the file again as "
            "UTF-8, or if the name is right put it in double quotes",
            printable(name)));
  }
}

char32_t table_delimiter(std::span<const std::string_view> rows) {
  char32_t best = ' ';
  std::ptrdiff_t most = 0;
  for (const char delimiter : {'\t', ';', ','}) {
    std::ptrdiff_t uses = 0;
    std::size_t rows_with_it = 0;
    for (const std::string_view row : rows) {
      const auto count = std::ranges::count(without_attributes(row), delimiter);
      uses += count;
      rows_with_it += count > 0 ? 1U : 0U;
    }
    if (best == '\t' || 2 * rows_with_it < rows.size() || uses <= most) continue;
    best = static_cast<char32_t>(delimiter);
    most = uses;
  }
  return best;
}

bool split_names(EdgeRow& row) {
  const std::string_view edge = without_attributes(row.text);
  if (edge.size() < row.text.size() && split_line(edge, row) && row.names.size() >= 2) return true;
  if (!split_line(row.text, row)) return false;
  if (row.names.size() == 3 && row.names[2].starts_with('{') && row.names[2].ends_with('}'))
    row.names.pop_back();
  return true;
}

bool split_cells(EdgeRow& row, char32_t delimiter) {
  row.names.clear();
  const auto is_border = [&](char32_t c) {
    return delimiter == ' ' ? is_space(c) : c == delimiter;
  };
  const auto is_padding = [&](char32_t c) {
    return is_space(c) && (delimiter == ' ' || c != delimiter);
  };
  Scanner text(row.text, {row.number});
  do {
    text.skip(is_padding);
    if (delimiter == ' ' && (text.at_end() || is_comment(text))) break;
    if (opens_endless_quote(text)) return false;
    const auto quoted = read_quoted(text);
    const Scanner start = text;
    Scanner end = text;
    for (; !text.at_end() && !is_border(text.peek()); text.advance()) {
      if (!is_space(text.peek())) end = text.next();
    }
    row.names.push_back(quoted.value_or("") + std::string(end.since(start)));
  } while (delimiter == ' ' || text.accept(delimiter));
  return true;
}

}  // namespace lastmove
