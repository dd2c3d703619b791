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
  std::size_t width = 0;
  bool has_size = false;
  std::map<std::string, std::size_t> marks;  // how often each character is a cell

  // Calls `take` with the row, the column and the character of each cell.
  template <class Take>
  void for_each_cell(Budget& budget, const Take& take) const {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      notation::Scanner cell(rows[row]);
      for (std::size_t column = 0; column < width; ++column, cell.advance()) {
        budget.spend();
        take(row, column, cell);
      }
    }
  }
};

// Spaces at the ends of lines are cells only if the size, or a longer row, says so.
void find_width(GridPicture& picture, const std::optional<std::array<std::uint64_t, 2>>& size) {
  std::vector<std::string>& rows = picture.rows;
  while (!rows.empty() && without_padding(rows.back()).empty() &&
         (!size || rows.size() > (*size)[0]))
    rows.pop_back();
  if (rows.empty()) throw BadInput(msg("there is no picture: write rows such as '..#'"));
  for (const std::string& row : rows)
    picture.width = std::max(picture.width, character_count(without_padding(row)));
  if (size) {
    const auto [height, width] =
        rows.size() == (*size)[0] ? *size : std::array{(*size)[1], (*size)[0]};
    if (height != rows.size() || width < picture.width || width > character_count(rows[0]))
      throw BadInput(msg("the size is given as {} by {}, but the picture is {} by {}", (*size)[0],
                         (*size)[1], rows.size(), picture.width),
                     1);
    picture.width = static_cast<std::size_t>(width);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (const std::size_t length = character_count(rows[i]); length < picture.width)
      throw BadInput(
          msg("this row is {} wide, but another is {}: make them equal", length, picture.width),
          picture.first_line + i);
  }
}

GridPicture read_rows(GraphLines& lines) {
  const auto next_row = [&] {
    auto line = lines.next();
    while (line && !is_picture_row(*line)) line = lines.next();
    return line;
  };
  const auto size = picture_size(lines);
  if (size && next_row()) require_board_size((*size)[0], (*size)[1]);
  GridPicture picture{.has_size = size.has_value()};
  for (std::size_t bytes = 0; const auto line = next_row();) {
    if (picture.rows.empty()) picture.first_line = lines.number();
    if (lines.number() > picture.first_line + picture.rows.size()) {
      if (without_padding(*line).empty()) continue;
      throw BadInput(msg("an empty line stands before this row: give one picture"));
    }
    host::require_utf8(*line, lines.number());
    if (is_row_of_numbers(*line))
      throw BadInput(
          msg("'{}' is no row of a picture: give only the rows, perhaps after their size "
              "as in '3 5', with no space between cells",
              printable(*line)));
    require_board_size(picture.rows.size() + 1, character_count(without_padding(*line)));
    lines.budget().require_memory(static_cast<double>(bytes += line->size() + 64));
    picture.rows.emplace_back(*line);
  }
  find_width(picture, size);
  return picture;
}

// A space or a comma may be a cell, or may stand around the cells.
void refuse_stray_gaps(const GridPicture& picture, Budget& budget) {
  std::vector<bool> has_mark(picture.width);  // by column
  bool has_space = false;
  bool has_dot = false;
  picture.for_each_cell(budget,
                        [&](std::size_t, std::size_t column, const notation::Scanner& cell) {
                          if (!notation::is_separator(cell.peek())) has_mark[column] = true;
                          has_space = has_space || notation::is_separator(cell.peek());
                          has_dot = has_dot || cell.peek() == '.';
                        });
  const auto is_padded = [&](const std::string& row) {
    return character_count(row) > picture.width;
  };
  // A maze that is drawn in spaces may be open on its right.
  const auto is_open = [&](const std::string& row) { return !without_padding(row).ends_with('#'); };
  const bool could_be_wider = !has_dot && picture.marks.contains("#") &&
                              std::ranges::all_of(picture.rows, is_padded) &&
                              std::ranges::any_of(picture.rows, is_open);
  if (has_mark.front() && has_mark.back() &&
      has_mark[std::min<std::size_t>(1, picture.width - 1)] && !(has_space && has_dot) &&
      !could_be_wider)
    return;
  throw BadInput(msg("every character is a cell, even a space or a comma: remove those around "
                     "the cells, or if they are cells give the size on the first line"),
                 picture.first_line);
}

// Unless walls= says, they are drawn as #. But x is a wall in Cram, and a picture with no # may
// have another sign for them. Returns true if only the term's names settled that.
bool refuse_other_walls(const GridPicture& picture, const FormatKeys& keys) {
  bool is_settled_by_term = false;
  for (const auto& [mark, count] : picture.marks) {
    const bool is_cross = mark == "x" || mark == "X";
    const bool is_a_name =
        count == 1 && notation::is_letter(static_cast<unsigned char>(mark[0])) && mark.size() == 1;
    const bool could_be_wall = is_cross || (!picture.marks.contains("#") && !is_a_name);
    if (mark == "." || mark == "#" || picture.marks.size() == 1 || !could_be_wall) continue;
    if (count > 1 || !keys.names(mark))
      throw BadInput(msg("'{0}' could be a wall or an open cell: add walls={1} if it is a wall, or "
                         "else walls=#",
                         printable(mark),
                         printable(notation::quoted_if_needed(
                             picture.marks.contains("#") ? mark + '#' : mark))),
                     picture.first_line);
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
  GridPicture picture = read_rows(lines);
  const std::size_t width = picture.width;
  picture.for_each_cell(budget, [&](std::size_t, std::size_t, const notation::Scanner& cell) {
    if (cell.peek() != ' ') ++picture.marks[cell.peek() == '#' ? "#" : std::string(cell.typed())];
  });
  if (!picture.has_size && !(keys.walls && keys.walls->find(' ') != std::string::npos))
    refuse_stray_gaps(picture, budget);
  EdgeList list{.is_directed = false};
  if (!keys.walls && refuse_other_walls(picture, keys)) list.settled_by = " walls=#";

  const std::string walls = keys.walls.value_or("#＃");
  std::vector<Vertex> above;  // by column, with no_vertex for a wall
  std::vector<Vertex> beside;
  picture.for_each_cell(budget,
                        [&](std::size_t row, std::size_t column, const notation::Scanner& cell) {
                          if (column == 0) {
                            above = std::exchange(beside, {});
                            budget.require_memory(static_cast<double>(list.bytes() + 16 * width));
                          }
                          const std::string mark(cell.typed());
                          const auto v = static_cast<Vertex>(list.names.size());
                          const bool is_wall = walls.find(mark) != std::string::npos;
                          if (beside.emplace_back(is_wall ? matching::no_vertex : v) != v) return;
                          list.names.add_small(static_cast<Vertex>(row * width + column));
                          if (mark != "." && mark != " " && picture.marks[mark] == 1)
                            list.aliases[mark] = v;
                          const auto join = [&](const std::vector<Vertex>& others, std::size_t at) {
                            if (at < others.size() && others[at] != matching::no_vertex)
                              list.add({others[at], v}, budget);
                          };
                          if (keys.steps == 8) join(above, column - 1);
                          join(above, column);
                          if (keys.steps == 8) join(above, column + 1);
                          join(beside, column - 1);
                        });
  list.names.settle({}, budget);
  list.names.name_as_cells(static_cast<Vertex>(width));
  return list;
}

}  // namespace lastmove
