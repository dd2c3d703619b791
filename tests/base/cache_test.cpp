#include "base/cache.hpp"

#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

struct Weight {
  std::size_t kilobytes;

  std::size_t bytes() const { return kilobytes << 10; }
};

TEST(Cache, DropsOnlyWhatIsIdleAndCountsTheRest) {
  Cache cache;
  Budget budget({.megabytes = 1});
  cache.keep("idle", std::make_shared<Weight>(Weight{1}));
  const auto growing = cache.keep("growing", std::make_shared<Weight>(Weight{900}));
  { const auto others = cache.make_room(growing.get(), budget); }
  EXPECT_NE(cache.find<Weight>("idle"), nullptr);

  const auto held = cache.keep("held", std::make_shared<Weight>(Weight{600}));
  const auto others = cache.make_room(growing.get(), budget);
  EXPECT_EQ(cache.find<Weight>("idle"), nullptr);
  EXPECT_EQ(cache.find<Weight>("held"), held);
  EXPECT_LT(budget.memory_left(), std::size_t{500} << 10);
}

TEST(Cache, KeepsWhatIsWantedAgainAndAgain) {
  Cache cache;
  Budget budget({.megabytes = 30});
  const auto misses_in_a_round = [&] {
    int misses = 0;
    for (const char* game : {"a", "b", "c", "d"}) {
      auto table = cache.find<Weight>(game);
      if (table) continue;
      ++misses;
      table = cache.keep(game, std::make_shared<Weight>(Weight{4000}));
      const auto others = cache.make_room(table.get(), budget);
    }
    return misses;
  };
  EXPECT_EQ(misses_in_a_round(), 4);
  EXPECT_GE(misses_in_a_round(), 3);
  misses_in_a_round();
  EXPECT_EQ(misses_in_a_round(), 0);

  EXPECT_TRUE(cache.keep_fewer());
  EXPECT_LT(cache.make_room(nullptr, budget).bytes(), std::size_t{4} << 20);
}

TEST(Cache, GivesWayToWorkThatNeedsTheMemory) {
  Solver solver;
  const Options options{.moves = 0, .limits = {.megabytes = 4}};
  for (int round = 0; round < 30; ++round)
    solver.solve("subtract:" + std::to_string(60'001 + round % 10) + ",99999 100000", options);
  const std::string large = "subtract:600001,999999 1000000";
  ASSERT_EQ(Solver().solve(large, options).stopped, std::nullopt);
  EXPECT_EQ(solver.solve(large, options).stopped, std::nullopt);
}

TEST(Cache, TablesShareTheMemoryInASumButNotBetweenCalls) {
  Solver solver;
  const Options options{.moves = 0, .limits = {.megabytes = 1}};
  std::string sum = "nim 1";
  for (int amount = 60'001; amount <= 60'006; ++amount) {
    const std::string term = "subtract:" + std::to_string(amount) + ",99999 100000";
    EXPECT_EQ(solver.solve(term, options).outcome, Outcome::win);
    sum += " + " + term;
  }
  EXPECT_THAT(solver.solve(sum, options).stopped, testing::Optional(testing::HasSubstr("memory")));
  EXPECT_EQ(solver.solve(sum).outcome, Outcome::win);
}

}  // namespace
}  // namespace lastmove::test
