#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Solver, WordsMovesForPeople) {
  EXPECT_THAT(texts_of(Solver().solve("kayles 20")), ElementsAre("take stones 10 and 11 of row 1"));
  EXPECT_THAT(texts_of(Solver().solve("cards 1 2 2 3 3 4 5 pick=3,4")), ElementsAre("take card 4"));
  EXPECT_THAT(texts_of(Solver().solve("moore:all 1 0 2 3")),
              ElementsAre("take 1 from heap 1, 2 from heap 3 and 3 from heap 4"));
  EXPECT_THAT(texts_of(Solver().solve("nim 3 4 5", {.language = Language::chinese})),
              ElementsAre("从第 1 堆取走 2 个"));
}

TEST(Solver, OrdersMovesByHeapThenTakeThenPlace) {
  EXPECT_THAT(texts_of(Solver().moves("kayles 2 1")),
              ElementsAre("take stone 1 of row 1", "take stone 2 of row 1",
                          "take stones 1 and 2 of row 1", "take stone 1 of row 2"));
  EXPECT_THAT(texts_of(Solver().moves("wythoff 2 1")),
              ElementsAre("take 1 from heap 1", "take 2 from heap 1", "take 1 from heap 2",
                          "take 1 from both heaps"));
}

TEST(Solver, ShowsTheWorking) {
  const auto working = [](const char* position) {
    return Solver().solve(position, {.explain = true}).explanation;
  };
  EXPECT_THAT(working("nim 3 4 5"), Contains("  xor  010"));
  EXPECT_THAT(working("nim 2^70+4 2^70"), Contains(HasSubstr("columns 63 down to 0, of 71")));
  EXPECT_THAT(working("moore:2 3 4 5"), Contains("  mod 3  212"));
  EXPECT_THAT(working("fibonacci 100"), Contains("  100 = 89 + 8 + 3"));
  EXPECT_THAT(working("wythoff 7 8"), Contains(HasSubstr("only heap 2: (7, 4) loses")));
  EXPECT_THAT(working("kayles 7"), Contains("First take stone 4 of row 1."));
  EXPECT_THAT(working("cards 2 3 6 pick=3"), Contains("  2–6"));
}

TEST(Solver, NamesTheMethod) {
  EXPECT_EQ(Solver().solve("wythoff 30 51").method, Method::formula);
  EXPECT_EQ(Solver().solve("juniper 10", {.value = true}).method, Method::matching);
  EXPECT_EQ(Solver().solve("nim 3 + wythoff 30 50").method, Method::table);
  EXPECT_EQ(Solver().solve("misere nim 3 + kayles 4").method, Method::quotient);
  EXPECT_EQ(Solver().solve("misere nim 3 + wythoff 4 2").method, Method::search);
  EXPECT_EQ(Solver().solve("nim 3", {.search = true}).method, Method::search);
}

TEST(Solver, SearchNeedsNoDeepCallStack) {
  EXPECT_EQ(Solver().solve("bash:1 300001", {.search = true}).outcome, Outcome::win);
}

TEST(Solver, SaysUnknownWhenTheBudgetRunsOut) {
  const char* const hard = "misere nim 900 800 700 600 + kayles 90";
  for (const Limits& limits :
       {stop_after_looks(5), Limits{.megabytes = 1}, Limits{.cancelled = [] { return true; }}}) {
    const Answer answer = Solver().solve(hard, {.limits = limits});
    EXPECT_EQ(answer.outcome, Outcome::unknown);
    EXPECT_THAT(answer.reason, HasSubstr("positions searched"));
  }
  EXPECT_EQ(Solver().solve(hard, {.limits = {.seconds = 0.01}}).cause, Cause::time);
  EXPECT_THAT(*Solver().solve("misere nim 10^30 10^30 + kayles 30").stopped,
              HasSubstr("too large to search"));
}

TEST(Solver, KeepsWhatItKnowsWhenTheRestIsOutOfReach) {
  const Answer answer = Solver().solve("wythoff 1618033988749894848 2618033988749894848 + nim 3");
  EXPECT_EQ(answer.value, "3");
  EXPECT_THAT(texts_of(answer), ElementsAre("take 3 from heap 1"));
  EXPECT_TRUE(answer.more_moves && answer.stopped && !answer.move_count);
}

std::vector<std::string> losing_starts(const std::string& game, const char* to,
                                       bool search = false) {
  std::vector<std::string> positions;
  Solver().losing(
      game, to,
      [&](const LosingStart& start) { return !positions.emplace_back(start.position).empty(); },
      {.search = search});
  return positions;
}

TEST(Losing, FormulasAgreeWithSearch) {
  for (const std::string game :
       {"nim", "bash:3", "kayles", "fibonacci", "fibonacci:1", "fibonacci:4"}) {
    EXPECT_EQ(losing_starts(game, "30"), losing_starts(game, "30", true));
    EXPECT_EQ(losing_starts("misere " + game, "30"), losing_starts("misere " + game, "30", true));
  }
}

TEST(Losing, ListsPairsAndHugeRanges) {
  EXPECT_THAT(losing_starts("wythoff", "7"),
              ElementsAre("wythoff 0 0", "wythoff 1 2", "wythoff 3 5", "wythoff 4 7"));
  EXPECT_THAT(losing_starts("misere wythoff", "5"),
              ElementsAre("misere wythoff 0 1", "misere wythoff 2 2", "misere wythoff 3 5"));
  EXPECT_EQ(losing_starts("fibonacci", "10^18").back(), "fibonacci 679891637638612258");
  EXPECT_THAT(error_of([] { losing_starts("cram", "5"); }), HasSubstr("a board must follow"));
}

TEST(Losing, TakesAnyGameOnAFixedNumberOfHeaps) {
  EXPECT_EQ(losing_starts("wythoff", "30"), losing_starts("wythoff", "30", true));
  // Larsson and Wästlund, "Maharaja Nim", give these as its first losses.
  EXPECT_THAT(
      losing_starts("examples/rules/maharaja.lua", "5"),
      ElementsAre(testing::EndsWith(" 0 0"), testing::EndsWith(" 1 3"), testing::EndsWith(" 3 1"),
                  testing::EndsWith(" 4 5"), testing::EndsWith(" 5 4")));
  for (const std::string game :
       {"subtract:primes", "subtract:2,3,70", "subtract:1..200", "0.3123", "0.0[23]"})
    EXPECT_EQ(losing_starts("misere " + game, "700"), losing_starts("misere " + game, "700", true))
        << game;
}

TEST(Losing, TakesNoPartOfAFilesNameForAnExpression) {
  const ScratchFolder folder;
  const std::string rules =
      folder.write("a(1).lua", "function moves(n) if n > 0 then move(n - 1) end end");
  EXPECT_THAT(losing_starts("misere " + rules, "3"),
              ElementsAre(testing::EndsWith(" 1"), testing::EndsWith(" 3")));
}

TEST(Losing, SaysSoIfItCannotGoAsFarAsAsked) {
  EXPECT_THAT(
      Solver().losing("misere subtract:1..10^18", "10^20", [](const LosingStart&) { return true; }),
      testing::Optional(HasSubstr("goes only to heap")));
}

TEST(Losing, ListsAFamilyAsItsTableDoes) {
  const auto listed = [](const PositionFamily& family) {
    std::vector<std::string> positions;
    const Coverage coverage = Solver().losing(family, [&](const LosingStart& start) {
      return positions.push_back(start.position), true;
    });
    EXPECT_EQ(coverage.stopped, std::nullopt);
    return positions;
  };
  for (const PositionFamily& family : std::vector<PositionFamily>{
           {"misere kayles d", {"d=[1..6]x1..3"}},
           {"cram rxc + nim 1", {"r=1..3 c=1..5"}},
           {"nim a b c", {"a=0..9 b=0..9 c=0..9"}, "a + b > 4", true, true},
           {"bash:k n", {"k=0..3 n=0..9,20"}},
           // These are so large that a proof lists them.
           {"wythoff a b", {"a=0..1100 b=3..500,600..1200"}, "a % 3 ~= 1"},
           {"wythoff a b", {"a=0..1100 b=0..1100"}, "a > 630 and b <= 1050"},
           {"misere nim d", {"d=[0..101]x3"}, {}, true}}) {
    std::vector<std::string> expected;
    Solver().table(family, [&](const Row& row) {
      if (row.outcome == Outcome::lose) expected.push_back(row.position);
      return true;
    });
    EXPECT_EQ(listed(family), expected) << family.position;
  }
  EXPECT_THAT(listed({"misere kayles n", {"n=10..10^18"}}),
              ElementsAre("misere kayles 12", "misere kayles 20"));
  EXPECT_THAT(listed({"wythoff a b", {"a=10^15 b=0..10^18"}}),
              ElementsAre("wythoff 1000000000000000 1618033988749895"));
}

TEST(Batch, FillsInWhatAJudgeExpects) {
  std::istringstream input("4\nx\n7\n");
  std::string printed;
  Solver().batch(input,
                 {.game = "bash:3",
                  .outcomes_only = true,
                  .print = "{case}: {outcome} {take}",
                  .verdicts = {"A", "B"}},
                 [&](const BatchResult& result) { printed += result.printed; }, {.moves = 0});
  EXPECT_EQ(printed, "1: B -1\n3: A 3\n");
}

}  // namespace
}  // namespace lastmove::test
