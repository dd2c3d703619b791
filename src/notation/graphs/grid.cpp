// A picture, perhaps after a line with its size. Any cell but a wall is a vertex such as r2c3,
// which is joined to its neighbours.
#include "base/text.hpp"
#include "notation/graphs/formats.hpp"

namespace lastmove {
namespace {

// So a row of "#" is no comment, and one of spaces is not empty.
bool is_picture_row(std::string_view line) { return !line.empty() && !notation::is_fence(line); }

std::string_view without_padding(std::string_view row) {
  return row.substr(0, row.find_last_not_of(" \t") + 1);
}

// The rows and the columns. A row of digits is no size unless the next line is longer or shorter.
std::optional<std::array<std::uint64_t, 2>> picture_size(const GraphLines& lines) {
  const auto& all = lines.opening();
  const auto first = std::ranges::find_if(all, is_picture_row);
  Words words(first == all.end() ? std::string_view() : *first);
  const auto rows = words.count();
  const auto columns = words.count();
  if (!rows || !words.at_end() || first->find('#') != std::string::npos) return std::nullopt;
  if (!columns && (first + 1 == all.end() ||
                   without_padding(first[1]).size() == without_padding(*first).size()))
    return std::nullopt;
  return std::array{*rows, columns.value_or(*rows)};
}

// Such as "3 5 2" or "3x3", which may by chance be as wide as the picture.
bool is_row_of_numbers(std::string_view line) {
  const std::size_t gap = line.find_first_of(" ,x", line.find_first_of("0123456789"));
  return line.find_first_not_of("0123456789 ,x") == std::string_view::npos && gap < line.size() &&
         notation::has_digit(line.substr(gap));
}

struct GridPicture {
  std::vector<std::string> rows;
  std::size_t first_line = 0;
  std::size_t width = 0;  // without the spaces that end every row, unless the size counts them
  bool has_size = false;
};

GridPicture read_rows(GraphLines& lines) {
  const auto next_row = [&] {
    auto line = lines.next();
    while (line && !is_picture_row(*line)) line = lines.next();
    return line;
  };
  auto size = picture_size(lines);
  if (size && next_row()) require_board_size((*size)[0], (*size)[1]);
  GridPicture picture{.has_size = size.has_value()};
  std::vector<std::string>& rows = picture.rows;
  for (std::size_t bytes = 0; const auto line = next_row();) {
    if (rows.empty()) picture.first_line = lines.number();
    if (lines.number() > picture.first_line + rows.size()) {
      if (trimmed(*line).empty()) continue;
      throw BadInput(msg("an empty line stands before this row: give one picture"));
    }
    host::require_utf8(*line, lines.number());
    if (is_row_of_numbers(*line))
      throw BadInput(
          msg("'{}' is no row of a picture: give only the rows, perhaps after their size "
              "as in '3 5', with no space between cells",
              printable(*line)));
    picture.width = std::max(picture.width, character_count(without_padding(*line)));
    require_board_size(rows.size() + 1, picture.width);
    lines.budget().require_memory(static_cast<double>(bytes += line->size() + 64));
    rows.emplace_back(*line);
  }
  while (rows.size() > (size ? (*size)[0] : 0) && trimmed(rows.back()).empty()) rows.pop_back();
  if (rows.empty()) throw BadInput(msg("there is no picture: write rows such as '..#'"));
  if (!size) return picture;
  const auto [height, width] =
      rows.size() == (*size)[0] ? *size : std::array{(*size)[1], (*size)[0]};
  if (height != rows.size() || width < picture.width || width > character_count(rows[0]))
    throw BadInput(msg("the size is given as {} by {}, but the picture is {} by {}", (*size)[0],
                       (*size)[1], rows.size(), picture.width),
                   1);
  picture.width = static_cast<std::size_t>(width);
  return picture;
}

using Marks = std::map<std::string, std::size_t>;  // how often each character is a cell

// Also refuses spaces and commas that could stand around the cells, and not be cells.
Marks count_marks(const GridPicture& picture, bool takes_gaps, Budget& budget) {
  Marks marks;
  std::vector<bool> has_mark(picture.width);  // by column
  bool has_gap = false;
  bool is_padded = true;
  bool is_open = false;  // on its right, as a maze that is drawn in spaces may be
  for (std::size_t line = picture.first_line; const std::string& row : picture.rows) {
    notation::Scanner cell(row);
    for (std::size_t column = 0; column < picture.width; ++column, cell.advance()) {
      budget.spend();
      if (cell.at_end())
        throw BadInput(
            msg("this row is {} wide, but another is {}: make them equal", column, picture.width),
            line);
      if (cell.peek() != ' ') ++marks[cell.peek() == '#' ? "#" : std::string(cell.typed())];
      notation::is_separator(cell.peek()) ? has_gap = true : has_mark[column] = true;
    }
    is_padded = is_padded && !cell.at_end();
    is_open = is_open || !without_padding(row).ends_with('#');
    ++line;
  }
  const bool has_margin =
      !takes_gaps && !(has_mark.front() && has_mark.back() && has_mark[picture.width > 1 ? 1 : 0]);
  if (has_margin || (!takes_gaps &&
                     (marks.contains(".") ? has_gap : marks.contains("#") && is_padded && is_open)))
    throw BadInput(msg("every character is a cell, even a space or a comma: remove those around "
                       "the cells, or if they are cells give the size on the first line"),
                   picture.first_line);
  return marks;
}

// Unless walls= says, they are drawn as #. But x is a wall in Cram, and a picture with no # may
// have another sign for them. Returns true if only the term's names settled that.
bool refuse_other_walls(const Marks& marks, const FormatKeys& keys, std::size_t line) {
  bool is_settled_by_term = false;
  for (const auto& [mark, count] : marks) {
    const bool is_a_name = count == 1 && is_ascii(mark) && notation::is_letter(char32_t(mark[0]));
    const bool could_be_wall = mark == "x" || mark == "X" || (!marks.contains("#") && !is_a_name);
    if (mark == "." || mark == "#" || marks.size() == 1 || !could_be_wall) continue;
    const std::string walls = notation::quoted_if_needed(marks.contains("#") ? mark + '#' : mark);
    if (count > 1 || !keys.names(mark))
      throw BadInput(msg("'{}' could be a wall or an open cell: add walls={} if it is a wall, or "
                         "else walls=#",
                         printable(mark), printable(walls)),
                     line);
    is_settled_by_term = true;
  }
  return is_settled_by_term;
}

}  // namespace

bool opens_as_grid(const GraphLines& lines) {
  std::size_t width = 0;
  std::size_t cells = 0;
  std::size_t usual = 0;  // of those cells
  std::size_t sizes = 0;
  bool has_room = false;  // unlike a rule of # in an edge list
  for (const std::string& padded : lines.opening()) {
    const std::string_view line = without_padding(padded);
    if (!is_picture_row(line) || (width == 0 && Words(line).count() && ++sizes <= 2)) continue;
    if (width > 0 && line.size() != width) return false;
    cells += width = line.size();
    has_room = has_room || line.find_first_not_of('#') != std::string::npos;
    const bool is_walled = line.front() == '#' && line.back() == '#';
    for (const char c : line) usual += c == '.' || c == '#' || (c == ' ' && is_walled) ? 1U : 0U;
  }
  return has_room && 2 * usual > cells;
}

EdgeList read_grid(GraphLines& lines, const FormatKeys& keys) {
  Budget& budget = lines.budget();
  const GridPicture picture = read_rows(lines);
  const std::string walls = keys.walls.value_or("#＃");
  Marks marks = count_marks(picture, picture.has_size || walls.find(' ') < walls.size(), budget);
  EdgeList list{.is_directed = false};
  if (!keys.walls && refuse_other_walls(marks, keys, picture.first_line))
    list.settled_by = " walls=#";

  std::vector<Vertex> beside;  // by column, with no_vertex for a wall
  for (std::size_t row = 0; row < picture.rows.size(); ++row) {
    const std::vector<Vertex> above = std::exchange(beside, {});
    budget.require_memory(static_cast<double>(list.bytes() + 16 * picture.width));
    notation::Scanner cell(picture.rows[row]);
    for (std::size_t column = 0; column < picture.width; ++column, cell.advance()) {
      const std::string mark(cell.typed());
      const auto v = static_cast<Vertex>(list.names.size());
      if (beside.emplace_back(walls.find(mark) < walls.size() ? matching::no_vertex : v) != v)
        continue;
      list.names.add_small(static_cast<Vertex>(row * picture.width + column));
      if (mark != "." && mark != " " && marks[mark] == 1) list.aliases[mark] = v;
      const auto join = [&](const std::vector<Vertex>& others, std::size_t at) {
        if (at < others.size() && others[at] != matching::no_vertex)
          list.add({others[at], v}, budget);
      };
      if (keys.steps == 8) join(above, column - 1);
      join(above, column);
      if (keys.steps == 8) join(above, column + 1);
      join(beside, column - 1);
    }
  }
  list.names.settle({}, budget);
  list.names.name_as_cells(static_cast<Vertex>(picture.width));
  return list;
}

}  // namespace lastmove
