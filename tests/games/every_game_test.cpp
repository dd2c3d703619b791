// What must hold for every game in the catalogue.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "games/catalogue.hpp"
#include "support/game_tree.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

class EveryGame : public testing::TestWithParam<std::size_t> {
 protected:
  static const Game& game() { return catalogue()[GetParam()]; }
  static std::vector<std::string> samples() {
    return {game().samples.begin(), game().samples.end()};
  }
};

TEST_P(EveryGame, AgreesWithItsTreeInNormalPlay) {
  ASSERT_FALSE(samples().empty());
  for (const std::string& sample : samples()) expect_agreement_everywhere(sample);
}

TEST_P(EveryGame, AgreesWithItsTreeInMiserePlay) {
  for (const std::string& sample : samples()) expect_agreement_everywhere("misere " + sample);
}

TEST_P(EveryGame, AgreesWithItsTreeInASum) {
  expect_agreement_everywhere(samples()[0] + " + nim 2");
  expect_agreement_everywhere("misere nim 1 + " + samples()[0]);
}

TEST_P(EveryGame, NamesEachMoveDifferently) {
  for (const std::string& sample : samples()) {
    for (const Language language : {Language::english, Language::chinese}) {
      const auto texts =
          texts_of(Solver().moves(sample, {.moves = Options::all, .language = language}));
      EXPECT_EQ(std::set(texts.begin(), texts.end()).size(), texts.size()) << sample;
    }
  }
}

TEST_P(EveryGame, HasAnExampleThatIsSolved) {
  EXPECT_EQ(Solver().solve(game().example).stopped, std::nullopt);
}

TEST_P(EveryGame, GivesTheSameOutcomesInABatch) {
  for (const std::string& sample : samples()) {
    for (const std::string play : {"", "misere "}) {
      const GameTree tree(play + sample);
      for (const auto& entry : tree.nodes()) {
        const std::size_t name_end =
            std::min(entry.first.find(' ', play.size()), entry.first.size());
        std::istringstream line(entry.first.substr(name_end));
        Solver().batch(
            line, {.game = entry.first.substr(0, name_end), .outcomes_only = true, .lines = true},
            [&](const BatchResult& result) {
              ASSERT_EQ(result.answer.outcome, entry.second.outcome) << entry.first;
            });
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryGame, testing::Range<std::size_t>(0, catalogue().size()),
                         [](const auto& index) {
                           std::string name(catalogue()[index.param].name);
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(MixedSums, AgreeWithTheirTrees) {
  for (const std::string sum :
       {"cards 1 2 3 6 + moore:2 1 2 2 + wythoff 1 2", "wythoff 3 4 + fibonacci 6",
        "kayles 6 + bash:2 5", "cards 2 4 6 + cards 1 2 3", "wythoff 0 4 + moore:all 1 2",
        "euclid 3 16 + staircase 1 2", "chomp 3 3 + cram 2x3", "euclid 2 9 + nim 5",
        "graph examples/graphs/maze.csv header=yes at=gate + kayles 3"}) {
    expect_agreement_on_a_sample(sum, 60);
    expect_agreement_on_a_sample("misere " + sum, 30);
  }
}

}  // namespace
}  // namespace lastmove::test
