// An adjacency matrix of 0 and 1, perhaps after a line with its size. A 1 in row i and column j is
// an edge from i to j. Vertices count from 1.
#include "base/text.hpp"
#include "notation/graphs/formats.hpp"

namespace lastmove {
namespace {

// It would shift the entries after it.
bool has_empty_cell(std::string_view line) {
  const std::string_view entries = line.substr(0, line.find_last_of("0123456789"));
  return entries.starts_with(',') || entries.starts_with(';') ||
         std::ranges::any_of(std::array{",,", ";;", "\t\t"}, [&](const char* gap) {
           return entries.find(gap) != std::string_view::npos;
         });
}

// The entries as digits, or nothing if the line is no row. NumPy writes 1 as 1.000e+00.
std::string matrix_row(std::string_view line) {
  std::string row;
  for (Words words(line); !words.at_end();) {
    const std::string word = words.word();
    const bool is_digits = notation::end_of_digits(word, 0) == word.size();
    const std::string entries = is_digits ? word : whole_number_in(word).value_or("");
    const bool is_whole_row = is_digits && row.empty() && words.at_end();
    if (entries.size() != 1 && !is_whole_row) return "";
    row += entries;
  }
  return row.find_first_not_of("01") == std::string::npos ? row : "";
}

std::span<const std::string_view> untitled_rows(const GraphLines& lines) {
  const auto& rows = lines.opening_rows();
  return {std::ranges::find_if_not(rows, notation::is_title), rows.end()};
}

// A first line such as 10 or "3 3" is the size if the next row is that long.
bool begins_with_size(std::span<const std::string_view> rows) {
  if (rows.size() < 2) return false;
  Words words(rows[0]);
  const auto size = words.count();
  return size && words.count().value_or(*size) == size && words.at_end() &&
         (*size == matrix_row(rows[1]).size() || *size > limits::vertices) &&
         (*size == 1 || matrix_row(rows[0]).size() != matrix_row(rows[1]).size());
}

}  // namespace

bool opens_as_matrix(const GraphLines& lines) {
  auto rows = untitled_rows(lines);
  if (begins_with_size(rows)) rows = rows.subspan(1);
  const std::size_t width = rows.empty() ? 0 : matrix_row(rows[0]).size();
  // Two rows of two could as well be two edges.
  return width > 2 && (lines.opening_is_whole() ? rows.size() == width : rows.size() <= width) &&
         std::ranges::all_of(rows, [&](auto row) { return matrix_row(row).size() == width; });
}

EdgeList read_matrix(GraphLines& lines, const FormatKeys& /*keys*/) {
  if (begins_with_size(untitled_rows(lines)))
    require_graph_size(Words(lines.next_row().value_or("")).count().value_or(0), 0);
  EdgeList list{.may_mirror_edges = true};
  Vertex from = 0;
  for (; const auto line = lines.next_row(); ++from) {
    const std::string row = matrix_row(*line);
    if (has_empty_cell(*line))
      throw BadInput(msg("'{}' has an empty cell: write 0 in it", printable(*line)));
    if (row.empty()) throw BadInput(msg("'{}' is not a row of 0 and 1", printable(*line)));
    if (from == 0) list.prepare(1, row.size(), 0, lines.budget());
    if (row.size() != list.names.size())
      throw BadInput(msg("this row is {} wide, but the first is {}: make them equal", row.size(),
                         list.names.size()));
    for (Vertex to = 0; to < row.size(); ++to) {
      if (row[to] == '1') list.add({from, to}, lines.budget());
    }
  }
  if (from == 0 || from != list.names.size())
    throw BadInput(msg("a graph needs a square matrix, but this has {} rows of {} entries", from,
                       list.names.size()));
  return list;
}

}  // namespace lastmove
