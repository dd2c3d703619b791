#include <gtest/gtest.h>

#include <sstream>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::EndsWith;
using testing::StartsWith;

std::string judged(const std::string& text) {
  std::istringstream input(text);
  std::string card;
  const std::string error =
      error_of([&] { card = std::to_string(judge(input).card.value_or(-1)); });
  return card.empty() ? error : card;
}

TEST(Judge, GivesTheSmallestWinningCard) {
  EXPECT_EQ(judged("2 3 6\n3 6\n"), "3");
  EXPECT_EQ(judged("1 2 2 3 3 4 5\n5 4 3 3"), "4");
  EXPECT_EQ(judged("2 2\n2\n"), "-1");
  EXPECT_EQ(judged("样例输入\n# the deck\n2,3,6\n,,\n3,6,\n"), "3");
}

TEST(Judge, NamesTheFault) {
  EXPECT_THAT(judged(""), StartsWith("line 1: the deck is missing"));
  EXPECT_THAT(judged("2 3 6\n"), StartsWith("line 2: the second line is missing"));
  EXPECT_THAT(judged("2 3 6\n3 7\n"),
              StartsWith("line 2, column 3: card 7 may be taken first but is not"));
  EXPECT_THAT(judged("3\n2 3 6\n3 6\n"), StartsWith("line 3: there should be just two lines"));
  EXPECT_THAT(judged("2 three\n2\n"), StartsWith("line 1, column 3: a number is wanted"));
}

std::string batched(const std::string& text, Layout layout) {
  layout.outcomes_only = true;
  std::istringstream input(text);
  std::string said;
  const auto report = [&](const BatchResult& result) {
    said += result.error ? "error@" + std::to_string(result.error->line()) + ":" +
                               std::to_string(result.error->column())
                         : std::string(name(result.answer.outcome));
    said += ' ';
  };
  const std::string error = error_of([&] { Solver().batch(input, layout, report); });
  return error == "no error" ? said : said + error;
}

TEST(Batch, GoesOnAfterABadLine) {
  EXPECT_EQ(batched("Positions\nnim 1\nnim x\n\nwythoff 1 2", {}), "win error@3:5 lose ");
  EXPECT_EQ(batched("a,b\n1,2\n1 2 3\n3 -5\n10^30 1\n1 000\n", {.game = "wythoff"}),
            "lose error@3:1 error@4:3 win error@6:1 ");
  EXPECT_EQ(batched(":3 8\n:4 8\n", {.game = "bash"}), "lose win ");
  EXPECT_THAT(batched("1\n", {.game = "nim 3"}), testing::HasSubstr("name only the game"));
}

TEST(Batch, ReadsContestLayouts) {
  EXPECT_EQ(batched("2\n1 2\n2 2\n", {.game = "wythoff", .cases = true}), "lose win ");
  EXPECT_EQ(batched("2\n1 1\n3 1\n2\n4\n0", {.game = "nim", .counted = true}), "lose win lose ");
  EXPECT_EQ(batched("2\n2\n1 x\n1\n5\n", {.game = "nim", .cases = true, .counted = true}),
            "error@3:3 win ");
  EXPECT_EQ(batched("3\n1 1\n", {.game = "nim", .counted = true}), "error@1:0 ");
}

TEST(Batch, NoticesAWrongNumberOfCases) {
  EXPECT_THAT(batched("2\n1 2\n", {.game = "nim", .cases = true}),
              EndsWith("after 1 of the 2 cases that were announced"));
  EXPECT_THAT(batched("1\n1 2\n3\n", {.game = "nim", .cases = true}),
              StartsWith("win line 3, column 1: this is past"));
  EXPECT_THAT(batched("1 2\n", {.game = "nim", .cases = true}), EndsWith("alone on its line"));
}

}  // namespace
}  // namespace lastmove::test
