#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

Answer solved(const std::string& code, const std::string& items, const Options& options = {}) {
  const ScratchFolder folder;
  return Solver().solve(folder.write("rules.lua", code) + " " + items, options);
}

TEST(EndlessRules, StopAtTheTimeLimitInsideTheLibrary) {
  // A few entries give this table a length of 2^50.
  const std::string sparse = "local t = {} for i = 50, 0, -1 do t[1 << i] = i end ";
  for (const std::string call :
       {"table.remove(t, 2)", "table.insert(t, 2, 0)", "table.move(t, 1, #t, 2)"}) {
    EXPECT_EQ(solved(fmt::format("{} function moves(n) {} end", sparse, call), "1",
                     {.limits = {.seconds = 0.05}})
                  .cause,
              Cause::time)
        << call;
  }
}

TEST(EndlessRules, LongListsStillShiftAsInLua) {
  const Answer answer = solved(R"(local t = {} for i = 1, 70000 do table.insert(t, i) end
      table.insert(t, 2, -1) table.insert(t, #t + 1, -2)
      local first, last = table.remove(t, 1), table.remove(t)
      function moves(n) if n > 0 then move(0, table.concat({first, last, t[1], t[2], t[#t], #t}, " ")) end end)",
                               "1");
  EXPECT_THAT(texts_of(answer), testing::ElementsAre("1 -2 -1 2 70000 70000"));
}

TEST(EndlessRules, AreToldFromLongOnes) {
  const Options small{.limits = {.megabytes = 8}};
  EXPECT_THAT(solved("function moves(n) move(n - 2) end", "7", small).reason,
              HasSubstr("seems never to end, as it has got to the position -"));
  EXPECT_THAT(solved("function moves(n) if n > 0 then move(n - 1) end end", "10^9", small).reason,
              testing::Not(HasSubstr("never to end")));
}

TEST(OwnHeaps, AreTriedOnceForEachSize) {
  int calls = 0;
  const GameRules halve{"halve", [&](Numbers heap, Moves& moves) {
                          ++calls;
                          for (std::int64_t take = 1; take <= heap[0] / 2; ++take)
                            moves.move({heap[0] - take});
                        }};
  const Answer answer = Solver().solve("halve 2x5000 4", {.games = {halve}});
  EXPECT_THAT(answer.moves,
              testing::ElementsAre(testing::Field(&Answer::Move::to, "halve 2x5000 3")));
  EXPECT_LT(calls, 20);
}

}  // namespace
}  // namespace lastmove::test
