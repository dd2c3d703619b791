// The misère value of a heap is the Nim heap beside which it loses.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

void expect_losses_beside_their_values(const std::string& game, std::uint64_t last) {
  const Sequence sequence = compute_sequence("misere " + game, last);
  ASSERT_EQ(sequence.values.size, last + 1) << game;
  Solver solver;
  for (std::size_t heap = 0; heap <= last; ++heap) {
    const std::string sum = fmt::format("misere {} {} + nim {}", game, heap, sequence.values[heap]);
    ASSERT_EQ(solver.solve(sum, {.moves = 0, .search = true}).outcome, Outcome::lose) << sum;
  }
}

TEST(MisereValues, AgreeWithSearchOnGamesThatSplit) {
  for (const std::string game :
       {"kayles", "dawson", "grundy", "4.D", "0.75", "0.F", "examples/rules/kayles.lua"})
    expect_losses_beside_their_values(game, 18);
  Random random(1);
  for (int round = 0; round < 40; ++round)
    expect_losses_beside_their_values(
        fmt::format("{}.{:o}", 4 * random.between(0, 1), random.between(1, 511)), 15);
}

TEST(MisereValues, AgreeWithSearchOnGamesThatDoNot) {
  for (const std::string game :
       {"nim", "bash:4", "subtract:primes", "subtract:2,5,6", "0.3[03]", "0.123", "0.31"})
    expect_losses_beside_their_values(game, 60);
}

TEST(MisereValues, GoFarWithLittleWork) {
  for (const auto& [game, last] : {std::pair("kayles", 60U),
                                   {"dawson", 100U},
                                   {"4.D", 30U},
                                   {"nim", 100'000U},
                                   {"0.75", 3000U}}) {
    const Sequence sequence =
        compute_sequence(game, last, {.limits = stop_after_looks(400), .misere = true});
    EXPECT_EQ(sequence.stopped, std::nullopt) << game;
  }
}

}  // namespace
}  // namespace lastmove::test
