#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

ContestProblem bash_problem() {
  return {{"bash:k n", {"k=1..4", "n=0..40"}},
          {.cases = true, .read = "{n} {k}", .verdicts = {"First", "Second"}}};
}

constexpr std::string_view bash_flags =
    " 'bash:k n' k=1..4 n=0..40 --read '{n} {k}' --layout cases --verdicts First,Second";

TEST(ContestLibrary, ExportsAsTheCommandDoes) {
  const std::string command = "lastmove export" + std::string(bash_flags);
  EXPECT_EQ(export_solution(bash_problem()).source, shell(command).out);
  EXPECT_EQ(card_game_solution(), shell("lastmove export cards").out);
  const ExportedSolution refuted = export_solution(bash_problem(), LosesIf{"n % 2 == 0"});
  EXPECT_EQ(refuted.source, std::nullopt);
  EXPECT_EQ(refuted.check.value().holds, false);
  EXPECT_EQ(to_json(refuted) + '\n', shell(command + " --loses-if 'n % 2 == 0' --json").out);
}

TEST(ContestLibrary, RefusesWhatItCannotPrint) {
  const std::function<bool(const Variables&)> always = [](const Variables&) { return true; };
  const auto refusal = [](const ContestProblem& problem, const std::optional<Claim>& claim) {
    return error_of([&] { export_solution(problem, claim); });
  };
  ContestProblem problem = bash_problem();
  EXPECT_THAT(refusal(problem, LosesIf{always}), testing::HasSubstr("Lua expression"));
  EXPECT_THAT(refusal(problem, Program{{"true"}}), testing::HasSubstr("Lua expression"));
  problem.family.where = always;
  EXPECT_THAT(refusal(problem, {}), testing::HasSubstr("Lua expression"));
  problem.layout.read.clear();
  EXPECT_THAT(refusal(problem, {}), testing::HasSubstr("laid out"));
}

TEST(ContestLibrary, GeneratesAsTheCommandDoes) {
  const GeneratedTests tests = generate_tests(bash_problem(), {.tests = 2, .seed = 7});
  const ScratchFolder folder;
  const auto run = shell("lastmove generate" + std::string(bash_flags) +
                         " --tests 2 --seed 7 --json --out " + folder.path("t"));
  EXPECT_EQ(to_json(tests) + '\n', run.out);
  EXPECT_EQ(tests.cases, 20);
  EXPECT_EQ(tests.files.at(1).input, read_file(folder.path("t/02.in")));
  EXPECT_EQ(tests.files.at(1).answer, read_file(folder.path("t/02.ans")));
  EXPECT_THAT(error_of([] { generate_tests(bash_problem(), {.tests = 0}); }),
              testing::HasSubstr("1 to 10000 tests"));
}

}  // namespace
}  // namespace lastmove::test
