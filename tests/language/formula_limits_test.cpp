// No formula is too deep or too long for an answer or a clear error.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/limits.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

std::string copies_of(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string error_of_claim(const std::string& formula) {
  return error_of([&] {
    EXPECT_EQ(Solver().check({"nim n", {"n=0..3"}}, LosesIf{formula}).holds, true);
  });
}

TEST(FormulaLimits, RefuseDeepNestingOfAnyKind) {
  const auto in_brackets = [](int depth) {
    return copies_of("(", depth) + 'n' + copies_of(")", depth) + " == 0";
  };
  EXPECT_EQ(error_of_claim(in_brackets(limits::formula_nesting)), "no error");
  EXPECT_THAT(error_of_claim(in_brackets(limits::formula_nesting + 1)), HasSubstr("150 levels"));
  constexpr int deep = 100'000;
  for (const std::string& formula :
       {in_brackets(deep), copies_of("- ", deep) + "n == 0", copies_of("not ", deep) + "true",
        copies_of("abs(", deep), copies_of("{", deep), copies_of("n .. ", deep) + 'n',
        copies_of("(function() return ", deep), "(function() " + copies_of("if true then ", deep),
        "(function() " + copies_of("repeat ", deep)})
    EXPECT_THAT(error_of_claim(formula), HasSubstr("150 levels")) << formula.substr(0, 40);
}

TEST(FormulaLimits, LeaveLongChainsToLua) {
  std::string chains_in_brackets = "n == 0";
  for (int i = 0; i < 60; ++i)
    chains_in_brackets = fmt::format("({}){}", chains_in_brackets, copies_of(" and true", 900));
  for (const std::string& formula :
       {copies_of("n + ", 100'000) + "n == 0", copies_of("n < 0 or ", 5000) + "n == 0",
        "(function() if n < 0 then " + copies_of("elseif n < 0 then ", 5000) +
            "end return n == 0 end)()",
        chains_in_brackets})
    EXPECT_EQ(error_of_claim(formula), "no error") << formula.substr(0, 40);
  const auto exported = [](int terms) {
    return shell(fmt::format("lastmove export 'nim n' n=0..3 --read '{{n}}' --loses-if '{}n == 0'",
                             copies_of("n + ", terms)));
  };
  EXPECT_EQ(exported(990).code, 0);
  EXPECT_THAT(exported(1000).err, HasSubstr("at most 1000 operations"));
}

TEST(TemplateLimits, AreEnforced) {
  const std::string padding(100'000, ' ');
  for (const std::string& command :
       {"table 'nim n" + padding + "' n=1", "batch 'nim n' --read '{n}" + padding + "'",
        "batch nim --print '{outcome}" + padding + "'"})
    EXPECT_THAT(shell("lastmove " + command).err, testing::HasSubstr("at most 100000 bytes"));
}

}  // namespace
}  // namespace lastmove::test
