// Brendan McKay's graph6, sparse6 and digraph6, as nauty's formats.txt describes them. A graph is
// one line, in which each character from ? to ~ holds six bits. Vertices count from 0.
#include <bit>

#include "base/text.hpp"
#include "notation/graphs/formats.hpp"

namespace lastmove {
namespace {

class Graph6Code {
 public:
  explicit Graph6Code(std::string_view line) {
    line = bare_graph6(line);
    is_sparse_ = line.starts_with(':');
    is_directed_ = line.starts_with('&');
    text_ = line.substr(is_sparse_ || is_directed_ ? 1 : 0);
    const int marks = text_.starts_with("~~") ? 2 : text_.starts_with('~') ? 1 : 0;
    const int width = marks == 0 ? 6 : 18 * marks;
    const auto holds_bits = [](char c) { return c >= '?' && c <= '~'; };
    if (!has(6 * marks + width) || !std::ranges::all_of(text_, holds_bits)) return;
    take(6 * marks);
    size_ = take(width);
  }

  /// Whether it has just the bits that its size needs, padded with zeros.
  bool is_valid() const {
    if (!size_ || is_sparse_ || *size_ > limits::vertices) return size_ && is_sparse_;
    const std::uint64_t end = at_ + (is_directed_ ? *size_ * *size_ : *size_ * (*size_ - 1) / 2);
    return (end + 5) / 6 == text_.size() && (text_.back() - '?') % (1 << (6 - end % 6) % 6) == 0;
  }

  EdgeList decode(Budget& budget) {
    EdgeList list{.is_directed = is_directed_, .may_mirror_edges = is_directed_};
    list.prepare(0, *size_, 0, budget);
    const auto n = static_cast<Vertex>(*size_);
    // A record is a bit that steps v on, and a vertex: one to jump to, or to join with v.
    const auto width = static_cast<int>(std::bit_width(std::max<Vertex>(n, 1) - 1));
    for (Vertex v = 0; is_sparse_ && has(1 + width);) {
      v += static_cast<Vertex>(take(1));
      const auto x = static_cast<Vertex>(take(width));
      if (v >= n) break;
      x > v ? void(v = x) : list.add({x, v}, budget);
    }
    for (Vertex v = 0; !is_sparse_ && v < n; ++v) {
      budget.spend(n / 64);
      for (Vertex x = 0; x < (is_directed_ ? n : v); ++x) {
        if (take(1) != 0) list.add(is_directed_ ? Edge{v, x} : Edge{x, v}, budget);
      }
    }
    return list;
  }

 private:
  bool has(int bits) const { return at_ + static_cast<unsigned>(bits) <= 6ULL * text_.size(); }

  std::uint64_t take(int bits) {
    std::uint64_t value = 0;
    for (; bits > 0; --bits, ++at_)
      value = 2 * value + (static_cast<unsigned>(text_[at_ / 6] - '?') >> (5 - at_ % 6) & 1);
    return value;
  }

  std::string_view text_;
  std::size_t at_ = 0;  // in bits
  std::optional<std::uint64_t> size_;
  bool is_sparse_;
  bool is_directed_;
};

bool is_graph6_line(std::string_view line) { return Graph6Code(line).is_valid(); }

}  // namespace

std::string_view bare_graph6(std::string_view line) {
  line = trimmed(line);
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<", ">>digraph6<<"})
    line.remove_prefix(line.starts_with(header) ? header.size() : 0);
  return line;
}

bool is_between_graphs(std::string_view line) {
  // A semicolon alone is a graph, but a row of commas is a spreadsheet's.
  return bare_graph6(line).empty() ||
         (notation::is_empty_row(line) && line.find_first_of(",#`=") != std::string_view::npos &&
          !is_graph6_line(line));
}

EdgeList decode_graph6(std::string_view code, Budget& budget) {
  if (bare_graph6(code).starts_with(';'))
    throw BadInput(
        msg("this is incremental sparse6, which lastmove does not read: convert the file with "
            "'copyg -s'"));
  Graph6Code graph(code);
  if (graph.is_valid()) return graph.decode(budget);
  throw BadInput(msg("'{}' is not a whole graph in graph6 or sparse6", printable(code)));
}

bool opens_as_graph6(const GraphLines& lines) {
  const auto& rows = lines.opening_rows();
  return !rows.empty() &&
         (rows[0].starts_with(">>graph6<<") || rows[0].starts_with(">>sparse6<<") ||
          std::ranges::all_of(rows, is_graph6_line));
}

EdgeList read_graph6(GraphLines& lines, const FormatKeys& /*keys*/) {
  std::optional<EdgeList> list;
  while (const auto line = lines.next()) {
    if (is_between_graphs(*line)) continue;
    if (list)
      throw BadInput(
          msg("the file holds more than one graph (to solve each, give it to "
              "'lastmove batch GAME --layout graph6')"));
    list = decode_graph6(*line, lines.budget());
  }
  return list ? std::move(*list) : decode_graph6("", lines.budget());
}

}  // namespace lastmove
