// Every generator equals the plain loop, and the plain loop equals the game's own moves.
#include <gtest/gtest.h>

#include "engines/sequence/value_table.hpp"
#include "engines/sequence/values_of.hpp"
#include "explore/survey/patterns.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using namespace sequence;

std::string random_digits(Random& random, int count, int base) {
  std::string digits;
  while (count-- > 0) digits += "0123456789ABCDEF"[random.between(0, base - 1)];
  return digits;
}

void expect_kernels_agree(const TakeAndBreak& rules, std::size_t count, std::size_t threads = 1) {
  const std::vector<Value> expected = plain_values(rules, count);
  for (const host::VectorUnit unit : host::vector_units()) {
    const auto generator = rules.most_heaps() == 2
                               ? split_generator(rules, kernels_for(unit), threads)
                               : subtraction_generator(rules, kernels_for(unit));
    ASSERT_TRUE(values_by(generator, count) == expected) << rules.text() << " on " << name(unit);
  }
}

TEST(Engines, AgreeWithTheMovesOfAnyCode) {
  Random random(1);
  for (int i = 0; i < 150; ++i) {
    std::string code = "048C"[random.between(0, 3)] + ("." + random_digits(random, 3, 16));
    if (i % 2 == 0) code += "[" + random_digits(random, random.between(1, 3), 16) + "]";
    const auto rules = TakeAndBreak::from_code(code);
    const std::vector<Value> expected = values_by(rules_generator(game_of(rules)), 36);
    ASSERT_EQ(plain_values(rules, 36), expected) << code;
    ASSERT_EQ(values_by(value_set_generator(rules), 36), expected) << code;
  }
  for (const char* code : {"0.F7", "C.1[2C]", "0.[7]"}) {
    const auto rules = TakeAndBreak::from_code(code);
    EXPECT_EQ(values_by(value_set_generator(rules), 150), plain_values(rules, 150)) << code;
  }
}

class EveryThreeDigitCode : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryThreeDigitCode, IsTheSameOnEveryKernel) {
  for (const std::string& code : codes_matching("?.???", {GetParam(), is_optimised ? 2 : 61})) {
    expect_kernels_agree(TakeAndBreak::from_code(code), 2200);
  }
}

INSTANTIATE_TEST_SUITE_P(Halves, EveryThreeDigitCode, testing::Values(1, 2));

// Sparse games with and without alternation, one that finds late rare heaps, and dense ones.
TEST(Engines, AgreeFarAlongOnAnyNumberOfThreads) {
  const std::size_t count = is_optimised ? 24'000 : 10'000;
  std::size_t threads = 0;
  for (const char* code : {"0.6", "0.14", "0.127", "0.106", "0.376", "0.007", "4.045"}) {
    expect_kernels_agree(TakeAndBreak::from_code(code), count, threads++ % 3 + 1);
  }
  expect_kernels_agree(TakeAndBreak::grundy(), count, 2);
}

// Takes of 16 or more are gathered in batches, which leave out the values that have just appeared.
TEST(Engines, AgreeOnLongCodesThatSeldomSplit) {
  Random random(4);
  for (int i = 0; i < 8; ++i) {
    std::string digits = random_digits(random, random.between(17, 60), 4);
    digits[random.between<std::size_t>(0, digits.size() - 1)] = "4567"[i % 4];
    expect_kernels_agree(TakeAndBreak::from_code("0." + digits), 2200);
  }
}

// Even the least of three parts comes to have a value past the first word of a set.
TEST(Engines, AgreeOnSplitsInThreeWithLargeValues) {
  for (const char* code : {"0.FFF", "C.9E", "8.[3]"}) {
    const auto rules = TakeAndBreak::from_code(code);
    const std::vector<Value> expected = plain_values(rules, 400);
    EXPECT_GE(*std::max_element(expected.begin(), expected.begin() + 130), 64) << code;
    EXPECT_EQ(values_by(value_set_generator(rules), 400), expected) << code;
  }
}

TEST(Engines, AgreeWhenValuesAreTooManyToSieve) {
  expect_kernels_agree(TakeAndBreak::from_code("0." + std::string(400, '3') + "4"), 2200);
}

TEST(Engines, AgreeOnSubtractionGames) {
  for (const NamedSet set : named_sets) expect_kernels_agree(TakeAndBreak::subtraction(set), 5000);
  Random random(2);
  for (int i = 0; i < 40; ++i) {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
    for (int runs = random.between(1, 12); runs > 0; --runs) {
      const auto first = random.between<std::uint64_t>(1, 200);
      ranges.emplace_back(first, first + random.between<std::uint64_t>(0, 15));
    }
    for (const TakeAndBreak& rules :
         {TakeAndBreak::subtraction(ranges),
          TakeAndBreak::from_code("0." + random_digits(random, 30, 4))}) {
      expect_kernels_agree(rules, 1000);
      ASSERT_EQ(values_by(sliding_generator(rules), 1000), plain_values(rules, 1000))
          << rules.text();
    }
  }
}

TEST(Table, OutgrowsAByteAndSixteenBits) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> amounts{{1, 400}};
  for (std::uint64_t amount = 500; amount < 1000; amount += 3) amounts.emplace_back(amount, amount);
  const auto rules = TakeAndBreak::subtraction(amounts);
  Budget budget;
  ValueTable table(game_of(rules));
  table.extend(1500, budget);
  EXPECT_GT(table.values().max(), 255);
  EXPECT_EQ(copy_of(table.values()), plain_values(rules, 1500));

  const Sequence wide = compute_sequence("subtract:1..70000", 150'000);
  EXPECT_EQ(wide.values.width, 4);
  for (std::size_t heap = 0; heap <= 150'000; ++heap) ASSERT_EQ(wide.values[heap], heap % 70'001);
}

TEST(Table, GoesOnAfterEveryInterruption) {
  for (const TakeAndBreak& rules :
       {TakeAndBreak::from_code("0.6"), TakeAndBreak::from_code("0.007"),
        TakeAndBreak::subtraction(NamedSet::squares)}) {
    constexpr std::size_t count = 20'000;
    ValueTable table(game_of(rules));
    int stops = 0;
    while (table.values().size() < count) {
      const std::size_t enough = table.values().size() + 700;
      Budget budget({.cancelled = [&] { return table.values().size() > enough; }});
      try {
        table.extend(count, budget);
      } catch (const OutOfReach&) {
        ++stops;
      }
    }
    EXPECT_GT(stops, 0) << rules.text();
    EXPECT_TRUE(copy_of(table.values()) == plain_values(rules, count)) << rules.text();
  }
}

// A heap may also become a pair (n, m), which plays as a Nim heap of m.
class RulesWithOtherStates final : public Rules {
 public:
  std::string id() const override { return "other states"; }
  bool options(State state, Budget& /*budget*/, Sink<Option> sink) const override {
    for (std::int64_t size = 0; size < (state.size() == 1 ? state[0] % 4 : state[1]); ++size) {
      if (!leave(sink, std::array{state[0], size})) return false;
    }
    return true;
  }
};

TEST(Table, LeavesOtherStatesToSearch) {
  Budget budget;
  ValueTable table(std::make_shared<RulesWithOtherStates>());
  table.extend(100, budget);
  for (std::size_t heap = 0; heap < 100; ++heap) ASSERT_EQ(table.values()[heap], heap % 4);
  EXPECT_EQ(table.period(), std::nullopt);
  EXPECT_EQ(table.observe(budget), (Repetition{4, 0, 0}));
}

}  // namespace
}  // namespace lastmove::test
