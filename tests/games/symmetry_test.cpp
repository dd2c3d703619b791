// Finding a graph's symmetries is bounded, can be cancelled, and holds up no other thread.
#include <gtest/gtest.h>

#include <future>

#include "base/bit_set.hpp"
#include "games/graphs/kayles_rules.hpp"
#include "games/graphs/nauty.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using matching::Edge;
using matching::Vertex;

struct TestGraph {
  Vertex size;
  std::vector<Edge> edges;

  std::vector<Permutation> generators(Budget& budget) const {
    VertexSets neighbours(size, (size + 63) / 64);
    for (const auto [from, to] : edges) {
      set_bit(neighbours[from], to);
      set_bit(neighbours[to], from);
    }
    std::vector<Permutation> found =
        generating_automorphisms(neighbours, std::vector<std::size_t>(size), budget);
    for (const Permutation& images : found) {
      EXPECT_TRUE(std::ranges::all_of(edges, [&](const Edge& edge) {
        return has_bit(neighbours[images[edge.from]], images[edge.to]);
      }));
    }
    return found;
  }
};

TestGraph spider(Vertex legs, Vertex length) {
  TestGraph graph{1 + legs * length};
  for (Vertex v = 0; v < legs * length; ++v)
    graph.edges.push_back({v % length == 0 ? 0 : v, v + 1});
  return graph;
}

// Shrikhande's graph and the rook's graph of 4x4 look alike from every vertex. With several of each
// on a hub, nauty would need hours.
TestGraph lookalikes() {
  constexpr Vertex copies = 14;
  TestGraph graph{1 + 16 * copies};
  for (Vertex copy = 0; copy < copies; ++copy) {
    const auto vertex = [&](Vertex x, Vertex y) { return 1 + 16 * copy + x % 4 * 4 + y % 4; };
    for (Vertex x = 0; x < 4; ++x) {
      for (Vertex y = 0; y < 4; ++y) {
        const bool is_rook = copy % 2 == 0;
        for (const Vertex other :
             {Vertex{0}, vertex(x + 1, y), vertex(x, y + 1),
              is_rook ? vertex(x + 2, y) : vertex(x + 1, y + 1), vertex(x, y + (is_rook ? 2 : 1))})
          graph.edges.push_back({vertex(x, y), other});
      }
    }
  }
  return graph;
}

TEST(Symmetry, OfAHardGraphLeavesSearchItsTurn) {
  for (const TestGraph& graph : {lookalikes(), spider(500, 2)}) {
    Budget budget;
    EXPECT_FALSE(graph.generators(budget).empty());
    EXPECT_GT(budget.spent(), 1'000'000);
    EXPECT_LT(budget.spent(), 1'100'000);
  }
}

TEST(Symmetry, StopsWhenCancelledAndThenWorksAgain) {
  Budget cancelled({.cancelled = [] { return true; }});
  EXPECT_THROW(lookalikes().generators(cancelled), OutOfReach);
  EXPECT_LT(cancelled.spent(), 20'000);
  Budget budget;
  EXPECT_EQ(spider(20, 2).generators(budget).size(), 19);
}

// The other threads run from start to end while this one is in the middle of its work.
TEST(Symmetry, OnOneThreadNeitherHoldsUpNorStopsAnother) {
  const auto others = [] {
    Budget budget;
    EXPECT_EQ(spider(20, 2).generators(budget).size(), 19);
    Budget cancelled({.cancelled = [] { return true; }});
    EXPECT_THROW(lookalikes().generators(cancelled), OutOfReach);
  };
  int visits = 0;
  Budget budget({.cancelled = [&] {
    if (++visits == 1) std::async(std::launch::async, others).get();
    return false;
  }});
  EXPECT_EQ(spider(100, 2).generators(budget).size(), 99);
  EXPECT_GT(visits, 1);
}

TEST(Symmetry, LetsACallbackSolveAnotherGraph) {
  Budget budget({.cancelled = [] {
    EXPECT_EQ(Solver().solve("node-kayles grid:3,5").outcome, Outcome::win);
    return false;
  }});
  EXPECT_EQ(spider(100, 2).generators(budget).size(), 99);
}

TEST(Symmetry, ALargePieceCanBeCancelledBeforeItsMovesAreListed) {
  TestGraph complete{1000};
  for (Vertex v = 0; v < complete.size; ++v) {
    for (Vertex other = 0; other < v; ++other) complete.edges.push_back({other, v});
  }
  for (const auto& [pick, graph] : {std::pair(Pick::vertex, spider(200, 5)),
                                    {Pick::edge, spider(200, 5)},
                                    {Pick::edge, complete}}) {
    Budget unlimited;
    const KaylesRules rules(pick, graph.size, graph.edges, unlimited);
    std::vector<Word> whole(rules.words());
    for (Vertex v = 0; v < graph.size; ++v) set_bit(whole, v);
    Budget cancelled({.cancelled = [] { return true; }});
    OptionList list(&unlimited);
    try {
      rules.list_options(whole, Play::normal, cancelled, list);
      ADD_FAILURE() << "it was not cancelled";
    } catch (const OutOfReach&) {
      EXPECT_EQ(list.options.size(), 0);
    }
  }
}

}  // namespace
}  // namespace lastmove::test
