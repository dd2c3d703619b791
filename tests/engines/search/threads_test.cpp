#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

// Each lasts beyond the first round, in which the caller's thread works alone.
TEST(SearchThreads, GiveTheAnswersOfOne) {
  for (const char* position :
       {"cram 4x7", "node-kayles grid:3,14", "node-kayles grid:2,34 gone=3", "chomp 6x7 + nim 2",
        "misere cram 4x5", "misere 0.07 19 18", "examples/rules/grid-kayles.lua 2^36-1",
        "examples/rules/wythoff.lua 30 40", "examples/rules/put-or-take.lua:9000 7"}) {
    const Answer one = Solver().solve(position, {.value = true, .search = true});
    const Answer three = Solver().solve(position, {.value = true, .search = true, .threads = 3});
    EXPECT_EQ(three.outcome, one.outcome) << position;
    EXPECT_EQ(three.value, one.value) << position;
    EXPECT_EQ(texts_of(three), texts_of(one)) << position;
  }
}

// It is long enough for frames to call for help.
TEST(SearchThreads, GiveTheValueOfALargerBoard) {
  EXPECT_EQ(Solver().solve("cram 4x9", {.moves = 0, .value = true, .threads = 4}).value, "1");
}

TEST(SearchThreads, StopTogether) {
  EXPECT_EQ(Solver().solve("cram 9x9", {.limits = {.seconds = 0.2}, .threads = 3}).cause,
            Cause::time);
  int looks = 0;
  const Limits cancelled{.seconds = 0, .cancelled = [&] { return ++looks > 1; }};
  EXPECT_EQ(Solver().solve("cram 9x9", {.limits = cancelled, .threads = 3}).cause,
            Cause::interrupted);
}

}  // namespace
}  // namespace lastmove::test
