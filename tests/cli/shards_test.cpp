#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "app/api/call.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(Shards, OfMovesTogetherListEachMoveOnce) {
  for (const char* position : {"cram 3x5 + nim 2", "cram 4x4", "misere kayles 7",
                               "graph examples/graphs/maze.csv header=yes"}) {
    std::multiset<std::string> whole;
    std::multiset<std::string> shared;
    const auto add = [&](std::size_t shard, std::size_t shards, std::multiset<std::string>& lines) {
      for (const Answer::Move& move :
           Solver()
               .moves(position, {.moves = Options::all, .shard = shard, .shards = shards})
               .moves)
        lines.insert(fmt::format("{} {} {}", move.text, move.to, name(move.result.value())));
    };
    add(1, 1, whole);
    for (std::size_t shard = 1; shard <= 3; ++shard) add(shard, 3, shared);
    EXPECT_EQ(shared, whole) << position;
  }
}

TEST(Shards, OfMovesGiveValuesAndNeedNoOutcome) {
  for (const Answer::Move& move :
       Solver().moves("cram 3x4", {.value = true, .shard = 2, .shards = 4}).moves)
    EXPECT_EQ(move.value, Solver().solve(move.to, {.value = true}).value);
  const auto none = shell("lastmove moves grundy 10^7 --shard 1/1000 --moves 0");
  EXPECT_EQ(none.code, 0);
  EXPECT_THAT(none.out, testing::HasSubstr("This is shard 1 of 1000"));
}

TEST(Shards, OfAFamilyTogetherCoverIt) {
  const std::string table = "lastmove table 'kayles a b' a=0..5 b=0..5 --value --format csv";
  EXPECT_EQ(shell("for k in 1 2 3; do " + table + " --shard $k/3 | tail -n +2; done | sort").out,
            shell(table + " | tail -n +2 | sort").out);
  const std::string check = "lastmove check 'nim n' n=0..9 --loses-if 'n == 0 or n == 7' --shard ";
  EXPECT_EQ(shell("for k in 1 2 3; do " + check + "$k/3 > /dev/null; echo $?; done | sort").out,
            "0\n0\n1\n");
  EXPECT_EQ(shell(check + "20/20").code, 0);
  EXPECT_THAT(shell(check + "4/3").err, testing::HasSubstr("there is no shard 4 of 3"));
}

TEST(Shards, TogetherTakeTheMemoryOfOneCall) {
  const auto megabytes = [](const api::Call& call) { return call.options().limits.megabytes; };
  const std::size_t whole = megabytes(api::Call({}));
  EXPECT_EQ(megabytes(api::Call({.shards = 4})), whole / 4);
  EXPECT_EQ(megabytes(api::Call::of_long_work(SurveyOptions{.shards = 4})), whole / 4);
  EXPECT_EQ(megabytes(api::Call({.shards = 1'000'000})), 64);
  EXPECT_EQ(megabytes(api::Call({.limits = {.megabytes = 100}, .shards = 1'000'000})), 100);
}

TEST(Shards, UnderSlurmKeepToTheMemoryOfTheirTask) {
  for (const char* job : {"search/moves.sbatch nim", "survey/survey.sbatch 0.7 9"}) {
    const auto command_given = [&](const char* grant) {
      const ScratchFolder folder;
      folder.write("lastmove", "#!/bin/sh\necho \"$*\" >&2\n");
      return shell(fmt::format("root=$PWD; cd {} && chmod +x lastmove && PATH=$PWD:$PATH SHARDS=2 "
                               "SLURM_ARRAY_TASK_ID=1 SLURM_CPUS_PER_TASK=4 {} bash "
                               "\"$root\"/examples/{}",
                               folder.path(""), grant, job))
          .err;
    };
    EXPECT_THAT(command_given("SLURM_MEM_PER_NODE=8000"), testing::HasSubstr("--memory 6000 "));
    EXPECT_THAT(command_given("SLURM_MEM_PER_CPU=1000"), testing::HasSubstr("--memory 3000 "));
    EXPECT_THAT(command_given(""), testing::HasSubstr("--memory 0 "));
  }
}

}  // namespace
}  // namespace lastmove::test
