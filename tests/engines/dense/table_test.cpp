// A dense table must say what search says.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/random_rules.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

std::string rows_of(const PositionFamily& family, const Options& options) {
  std::string text;
  Solver().table(
      family,
      [&](const Row& row) {
        text += fmt::format("{} {} {} {}\n", row.position, name(row.outcome),
                            row.value.value_or(""), row.distance.value_or(SIZE_MAX));
        return true;
      },
      options);
  return text;
}

// Of long texts, gtest's own comparison would take minutes.
testing::AssertionResult are_same_rows(const std::string& ours, const std::string& expected) {
  const auto at =
      static_cast<std::size_t>(std::ranges::mismatch(ours, expected).in1 - ours.begin());
  if (ours == expected) return testing::AssertionSuccess();
  const std::size_t line = ours.rfind('\n', at) + 1;
  return testing::AssertionFailure() << ours.substr(line, 100) << "\nshould be\n"
                                     << expected.substr(line, 100);
}

class DenseTable : public testing::Test {
 protected:
  std::string file(const std::string& code) { return folder_.write("rules.lua", code); }

  ScratchFolder folder_;
};

TEST_F(DenseTable, AgreesWithSearchOnRandomGames) {
  Random random = random_for_rules(2);
  const std::array<PositionFamily, 3> shapes{
      {{" a", {"a=0..300"}}, {" a b", {"a=0..19 b=0..17"}}, {" a b c", {"a=0..6 b=1..8 c=0..7"}}}};
  for (int round = 0; round < 90; ++round) {
    const std::string code = any_game(random, round % 3 + 1);
    PositionFamily family = shapes.at(static_cast<std::size_t>(round % 3));
    family.position = file(code) + family.position;
    const bool splits = code.find("split") != std::string::npos;
    for (const Options& options : {Options{}, Options{.value = true}, Options{.misere = true},
                                   Options{.misere = round % 2 == 0, .distance = true}}) {
      if ((options.misere || options.distance) && splits) continue;
      Options by_search = options;
      by_search.search = true;
      ASSERT_TRUE(are_same_rows(rows_of(family, options), rows_of(family, by_search))) << code;
      if (options.value || options.distance) continue;
      family.where = "a % 5 > 0";
      const Counts counts = Solver().count(family, {.sum = "a * a - 7"}, options);
      const Counts expected = Solver().count(family, {.sum = "a * a - 7"}, by_search);
      ASSERT_EQ(std::tie(counts.win, counts.lose, counts.draw, counts.sums->win, counts.sums->lose),
                std::tie(expected.win, expected.lose, expected.draw, expected.sums->win,
                         expected.sums->lose))
          << code;
      family.where.reset();
    }
  }
}

TEST_F(DenseTable, KeepsItsPlaceAmongDistinctMembers) {
  const std::string rules =
      file("function moves(a, b, c, d, e, f) if e > 0 then move(a, b, c, d, e - 1, f) end end");
  const PositionFamily family{
      rules + " a b c d e f", {"a=0..5 b=0..5 c=0..5 d=0..5 e=0..5 f=0..5"}, {}, false, true};
  EXPECT_TRUE(are_same_rows(rows_of(family, {}), rows_of(family, {.search = true})));
}

TEST_F(DenseTable, CountsMovesAsSearchDoes) {
  for (const PositionFamily& family :
       std::vector<PositionFamily>{{"examples/rules/maharaja.lua b a", {"a=3..30 b=0..9,15..33"}},
                                   {"wythoff:k a b", {"k=1..2 a=0..20 b=0..20"}, {}, true},
                                   {"moore:2 a b c", {"a=0..6 b=0..6 c=0..6"}},
                                   {"staircase d", {"d=[0..3]x4"}},
                                   {"subtract:2,5 n", {"n=0..2000"}},
                                   {"0.3123 n", {"n=0..300"}},
                                   {"nim a b", {"a=0..17 b=0..17"}}}) {
    for (Options options : {Options{.distance = true}, Options{.misere = true, .distance = true},
                            Options{.value = true, .distance = true}}) {
      const std::string rows = rows_of(family, options);
      options.search = true;
      ASSERT_TRUE(are_same_rows(rows, rows_of(family, options))) << family.position;
    }
  }
  for (const char* position : {"wythoff 90 61", "misere wythoff:3 40 70", "staircase 9 0 12 0",
                               "bash:3 50001", "misere 0.3123 30000"}) {
    const Answer answer = Solver().solve(position, {.distance = true});
    const Answer by_search = Solver().solve(position, {.search = true, .distance = true});
    EXPECT_EQ(answer.distance, by_search.distance) << position;
    EXPECT_EQ(texts_of(answer), texts_of(by_search)) << position;
  }
  EXPECT_TRUE(
      Solver().solve("wythoff 500 700", {.limits = {.megabytes = 40}, .distance = true}).distance);
  // It outgrows cells of one byte and of two.
  const std::string line = file("function moves(n) if n > 0 then move(n - 1) end end");
  EXPECT_EQ(
      Solver().solve(line + " 3000001", {.limits = {.megabytes = 40}, .distance = true}).distance,
      3000001);
}

// Search could not do these within the limits.
TEST_F(DenseTable, TakesGamesOfEveryOrder) {
  const Options small{.limits = {.megabytes = 24}};
  const auto answer = [&](const std::string& code, const std::string& items) {
    const Answer found = Solver().solve(file(code) + items, small);
    return fmt::format("{} {}", name(found.outcome),
                       found.method == Method::table ? "by table" : "otherwise");
  };
  EXPECT_EQ(answer("function moves(n) if n > 0 then move(n - 1) end end", " 3000000"),
            "lose by table");
  EXPECT_EQ(answer("function moves(n) if n > 0 then move(n - 1) move(n - 2) end end", " 3000001"),
            "win by table");
  EXPECT_EQ(answer("function moves(p, n) if p < n then move(p + 1, n) end end", " 1 3000001"),
            "lose by table");
  EXPECT_EQ(
      answer("function moves(turn, n) if n > 0 then move(1 - turn, n - 1) end end", " 0 2000001"),
      "win by table");
  EXPECT_EQ(answer("function moves(n) if n > 9 then move(n - 1) elseif n > 0 and n < 9 then move(n "
                   "+ 1) end end",
                   " 3000001"),
            "lose by table");
}

TEST_F(DenseTable, AgreesWithSearchWhereStonesGoBothWays) {
  for (const std::string rest : {"", ", c"}) {
    const std::string rules =
        file(fmt::format("function moves(a, b{0}) for t = 1, a // 2 do move(a - 2 * t, b + t{0}) "
                         "end for t = 1, b // 2 do move(a + t, b - 2 * t{0}) end "
                         "if a > 0 then move(a - 1, b + 1{0}) end for t = 1, a + b > 99 and 300 or "
                         "0 do move(t // 9, t % 9{0}) end end",
                         rest));
    const PositionFamily family{rules + (rest.empty() ? " a b" : " a b c"),
                                {rest.empty() ? "a=0..70 b=0..300" : "a=0..9 b=0..12 c=0..3"}};
    for (const bool value : {false, true})
      EXPECT_TRUE(are_same_rows(rows_of(family, {.value = value}),
                                rows_of(family, {.value = value, .search = true})));
    EXPECT_EQ(Solver().count(family).lose, Solver().count(family, {.search = true}).lose);
  }
}

TEST_F(DenseTable, LeavesSparseGamesToSearch) {
  const Answer answer = Solver().solve(
      file("function moves(n) if n > 0 then move(n // 2) move(n // 3) end end") + " 10^9");
  EXPECT_EQ(answer.method, Method::search);
  EXPECT_LT(answer.searched, 1000);
}

TEST_F(DenseTable, LeavesCyclesToSearch) {
  const std::string rules = file(
      "function moves(n) for t = 1, min(n, 40) do move(n - t) end if n == 41 then move(82) end "
      "end");
  const Answer answer = Solver().solve(rules + " 4000");
  EXPECT_EQ(answer.value, std::nullopt);
  EXPECT_EQ(answer.outcome, Solver().solve(rules + " 4000", {.search = true}).outcome);
}

TEST_F(DenseTable, SeesNoCycleAndSoGivesNoValue) {
  const std::string rules = file(
      "function moves(n) if n == 0 then return end if n % 2 == 1 then move(0) move(n + 1) else for "
      "k = 1, n - 1, 2 do if k % 3 > 0 then move(k) end end end end");
  const Answer answer = Solver().solve(rules + " 300", {.moves = 0});
  EXPECT_EQ(answer.outcome, Outcome::lose);
  EXPECT_EQ(answer.value, std::nullopt);
}

// Play never gets to 0 or 1, from which the loop would not end.
TEST_F(DenseTable, IsNotHeldUpByAPositionThatPlayNeverReaches) {
  const std::string rules = file(
      "function moves(n) local x = n // 2 while x % 2 == 0 do x = x // 2 end for k = 1, min(3, n - "
      "2) do move(n - k) end end");
  EXPECT_EQ(Solver().solve(rules + " 100002").outcome, Outcome::lose);
  EXPECT_EQ(Solver().count({rules + " n", {"n=2..1001"}}).lose, "250");
}

TEST_F(DenseTable, AnswersOnlyForMembersThatPassAndArePositions) {
  const std::string rules =
      file("function moves(k, l, ...) if k > 0 then move(k - 1, l, ...) end end");
  const Counts counts = Solver().count({rules + " d", {"d=[0..299]x1..2"}});
  EXPECT_EQ(counts.skipped, "300");
  EXPECT_EQ(counts.lose, "45000");
  const PositionFamily family{rules + " (a//b) b", {"a=0..60 b=0..60"}, "b > 0"};
  EXPECT_EQ(Solver().check(family, LosesIf{"a // b % 2 == 0"}).holds, true);
  EXPECT_TRUE(are_same_rows(rows_of(family, {}), rows_of(family, {.search = true})));
}

TEST_F(DenseTable, HoldsValuesOfAnySize) {
  const std::string rules = file("function moves(n) for left = 0, n - 1 do move(left) end end");
  EXPECT_EQ(Solver().solve(rules + " 70000", {.moves = 0, .value = true}).value, "70000");
  EXPECT_EQ(compute_sequence(rules, 300).values[300], 300);
  EXPECT_EQ(Solver().count({rules + " a b", {"a=0..999 b=0..999"}}).lose, "1000");
}

TEST_F(DenseTable, ReportsAMistakeOnlyWhereItIsMet) {
  const std::string rules = file(
      "function moves(n)\n\n local x = 9 // (n * (n - 5000)) if n > 1 then move(n - 1) end end");
  EXPECT_EQ(Solver().count({rules + " n", {"n=1..4999"}}).lose, "2500");
  EXPECT_THAT(error_of([&] {
                Solver().count({rules + " n", {"n=1..9999"}});
              }),
              HasSubstr("line 3"));
}

TEST(DenseFamily, FindsTheSmallestCounterexample) {
  const PositionFamily family{"examples/rules/wythoff.lua a b", {"a=0..400 b=0..400"}};
  const std::string rule = "floor_phi(abs(a - b)) == min(a, b)";
  const Check holds = Solver().check(family, LosesIf{rule});
  EXPECT_EQ(holds.holds, true);
  EXPECT_EQ(holds.coverage.solved, 401 * 401);
  const Check fails =
      Solver().check(family, LosesIf{rule + " or a == 3 and b == 390 or a == 200 and b == 100"});
  ASSERT_TRUE(fails.counterexample);
  EXPECT_EQ(fails.counterexample->position, "examples/rules/wythoff.lua 200 100");
  EXPECT_TRUE(fails.counterexample->smallest);
  EXPECT_EQ(Solver()
                .check({"examples/rules/nim.lua a b", {"a=0..300 b=0..300"}}, ValueIs{"xor(a, b)"})
                .holds,
            true);
}

// The figure is that of Project Euler, problem 260.
TEST_F(DenseTable, SumsOverAnUnorderedFamily) {
  const std::string rules = file(R"(function moves(...)
      for set = 1, 7 do for t = 1, max(...) do
        local left = {...}
        for i = 1, 3 do left[i] = left[i] - t * (set >> i - 1 & 1) end
        if left[1] >= 0 and left[2] >= 0 and left[3] >= 0 then move(left) end
      end end end)");
  const PositionFamily family{
      .position = rules + " a b c", .ranges = {"a=0..100 b=0..100 c=0..100"}, .unordered = true};
  EXPECT_EQ(Solver().count(family, {.sum = "a + b + c"}, {}).sums->lose, "173895");
}

TEST_F(DenseTable, KeepsTheLimitsAndSaysHowFarItGot) {
  const PositionFamily family{
      file("function moves(n) for t = 1, n do if n * t < 0 then move(0) end end end") + " n",
      {"n=0..10^7"}};
  const Counts counts = Solver().count(family, {.limits = test::stop_after_looks(200)});
  EXPECT_THAT(counts.stopped, testing::Optional(HasSubstr("of the 10000001 positions of a table")));
  EXPECT_EQ(counts.cause, Cause::interrupted);
  EXPECT_NE(counts.lose, "0");
  const Answer answer =
      Solver().solve(file("function moves(n) if n * n > 0 then move(n - 1) end end") + " 10^8",
                     {.limits = {.megabytes = 8}});
  EXPECT_EQ(answer.cause, Cause::memory);
}

TEST(DenseBatch, SharesOneTable) {
  std::string input;
  std::string expected;
  for (int heap = 1; heap < 100'000; heap += 97) {
    input += fmt::format("{}\n", heap);
    expected += heap % 8 == 0 ? "lose\n" : "win\n";
  }
  EXPECT_EQ(shell("lastmove batch examples/rules/bash.lua:7", input).out, expected);
  EXPECT_EQ(
      shell("lastmove batch 'examples/rules/bash.lua:7 n' --read '{n}' --layout lines", input).out,
      expected);
}

}  // namespace
}  // namespace lastmove::test
