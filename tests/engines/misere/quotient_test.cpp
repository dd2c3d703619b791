#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <sstream>

#include "engines/misere/quotient.hpp"
#include "engines/sequence/values_of.hpp"
#include "support/game_tree.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

std::string summary_of(const Quotient& quotient) {
  std::string text =
      fmt::format("{} {}", quotient.elements.size(), quotient.losing_elements.size());
  return quotient.period
             ? fmt::format("{} {} {}", text, quotient.period->period, quotient.period->preperiod)
             : text;
}

// The order, the losing elements, the period and the preperiod, from Plambeck and Siegel's
// MisereSolver.
TEST(Quotient, IsThatOfPlambeckAndSiegel) {
  for (const auto& [code, summary] : {std::pair{"0.77", "40 9 12 71"},
                                      {"0.75", "8 2 2 8"},
                                      {"0.123", "20 5 5 5"},
                                      {"0.15", "42 12 10 66"},
                                      {"0.72", "24 5 4 16"},
                                      {"0.115", "42 12 14 92"},
                                      {"0.144", "30 5 10 12"},
                                      {"0.153", "16 3 14 32"},
                                      {"0.512", "8 2 6 16"},
                                      {"0.01", "2 1 1 3"},
                                      {"0.02", "2 1 4 1"},
                                      {"0.51", "2 1 1 1"},
                                      {"0.002", "2 1 6 1"},
                                      {"0.003", "2 1 6 0"},
                                      {"0.022", "6 2 5 1"},
                                      {"0.602", "10 2 28 3"},
                                      {"0.644", "172 7 442 3256"}}) {
    EXPECT_EQ(summary_of(compute_quotient(code)), summary) << code;
  }
  for (const auto& [heap, summary] :
       {std::pair{24U, "24 5"}, {25U, "144 23"}, {29U, "176 28"}, {33U, "638 109"}}) {
    EXPECT_EQ(summary_of(compute_quotient("0.07", heap)), summary) << heap;
  }
}

TEST(Quotient, OfSmallNimHeapsHasItsTextbookPresentation) {
  const Quotient quotient = compute_quotient("nim", 3);
  EXPECT_EQ(quotient.presentation, "<a, b | a^2 = 1, b^3 = b>");
  EXPECT_THAT(
      to_json(quotient),
      HasSubstr(
          R"("losing_elements":["a","b^2"],"heap_elements":["1","a","b","ab"],"period":null)"));
}

TEST(Quotient, ThatKeepsGrowingIsExactAsFarAsItGot) {
  int polls = 0;
  const Quotient stopped =
      compute_quotient("4.7", 1000, {{.seconds = 0, .cancelled = [&] { return ++polls > 10; }}});
  ASSERT_THAT(stopped.stopped.value_or(""),
              HasSubstr(fmt::format("exact up to heap {}", stopped.to)));
  EXPECT_EQ(stopped.table, compute_quotient("4.7", stopped.to).table);
  EXPECT_THAT(compute_quotient("0.07", 99, {{.seconds = 0, .megabytes = 1}}).stopped.value_or(""),
              HasSubstr("memory"));
}

// Rows of Kayles tell apart some heaps of these games that play alike among themselves.
TEST(Quotient, OfTwoGamesProvesAPeriodAgainAfterItGrows) {
  for (const char* code : {"0.144", "0.147", "0.572"}) {
    Budget budget({.seconds = 0});
    misere::GrowingQuotient quotient(
        {game_of(TakeAndBreak::from_code(code)), game_of(TakeAndBreak::from_code("0.77"))}, budget);
    for (const int longest_row : {1, 5}) {
      quotient.extend(std::array<Integer, 2>{1000, longest_row}, budget);
      const auto [preperiod, period] = quotient.period(0).value();
      for (std::size_t heap = preperiod; heap <= quotient.reach(0); ++heap)
        ASSERT_EQ(quotient.element(0, heap), quotient.element(0, heap + period)) << code;
    }
  }
}

// As kayles the rows follow the Sibert-Conway rule, and as 0.77 the quotient. The exceptions need
// small rows.
TEST(MisereSums, OfKaylesAgreeWithSibertAndConway) {
  constexpr std::array special{1, 4, 5, 9, 12, 17, 20, 25};
  Random random(1);
  Solver solver;
  for (int round = 0; round < 2000; ++round) {
    std::string rows;
    for (int count = random.between(1, 6); count > 0; --count) {
      const std::string row = round % 4 == 0 ? random.digits(random.between(1, 30))
                                             : std::to_string(special.at(random.between(0U, 7U)));
      rows += fmt::format(" {}x{}", row, random.between(1, 3));
    }
    const Answer by_quotient = solver.solve("misere 0.77" + rows, {.moves = 1});
    ASSERT_EQ(by_quotient.method, Method::quotient);
    ASSERT_EQ(by_quotient.outcome, solver.solve("misere kayles" + rows, {.moves = 0}).outcome)
        << rows;
    for (const Answer::Move& move : by_quotient.moves) {
      ASSERT_EQ(solver.solve("misere kayles" + move.to.substr(11), {.moves = 0}).outcome,
                Outcome::lose)
          << rows;
    }
    if (round % 20 != 0) continue;
    const Options options{.moves = 40, .count = true};
    const Answer in_a_sum = solver.solve("misere kayles" + rows + " + kayles 0", options);
    const Answer alone = solver.solve("misere kayles" + rows, options);
    ASSERT_EQ(texts_of(in_a_sum), texts_of(alone)) << rows;
    ASSERT_EQ(in_a_sum.move_count, alone.move_count) << rows;
  }
}

TEST(MisereSums, AgreeWithTheirTreesForASampleOfCodes) {
  Random random(2);
  for (int round = 0; round < 30; ++round) {
    const int base = round % 5 == 0 ? 15 : 7;
    const std::string code =
        fmt::format("{}.{:X}{:X}{:X}", round % 7 == 0 ? 4 : 0, random.between(0, base),
                    random.between(0, base), random.between(1, 7));
    expect_agreement_everywhere(
        fmt::format("misere {} {}", code, code[0] == '4' || base == 15 ? "6" : "4 8"));
  }
  for (const std::string sum : {"0.123 9 + 0.75 5", "grundy 8 + nim 3",
                                "subtract:squares 11 + 0.[37] 4", "bash:2 7 + dawson 8"}) {
    expect_agreement_everywhere("misere " + sum);
  }
}

// These heaps are past the proof of the period, where moves are found by residue.
TEST(MisereSums, FindTheMovesOfLargeHeapsByThePeriod) {
  Solver solver;
  for (const std::string game : {"0.75", "0.72", "0.512", "0.123", "0.F", "0.A5", "subtract:2,5"}) {
    ASSERT_TRUE(compute_quotient(game, 60).period) << game;
    for (int heap = 61; heap < 67; ++heap) {
      const std::string position = fmt::format("misere {} {} {}", game, heap, heap % 7);
      std::vector<std::string> winning;
      for (const Answer::Move& move : solver.moves(position, {.moves = Options::all}).moves) {
        if (solver.solve(move.to, {.moves = 0}).outcome == Outcome::lose)
          winning.push_back(move.text);
      }
      EXPECT_EQ(texts_of(solver.solve(position, {.moves = Options::all})), winning) << position;
      EXPECT_EQ(solver.solve(position, {.moves = 0, .count = true}).move_count,
                std::to_string(winning.size()))
          << position;
    }
  }
}

TEST(MisereSums, OfHugeHeapsOfDifferentGamesAreWonByMovesThatLose) {
  Solver solver;
  for (const std::string position :
       {"misere 0.123 10^18 7 12", "misere 0.75 10^40+1 + kayles 10^18 + nim 2",
        "misere bash:3 10^18 + 0.123 10^30 4"}) {
    const Answer answer = solver.solve(position);
    ASSERT_EQ(answer.method, Method::quotient) << position;
    ASSERT_EQ(answer.outcome == Outcome::win, !answer.moves.empty()) << position;
    for (const Answer::Move& move : answer.moves)
      EXPECT_EQ(solver.solve(move.to).outcome, Outcome::lose) << move.to;
  }
}

TEST(MisereSums, AreNotHeldBackByTheHeapsOfAnEarlierOne) {
  Solver solver;
  int polls = 0;
  const Options brief{.limits = {.cancelled = [&] { return ++polls > 60; }}};
  ASSERT_EQ(solver.solve("misere 0.75 10^18 + kayles 10^18 + nim 5000", brief).outcome,
            Outcome::unknown);
  polls = 0;
  EXPECT_EQ(solver.solve("misere 0.75 10^18 + kayles 10^18 + nim 1", brief).outcome, Outcome::win);
}

TEST(MisereSums, OfNimAndBashFollowTheNimRuleAtAnySize) {
  expect_agreement_everywhere("misere nim 3 1 + bash:3 9 + bash:1 3");
  EXPECT_EQ(texts_of(Solver().solve("misere nim 10^18 + bash:5000 10^18")),
            std::vector<std::string>{"take 999999999999998400 from heap 1"});
}

TEST(MisereSums, PastAQuotientsReachAreSearched) {
  const Answer answer = Solver().solve("misere 0.37 24 5");
  EXPECT_EQ(answer.method, Method::search);
  EXPECT_EQ(texts_of(answer), texts_of(Solver().solve("misere 0.37 24 5", {.search = true})));
  EXPECT_THAT(Solver().solve("misere 0.37 10^18", {.limits = {.megabytes = 1}}).reason,
              HasSubstr("exact up to heap"));
}

std::string genus_of(const std::string& position, bool search = false) {
  const std::string text = fmt::to_string(
      fmt::join(Solver()
                    .solve("misere " + position, {.moves = 0, .explain = true, .search = search})
                    .explanation,
                "\n"));
  const std::size_t start = text.find("Its genus is ") + 13;
  return text.substr(start, text.find(':', start) - start) +
         (text.find("It is tame") != std::string::npos   ? " tame"
          : text.find("It is wild") != std::string::npos ? " wild"
                                                         : "");
}

// Kayles, as in chapter 13 of "Winning Ways".
TEST(Genus, IsThatOfTheBooks) {
  EXPECT_EQ(genus_of("nim 0"), "0^{120} tame");
  EXPECT_EQ(genus_of("nim 1 1 1"), "1^{031} tame");
  EXPECT_EQ(genus_of("nim 2 2"), "0^{02} tame");
  EXPECT_EQ(genus_of("nim 10^12 1"), "1000000000001^{1000000000001,1000000000003} tame");
  EXPECT_EQ(genus_of("kayles 4"), "1^{031} tame");
  EXPECT_EQ(genus_of("kayles 5"), "4^{146} wild");
  EXPECT_EQ(genus_of("kayles 7"), "2^{20} wild");
  EXPECT_EQ(genus_of("wythoff 2 2"), "1^{031} tame");
  EXPECT_EQ(genus_of("wythoff 10^9 10^10"), "unknown");
}

TEST(Genus, ByQuotientAndByPeriodIsThatOfSearch) {
  for (const std::string game : {"kayles", "0.123", "0.75", "bash:3", "0.52", "subtract:2,5"}) {
    for (int heap = 0; heap < 24; heap += 1 + heap / 6) {
      const std::string position = fmt::format("{} {} {}", game, heap, heap % 5);
      EXPECT_EQ(genus_of(position), genus_of(position, true)) << position;
    }
  }
  EXPECT_EQ(genus_of("0.123 10^18+3"), genus_of("0.123 23", true));
}

}  // namespace
}  // namespace lastmove::test
