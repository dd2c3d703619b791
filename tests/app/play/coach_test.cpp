#include "app/play/coach.hpp"

#include <gtest/gtest.h>

#include "app/play/lesson.hpp"
#include "app/play/mirror.hpp"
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

TEST(Coach, ExplainsOnlyWordsThatAreUsedInTheirSense) {
  EXPECT_THAT(lesson_of({"fibonacci 20", {}}), testing::Not(testing::HasSubstr("Each board")));
  EXPECT_THAT(lesson_of({"fibonacci 20 + kayles 5", {}}), testing::HasSubstr("Each board"));
}

TEST(Coach, KeepsToTheMirrorAllThroughAGame) {
  Random random(2);
  for (const char* position :
       {"cram 8x9", "kayles 41", "node-kayles grid:8,8", "chomp 5x9 + chomp 5x9", "grundy 9 9"}) {
    play::Match match(position, {});
    for (int moves = 0; moves < 4; ++moves) {
      play::Analyst analyst = match.analyst();
      const auto mirror = play::find_mirror(match.now().position, analyst);
      ASSERT_TRUE(mirror) << match.now().position.text();
      EXPECT_THAT(lesson_of(match), testing::HasSubstr("mirror every move"));
      const auto offered = match.offer(0).choices;
      match.play(mirror->step ? match.choice(match.now(), mirror->step->term, mirror->step->move)
                              : offered[random.between<std::size_t>(0, offered.size() - 1)]);
    }
  }
}

// The game is played on at random, so that it falls apart and comes into balance by chance.
TEST(Coach, MirrorsAndRegionsAgreeWithSearch) {
  Random random(3);
  int mirrors = 0;
  int splits = 0;
  const auto searched = [](const std::string& position) {
    return Solver().solve(position, {.moves = 0, .value = true, .search = true});
  };
  for (const char* position :
       {"cram 3x4", "cram 4x4", "cram 3x3", "kayles 4 5 2", "node-kayles grid:4,4",
        "arc-kayles grid:3,4", "arc-kayles cube:3", "node-kayles path:9", "arc-kayles cycle:8",
        "node-kayles edges:a-b,c-d,e,f,g-h-i", "misere kayles 3 3", "nim 3 + nim 3 + cram 2x2",
        "graph edges:a-b-a at=a + graph edges:a-b-a at=a",
        "hackenbush edges:a-b-c-d-b,c-e,g-f,f-h,a-g,h-g,a-a ground=a,g"}) {
    for (int game = 0; game < 5; ++game) {
      for (play::Match match(position, {}); !match.winner() && match.moves().size() < 9;) {
        const Position now = match.now().position;
        play::Analyst analyst = match.analyst();
        if (const auto mirror = play::find_mirror(now, analyst)) {
          const std::string left = (mirror->step ? mirror->step->from(now) : now).text();
          EXPECT_EQ(searched(left).outcome, Outcome::lose) << left;
          ++mirrors;
        }
        std::string sum = "nim 0";
        now.terms[0]->regions(analyst.budget(), [&](const Region& region) {
          sum += " + " + region.term->text();
          return true;
        });
        if (std::ranges::count(sum, '+') > 1) {
          EXPECT_EQ(searched(sum).value, searched(now.terms[0]->text()).value) << sum;
          ++splits;
        }
        const auto steps = analyst.legal_moves(now, 100);
        const play::Step& step = steps[random.between<std::size_t>(0, steps.size() - 1)];
        match.play(match.choice(match.now(), step.term, step.move));
      }
    }
  }
  EXPECT_GT(mirrors, 30);
  EXPECT_GT(splits, 30);
}

TEST(Coach, GivesTheValuesOfBranchesAndRegions) {
  EXPECT_THAT(lesson_of({"hackenbush edges:a-b-c-d-b,a-f-g-h ground=a", {}}),
              testing::AllOf(testing::HasSubstr("the branch with edge 1 (a–b) has the value 2"),
                             testing::HasSubstr("on a cycle, and so worth 1: edge 2")));
  EXPECT_THAT(lesson_of({"node-kayles edges:a-b-c-d,e-f,g", {}}),
              testing::HasSubstr("the region of 2 vertices that holds e has the value 1"));
}

TEST(Coach, UsesADeclaredFormulaAndSaysSo) {
  const ScratchFolder folder;
  const std::string rules = folder.write("odd.lua", R"(
    function moves(n) if n > 0 then move(n - 1) end if n > 2 and is_prime(n) then move(n - 3) end end
    declare { loses = function(n) return n % 2 == 0 end })");
  const play::Match match(rules + " 10^18+1", {});
  const play::Hints hints = find_hints(match);
  EXPECT_EQ(hints.marked.at(0).result, Outcome::win);
  EXPECT_TRUE(hints.assumed);
  EXPECT_THAT(lesson_of(match), testing::HasSubstr("This is assumed"));
  EXPECT_THAT(shell("echo hint | lastmove play " + rules + " 10^18+1").out,
              testing::HasSubstr("take 1 from heap 1\nThis is assumed"));
  EXPECT_FALSE(find_hints(play::Match("nim 5", {})).assumed);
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
