// Search for games with cycles, where a depth-first search cannot tell who wins, and for distances.
// It lays out every position that can be reached, and works backwards.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "engines/search/state_index.hpp"
#include "engines/search/whole_sum.hpp"
#include "math/matching/adjacency_graph.hpp"
#include "model/result.hpp"

namespace lastmove::search {

// Retrograde analysis: results spread backwards from the ends of a game, nearest first, and
// whatever they never reach is a draw (Zermelo 1913). Cost: one pass over the edges.

/// The positions of a game as vertices, and its moves as edges. Repeated edges are harmless.
class GameGraph {
 public:
  static constexpr std::uint32_t none = UINT32_MAX;

  GameGraph(matching::Vertex size, std::span<const matching::Edge> moves, Budget& budget);

  /// A vertex whose distance was found earlier. It must have a move to itself, and no other.
  struct Known {
    std::uint32_t distance;
    matching::Vertex vertex;
  };

  /// For each vertex, how many moves are left if the winner hurries and the loser delays, or `none`
  /// for a draw. The parity says who wins: see `result_at`.
  std::vector<std::uint32_t> distances(Play play, Budget& budget,
                                       std::vector<Known> known = {}) const;

  /// The vertices from which no cycle can be reached, each after all its successors.
  std::vector<matching::Vertex> acyclic_vertices(Budget& budget) const;

 private:
  std::vector<matching::Vertex> ends() const;

  matching::AdjacencyGraph predecessors_;
  std::vector<std::uint32_t> move_counts_;
};

inline Result result_at(std::uint32_t distance, Play play) {
  return distance == GameGraph::none ? Result{Outcome::draw} : result_at_distance(distance, play);
}

class CyclicSearch {
 public:
  /// For sums of parts under the rules of these.
  CyclicSearch(Play play, std::span<const OwnedPart> parts, Budget& budget)
      : play_(play), budget_(budget), sum_(Play::normal, parts) {}

  /// Nothing for other rules or other play. Cost: that of the positions that no earlier call could
  /// reach.
  std::optional<Result> result(std::span<const OwnedPart> parts, Play play);

  std::size_t opened() const { return expanded_; }

 private:
  void expand(std::uint32_t number);
  void settle_new_positions();

  Play play_;
  Budget& budget_;
  WholeSum sum_;
  StateIndex positions_{budget_};
  std::pmr::vector<matching::Edge> moves_{&budget_};  // from the positions with no distance yet
  std::size_t expanded_ = 0;
  std::vector<std::uint32_t> distances_;  // by position; final, as all that each reaches is here
};

}  // namespace lastmove::search
