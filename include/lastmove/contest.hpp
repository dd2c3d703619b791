// From the rules of a contest problem to its solution and its tests. See docs/contests.md.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lastmove/explore.hpp"
#include "lastmove/options.hpp"

namespace lastmove {

struct ContestProblem {
  PositionFamily family;
  /// It needs `read`. It may have `cases`, `until_zero`, `lines`, `print` and `verdicts`.
  Layout layout;
};

/// It has a program, or else one of the others says why not.
struct ExportedSolution {
  std::optional<std::string> source;  ///< One file of C++17.
  std::optional<Guess> guess;         ///< If the rule was looked for.
  std::optional<Check> check;         ///< If the rule was claimed.
  Coverage coverage;
};

/// Writes a program that answers by the claim, once that is tested on the family, or else by what
/// Solver::guess finds there. The claim and `where` must be Lua expressions, since they are
/// printed. Cost: that of Solver::check or Solver::guess.
ExportedSolution export_solution(const ContestProblem& problem,
                                 const std::optional<Claim>& claim = {},
                                 const Options& options = {});

/// One file of C++17 that reads and prints as `judge` does on clean input.
std::string card_game_solution();

struct TestPlan {
  std::uint64_t tests = 20;  ///< From 1 to 10^4.
  /// In each, up to 10^6. With 0 it is 1, or 10 where the layout says how cases end.
  std::uint64_t cases = 0;
  std::uint64_t seed = 0;  ///< The same seed gives the same tests.
};

struct GeneratedTests {
  struct File {
    std::string input;
    std::string answer;
  };

  std::vector<File> files;  ///< None if the work stopped.
  std::uint64_t cases = 0;  ///< In all.
  std::uint64_t losses = 0;
  Coverage coverage;
};

/// Chooses cases from the family, about half of them losses, and answers them. It writes no file.
/// The fields of `read` are run as Lua, so the options must allow `files`. Cost: that of solving a
/// few members for each case.
GeneratedTests generate_tests(const ContestProblem& problem, const TestPlan& plan = {},
                              const Options& options = {});

/// As one line of JSON, as the commands print it.
std::string to_json(const ExportedSolution& exported);
std::string to_json(const GeneratedTests& tests);

}  // namespace lastmove
