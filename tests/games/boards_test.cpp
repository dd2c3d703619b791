#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "support/game_tree.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

int value_of(const std::string& position, bool search = false) {
  return std::stoi(
      Solver().solve(position, {.moves = 0, .value = true, .search = search}).value.value());
}

TEST(Cram, HasTheValuesInTheTestCasesOfMcgs) {
  EXPECT_EQ(value_of("cram xx..x../.x...x./.x..x../......x/....xx./xxx..../..x...x"), 5);
  EXPECT_EQ(value_of("cram .xxx.x./...xxxx/x.x.x.x/.xx..x./.xx..../x....../x..x..."), 7);
  EXPECT_EQ(value_of("cram ..../.x../.x../...."), 4);
  EXPECT_EQ(value_of("cram 8x3"), 3);
  EXPECT_EQ(value_of("cram 17x2"), 1);
}

// The longer strips take more than one word, and more than two.
TEST(Cram, OnAStripIsDawsonsKayles) {
  std::vector<int> values{0, 0};
  for (std::size_t length = 2; length <= 140; ++length) {
    std::set<int> seen;
    for (std::size_t left = 0; left + 2 <= length; ++left)
      seen.insert(values[left] ^ values[length - 2 - left]);
    int value = 0;
    while (seen.contains(value)) ++value;
    values.push_back(value);
  }
  for (const std::size_t length : {9U, 61U, 62U, 63U, 64U, 65U, 127U, 128U, 140U}) {
    EXPECT_EQ(value_of(fmt::format("cram 1x{}", length), true), values[length]) << length;
    EXPECT_EQ(value_of(fmt::format("cram {}x1", length), true), values[length]) << length;
  }
  // Bends change nothing, so a snake that fills a wide frame is a strip too.
  EXPECT_EQ(value_of("cram "
                     "............/xxxxxxxxxxx./............/.xxxxxxxxxxx/............/"
                     "xxxxxxxxxxx./............"),
            values[51]);
}

TEST(Cram, AgreesWithItsTreeOnRandomPictures) {
  Random random(1);
  for (int round = 0; round < 12; ++round) {
    std::string position = round % 2 == 0 ? "cram " : "misere cram ";
    for (int cell = 0; cell < 20; ++cell) {
      if (cell > 0 && cell % (4 + round % 3 / 2) == 0) position += '/';
      position += random.between(0, 9) < 4 ? 'x' : '.';
    }
    expect_agreement_on_a_sample(position, 20);
  }
}

TEST(Cram, MirrorsOnAHugeBoard) {
  EXPECT_EQ(Solver().solve("cram 1000x1000").outcome, Outcome::lose);
  const Answer odd = Solver().solve("cram 1001x1000");
  EXPECT_EQ(odd.outcome, Outcome::win);
  EXPECT_THAT(texts_of(odd), ElementsAre("cover row 501, columns 500 and 501"));
  EXPECT_TRUE(odd.more_moves);
  EXPECT_EQ(Solver().solve("cram 1001x1000", {.moves = 0}).stopped, std::nullopt);
}

TEST(Chomp, HasTheValuesOfThreeRowsInOeisA069001) {
  const std::vector values{2,  4,  5,  9,  11, 12, 13, 16, 19, 21,
                           24, 26, 28, 31, 32, 35, 36, 39, 42, 41};
  for (std::size_t n = 1; n <= values.size(); ++n)
    EXPECT_EQ(value_of(fmt::format("chomp 3x{}", n)), values[n - 1]) << n;
}

TEST(Chomp, SearchesBoardsLongerThanAWord) {
  for (const std::string board : {"chomp 70 69", "chomp 2x70", "chomp 70x2"}) {
    EXPECT_EQ(texts_of(Solver().solve(board, {.search = true})), texts_of(Solver().solve(board)))
        << board;
  }
}

TEST(Chomp, SolvesTwoRowsAndSquaresOfAnySize) {
  EXPECT_EQ(Solver().solve("chomp 10^30+1 10^30").outcome, Outcome::lose);
  EXPECT_THAT(texts_of(Solver().solve("chomp 1000x1000")), ElementsAre("eat from row 2, column 2"));
}

TEST(Boards, AreExplainedByTheRepliesToEachMove) {
  EXPECT_THAT(
      Solver().solve("chomp 3 2 1", {.explain = true}).explanation,
      testing::IsSupersetOf({"First eat from row 1, column 3. Then every move has an answer:",
                             "  eat from row 2, column 2: eat from row 3, column 1"}));
}

TEST(Boards, AreReadAsRowsByColumns) {
  EXPECT_EQ(Solver().solve("chomp 2x3").position, "chomp 3 3");
  EXPECT_EQ(Solver().solve("cram ２×３").position, "cram 2x3");
  EXPECT_EQ(Solver().solve("cram '.#./..X'+nim 1").position, "cram .x./..x + nim 1");
}

TEST(Boards, AreRefusedWithThePlaceAndTheCause) {
  for (const auto& [position, message] : std::vector<std::pair<std::string, std::string>>{
           {"chomp 3 4", "column 9: this row is longer"},
           {"chomp 5 3x2", "column 9: write either one board"},
           {"chomp 3x2 1", "column 11: write either one board"},
           {"chomp 3*4", "column 7: write the size of a board like 3x4"},
           {"chomp 3 x 4", "column 7: write the size of a board like 3x4"},
           {"cram ...\n.x.", "line 2, column 1: put a slash between rows"},
           {"chomp 0", "at least its first square"},
           {"chomp 10^15x2", "too many rows"},
           {"cram 4x0", "at least one row and one column"},
           {"cram 4 5", "a board must follow"},
           {"cram ../...", "column 9: this row is 3 wide, but the first is 2"},
           {"cram ..o", "column 8: a picture holds only"},
           {"cram 10^9x10^9", "too large"}}) {
    EXPECT_THAT(error_of([&, &text = position] { Solver().solve(text); }), HasSubstr(message));
  }
}

TEST(Chomp, HasTheSameValuesInItsTableAsBySearch) {
  Solver solver;
  for (const char* sum : {"chomp 7x8 + nim 3", "chomp 12 9 9 6 4 4 1 + nim 1", "chomp 3x30 + nim 9",
                          "chomp 25x3 + nim 2", "chomp 8x7 + nim 20", "chomp 3x41 + nim 1"}) {
    const Answer answer = solver.solve(sum, {.moves = Options::all, .value = true});
    const Answer by_search =
        Solver().solve(sum, {.moves = Options::all, .value = true, .search = true});
    EXPECT_EQ(answer.value, by_search.value) << sum;
    EXPECT_EQ(texts_of(answer), texts_of(by_search)) << sum;
  }
}

}  // namespace
}  // namespace lastmove::test
