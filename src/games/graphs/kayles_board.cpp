#include "games/graphs/kayles_board.hpp"

#include <algorithm>
#include <set>

#include "base/bit_set.hpp"

namespace lastmove {
namespace {

Vertex index_among(std::span<const Vertex> sorted, Vertex v) {
  return static_cast<Vertex>(std::ranges::lower_bound(sorted, v) - sorted.begin());
}

}  // namespace

KaylesBoard::KaylesBoard(GraphFile file, Budget& budget) : file_(std::move(file)) {
  std::vector<Edge> edges = std::exchange(file_.edges, {});
  budget.require_memory(
      3.0 * static_cast<double>(matching::AdjacencyGraph::bytes(file_.size(), edges.size())));
  for (Edge& edge : edges) {
    if (edge.from == edge.to && !first_loop_) first_loop_ = edge.from;
    if (edge.from > edge.to) std::swap(edge.from, edge.to);
  }
  // Two passes of a stable sort by counting put each vertex's neighbours in order.
  const matching::AdjacencyGraph earlier(file_.size(), edges, matching::Direction::backward,
                                         budget.poll());
  edges.clear();
  std::vector<Vertex> last_joined(file_.size(), matching::no_vertex);
  for (Vertex v = 0; v < file_.size(); ++v) {
    earlier.for_each_neighbour(v, [&](Vertex other) {
      if (other != v && std::exchange(last_joined[other], v) != v) edges.push_back({other, v});
      return true;
    });
  }
  const matching::AdjacencyGraph later(file_.size(), edges, matching::Direction::forward,
                                       budget.poll());
  edges.clear();
  for (Vertex v = 0; v < file_.size(); ++v) {
    later.for_each_neighbour(v, [&](Vertex other) {
      edges.push_back({v, other});
      return true;
    });
  }
  graph_ = {file_.size(), edges, matching::Direction::both, budget.poll()};
  bytes_ = file_.bytes() +
           static_cast<std::size_t>(matching::AdjacencyGraph::bytes(file_.size(), edges.size()));
}

bool KaylesBoard::components(const std::vector<bool>& is_present, Budget& budget,
                             Sink<Component> sink) const {
  const auto neighbours = [&](Vertex v, const auto& visit) {
    budget.spend(graph_.degree(v) / 64);
    graph_.for_each_neighbour(v, [&](Vertex other) {
      visit(other);
      return true;
    });
  };
  return each_component(is_present, neighbours, budget, sink);
}

std::vector<Word> KaylesBoard::Subgraph::bits(std::span<const Vertex> some) const {
  std::vector<Word> bits(rules->words());
  for (const Vertex v : some) set_bit(bits, index_among(vertices, v));
  return bits;
}

// Their component of the whole graph, whose rules then serve every later position too. If that is
// large, it is only themselves.
std::vector<Vertex> KaylesBoard::enclosing_component(std::span<const Vertex> vertices) const {
  constexpr std::size_t most_shared = 256;
  std::set<Vertex> reached(vertices.begin(), vertices.end());
  std::vector<Vertex> waiting(vertices.begin(), vertices.end());
  while (!waiting.empty() && reached.size() <= most_shared) {
    const Vertex v = waiting.back();
    waiting.pop_back();
    graph_.for_each_neighbour(v, [&](Vertex other) {
      if (reached.insert(other).second) waiting.push_back(other);
      return reached.size() <= most_shared;
    });
  }
  if (reached.size() > most_shared) reached = {vertices.begin(), vertices.end()};
  return {reached.begin(), reached.end()};
}

const KaylesBoard::Subgraph& KaylesBoard::subgraph(Pick pick, std::span<const Vertex> vertices,
                                                   Budget& budget) {
  if (vertices.size() > KaylesRules::most_vertices) {
    budget.give_up(msg("no shortcut applies, and search takes at most {} connected vertices",
                       KaylesRules::most_vertices));
  }
  const auto [first, end] = subgraphs_.equal_range({pick, vertices[0]});
  for (auto entry = first; entry != end; ++entry) {
    const auto holds = [&](Vertex v) {
      return std::ranges::binary_search(entry->second->vertices, v);
    };
    if (std::ranges::all_of(vertices, holds)) return *entry->second;
  }

  const auto subgraph = std::make_shared<Subgraph>(Subgraph{enclosing_component(vertices)});
  std::vector<Edge> edges;
  for (Vertex i = 0; i < subgraph->vertices.size(); ++i) {
    graph_.for_each_neighbour(subgraph->vertices[i], [&](Vertex other) {
      if (std::ranges::binary_search(subgraph->vertices, other))
        edges.push_back({i, index_among(subgraph->vertices, other)});
      return true;
    });
  }
  subgraph->rules =
      std::make_shared<const KaylesRules>(pick, subgraph->vertices.size(), edges, budget);
  budget.require_memory(
      static_cast<double>(bytes_ += subgraph->rules->bytes() + 64 * subgraph->vertices.size()));
  for (const Vertex v : subgraph->vertices) subgraphs_.emplace(std::pair(pick, v), subgraph);
  return *subgraph;
}

// The opponent takes the image of each move, which that move has left alone.
bool KaylesBoard::add_mirror(Pick pick, std::span<const Vertex> vertices, Budget& budget,
                             std::vector<Edge>& pairs) {
  if (vertices.empty() || vertices.size() > KaylesRules::most_vertices) return false;
  const Subgraph& around = subgraph(pick, vertices, budget);
  const Permutation* mirror = around.rules->mirror_of(around.bits(vertices));
  if (mirror == nullptr) return false;
  for (const Vertex v : vertices) {
    const Vertex image = around.vertices[(*mirror)[index_among(around.vertices, v)]];
    if (v < image) pairs.push_back({v, image});
  }
  return true;
}

std::optional<std::vector<Edge>> KaylesBoard::mirror(Pick pick, const std::vector<bool>& is_present,
                                                     Budget& budget) {
  std::vector<Edge> pairs;
  const bool has_mirror = components(is_present, budget, [&](const Component& component) {
    return component.shape == Shape::other && add_mirror(pick, component.vertices, budget, pairs);
  });
  std::ranges::sort(pairs, {}, &Edge::from);
  return has_mirror && !pairs.empty() ? std::optional(std::move(pairs)) : std::nullopt;
}

std::optional<std::vector<Edge>> KaylesBoard::mirror_of_all(Pick pick,
                                                            const std::vector<bool>& is_present,
                                                            Budget& budget) {
  if (auto each_alone = mirror(pick, is_present, budget)) return each_alone;
  std::vector<Vertex> all;
  for (Vertex v = 0; v < is_present.size(); ++v) {
    if (is_present[v]) all.push_back(v);
  }
  std::vector<Edge> pairs;
  return add_mirror(pick, all, budget, pairs) ? std::optional(std::move(pairs)) : std::nullopt;
}

}  // namespace lastmove
