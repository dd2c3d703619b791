#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

struct Riddle {
  std::string family;
  std::string ranges;
  bool of_values;
  std::string text;          // part of that of the first pattern
  std::string wider_ranges;  // on which every pattern must hold too
};

void expect_solved(const Riddle& riddle) {
  SCOPED_TRACE(riddle.family);
  const Guess guess = Solver().guess({riddle.family, {riddle.ranges}}, {.value = riddle.of_values});
  ASSERT_FALSE(guess.patterns.empty());
  EXPECT_THAT(guess.patterns[0].text, HasSubstr(riddle.text));
  for (const Pattern& pattern : guess.patterns) {
    const Claim claim =
        riddle.of_values ? Claim(ValueIs{pattern.formula}) : Claim(LosesIf{pattern.formula});
    EXPECT_EQ(Solver().check({riddle.family, {riddle.wider_ranges}}, claim).holds, true)
        << pattern.formula;
    EXPECT_FALSE(pattern.proved && riddle.family.find(".lua") != std::string::npos);
  }
}

TEST(Guess, FindsTheClassicRulesFromLuaAlone) {
  const std::string in = "examples/rules/";
  for (const Riddle& riddle : std::vector<Riddle>{
           {in + "bash.lua:k n", "k=1..5 n=0..40", false, "modulo k + 1", "k=1..9 n=0..99"},
           {in + "bash.lua:k n", "k=1..5 n=0..40", true, "modulo k + 1", "k=1..9 n=0..99"},
           {"misere " + in + "bash.lua:k n", "k=1..5 n=0..40", false, "modulo k + 1",
            "k=1..9 n=0..99"},
           {in + "nim.lua a b c", "a=0..5 b=0..5 c=0..5", false, "xor of a, b, c",
            "a=0..9 b=0..9 c=0..9"},
           {in + "nim.lua d", "d=[0..4]x1..3", true, "xor of d", "d=[0..5]x4"},
           {"misere " + in + "nim.lua d", "d=[0..4]x1..4", false, "reversed", "d=[0..3]x5"},
           {"misere " + in + "nim.lua a b c", "a=0..5 b=0..5 c=0..5", false, "reversed",
            "a=0..9 b=0..9 c=0..9"},
           {in + "wythoff.lua a b", "a=0..20 b=0..20", false, "Beatty pairs", "a=0..50 b=0..50"},
           {"misere " + in + "wythoff.lua a b", "a=0..30 b=0..30", false, "small cases",
            "a=0..50 b=0..50"},
           {in + "fibonacci.lua n (n-1)", "n=1..60", false, "a(i-1) + a(i-2)", "n=1..100"},
           {in + "fibonacci.lua n k", "n=0..30 k=1..30", false, "Zeckendorf", "n=0..60 k=1..20"},
           {in + "kayles.lua n", "n=0..200", true, "period 12 in n, from 71", "n=0..300"},
           {in + "kayles.lua a b", "a=0..20 b=0..20", false, "period 12", "a=0..99 b=70..80"},
           {in + "half.lua n", "n=0..100", true, "g(2n) = n, g(2n+1) = g(n)", "n=0..400"},
           {in + "half.lua n", "n=1..300", false, "2 * a(i-1) + 1", "n=1..600"}}) {
    expect_solved(riddle);
  }
}

TEST(Guess, FindsEachOtherKind) {
  const ScratchFolder folder;
  int files = 0;
  const auto rules = [&](const std::string& body) {
    return folder.write(std::to_string(++files) + ".lua", "function moves(n) " + body + " end") +
           " n";
  };
  for (const Riddle& riddle : std::vector<Riddle>{
           {rules("for k = 1, n do move(n - k) if k < n then split({k}, {n - k}) end end"),
            "n=0..60", true, "saltus", "n=0..99"},
           {rules("for k = 1, n do if n % k == 0 then move(n - k) end end"), "n=0..100", true,
            "trailing zeros", "n=0..300"},
           {rules("for k = 1, n do if gcd(n, k) == 1 then move(n - k) end end"), "n=0..100", true,
            "least prime factor", "n=0..200"},
           {rules("if n > 0 then move(n & (n - 1)) end"), "n=0..100", false, "ones", "n=0..999"},
           {"misere kayles n", "n=1..200", false, "finite set", "n=1..999"},
           {"fibonacci:3 n", "n=1..400", false, "a(i-1) + a(i-4)", "n=1..2000"},
           {"staircase a b c", "a=0..4 b=0..4 c=0..4", true, "xor of a, c", "a=0..9 b=0..3 c=0..9"},
           {"examples/rules/chocolate.lua a b", "a=1..9 b=1..9", false, "period 2",
            "a=1..20 b=1..20"}}) {
    expect_solved(riddle);
  }
}

TEST(Guess, ProvesOnlyAPeriodOfTheWholeFamily) {
  const auto proved = [](const PositionFamily& family, bool of_values) {
    for (const Pattern& pattern : Solver().guess(family, {.value = of_values}).patterns) {
      if (!pattern.proved) continue;
      const Claim claim =
          of_values ? Claim(ValueIs{pattern.formula}) : Claim(LosesIf{pattern.formula});
      PositionFamily huge{family.position, {"n=0..10^18"}};
      EXPECT_EQ(Solver().check(huge, claim, Sampling{300}).holds, true) << pattern.formula;
      return true;
    }
    return false;
  };
  EXPECT_TRUE(proved({"kayles n", {"n=0..20"}}, true));
  EXPECT_TRUE(proved({"dawson n", {"n=0..20"}}, false));
  EXPECT_TRUE(proved({"4.[3] n", {"n=0..20"}}, true));
  EXPECT_FALSE(proved({"kayles n + nim 100", {"n=1..50"}}, false));
  EXPECT_FALSE(proved({"misere bash:3 n", {"n=0..50"}}, false));
}

TEST(Guess, RefusesTooManyMembersBeforeItSolvesAny) {
  std::size_t calls = 0;
  const Options options{.games = {{"idle", [&](Numbers, Moves&) { ++calls; }}}};
  EXPECT_THAT(error_of([&] {
                Solver().guess({"idle n", {"n=0..10^6"}}, options);
              }),
              HasSubstr("at most 1000000 members"));
  EXPECT_EQ(calls, 0);
}

TEST(Guess, FindsNoneRatherThanOverfit) {
  const Guess squares = Solver().guess({"examples/rules/squares.lua n", {"n=0..2000"}});
  EXPECT_THAT(squares.patterns, IsEmpty());
  EXPECT_EQ(std::vector(squares.terms.begin(), squares.terms.begin() + 6),
            (std::vector<std::string>{"0", "2", "5", "7", "10", "12"}));
  EXPECT_THAT(
      Solver().guess({"examples/rules/squares.lua n", {"n=0..2000"}}, {.value = true}).patterns,
      IsEmpty());
  EXPECT_THAT(Solver().guess({"wythoff a b", {"a=0..20 b=0..20"}}, {.value = true}).patterns,
              IsEmpty());

  Random random(1);
  for (int round = 0; round < 40; ++round) {
    std::vector<bool> loses(60);
    for (auto&& each : loses) each = random.between(0, 1 + round % 4) == 0;
    const auto noise = [&](Numbers at, Moves& moves) {
      if (at[0] >= 0 && !loses[static_cast<std::size_t>(at[0])]) moves.move({-1});
    };
    const PositionFamily family = round % 2 == 0
                                      ? PositionFamily{"noise n", {"n=0..59"}}
                                      : PositionFamily{"noise (8 * a + b)", {"a=0..6 b=0..7"}};
    EXPECT_THAT(Solver().guess(family, {.games = {{"noise", noise}}}).patterns, IsEmpty()) << round;
  }
}

}  // namespace
}  // namespace lastmove::test
