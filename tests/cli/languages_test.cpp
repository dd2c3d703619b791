#include <gtest/gtest.h>

#include <algorithm>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

// English prose, which no example or name has.
const auto english =
    testing::ContainsRegex("(^| )(the|is|of|must|no|not|has|give|with) [a-z]+ [a-z]+");

TEST(Chinese, IsUsedForErrorsNotesAndStops) {
  for (const std::string command : {"solve nim 3.5",
                                    "solve nimm 3",
                                    "solve nim 1 --moves",
                                    "solve nim 1 --explian",
                                    "solv",
                                    "solve geography missing.txt",
                                    "solve cram 9x9 --time 0.01",
                                    "solve nim 1..10^6 --memory 1",
                                    "judge <<< $'title\\n2 3'",
                                    "batch <<< 'nim x 3'",
                                    "sequence 0.6 --to 10 --checkpoint /",
                                    "period grundy --to 100",
                                    "losing cram --to 3",
                                    "verify - <<< '{'",
                                    "survey 0.9? --to 9 --shard 3/2",
                                    "count 'nim n' n=1..x",
                                    "check 'nim n' n=1..3 --loses-if 'n // 0 == 1'",
                                    "check 'nim n' n=1..3 --read '{n}' -- false",
                                    "table 'nim n' n=0..3",
                                    "play nim 3 <<< $'10^\\n9\\n为什么\\n退出'",
                                    "serve --host 0.0.0.0.0",
                                    "help misere",
                                    "--help",
                                    "check --help",
                                    "survey --help",
                                    "games"}) {
    const auto run = shell("LC_ALL= LANG=zh_CN.UTF-8 lastmove " + command);
    const std::string said = run.out + run.err;
    EXPECT_GT(std::ranges::count(said, '\xE4') + std::ranges::count(said, '\xE5') +
                  std::ranges::count(said, '\xE6'),
              0)
        << command;
    EXPECT_THAT(said, testing::Not(english));
  }
}

TEST(Chinese, LeavesJsonInEnglishUnlessAsked) {
  const std::string lastmove = "LC_ALL=zh_CN.UTF-8 lastmove solve nim 3.5 --json";
  EXPECT_THAT(shell(lastmove).out, HasSubstr("is not a whole number"));
  EXPECT_THAT(shell(lastmove + " --lang zh").out,
              HasSubstr(R"(不是整数","cause":"input","line":1)"));
}

TEST(Chinese, IsUsedByTheLibrary) {
  const Options chinese{.language = Language::chinese};
  EXPECT_EQ(error_of([&] { Solver().solve("nim 3.5", chinese); }),
            "第 1 行第 5 列：'3.5' 不是整数");
  EXPECT_THAT(error_of([] { find_period("cram", 9, {.language = Language::chinese}); }),
              HasSubstr("单堆游戏"));
  EXPECT_THAT(*compute_quotient(
                   "0.07", 100,
                   {.limits = {.cancelled = [] { return true; }}, .language = Language::chinese})
                   .stopped,
              HasSubstr("计算被中断"));
}

TEST(Cause, StandsBesideEveryStopAndInEveryError) {
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"solve cram 9x9 --time 0.01", "time"},
           {"moves nim 1..10^6 --memory 1", "memory"},
           {"solve misere wythoff 10^30 2 + nim 1", "reach"},
           {"judge --memory 1 <<< $'1..10^6\\n2'", "memory"},
           {"batch --time 0.01 <<< 'cram 9x9'", "time"},
           {"losing wythoff --to 10^18 --time 0.01", "time"},
           {"sequence 0.6 --to 10^12 --summary --time 0.01", "time"},
           {"period 0.6 --time 0.01", "time"},
           {"quotient 0.07 --time 0.01", "time"},
           {"survey 0.6 --to 10^12 --time-each 0.01", "time"},
           {"table 'cram 9xn' n=9 --time 0.01", "time"},
           {"count 'cram 9xn' n=9 --time 0.01", "time"},
           {"guess 'cram 9xn' n=9 --time 0.01", "time"},
           {"check 'cram 9xn' n=9 --loses-if true --time 0.01", "time"},
           {"solve nim x", "input"},
           {"solve nim 10^100000", "limit"},
           {"solve geography missing.txt", "file"},
           {"count 'nim n' n=1 --where 'n +'", "rules"},
           {"quotient 0.75 --certificate /", "system"}}) {
    EXPECT_THAT(shell("json() { lastmove \"$@\" --json; }; json " + command).out,
                HasSubstr("\"cause\":\"" + cause + '"'))
        << command;
  }
}

TEST(Encoding, IsNamedForEveryFileThatIsRead) {
  const ScratchFolder folder;
  const auto run = [&](const std::string& command, const std::string& bytes) {
    folder.write("f.lua", bytes);
    return shell("cd " + folder.path("") + "; lastmove " + command + " --encoding BIG5 < f.lua");
  };
  const std::string name =
      "\xA5\x78\xA5\x5F";  // 台北, of which the last byte would be an underscore
  EXPECT_THAT(run("solve geography /dev/stdin", "a," + name + "\n" + name + ",b\n").out,
              HasSubstr("start at a"));
  EXPECT_THAT(run("moves graph /dev/stdin at=a", "a," + name + "\n").out,
              HasSubstr("move to 台北"));
  EXPECT_THAT(
      run("solve f.lua 1", "function moves(n) if n > 0 then move(0, '" + name + "') end end").out,
      HasSubstr("台北"));
  for (const char* command : {"judge", "batch", "solve -"})
    EXPECT_THAT(run(command, "1 " + name + "\n1\n").err, testing::Not(HasSubstr("UTF-8")))
        << command;
  EXPECT_THAT(run("batch", "\xA5\xA7\xA9\x69 1\n").out, "win\n");  // 尼姆
  EXPECT_THAT(run("judge", "2 3\n\xFF\xFF 3\n").err, HasSubstr("line 2: this line is not in BIG5"));
  EXPECT_THAT(shell("lastmove judge --encoding klingon").err, HasSubstr("no encoding 'klingon'"));
}

}  // namespace
}  // namespace lastmove::test
