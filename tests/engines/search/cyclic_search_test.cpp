#include "engines/search/cyclic_search.hpp"

#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::search {
namespace {

// Most moves lead down, so a higher vertex adds a few positions to those that are settled.
class MostlyFallingGraph final : public Rules {
 public:
  static constexpr std::int64_t size = 40;

  explicit MostlyFallingGraph(test::Random& random) : successors_(size) {
    for (std::int64_t from = 1; from < size; ++from) {
      for (int moves = random.between(1, 3); moves > 0; --moves) {
        successors_[static_cast<std::size_t>(from)].push_back(random.between(
            moves == 2 ? 0 : std::max<std::int64_t>(from - 3, 0), std::min(from + 1, size - 1)));
      }
    }
  }

  std::string id() const override { return "mostly falling"; }
  bool options(State state, Budget& /*budget*/, Sink<Option> sink) const override {
    return std::ranges::all_of(successors_[static_cast<std::size_t>(state[0])],
                               [&](std::int64_t to) { return leave(sink, std::array{to}); });
  }

 private:
  std::vector<std::vector<std::int64_t>> successors_;
};

TEST(CyclicSearch, FindsTheSameDistancesWhateverItWasAskedBefore) {
  test::Random random(1);
  Budget budget({.seconds = 0});
  for (int round = 0; round < 60; ++round) {
    const RulesPtr graph = std::make_shared<MostlyFallingGraph>(random);
    const Play play = round % 2 == 0 ? Play::normal : Play::misere;
    const auto at = [&](std::int64_t vertex) {
      return std::array{OwnedPart({graph, std::array{vertex}})};
    };
    CyclicSearch used(play, at(0), budget);
    for (std::int64_t vertex = 0; vertex < MostlyFallingGraph::size; vertex += 1 + round % 7) {
      CyclicSearch fresh(play, at(0), budget);
      ASSERT_EQ(used.result(at(vertex), play)->distance, fresh.result(at(vertex), play)->distance)
          << round << " at " << vertex;
    }
  }
}

}  // namespace
}  // namespace lastmove::search
