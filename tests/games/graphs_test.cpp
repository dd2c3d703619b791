#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/game_tree.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::ElementsAre;

class Graphs : public testing::Test {
 protected:
  std::string file_of(const std::string& lines) const {
    return folder_.write("graph.txt", lines) + " format=edges header=no";
  }

  // With loops and repeated edges. Vertex 0 is always there.
  std::string random_file(int vertices, int edges) {
    std::string lines = "0\n";
    while (edges-- > 0)
      lines += fmt::format("{} {}\n", random_.between(0, vertices - 1),
                           random_.between(0, vertices - 1));
    return file_of(lines);
  }

  // A king steps to any of eight neighbours, but never to a burnt square.
  Outcome king_outcome(const std::vector<std::string>& board) const {
    std::string lines;
    std::string king;
    for (std::size_t a = 0; a < 256; ++a) {
      const auto is_open = [&](std::size_t cell) {
        return cell / 16 < board.size() && cell % 16 < board[0].size() &&
               board[cell / 16][cell % 16] != '#';
      };
      if (!is_open(a)) continue;
      if (board[a / 16][a % 16] == 'K') king = std::to_string(a);
      lines += fmt::format("{}\n", a);
      for (const std::size_t b : {a + 1, a + 15, a + 16, a + 17}) {
        if (is_open(b)) lines += fmt::format("{} {}\n", a, b);
      }
    }
    return Solver().solve("geography " + file_of(lines) + " at=" + king).outcome;
  }

 private:
  ScratchFolder folder_;
  Random random_{1};
};

TEST_F(Graphs, EachGameAgreesWithItsTreeOnRandomGraphs) {
  for (int round = 0; round < 24; ++round) {
    const std::string play = round % 3 == 0 ? "misere " : "";
    expect_agreement_everywhere(play + "geography " + random_file(6, 4 + round % 5));
    expect_agreement_everywhere(play + "graph " + random_file(9, 4 + round / 2) +
                                (round % 2 == 0 ? " + nim 2" : ""));
    expect_agreement_everywhere(play + "hackenbush " + random_file(4, 5) + " ground=0");
  }
}

TEST_F(Graphs, HackenbushFindsEveryCutToEveryValue) {
  for (int round = 0; round < 60; ++round) {
    const std::string picture = "hackenbush " + random_file(7 + round % 5, 11) + " ground=0";
    for (int heap = 0; heap < 5; ++heap) {
      const std::string sum = fmt::format("{} + nim {}", picture, heap);
      ASSERT_EQ(texts_of(Solver().solve(sum, {.moves = 99})),
                texts_of(Solver().solve(sum, {.moves = 99, .search = true})));
    }
  }
}

// Search keeps its vertices and edges as bits. Paths are easy to search at any length.
TEST_F(Graphs, SearchAgreesWithTheTheoryOnGraphsOfSeveralWords) {
  for (const int edges : {63, 64, 65, 130}) {
    const auto vertex = [&](int step) { return step * 37 % (edges + 1); };  // in any word
    std::string lines;
    for (int step = 0; step < edges; ++step)
      lines += fmt::format("{} {}\n", vertex(step), vertex(step + 1));
    const std::string path = file_of(lines);
    for (const std::string& position : {fmt::format("geography {} at={}", path, vertex(0)),
                                        fmt::format("geography {} at={}", path, vertex(20)),
                                        fmt::format("geography {} at={}", path, vertex(41)),
                                        fmt::format("hackenbush {} ground={}", path, vertex(20))}) {
      const Answer searched = Solver().solve(position, {.search = true});
      const Answer expected = Solver().solve(position);
      ASSERT_EQ(searched.outcome, expected.outcome) << position << " of " << edges;
      ASSERT_EQ(texts_of(searched), texts_of(expected)) << position << " of " << edges;
    }
  }
}

TEST_F(Graphs, HackenbushTakesALongCycle) {
  std::string lines;
  for (int v = 0; v < 100'001; ++v) lines += fmt::format("{} {}\n", v, (v + 1) % 100'001);
  EXPECT_THAT(texts_of(Solver().solve("hackenbush " + file_of(lines) + " ground=0")),
              ElementsAre("cut edge 50001 (50000–50001)"));
}

TEST_F(Graphs, GeographySolvesCasesOfKingFromCodeJam2008) {
  EXPECT_EQ(king_outcome({"#.#", "K##", "###", "#.#"}), Outcome::win);
  EXPECT_EQ(king_outcome({"K#.#"}), Outcome::lose);
  EXPECT_EQ(king_outcome({"K#", "##"}), Outcome::lose);
}

TEST_F(Graphs, TheFastestWinComesFirstWhereThereAreCycles) {
  const std::string file = file_of("a b\nb c\nc d\nc a\na d\n");
  const Answer answer = Solver().solve("graph " + file + " at=c");
  EXPECT_EQ(answer.distance, 1);
  EXPECT_THAT(texts_of(Solver().solve("graph " + file)), ElementsAre("start at d", "start at b"));
  EXPECT_THAT(to_json(answer), testing::HasSubstr(R"("distance":1)"));
}

TEST_F(Graphs, ALongPathNeedsNoDeepStack) {
  std::string lines;
  for (int v = 0; v < 100'001; ++v) lines += fmt::format("{} {}\n", v, v + 1);
  const std::string path = "graph " + file_of(lines) + " at=0";
  EXPECT_EQ(Solver().solve(path).distance, 100'001);
  EXPECT_EQ(Solver().solve(path, {.search = true}).outcome, Outcome::win);
}

}  // namespace
}  // namespace lastmove::test
