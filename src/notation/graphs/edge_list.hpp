// A graph as every reader gives it, within the limits and the budget.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "notation/graphs/vertex_names.hpp"

namespace lastmove {

struct EdgeList {
  VertexNames names;
  std::vector<Edge> edges;                // in the source's order, with its repeats and loops
  std::map<std::string, Vertex> aliases;  // second names, such as the letters of a picture
  bool is_directed = true;
  bool may_mirror_edges = false;  // as a matrix does, which gives one edge as a-b and again as b-a
  /// If a vertex that the term names has settled a doubt: the key that does so for the positions
  /// after a move, as in " header=no".
  std::string settled_by;

  std::size_t bytes() const { return names.bytes() + edges.size() * sizeof(Edge); }

  /// Names the vertices by so many numbers from `first`, and makes room for the edges. Called
  /// before any edge is read, it refuses a size past the limits at once.
  void prepare(Vertex first, std::uint64_t vertex_count, std::uint64_t edge_count, Budget& budget);

  void add(Edge edge, Budget& budget) {
    if (edges.size() == edges.capacity()) make_room(edges.size() + 1, budget);
    budget.spend();
    edges.push_back(edge);
  }

  /// For a game that counts edges: where they may be mirrored, keeps one of each such pair.
  void drop_mirror_images(Budget& budget);

 private:
  void make_room(std::uint64_t edge_count, const Budget& budget);
};

/// Throws InputError for a size past the limits.
void require_graph_size(std::uint64_t vertices, std::uint64_t edges);

}  // namespace lastmove
