// Matrix Market: a banner, the size, and the entries of a square matrix. An entry in row i and
// column j that is not 0 is an edge from i to j. Unless the matrix is `general`, only one triangle
// is given and the graph is undirected.
#include "base/text.hpp"
#include "notation/graphs/formats.hpp"
#include "notation/graphs/plain_edge.hpp"

namespace lastmove {
namespace {

struct MtxBanner {
  bool is_array;  // every entry is given, column by column, without its place
  int values;     // in an entry
  std::string symmetry;
};

// One large collection writes it with a single percent sign.
std::optional<Words> after_mtx_mark(const GraphLines& lines) {
  const auto first = std::ranges::find_if_not(lines.opening(), notation::is_empty_row);
  if (first == lines.opening().end()) return std::nullopt;
  Words words(*first);
  const std::string mark = words.word();
  return mark == "%%matrixmarket" || mark == "%matrixmarket" ? std::optional(words) : std::nullopt;
}

MtxBanner read_mtx_banner(const GraphLines& lines) {
  Words words = after_mtx_mark(lines).value_or(Words(""));
  const auto one_of = [&](std::initializer_list<std::string_view> known) {
    std::string word = words.word();
    if (std::ranges::count(known, word) > 0) return word;
    throw BadInput(msg("a Matrix Market file begins with a line such as "
                       "'%%MatrixMarket matrix coordinate pattern symmetric'"),
                   1);
  };
  one_of({"matrix"});
  const bool is_array = one_of({"coordinate", "array"}) == "array";
  const std::string field = one_of(
      {"real", "double", "integer", "unsigned-integer", "complex", is_array ? "real" : "pattern"});
  const int parts = field == "complex" ? 2 : 1;
  return {is_array, field == "pattern" ? 0 : parts,
          one_of({"general", "symmetric", "skew-symmetric", "hermitian"})};
}

// Reads the rest of an entry.
bool is_nonzero_entry(Words& words, int values, std::string_view line) {
  bool is_nonzero = false;
  for (int i = 0; i < values; ++i) {
    const std::string value = words.word();
    if (!notation::has_digit(value) && !value.ends_with("inf") && !value.ends_with("nan"))
      throw BadInput(msg("'{}' lacks the value that the banner announces", printable(line)));
    is_nonzero = is_nonzero || value.find_first_not_of("+-.0") < value.find_first_of("ed");
  }
  // A decimal comma would otherwise turn 0,5 into 0.
  if (!words.at_end())
    throw BadInput(msg("'{}' has more values than the banner announces", printable(line)));
  return is_nonzero;
}

}  // namespace

bool opens_as_mtx(const GraphLines& lines) { return after_mtx_mark(lines).has_value(); }

EdgeList read_mtx(GraphLines& lines, const FormatKeys& keys) {
  const MtxBanner banner = read_mtx_banner(lines);
  Words size(lines.next_row().value_or(""));
  const auto rows = size.count();
  const auto columns = size.count();
  const auto listed = banner.is_array ? 0 : size.count();
  if (!rows || columns != rows || !listed || !size.at_end())
    throw BadInput(msg("a graph needs a square matrix, with a size such as '4 4 3', not '{}'",
                       printable(size.line())));
  const bool is_general = banner.symmetry == "general";
  EdgeList list{.is_directed = is_general, .may_mirror_edges = true};
  list.prepare(1, *rows, *listed, lines.budget());

  const auto n = static_cast<Vertex>(*rows);
  const Vertex below = banner.symmetry == "skew-symmetric" ? 1 : 0;  // its diagonal is left out
  const std::uint64_t in_array = is_general ? *rows * n : *rows * (n + 1 - 2 * below) / 2;
  const std::uint64_t announced = banner.is_array ? in_array : *listed;
  std::uint64_t found = 0;
  for (Edge place{below, 0}; const auto line = lines.next_row(); ++found) {
    if (found >= announced) continue;
    Words words(*line);
    if (!banner.is_array) {
      const Edge given = read_numbered_edge(words, 1, n);
      place = {given.from - 1, given.to - 1};
    }
    if (banner.values == 0 || is_nonzero_entry(words, banner.values, *line)) {
      list.add(place, lines.budget());
    } else if (!banner.is_array && keys.format.empty() &&
               (place.from != place.to || keys.use != EdgeUse::joins)) {
      throw BadInput(
          msg("this entry could be no edge, or an edge of weight 0: add format=mtx if it is none, "
              "and otherwise give it another value"));
    }
    if (++place.from == n) place = {is_general ? 0 : place.to + 1 + below, place.to + 1};
  }
  if (found != announced)
    throw BadInput(msg("{} entries are announced, but the file has {}", announced, found));
  return list;
}

}  // namespace lastmove
