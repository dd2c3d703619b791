#include "app/play/match.hpp"

#include <gtest/gtest.h>

#include <map>

#include "app/api/analyst.hpp"
#include "games/catalogue.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using play::Match;
using testing::ElementsAre;
using testing::HasSubstr;

std::string after(const std::string& position, const std::vector<std::string>& moves) {
  Match match(position, {});
  for (const std::string& move : moves) match.play(match.read(move));
  return match.now().position.text();
}

std::string position_after(Match& match, const std::string& typed) {
  match.play(match.read(typed));
  std::string text = match.now().position.text();
  match.undo();
  return text;
}

// A board has its own way to each move, so it is held against the term's list.
void expect_the_terms_moves(Match& match) {
  const std::string position = match.now().position.text();
  Budget budget;
  for (std::size_t board = 0; board < match.now().boards.size(); ++board) {
    std::map<std::string, std::string> listed;
    const play::Turn turn = match.now();
    turn.position.terms[board]->moves(budget, [&](const Move& move) {
      const play::Choice choice = match.choice(turn, board, move);
      const std::string to = turn.position.with(board, move.after()).text();
      EXPECT_TRUE(listed.emplace(choice.name, to).second) << position << ": " << choice.name;
      EXPECT_EQ(position_after(match, choice.name), to) << position << ": " << choice.name;
      EXPECT_EQ(position_after(match, choice.text), to) << position << ": " << choice.text;
      return true;
    });
    for (const play::Choice& choice : match.offer(board).choices)
      EXPECT_TRUE(listed.contains(choice.name)) << position << ": " << choice.name;
    for (const char* guess :
         {"0", "1", "5", "1 1", "2 1", "3 2", "1 1 1", "1 1 1 2", "1 1 2 2", "2 1 2 3",
          "1 1 1 2 1 3", "4 1", "0 1 3 3", "0 1 1 5", "1 1 4 5", "2 1 1 1 5"}) {
      const std::string typed =
          (turn.boards.size() > 1 ? std::to_string(board + 1) + ":" : "") + guess;
      if (error_of([&] { match.read(typed); }) != "no error") continue;
      EXPECT_TRUE(listed.contains(match.read(typed).name)) << position << ": " << typed;
    }
  }
}

void expect_the_terms_moves_all_game(const std::string& position, Language language) {
  Random random(7);
  Match match(position, {.language = language});
  while (!match.winner() && match.moves().size() < 30) {
    expect_the_terms_moves(match);
    const auto steps = match.analyst().legal_moves(match.now().position, 1000);
    const auto& [term, move] = steps[random.between<std::size_t>(0, steps.size() - 1)];
    match.play(match.choice(match.now(), term, move));
  }
}

TEST(Match, EveryGameIsPlayedByItsOwnMovesUnderTheirNamesAndTexts) {
  for (const Game& game : catalogue()) {
    for (const Language language : {Language::english, Language::chinese}) {
      for (const std::string_view sample : game.samples)
        expect_the_terms_moves_all_game(std::string(sample), language);
      expect_the_terms_moves_all_game("nim 2 + " + std::string(game.samples[0]), language);
    }
  }
}

TEST(Match, SplitsPastTheEndOfTheListAreWrittenOut) {
  Match match("C.3F 0 9 50 0 2", {});
  ASSERT_TRUE(match.offer(0).is_cut_short);
  expect_the_terms_moves(match);
}

TEST(Match, BoardsOfferEveryMove) {
  for (const char* position :
       {"juniper 30", "kayles 5 0 4", "bash:3 2 9", "wythoff 4 6", "chomp 4 4 2",
        "fibonacci 9 max=4", "staircase 2 0 3", "euclid 4 22", "cram x../...",
        "subtract:2,5..7 9 6", "subtract:squares 26", "subtract:primes 30", "subtract:fibonacci 22",
        "subtract:powers 17", "0.1[23] 9 4"}) {
    EXPECT_EQ(Match(position, {}).offer(0).choices.size(),
              Solver().moves(position, {.moves = Options::all}).moves.size())
        << position;
  }
}

TEST(Match, ReadsMovesAsPeopleTypeThem) {
  for (const char* typed : {"2 3", "2,3", "2 from 3", "Take 2 from heap 3.", "heap 3: take 2",
                            "3: 2", "3：2", "take 2: heap 3", "２　３", "第3堆取2个"})
    EXPECT_EQ(after("nim 3 4 5", {typed}), "nim 3 4 3") << typed;
  EXPECT_EQ(after("nim 0 7", {"3"}), "nim 0 4");
  EXPECT_EQ(after("nim 1 + nim 4 5", {"2: 1: 3"}), "nim 1 + nim 1 5");
  EXPECT_EQ(after("0.77 4 5", {"2: 1"}), "0.77 4 4");
  EXPECT_EQ(after("wythoff 3 5", {"2 from both"}), "wythoff 1 3");
  EXPECT_EQ(after("moore:2 3 4 5", {"1 from 3 and 2 from 1"}), "moore:2 1 4 4");
  EXPECT_EQ(after("kayles 9", {"5-4"}), "kayles 3 4");
  EXPECT_EQ(after("chomp 3x3", {"column 3, row 2"}), "chomp 3 2 2");
  EXPECT_EQ(after("cram 2x3", {"2 3 up", "1 1 right"}), "cram xxx/..x");
  EXPECT_EQ(after("nim 3 + kayles 9", {"8", "board 1, take 1", "2: 1"}), "nim 2 + kayles 6 1");
}

TEST(Match, PlaysAtAnySize) {
  EXPECT_EQ(after("nim 10^30 10^30", {"10^30-7 from 2"}), "nim 1" + std::string(30, '0') + " 7");
  EXPECT_EQ(after("wythoff 10^20+1 10^20", {"10^20 from both"}), "wythoff 1 0");
  EXPECT_EQ(after("kayles 10^18", {"3 4", "10^18"}), "kayles 2 999999999999999995");
  EXPECT_EQ(after("chomp 2x10^12", {"1 10^12", "2 5"}), "chomp 999999999999 4");
  EXPECT_EQ(after("grundy 10^9", {"split heap 1 into 10^9-7 and 7"}), "grundy 7 999999993");
  EXPECT_TRUE(Match("juniper 10^6", {}).offer(0).is_cut_short);
}

TEST(Match, StonesKeepTheirNumbers) {
  Match match("kayles 7 0 3", {});
  for (const char* move : {"3", "1", "7", "9"}) match.play(match.read(move));
  EXPECT_THAT(match.now().boards[0]->pieces(), ElementsAre(2, 2, 4, 6, 8, 8, 10, 10));
  EXPECT_THAT(match.outline(0).pieces(), ElementsAre(1, 7, 8, 10));
}

TEST(Match, SaysWhyAMoveIsIllegal) {
  for (const auto& [position, move, why] : std::vector<std::array<std::string, 3>>{
           {"juniper 10", "3", "must be even"},
           {"cards 2 5 last=4", "5", "must divide 4"},
           {"cards 2 5", "10^30", "not on the table"},
           {"nim 3 4", "4 from 1", "heap 1 has only 3"},
           {"nim 0 4 4", "1 from 1", "Nothing is left in heap 1"},
           {"nim 3 4", "1 from 3", "no heap 3"},
           {"nim 3 4", "0 from 1", "at least one"},
           {"nim 3 4", "-1 from 1", "negative"},
           {"nim 3 4", "1.5 from 1", "not a whole number"},
           {"nim 3 4", "2", "like '3 from 2'"},
           {"nim 3 4", "1 from both", "one place only"},
           {"bash:3 9", "4", "1 to 3"},
           {"fibonacci 9 max=2", "3", "limit this turn is 2"},
           {"wythoff 3 4", "1 from 1 and 2 from 2", "the same number"},
           {"euclid 3 7", "4 from 2", "a multiple"},
           {"subtract:1,3,4 9", "2", "Take 1, 3 or 4 stones from one heap."},
           {"grundy 8", "split heap 1 into 4 and 4", "different sizes"},
           {"0.77 8", "1 from 1, leaving 4 and 4", "add up to 7"},
           {"0.137 8", "1 from 1",
            "Take 1 stone from a heap, leaving nothing; or 2, leaving nothing or one heap; or"},
           {"kayles 3 3", "3 4", "not neighbours"},
           {"kayles 3", "4", "Stone 4 is not there"},
           {"chomp 2 1", "1 1", "poisoned"},
           {"chomp 2 1", "2 2", "no square"},
           {"cram x./..", "1 1 down", "covered already"},
           {"cram 2x2", "1 2 2 1", "not neighbours"},
           {"cram 2x2", "1 2 right", "no square"},
           {"nim 1 + nim 1", "1", "More than one board"},
           {"nim 1 + kayles 2", "5", "Board 2: Stone 5"},
           {"nim 1 + nim 1", "3: 1", "no board 3"},
           {"geography examples/graphs/house.txt at=roof", "9", "no move 9"}}) {
    const Match match(position, {});
    const std::string typed = move;
    EXPECT_THAT(error_of([&] { match.read(typed); }), HasSubstr(why)) << position << ": " << move;
  }
}

TEST(Match, TheLastMoveDecides) {
  for (const bool misere : {false, true}) {
    Match match("nim 1", {.misere = misere});
    EXPECT_EQ(match.winner(), std::nullopt);
    match.play(match.read("1"));
    EXPECT_EQ(match.winner(), misere ? 1 : 0);
  }
}

TEST(Match, CoinsThatArePointedAtAreAMoveJustIfTheyAreListed) {
  for (const char* position : {"coins:1 2 5", "coins:3 2 7", "coins:twins 1 4 6", "coins:ruler 3 6",
                               "coins:2,ruler 1 2 3 3", "coins:twins,3 2 2 2 4"}) {
    const play::Match match(position, {});
    std::map<std::set<std::size_t>, std::string> listed;
    for (const play::Choice& choice : match.offer(0).choices)
      listed[{choice.move.pointed_at.begin(), choice.move.pointed_at.end()}] = choice.name;
    const std::size_t coins = match.now().boards[0]->figure().pieces.size();
    for (std::size_t mask = 1; mask < (std::size_t{1} << coins); ++mask) {
      std::set<std::size_t> chosen;
      std::string typed = "0";
      for (std::size_t coin = 0; coin < coins; ++coin) {
        if ((mask >> coin) % 2 == 0) continue;
        chosen.insert(coin);
        typed += ' ' + std::to_string(coin + 1);
      }
      std::string name;
      error_of([&] { name = match.read(typed).name; });
      EXPECT_EQ(name, listed[chosen]) << position << ": " << typed;
    }
  }
}

}  // namespace
}  // namespace lastmove::test
