// The shared suite compares small positions with search. These are published values, and large
// ones.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "math/theory/nim_product.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

std::string values_of_heads(const std::string& game, int count) {
  std::string values;
  for (int place = 1; place <= count; ++place)
    values +=
        Solver().solve(fmt::format("{} {}", game, place), {.moves = 0}).value.value_or("?") + ' ';
  return values;
}

TEST(Coins, HaveThePublishedValues) {
  // OEIS A000069, A006519 and a row of A051775; and Moebius, from Winning Ways, chapter 14.
  EXPECT_EQ(values_of_heads("coins:3", 10), "1 2 4 7 8 11 13 14 16 19 ");
  EXPECT_EQ(values_of_heads("coins:ruler", 8), "1 2 1 4 1 2 1 8 ");
  EXPECT_EQ(values_of_heads("coins:twins,twins 5", 9), "0 4 8 12 6 2 14 10 11 ");
  EXPECT_EQ(values_of_heads("coins:5", 13), "1 2 4 8 16 31 32 64 103 128 171 213 256 ");
}

// From the definition: the least number that fewer than k earlier values cannot xor to.
TEST(Coins, WithManyCoinsInAMoveHaveTheValuesOfAGreedyCode) {
  for (const auto& [most, count] :
       {std::pair(4, 70), {5, 60}, {6, 30}, {7, 28}, {10, 19}, {13, 18}}) {
    std::vector<int> fewest(1 << 17, 99);
    fewest[0] = 0;
    std::string expected;
    for (int place = 1; place <= count; ++place) {
      const auto value = static_cast<std::size_t>(
          std::ranges::find_if(fewest, [most = most](int coins) { return coins >= most; }) -
          fewest.begin());
      ASSERT_LT(value, fewest.size());
      for (std::size_t sum = 0; sum < fewest.size(); ++sum)
        fewest[sum] = std::min(fewest[sum], fewest[sum ^ value] + 1);
      expected += std::to_string(value) + ' ';
    }
    EXPECT_EQ(values_of_heads(fmt::format("coins:{}", most), count), expected) << most;
  }
}

TEST(Coins, ListJustTheMovesThatLeaveALoss) {
  for (const std::string position :
       {"coins:4 3 9 17 22", "coins:5 1 12 16 19", "coins:6 2 9 13 15", "coins:7 1 5 12 13 14",
        "coins:2,3 1 2 9 4 20 11 5 17", "coins:ruler,twins 6 7 12 3 5 9", "coins:4,2 9 5 3 18"}) {
    Solver solver;
    std::vector<std::string> expected;
    for (const Answer::Move& move : solver.moves(position, {.moves = Options::all}).moves) {
      if (solver.solve(move.to, {.moves = 0}).outcome == Outcome::lose)
        expected.push_back(move.text);
    }
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(texts_of(solver.solve(position, {.moves = Options::all})), expected) << position;
  }
}

TEST(Coins, NimDivisionUndoesTheProduct) {
  Random random(2);
  for (unsigned bits = 1; bits <= 64; ++bits) {
    const auto divisor = random.between<std::uint64_t>(1, UINT64_MAX >> (64 - bits));
    const auto factor = random.between<std::uint64_t>(1, UINT64_MAX);
    EXPECT_EQ(theory::nim_quotient(theory::nim_product(factor, divisor), divisor), factor);
  }
}

TEST(Coins, PassOverHeadsThatHaveNoWinningMove) {
  std::string position = "coins:2,3 70000 60000";
  for (int head = 0; head < 2000; ++head)
    position += fmt::format(" {} {}", 2000 + head, 1000 + head % 900);
  const Answer answer = Solver().solve(position, {.moves = 1, .limits = stop_after_looks(300)});
  ASSERT_EQ(answer.moves.size(), 1);
  EXPECT_EQ(Solver().solve(answer.moves[0].to).outcome, Outcome::lose);
}

TEST(Coins, WinningMovesAtAnySizeLeaveALoss) {
  Random random(1);
  for (const char* game : {"2", "3", "twins", "ruler", "twins,twins", "3,twins", "1,3"}) {
    for (int round = 0; round < 5; ++round) {
      std::string position = fmt::format("coins:{}", game);
      for (int i = 0; i < 6; ++i)
        position += fmt::format(" {}", random.between<std::int64_t>(1, 1'000'000'000'000'000'000));
      const Answer answer = Solver().solve(position, {.moves = 2});
      EXPECT_EQ(answer.moves.empty(), answer.outcome == Outcome::lose) << position;
      for (const Answer::Move& move : answer.moves)
        EXPECT_EQ(Solver().solve(move.to).outcome, Outcome::lose) << move.to;
    }
  }
}

TEST(Coins, BadInputIsNamed) {
  for (const auto& [position, fault] :
       std::vector<std::pair<std::string, std::string>>{{"coins 3", "after a colon"},
                                                        {"coins:0 3", "from 1 to 99"},
                                                        {"coins:2 0", "from 1 to 10^18"},
                                                        {"coins:2 1..5 3", "given twice"},
                                                        {"coins:2,2 1 2 3", "lacks some"}})
    EXPECT_THAT(error_of([&, &position = position] { Solver().solve(position); }),
                testing::HasSubstr(fault));
}

TEST(WideWythoff, HasThePublishedPairsAtAnySize) {
  // OEIS A001951 and A001952.
  EXPECT_EQ(shell("lastmove losing wythoff:2 --to 17").out, "0 0\n1 3\n2 6\n4 10\n5 13\n7 17\n");
  for (const std::string play : {"", "misere "}) {
    const Answer answer = Solver().solve(play + "wythoff:7 10^500 10^500+10^499");
    ASSERT_FALSE(answer.moves.empty());
    for (const Answer::Move& move : answer.moves)
      EXPECT_EQ(Solver().solve(move.to).outcome, Outcome::lose);
  }
}

TEST(Coins, StopListingHeadsWhenAsked) {
  const Options options{
      .limits = {.megabytes = 100, .cancelled = [calls = 0]() mutable { return ++calls > 5; }}};
  EXPECT_EQ(Solver().solve("misere coins:ruler 1..10^18", options).cause, Cause::interrupted);
}

}  // namespace
}  // namespace lastmove::test
