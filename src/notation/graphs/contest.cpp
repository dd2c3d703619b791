// A contest's input: `n m`, on one line or two, and then m edges. The vertices are 1 to n, or 0 to
// n - 1 if 0 is named.
#include "notation/graphs/formats.hpp"
#include "notation/graphs/plain_edge.hpp"

namespace lastmove {

namespace {

using NumberRows = std::span<const std::vector<std::uint64_t>>;

// How many graphs there are, each after `n m` or as a tree after `n`; or 0 if the rows are not
// such. Unless they are the whole file, the last may be cut off.
std::size_t count_cases(NumberRows rows, bool is_whole) {
  std::size_t cases = 0;
  for (; !rows.empty() && rows[0] != std::vector<std::uint64_t>{0, 0}; ++cases) {
    const std::uint64_t n = rows[0][0];
    const bool is_split = rows[0].size() == 1 && rows.size() > 1 && rows[1].size() == 1;
    const std::uint64_t m = is_split ? rows[1][0] : rows[0].size() > 1 ? rows[0][1] : n - 1;
    rows = rows.subspan(is_split ? 2 : 1);
    if (m == 0 || (m > rows.size() && is_whole)) return 0;
    for (std::uint64_t i = 0; i < m && !rows.empty(); ++i, rows = rows.subspan(1)) {
      if (rows[0].size() < 2 || rows[0][0] > n || rows[0][1] > n) return 0;
    }
  }
  return rows.size() <= 1 ? cases : 0;
}

}  // namespace

// One plain `n m` above the edges is left to the edge list, which asks about it as a header.
bool opens_as_contest(const GraphLines& lines) {
  std::vector<std::vector<std::uint64_t>> rows;
  for (const std::string_view line : lines.opening_rows()) {
    Words words(line);
    std::vector<std::uint64_t> row;
    while (const auto number = words.count()) row.push_back(*number);
    if (row.size() < 2 && !words.at_end() && !rows.empty()) return false;
    if (!row.empty()) rows.push_back(std::move(row));
  }
  if (rows.size() < 2) return false;
  const bool is_whole = lines.opening_is_whole();
  const std::size_t later =
      rows[0].size() == 1 ? count_cases(NumberRows(rows).subspan(1), is_whole) : 0;
  if (later > 0 && later <= rows[0][0] && rows[0][0] <= (is_whole ? later : rows.size() / 16))
    return true;
  const std::size_t cases = count_cases(rows, is_whole);
  const std::string_view first = lines.opening_rows()[0];
  const bool has_label = notation::is_title(first) && first.find_first_of(",;\t") > first.size();
  if (cases > 1) return is_whole && rows.size() > 2 * cases;
  return cases == 1 && rows[0].size() < 3 &&
         (rows[1].size() != 2 || (has_label && rows[0].size() == 2));
}

EdgeList read_contest(GraphLines& lines, const FormatKeys& /*keys*/) {
  Words counts(lines.next_row().value_or(""));
  const auto n = counts.count();
  const bool is_split = n && counts.at_end();
  if (is_split) counts = Words(lines.next_row().value_or(""));
  const auto m = counts.count();
  if (!n || !m || (is_split && !counts.at_end()))
    throw BadInput(
        msg("a contest's graph begins with its numbers of vertices and edges, 'n m': "
            "give one case, without a number of cases, and for a tree write m too"));
  EdgeList list;
  list.prepare(1, *n, *m, lines.budget());

  const std::size_t size = list.names.size();
  bool names_zero = false;
  bool names_last = false;
  while (const auto line = lines.next_row()) {
    if (list.edges.size() == *m)
      throw BadInput(
          msg("this is past the {} edges that were announced: give one graph, with "
              "nothing after it",
              *m));
    Words words(*line);
    const Edge edge = read_numbered_edge(words, 0, size);
    names_zero = names_zero || edge.from == 0 || edge.to == 0;
    names_last = names_last || edge.from == size || edge.to == size;
    if (names_zero && names_last)
      throw BadInput(msg("both 0 and {0} are named, but there are only {0} vertices", size));
    list.add(edge, lines.budget());
  }
  if (list.edges.size() < *m) refuse_count_of_edges(list.edges.size(), *m);
  if (names_zero) {
    list.prepare(0, *n, 0, lines.budget());
  } else {
    for (Edge& edge : list.edges) edge = {edge.from - 1, edge.to - 1};
  }
  return list;
}

}  // namespace lastmove
