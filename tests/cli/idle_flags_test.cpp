// A flag takes effect, or is refused.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

TEST(IdleFlags, AreRefusedByName) {
  const auto expect_refusal = [](const std::string& command, const std::string& flag) {
    const auto run = shell(fmt::format("lastmove {} {}", command, flag));
    EXPECT_EQ(run.code, 2) << command << ' ' << flag;
    EXPECT_THAT(run.err, HasSubstr(flag.substr(0, flag.find(' ')))) << command;
  };
  for (const char* flag : {"--read '{n}'", "--layout cases", "--print '{outcome}'",
                           "--verdicts A,B", "--loses-if true", "--value-is 0", "--where true",
                           "--unordered", "--distinct", "--misere", "--method search"})
    expect_refusal("export cards", flag);
  for (const char* command :
       {"sequence kayles --to 9 --json", "sequence kayles --to 9 --summary", "period kayles --json",
        "period kayles --summary", "table 'nim n' n=0..9 --json"})
    expect_refusal(command, "--format csv");
  expect_refusal("period kayles", "--from 5");
  expect_refusal("moves nim 3 --shard 1/2", "--count");
  expect_refusal("moves nim 3 --shard 1/2", "--explain");
  EXPECT_THAT(shell("lastmove period kayles --json --format plain").out, HasSubstr("\"values\""));
}

TEST(IdleFlags, WordsAfterTwoDashesAreNotDropped) {
  EXPECT_EQ(shell("lastmove count 'nim a b' a=0..3 -- b=0..3").out,
            shell("lastmove count 'nim a b' a=0..3 b=0..3").out);
  EXPECT_EQ(shell("lastmove table 'nim n' n=0..3 -- ./solution").code, 2);
}

}  // namespace
}  // namespace lastmove::test
