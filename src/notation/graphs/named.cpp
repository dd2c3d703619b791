// Graphs that need no file, such as `cycle:7`, `grid:3,4` and `edges:a-b,b-c`. Those with numbers
// are undirected, have no loops or repeated edges, and count their vertices from 1, row by row.
#include "notation/graphs/formats.hpp"

namespace lastmove {
namespace {

// The steps of a piece are listed one way only: down, or to the right.
struct BoardStep {
  int down;
  int right;
};

struct NamedBoard {
  std::string_view name;
  std::vector<BoardStep> steps;
  bool slides = false;
  bool wraps = false;
};

const NamedBoard* find_board(std::string_view name) {
  static const std::vector<NamedBoard> boards{{"grid", {{0, 1}, {1, 0}}},
                                              {"torus", {{0, 1}, {1, 0}}, false, true},
                                              {"kings", {{0, 1}, {1, -1}, {1, 0}, {1, 1}}},
                                              {"queens", {{0, 1}, {1, -1}, {1, 0}, {1, 1}}, true},
                                              {"knights", {{1, -2}, {1, 2}, {2, -1}, {2, 1}}}};
  const auto found = std::ranges::find(boards, name, &NamedBoard::name);
  return found == boards.end() ? nullptr : &*found;
}

void make_board(const NamedBoard& board, Vertex rows, Vertex columns, EdgeList& list,
                Budget& budget) {
  require_board_size(rows, columns);
  const auto height = static_cast<int>(rows);
  const auto width = static_cast<int>(columns);
  // Each edge of a board is the same offset from some cell, which gives their number at once.
  std::vector<BoardStep> offsets;
  std::uint64_t edges = 0;
  const auto add_offset = [&](int down, int right) {
    if (down >= height || std::abs(right) >= width) return false;
    edges += static_cast<std::uint64_t>((height - down) * (width - std::abs(right)));
    require_graph_size(0, edges);
    offsets.push_back({down, right});
    return true;
  };
  for (const auto [down, right] : board.steps) {
    for (int far = 1; add_offset(far * down, far * right) && board.slides;) ++far;
  }
  if (board.wraps && width > 2) add_offset(0, width - 1);
  if (board.wraps && height > 2) add_offset(height - 1, 0);
  std::ranges::sort(offsets, {},
                    [](BoardStep offset) { return std::pair(offset.down, offset.right); });
  list.prepare(1, rows * columns, edges, budget);
  for (int cell = 0; cell < height * width; ++cell) {
    for (const auto [down, right] : offsets) {
      if (const int column = cell % width + right;
          cell / width + down < height && column >= 0 && column < width)
        list.add({static_cast<Vertex>(cell), static_cast<Vertex>(cell + down * width + right)},
                 budget);
    }
  }
}

void make_complete(Vertex n, EdgeList& list, Budget& budget) {
  list.prepare(1, n, std::uint64_t{n} * (n - 1) / 2, budget);
  for (Vertex a = 0; a < n; ++a) {
    for (Vertex b = a + 1; b < n; ++b) list.add({a, b}, budget);
  }
}

void make_cube(Vertex dimension, EdgeList& list, Budget& budget) {
  const Vertex n = Vertex{1} << std::min<Vertex>(dimension, 31);
  list.prepare(1, n, std::uint64_t{n} / 2 * dimension, budget);
  for (Vertex v = 0; v < n; ++v) {
    for (Vertex bit = 1; bit < n; bit *= 2) {
      if ((v & bit) == 0) list.add({v, v | bit}, budget);
    }
  }
}

void make_petersen(Vertex n, Vertex k, EdgeList& list, Budget& budget) {
  const Vertex inner = 2 * k == n ? k : n;  // or else each would come twice
  list.prepare(1, 2 * n, 2 * n + inner, budget);
  for (Vertex v = 0; v < n; ++v) list.add({v, (v + 1) % n}, budget);
  for (Vertex v = 0; v < n; ++v) list.add({v, n + v}, budget);
  for (Vertex v = 0; v < inner; ++v) list.add({n + v, v + k < n ? n + v + k : v + k}, budget);
}

EdgeList written_edges(notation::Scanner text, Budget& budget) {
  EdgeList list;
  const auto vertex = [&] {
    const std::string name =
        notation::read_name(text, [](char32_t c) {
          return notation::is_separator(c) || c == '-' || c == '<' || c == '>' || c == '+';
        }).text;
    if (name.empty() || !(text.at_end() || text.peek() == ',' || text.peek() == '-'))
      throw BadInput(msg("write the edges like edges:a-b,b-c,d, with no spaces"));
    budget.require_memory(static_cast<double>(list.bytes()));
    budget.spend();
    return list.names.add(name);
  };
  do {
    for (Vertex from = vertex(); text.accept('-'); from = list.edges.back().to)
      list.add({from, vertex()}, budget);
  } while (text.accept(','));
  require_graph_size(list.names.size(), 0);
  list.names.settle(list.edges, budget);
  return list;
}

// One or two, as in 3,4 or 3x4. Any that is past the limits stays so.
std::vector<Vertex> graph_numbers(notation::Scanner text, Budget& budget) {
  std::vector<Vertex> numbers;
  do {
    const Integer number = notation::read_number(text, &budget);
    numbers.push_back(static_cast<Vertex>(std::min<Integer>(number, limits::vertices + 1).small()));
  } while (numbers.size() < 2 && (text.accept(',') || text.accept('x')));
  return text.at_end() ? numbers : std::vector<Vertex>();
}

}  // namespace

bool is_named_graph(std::string_view name) {
  constexpr auto others =
      std::to_array<std::string_view>({"edges", "path", "cycle", "complete", "cube", "petersen"});
  notation::Scanner text(name);
  const std::string kind = text.word();
  return name.starts_with("graph6:") ||
         (text.peek() == ':' &&
          (find_board(kind) != nullptr || std::ranges::count(others, kind) > 0));
}

EdgeList make_named_graph(std::string_view name, Budget& budget) {
  notation::Scanner text(name);
  if (text.accept("graph6:")) return decode_graph6(text.rest(), budget);
  const std::string kind = text.word();
  text.advance();
  if (kind == "edges") return written_edges(text, budget);

  const std::vector<Vertex> numbers = graph_numbers(text, budget);
  EdgeList list{.is_directed = false};
  if (const NamedBoard* board = find_board(kind)) {
    if (numbers.empty()) throw BadInput(msg("write {0}:r,c, or {0}:n for a square", kind));
    make_board(*board, numbers.front(), numbers.back(), list, budget);
  } else if (kind == "petersen") {
    if (!numbers.empty()) require_graph_size(numbers[0], 0);
    if (numbers.size() != 2 || numbers[0] < 3 || numbers[1] == 0 || numbers[1] >= numbers[0])
      throw BadInput(msg("write petersen:n,k, with n at least 3 and k from 1 to n − 1"));
    make_petersen(numbers[0], numbers[1], list, budget);
  } else if (numbers.size() != 1) {
    throw BadInput(msg("{0} takes one number, as in {0}:5", kind));
  } else if (kind == "complete") {
    make_complete(numbers[0], list, budget);
  } else if (kind == "cube") {
    make_cube(numbers[0], list, budget);
  } else if (kind == "cycle" && numbers[0] < 3) {
    throw BadInput(msg("a cycle has at least 3 vertices"));
  } else {
    make_board(*find_board(kind == "path" ? "grid" : "torus"), 1, numbers[0], list, budget);
  }
  return list;
}

}  // namespace lastmove
