// Terms that are the same game cancel, and no others do.
#include "engines/solve/pairing.hpp"

#include <gtest/gtest.h>

#include "games/catalogue.hpp"
#include "notation/position_reader.hpp"
#include "support/game_tree.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(Pairing, CancelsTermsThatAreTheSameAfterASymmetry) {
  for (const char* sum :
       {"cram 7x9 + cram 9x7", "cram 101x103 + cram 103x101", "cram 9x11 + arc-kayles grid:11,9",
        "node-kayles grid:9,11 gone=1 + node-kayles grid:11,9 gone=99", "chomp 30x40 + chomp 40x30",
        "wythoff 10^9 10^8 + wythoff 10^8 10^9",
        "moore:2 100 200 300 400 + moore:2 400 100 300 200",
        "geography grid:9,11 at=1 + geography grid:11,9 at=99"}) {
    const Answer answer = Solver().solve(sum, {.limits = stop_after_looks(200)});
    EXPECT_EQ(answer.outcome, Outcome::lose) << sum;
  }
}

TEST(Pairing, WaitsForWhatIsCheaper) {
  std::string sum = "nim 10^9";
  for (int length = 3901; length < 3941; length += 2)
    sum += " + geography path:" + std::to_string(length);
  EXPECT_EQ(Solver().solve(sum, {.moves = 0, .limits = stop_after_looks(100)}).outcome,
            Outcome::win);
}

TEST(Pairing, CancelsEqualPiecesOfOneBoard) {
  std::string board = "cram ";
  for (int row = 0; row < 7; ++row)
    board += std::string(row == 0 ? ".........x..x" : "/.........xxxx") + ".........x";
  EXPECT_EQ(Solver().solve(board, {.moves = 0, .limits = stop_after_looks(50)}).outcome,
            Outcome::win);
}

// Terms that share a form must have the same tree, and so the same value and distance.
TEST(Pairing, GivesOneFormOnlyToTermsThatPlayAlike) {
  std::map<std::string, std::pair<std::size_t, std::size_t>> by_form;
  std::size_t shared = 0;
  for (const Game& game : catalogue()) {
    for (const std::string_view sample : game.samples) {
      const GameTree tree{std::string(sample)};
      for (const auto& [text, node] : tree.nodes()) {
        Budget budget;
        const Position position =
            notation::Reader(catalogue(), Notes()).position(notation::Scanner(text), budget);
        if (position.terms.size() > 1) continue;
        const std::pair facts(node.value, node.outcome == Outcome::draw ? 0 : node.distance);
        const auto [entry, is_new] =
            by_form.try_emplace(solve::form_of_term(*position.terms[0], budget), facts);
        ASSERT_EQ(entry->second, facts) << text;
        shared += is_new ? 0 : 1;
      }
    }
  }
  EXPECT_GT(shared, 100);
}

}  // namespace
}  // namespace lastmove::test
