#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "games/graphs/components.hpp"
#include "games/graphs/kayles_rules.hpp"
#include "notation/graphs/graph_file.hpp"

namespace lastmove {

/// What all positions of Node Kayles and Arc Kayles on one graph share.
class KaylesBoard {
 public:
  KaylesBoard(GraphFile file, Budget& budget);

  const GraphFile& file() const { return file_; }
  /// With no loops or repeats, and each vertex's neighbours in order.
  const matching::AdjacencyGraph& graph() const { return graph_; }
  std::optional<Vertex> first_loop() const { return first_loop_; }
  std::size_t bytes() const { return bytes_; }

  bool components(const std::vector<bool>& is_present, Budget& budget, Sink<Component> sink) const;

  /// Some of the graph, with the rules for searching it.
  struct Subgraph {
    std::vector<Vertex> vertices;  // in order
    std::shared_ptr<const KaylesRules> rules;

    std::vector<Word> bits(std::span<const Vertex> some) const;
  };

  /// One that holds these vertices. Throws OutOfReach if they are too many to search.
  const Subgraph& subgraph(Pick pick, std::span<const Vertex> vertices, Budget& budget);

  /// The pairs of a symmetry by which every move can be answered, if one is easy to find.
  std::optional<std::vector<Edge>> mirror(Pick pick, const std::vector<bool>& is_present,
                                          Budget& budget);
  /// The same, but it may also swap components, and pair the vertices of paths and cycles.
  std::optional<std::vector<Edge>> mirror_of_all(Pick pick, const std::vector<bool>& is_present,
                                                 Budget& budget);

 private:
  bool add_mirror(Pick pick, std::span<const Vertex> vertices, Budget& budget,
                  std::vector<Edge>& pairs);
  std::vector<Vertex> enclosing_component(std::span<const Vertex> vertices) const;

  GraphFile file_;
  matching::AdjacencyGraph graph_;
  std::optional<Vertex> first_loop_;
  std::multimap<std::pair<Pick, Vertex>, std::shared_ptr<const Subgraph>>
      subgraphs_;  // by each vertex
  std::size_t bytes_;
};

}  // namespace lastmove
