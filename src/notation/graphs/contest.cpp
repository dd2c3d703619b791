// A contest's input: `n m`, on one line or two, and then m edges. The vertices are 1 to n, or 0 to
// n - 1 if 0 is named.
#include "notation/graphs/formats.hpp"
#include "notation/graphs/plain_edge.hpp"

namespace lastmove {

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
