#include "engines/solve/loopy_sum.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "app/api/analyst.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

std::string tokens_on_any_graph(Random& random) {
  std::string graph = "graph edges:0,1,2,3,4,5,6";
  for (int edges = random.between(5, 12); edges > 0; --edges)
    graph += fmt::format(",{}-{}", random.between(1, 6), random.between(0, 6));
  return fmt::format("{} at={},{} + nim {}", graph, random.between(0, 6), random.between(3, 6),
                     random.between(0, 3));
}

// Each position is solved afresh, as when a user follows the first listed move.
TEST(LoopySum, AgreesWithSearchAndItsMovesGetToTheEnd) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    api::Call call({.search = true});
    Cache cache;
    api::Analyst analyst(call, cache);
    const auto by_values = [&](const Position& position) {
      const auto kept = std::make_shared<const Position>(position);
      solve::Solution solution = solve_by_loopy_values(*kept, analyst.engine());
      solution.position = kept;
      return solution;
    };
    std::set<std::string> on_the_way;
    std::set<std::string> finished;
    const std::function<void(const Position&)> win = [&](const Position& position) {
      if (finished.contains(position.text())) return;
      ASSERT_TRUE(on_the_way.insert(position.text()).second) << position.text();
      const solve::Solution solution = by_values(position);
      const auto step = solution.best_winning_move(analyst.budget());
      ASSERT_TRUE(step) << position.text();
      const Position lost = step->from(position);
      for (const solve::Step& reply : analyst.legal_moves(lost, 100)) win(reply.from(lost));
      finished.insert(position.text());
    };
    const std::string text = tokens_on_any_graph(random);
    const Position start = call.position(notation::Scanner(text), analyst.budget());
    const solve::Solution solution = by_values(start);
    ASSERT_EQ(solution.result.outcome, analyst.result(start).outcome) << text;
    for (const solve::Step& step : analyst.legal_moves(start, 100))
      ASSERT_EQ(solution.after(step).outcome, analyst.result(step.from(start)).outcome) << text;
    if (solution.result.outcome == Outcome::win) win(start);
  }
}

TEST(LoopySum, ServesBesideAHeapOfAnySize) {
  const std::string graph = "graph edges:a-b,b-a,b-c,d-d,d-c,d-e,e-c at=";
  const Answer answer = Solver().solve(graph + "b + nim 10^30", {.value = true});
  ASSERT_EQ(answer.moves.size(), 1U);
  EXPECT_EQ(answer.moves[0].to, graph + "b + nim 1");
  EXPECT_EQ(answer.value, std::nullopt);
  EXPECT_EQ(Solver().solve(graph + "b", {.value = true}).loopy_value, "1");
  EXPECT_EQ(Solver().solve(graph + "d + nim 2", {.value = true}).loopy_value, "inf(2,3)");
  EXPECT_EQ(Solver().solve(graph + "d,d", {.value = true}).loopy_value, "inf()");
}

TEST(LoopySum, IsAnsweredThoughThereIsNoRoomToCountItsMoves) {
  EXPECT_EQ(Solver()
                .solve("graph edges:a-a at=a + nim 10^9", {.moves = 0, .limits = {.megabytes = 16}})
                .outcome,
            Outcome::draw);
}

}  // namespace
}  // namespace lastmove::test
