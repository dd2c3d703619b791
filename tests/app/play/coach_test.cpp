#include "app/play/coach.hpp"

#include <gtest/gtest.h>

#include "app/play/lesson.hpp"
#include "games/catalogue.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

std::string review_of(const std::string& position, const std::vector<std::string>& moves) {
  play::Match match(position, {});
  for (const std::string& move : moves) match.play(match.read(move));
  return match.say(review(match, {verbatim("A"), verbatim("B")}).summary);
}

TEST(Coach, MarksEachMoveAsSearchDoes) {
  for (const Game& game : catalogue()) {
    for (const std::string play : {"", "misere ", "nim 2 + "}) {
      const play::Match match(play + std::string(game.samples[0]), {});
      for (const auto& [choice, result] : find_hints(match).marked) {
        const std::string to = match.now().position.with(choice.board, choice.move.after()).text();
        EXPECT_EQ(result, reversed(Solver().solve(to, {.search = true}).outcome)) << to;
      }
    }
  }
}

TEST(Coach, MarksNothingThatItCouldNotSolve) {
  const play::Hints hints = find_hints(play::Match("cram 9x9", {.limits = stop_after_looks(20)}));
  ASSERT_EQ(hints.marked.size(), 144);
  for (const auto& marked : hints.marked) EXPECT_EQ(marked.result, Outcome::unknown);
}

TEST(Coach, FindsTheQueensLosingSquaresAsSearchDoes) {
  for (const std::string others : {"", "misere ", "nim 3 + "}) {
    play::Match match(others + "wythoff 6 7", {});
    const std::size_t board = match.now().boards.size() - 1;
    match.play(match.offer(board).choices[2]);
    std::vector<std::array<std::size_t, 2>> expected;
    for (std::size_t x = 0; x <= 6; ++x) {
      for (std::size_t y = 0; y <= 7; ++y) {
        const std::string position =
            others + "wythoff " + std::to_string(x) + " " + std::to_string(y);
        if (Solver().solve(position, {.search = true}).outcome == Outcome::lose)
          expected.push_back({x, y});
      }
    }
    EXPECT_THAT(losing_squares(match, board), testing::UnorderedElementsAreArray(expected));
  }
}

TEST(Coach, ExplainsThePositionOnTheTableAndReadsNoFileAgain) {
  const ScratchFolder folder;
  const std::string rules =
      folder.write("t.lua", "function moves(n) if n > 0 then move(0) end end");
  const play::Match match(rules + " 1", {});
  std::filesystem::remove(rules);
  const play::Lesson why = explain(match);
  EXPECT_EQ(why.outcome, Outcome::win);
  EXPECT_EQ(match.say(why.lines.at(2).text), "Search finds the Grundy value 1, not 0.");
  EXPECT_EQ(explain(play::Match("cram 9x9", {.limits = stop_after_looks(20)})).outcome,
            Outcome::unknown);
}

std::string lesson_of(const play::Match& match) {
  std::string text;
  for (const play::Lesson::Line& line : explain(match).lines) text += match.say(line.text) + '\n';
  return text;
}

TEST(Coach, RecommendsOnlyWinningMovesInTheWordsOfTheBoard) {
  Random random(1);
  for (const Game& game : catalogue()) {
    for (const std::string play : {"", "misere ", "misere kayles 4 + "}) {
      play::Match match(play + std::string(game.samples[0]), {});
      for (int moves = 0; moves < 3 && !match.winner(); ++moves) {
        const std::string lesson = lesson_of(match);
        const play::Hints hints = find_hints(match);
        for (const std::string opening : {"So here: ", "First "}) {
          const auto is_named = [&](const play::Hints::Marked& move) {
            return move.result == Outcome::win &&
                   lesson.find(opening + move.choice.text + '.') != std::string::npos;
          };
          const bool must_name = opening == "First " ? lesson.find("\nFirst ") != std::string::npos
                                                     : hints.outcome == Outcome::win;
          EXPECT_EQ(std::ranges::any_of(hints.marked, is_named), must_name) << lesson;
        }
        match.play(hints.marked[random.between<std::size_t>(0, hints.marked.size() - 1)].choice);
      }
    }
  }
}

TEST(Coach, BeginsWithTheRuleAndGivesOneStrategy) {
  EXPECT_THAT(lesson_of({"bash:3 21", {}}),
              testing::StartsWith("Leave a multiple of 4.\nSo here: take 1 from heap 1."));
  EXPECT_THAT(lesson_of({"cram 4x5", {}}),
              testing::AllOf(testing::HasSubstr("So here: cover column 3, rows 2 and 3."),
                             testing::Not(testing::HasSubstr("column 1"))));
}

TEST(Coach, NamesTheLastMoveThatThrewAWinAway) {
  EXPECT_EQ(
      review_of("nim 5", {"1", "1", "1", "2"}),
      "A let a win slip at move 3: take 1 from heap 1. A winning move was: take 3 from heap 1.");
  EXPECT_THAT(review_of("bash:3 9", {"2", "3", "1", "3"}),
              testing::StartsWith("A let a win slip at move 1:"));
  EXPECT_THAT(review_of("bash:3 4", {"2", "2"}), testing::StartsWith("B had a win from the start"));
}

}  // namespace
}  // namespace lastmove::test
