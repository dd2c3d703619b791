#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

Run in_scratch(const std::string& script) { return shell("cd \"$(dirname \"$0\")\"; " + script); }

TEST(Surroundings, AClosedStreamIsNeverOneOfOurFiles) {
  for (const std::string closing : {"2>&-", ">&-", "<&- >&- 2>&-"}) {
    const auto run = in_scratch(
        fmt::format("for to in 100 200; do lastmove sequence 0.6 --to $to --checkpoint c {0}; "
                    "lastmove survey 0.?7 --to 200 --output s {0}; done > /dev/null 2>&1\n"
                    "lastmove sequence 0.6 --to 300 --checkpoint c --summary && "
                    "lastmove survey 0.?7 --to 200 --output s",
                    closing));
    EXPECT_EQ(run.code, 0) << run.err;
    EXPECT_THAT(run.err,
                testing::AllOf(HasSubstr("has heaps 0 to 200"), HasSubstr("the file had 8")));
  }
  EXPECT_THAT(in_scratch("lastmove sequence 0.6 --to 9 --checkpoint c >> c").err,
              HasSubstr("also gets what is printed"));
}

TEST(Surroundings, ACertificateMayGoToAStream) {
  for (const std::string way : {"| cat > out", "> out"}) {
    const auto run = in_scratch("lastmove quotient 0.75 --json --certificate /dev/stdout " + way +
                                "; tail -n +2 out | lastmove verify -");
    EXPECT_THAT(run.out, testing::StartsWith("valid")) << run.err;
  }
}

TEST(Surroundings, AFileIsSavedThroughLinksThatLeadToNothingYet) {
  const std::string save = "lastmove quotient 0.75 --certificate link > /dev/null";
  const auto run = in_scratch("mkdir far; ln -s far/second link; ln -s proof far/second; " + save +
                              " && test -L link && lastmove verify far/proof");
  EXPECT_THAT(run.out, testing::StartsWith("valid")) << run.err;
  EXPECT_THAT(in_scratch("ln -s link link; " + save).err, testing::HasSubstr("symbolic links"));
}

TEST(Surroundings, APipeThatDoesNotBlockGetsAllTheOutput) {
  // dd sets the flag on the pipe that they share.
  EXPECT_EQ(shell("{ dd oflag=nonblock count=0 2> /dev/null; lastmove sequence nim --to 99999; } | "
                  "{ sleep 0.3; wc -l; }")
                .out,
            "100000\n");
}

TEST(Surroundings, ACheckedProgramInheritsNoIgnoredSignal) {
  const auto run = shell(
      "trap '' CHLD TERM; lastmove check 'nim n' n=1 --read '{n}' -- sh -c 'kill $$; echo First'");
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.out, HasSubstr("ended by signal 15"));
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // they map terabytes
TEST(Surroundings, LackOfMemoryIsNoCrash) {
  for (const std::string limit : {"-v", "-d"}) {
    for (const std::string last : {"200", "400", "1900"}) {
      const int code =
          shell(
              fmt::format("ulimit {} 50000; lastmove solve nim 10^99999..10^99999+{} --memory 4000",
                          limit, last))
              .code;
      EXPECT_THAT(code, testing::AnyOf(0, 3)) << limit << last;
    }
  }
  const auto run =
      shell("ulimit -v 50000; lastmove count 'nim d' 'd=[1..10^18]x10^6' --memory 4000");
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.err, HasSubstr("memory"));
  EXPECT_THAT(shell("ulimit -v 300000; lastmove survey '0.??7' --to 1000 --threads 64").code,
              testing::AnyOf(0, 3));
}
#endif

TEST(Surroundings, ACountIsNotSpeltOutPastTheTimeLimit) {
  const Counts counts =
      Solver().count({"nim d", {"d=[1..10^18]x10^6"}}, {.limits = {.seconds = 0.05}});
  EXPECT_EQ(counts.cause, Cause::time);
  EXPECT_EQ(counts.unknown, std::nullopt);
}

}  // namespace
}  // namespace lastmove::test
