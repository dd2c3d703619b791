#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

TEST(Advice, LeadsFromWhatWasTypedToWhatWasMeant) {
  for (const auto& [command, advice] : std::vector<std::pair<std::string, std::string>>{
           {"period 0.43333...", "as 0.4[3]"},
           {"period 0.1373737…", "as 0.1[37]"},
           {"period '0.1(37)'", "as 0.1[37]"},
           {"solve ·07 9", "as 0.07"},
           {"solve juniper 30 last=26", "with cards"},
           {"help misere", "whoever makes the last move loses"},
           {"help wythoff", "two heaps"},
           {"solve rook 3 4", "'rook': the games are cards, juniper"},
           {"count 'nim n' n=1 --seed 5", "--seed: see"},
           {"solve cards 2 first=2", "has pick=, last="}}) {
    const auto run = shell("lastmove " + command);
    EXPECT_THAT(run.out + run.err, HasSubstr(advice));
  }
}

TEST(Advice, ASamplesLabelIsATitle) {
  for (const std::string label : {"输入 #2", "Sample Input 1:", "【样例输入 3】"})
    EXPECT_EQ(shell("lastmove judge", label + "\n2 3 6\n3 6\n").out, "3\n");
  EXPECT_EQ(shell("lastmove judge", "Input: 2\n2\n2\n").code, 2);
}

TEST(Advice, CramRowsMayStandBetweenBars) {
  EXPECT_EQ(Solver().solve("cram .#.|...").position, "cram .x./...");
}

TEST(Newcomers, AreStoppedAtWhatIsSeldomMeant) {
  const ScratchFolder folder;
  const auto said_of = [&](const std::string& rules) {
    return shell("lastmove solve " + folder.write("rules.lua", rules) + " 3").err;
  };
  EXPECT_THAT(said_of("function moves(n) if n > 0 then moves(n - 1) end end"),
              testing::HasSubstr("never call move"));
  EXPECT_THAT(said_of("function moves(n) if n ^ n > 1 then move(0) end end"),
              testing::HasSubstr("xor(a, b)"));
  EXPECT_EQ(said_of("function moves(n) if 2 ^ n > 1 then move(0) end end"), "");
  EXPECT_THAT(said_of("// one heap\nfunction moves(n) end"), testing::HasSubstr("begins with --"));
  for (const std::string command :
       {"echo 2 4 5 | lastmove batch 'nim n'", "lastmove export 'nim n' n=0..50"})
    EXPECT_THAT(shell(command + " --read '{t} {n}'").err, testing::HasSubstr("--layout cases"));
}

TEST(Newcomers, KeepTheRowsOfATableThatTheyInterrupt) {
  const ScratchFolder folder;
  folder.write("stuck.lua",
               "function moves(n) if n == 5 then print('stuck') while true do end end end");
  const auto run = shell("cd '" + folder.path("") + R"sh('
      lastmove table 'stuck.lua n' n=1..9 --value --method search --time 0 2> notes &
      until grep -qs stuck notes; do sleep 0.01; done
      kill -INT $!; wait; cat notes >&2)sh");
  EXPECT_THAT(run.out, testing::HasSubstr("value"));
  EXPECT_THAT(run.err, testing::HasSubstr("interrupted"));
}

}  // namespace
}  // namespace lastmove::test
