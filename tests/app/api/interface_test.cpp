// What users' programs are written against. A release may add to these lists, and change nothing.
#include <gtest/gtest.h>

#include <sstream>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using Strings = std::vector<std::string>;

// Designated fields must come in their declared order, so this compiles only while that is kept.
TEST(Interface, KeepsTheFieldsOfItsOptions) {
  const Limits limits{.seconds = 9, .megabytes = 99, .cancelled = {}, .progress = {}};
  const auto take_one = [](Numbers heap, Moves& moves) {
    if (heap[0] > 0) moves.move({heap[0] - 1}, "take 1");
  };
  const std::vector<GameRules> games{
      {.name = "one", .moves = take_one, .length = 1, .symmetric = false}};
  const Options options{.moves = Options::all,
                        .misere = false,
                        .value = true,
                        .count = true,
                        .explain = true,
                        .search = false,
                        .files = true,
                        .language = Language::english,
                        .longest_position = 99,
                        .limits = limits,
                        .note = {},
                        .games = games};
  Solver solver;
  EXPECT_EQ(solver.moves("one 3", options).moves.at(0).result, Outcome::win);

  std::istringstream cases("1\n2 3 4\n");
  std::size_t line = 0;
  solver.batch(
      cases, {.game = "one", .cases = true, .counted = true, .outcomes_only = true},
      [&](const BatchResult& result) { line = result.line; }, options);
  EXPECT_EQ(line, 2);

  const PositionFamily family{
      .position = "one n", .ranges = {"n=0..9"}, .where = "n > 0", .unordered = false};
  const Program program{.command = {"echo", "0"},
                        .input = "{n}",
                        .expect = Program::Expect::value,
                        .win = "",
                        .lose = "",
                        .seconds = 9};
  EXPECT_EQ(solver.check(family, program, Sampling{.count = 50, .seed = 1}, options).holds, false);
  EXPECT_EQ(solver.check(family, LosesIf{.condition = "n % 2 == 0"}, {}, options).holds, true);
  EXPECT_EQ(solver.check(family, ValueIs{.value = "n % 2"}, {}, options).holds, true);

  EXPECT_EQ(compute_sequence("one", 5,
                             {.from = 2,
                              .threads = 1,
                              .checkpoint = "",
                              .limits = limits,
                              .note = {},
                              .files = true,
                              .games = games})
                .zeros,
            2);
  EXPECT_EQ(
      compute_quotient("one", 5, {.limits = limits, .note = {}, .files = true, .games = games})
          .elements.size(),
      2);
  const SurveyOptions survey{.shard = 1,
                             .shards = 2,
                             .threads = 1,
                             .seconds_each = 9,
                             .output = "",
                             .limits = limits,
                             .note = {}};
  EXPECT_EQ(survey_periods(
                "0.3 0.33", 99, [](const Period&, std::string_view) {}, survey)
                .proved,
            1);
  EXPECT_EQ(survey_quotients(
                "0.3 0.33", 99, [](const Quotient&, std::string_view) {}, survey)
                .proved,
            1);
}

TEST(Interface, ASurveyNeedsNoReportAndItsQuotientsNoTable) {
  EXPECT_EQ(survey_periods("0.3", 99, {}).proved, 1);
  const auto certify = [](const Quotient& quotient, std::string_view) { to_certificate(quotient); };
  EXPECT_THAT(error_of([&] { survey_quotients("0.3", 99, certify); }), testing::HasSubstr("table"));
}

TEST(Interface, KeepsEveryCommandAndFlag) {
  const std::string answer = " --misere --moves --explain --value --count --method";
  const std::string values = " --to --from --format --summary --plot --checkpoint --threads";
  const std::string family = " --where --unordered --distinct --misere --method";
  const std::string problem = " --read --layout --print --verdicts";
  const Strings commands{
      "solve --distance --threads --checkpoint" + answer,
      "moves --threads --checkpoint --shard" + answer,
      "judge",
      "batch --input" + problem + answer,
      "losing --to" + family,
      "sequence" + values,
      "period" + values,
      "survey --to --out --shard --threads --time-each --misere",
      "quotient --to --certificate",
      "verify",
      "table --value --distance --only --format --plot --shard" + family,
      "count --mod --sum" + family,
      "guess --value" + family,
      "check --loses-if --value-is --read --expect --verdicts --run-time --random "
      "--seed" +
          family,
      "play --misere --first --level --friend",
      "serve --port --host",
      "export --loses-if --value-is" + problem + family,
      "generate --out --tests --cases --seed" + problem + family,
      "games"};
  for (const std::string& line : commands) {
    std::istringstream words(line + " --json --encoding --lang --time --memory");
    std::string word;
    words >> word;
    const std::string help = shell("lastmove " + word + " --help").out;
    while (words >> word)
      EXPECT_THAT(help, testing::ContainsRegex("\n  " + word + "[ \n]")) << line;
  }
}

}  // namespace
}  // namespace lastmove::test
