#include "app/play/opponent.hpp"

#include <gtest/gtest.h>

#include "games/catalogue.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using play::Level;

Outcome searched_outcome(const play::Match& match) {
  return Solver().solve(match.now().position.text(), {.moves = 0, .search = true}).outcome;
}

std::string reply_to(const std::string& position, Level level = Level::perfect,
                     std::uint64_t seed = 1) {
  std::mt19937_64 random(seed);
  play::Match match(position, {});
  match.play(choose_move(match, level, random).choice);
  return match.now().position.text();
}

TEST(Opponent, NeverGivesUpAResultInAnyGame) {
  std::mt19937_64 random(3);
  for (const Game& game : catalogue()) {
    for (const std::string_view sample : game.samples) {
      for (const bool misere : {false, true}) {
        play::Match match(sample, {.misere = misere});
        while (!match.winner() && match.moves().size() < 40) {
          const Level level = match.player() == 0 ? Level::perfect : Level::easy;
          const Outcome before = searched_outcome(match);
          const play::ComputerMove reply = choose_move(match, level, random);
          EXPECT_FALSE(reply.is_guess);
          match.play(reply.choice);
          if (level == Level::easy) continue;
          ASSERT_EQ(reversed(searched_outcome(match)), before)
              << sample << ": " << reply.choice.text;
        }
      }
    }
  }
}

TEST(Opponent, ResistsWhenItIsLosing) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_THAT(reply_to("nim 9 9", Level::perfect, seed), testing::AnyOf("nim 8 9", "nim 9 8"));
    // Any other move lets the queen reach the corner at once.
    EXPECT_THAT(
        reply_to("wythoff 3 5", Level::perfect, seed),
        testing::Not(testing::AnyOf("wythoff 0 5", "wythoff 3 0", "wythoff 3 3", "wythoff 0 2")));
  }
}

TEST(Opponent, HurriesToWinAndDelaysALossWhereMovesAreCounted) {
  const ScratchFolder folder;
  const std::string graph =
      "graph " +
      folder.write("g", "a b\na end\nb c\nc a\nc end\nx y\nx z\ny end\nz p\np q\nq end\n");
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    EXPECT_EQ(reply_to(graph + " at=a", Level::perfect, seed),
              Solver().solve(graph + " at=end").position);
    EXPECT_EQ(reply_to(graph + " at=x", Level::perfect, seed),
              Solver().solve(graph + " at=z").position);
  }
}

TEST(Opponent, SlipsAsOftenAsItsLevelSays) {
  const auto slips = [](Level level) {
    int count = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed)
      count += reply_to("nim 40", level, seed) == "nim 0" ? 0 : 1;
    return count;
  };
  EXPECT_EQ(slips(Level::perfect), 0);
  EXPECT_NEAR(slips(Level::medium), 40, 20);
  EXPECT_NEAR(slips(Level::easy), 100, 25);
}

TEST(Opponent, WinsAtAnySize) {
  for (const char* position :
       {"nim 5 10^40", "kayles 10^18", "wythoff 10^30 7", "chomp 2x10^9", "0.77 0 10^18 5",
        "dawson 10^30+1", "subtract:2,5 10^30+2", "cram 20x21"})
    EXPECT_EQ(Solver().solve(reply_to(position)).outcome, Outcome::lose) << position;
}

TEST(Opponent, KeepsUpAMirrorStrategyThatSearchCouldNotFind) {
  std::mt19937_64 random(1);
  play::Match match("cram 10x10", {.limits = {.megabytes = 1}});
  while (!match.winner()) {
    match.play(match.offer(0).choices[0]);
    ASSERT_FALSE(match.winner());
    const play::ComputerMove reply = choose_move(match, Level::perfect, random);
    ASSERT_FALSE(reply.is_guess);
    match.play(reply.choice);
  }
}

TEST(Opponent, SaysWhenItGuesses) {
  std::mt19937_64 random(1);
  const play::Match match("cram 9x9", {.limits = stop_after_looks(20)});
  EXPECT_TRUE(choose_move(match, Level::perfect, random).is_guess);
}

}  // namespace
}  // namespace lastmove::test
