// Search for Node Kayles and Arc Kayles on one small graph. What is left falls into its connected
// pieces, and pieces that the graph's symmetries show to be alike are stored as one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "games/graphs/symmetry.hpp"
#include "host/vectors.hpp"
#include "math/matching/adjacency_graph.hpp"
#include "model/bit_rules.hpp"

namespace lastmove {

/// What a move picks. A vertex goes with its neighbours, and an edge with its two ends.
enum class Pick : std::uint8_t { vertex, edge };

/// A state is the vertices of a piece, as bits.
class KaylesRules final : public BitRules {
 public:
  static constexpr std::size_t most_vertices = 1024;

  /// The graph has no loops.
  KaylesRules(Pick pick, std::size_t size, std::span<const matching::Edge> edges, Budget& budget,
              host::VectorUnit unit = host::chosen_vector_unit());

  std::size_t words() const { return graph_.neighbours.words(); }
  std::size_t bytes() const;

  /// Adds one option, which is the pieces that these vertices form.
  void list_pieces(std::span<const Word> vertices, Budget& budget, OptionList& list) const;

  /// An automorphism that swaps these vertices in pairs, none of them neighbours. Null if there is
  /// none among those that it knows.
  const Permutation* mirror_of(std::span<const Word> vertices) const;

  std::string id() const override {
    return graph_.pick == Pick::vertex ? "node-kayles" : "arc-kayles";
  }
  std::string definition() const override;
  void list_options(Key state, Play play, Budget& budget, OptionList& list) const override;
  std::uint32_t cost_of(Key piece) const override;

  struct Graph {
    /// Automorphisms are looked at in blocks of so many.
    static constexpr std::size_t block = 16;
    static constexpr std::size_t most_automorphisms = 256;

    Pick pick;
    VertexSets neighbours;
    VertexSets twins;
    VertexSets blocked_slides;
    std::vector<Permutation> automorphisms;
    /// By block and vertex, for each image w of the vertex: a block of r^w and then one of r^-2w.
    std::vector<std::uint32_t> powers;
  };

 private:
  Graph graph_;
  host::VectorUnit unit_;
};

}  // namespace lastmove
