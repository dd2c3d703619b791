// The format of the DIMACS challenges. A line's first letter says what it is: `c` a comment,
// `p edge n m` the size, `e u v` an undirected edge and `a u v` a directed one. Vertices count
// from 1.
#include "base/text.hpp"
#include "notation/graphs/formats.hpp"
#include "notation/graphs/plain_edge.hpp"

namespace lastmove {
namespace {

bool is_dimacs_comment(std::string_view line) {
  notation::Scanner text(line);
  text.skip(notation::is_separator);
  return text.peek() == 'c' || text.peek() == 'C';
}

// The PACE challenges leave out the `e`.
char read_dimacs_letter(Words& words) {
  if (Words pair = words; pair.count() && pair.count() && pair.at_end()) return 'e';
  const std::string word = words.word();
  return word.size() == 1 ? word[0] : '?';
}

// The numbers of vertices and edges, if this is a problem line.
std::optional<std::array<std::uint64_t, 2>> dimacs_size(std::string_view line) {
  Words words(line);
  if (words.word() != "p" || words.word().empty()) return std::nullopt;
  const auto n = words.count();
  const auto m = words.count();
  return n && m ? std::optional(std::array{*n, *m}) : std::nullopt;
}

}  // namespace

bool opens_as_dimacs(const GraphLines& lines) {
  const auto first = std::ranges::find_if_not(lines.opening_rows(), is_dimacs_comment);
  return first != lines.opening_rows().end() && dimacs_size(*first);
}

EdgeList read_dimacs(GraphLines& lines, const FormatKeys& /*keys*/) {
  std::optional<std::string_view> line;
  do line = lines.next();
  while (line &&
         (notation::is_empty_row(*line) || line->starts_with('%') || is_dimacs_comment(*line)));
  const auto size = dimacs_size(line.value_or(""));
  if (!size) throw BadInput(msg("a DIMACS graph begins with a line such as 'p edge 4 3'"));
  const auto [n, m] = *size;
  EdgeList list{.is_directed = false, .may_mirror_edges = true};
  list.prepare(1, n, m, lines.budget());

  while ((line = lines.next())) {
    const bool is_plain = line->starts_with("e ") || line->starts_with("a ");
    Words words(line->substr(is_plain ? 2 : 0));
    const char kind = is_plain ? line->front() : read_dimacs_letter(words);
    if (kind == 'e' || kind == 'a') {
      if (!list.edges.empty() && list.is_directed != (kind == 'a'))
        throw BadInput(msg("the file has both 'e' and 'a' lines: give each edge as two 'a' lines"));
      list.is_directed = kind == 'a';
      const Edge edge = read_numbered_edge(words, 1, list.names.size());
      list.add({edge.from - 1, edge.to - 1}, lines.budget());
    } else if (std::string_view("ndvx%").find(kind) == std::string_view::npos &&  // weights, places
               !is_dimacs_comment(*line) && !notation::is_empty_row(*line)) {
      throw BadInput(msg("'{}' is no line of a DIMACS graph, such as 'e 1 2'", printable(*line)));
    }
  }
  // Many published files count each edge from both its ends, or list it so.
  const std::uint64_t found = list.edges.size();
  if (found != m && (list.is_directed || (2 * found != m && found != 2 * m)))
    refuse_count_of_edges(found, m);
  return list;
}

}  // namespace lastmove
