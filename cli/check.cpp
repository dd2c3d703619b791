#include <algorithm>
#include <array>

#include "app/report/text.hpp"
#include "family.hpp"
#include "host/terminal.hpp"
#include "problem.hpp"

namespace lastmove::cli {
namespace {

Program read_program(const Arguments& arguments) {
  if (!arguments.has("--read"))
    throw BadInput(msg("say what the program reads, as in --read '{n} {k}' -- ./solution"));
  Program program{
      .input = arguments.given("--read").text,
      .expect = static_cast<Program::Expect>(
          arguments.given("--expect", "outcome").choice({"outcome", "value", "take", "count"}))};
  program.command.assign(
      arguments.words.begin() + static_cast<std::ptrdiff_t>(*arguments.before_dashes),
      arguments.words.end());
  if (const auto words = arguments.value("--verdicts")) {
    const auto [win, lose, draw] = split_verdicts(*words);
    std::tie(program.win, program.lose, program.draw) = std::tie(win, lose, draw);
  }
  program.seconds = arguments.seconds("--run-time").value_or(program.seconds);
  return program;
}

Claim read_claim(const Arguments& arguments) {
  const auto loses_if = arguments.value("--loses-if");
  const auto value_is = arguments.value("--value-is");
  const std::array given{loses_if.has_value(), value_is.has_value(),
                         arguments.before_dashes.has_value()};
  if (std::ranges::count(given, true) != 1) {
    throw BadInput(
        msg("give one claim: --loses-if EXPR, --value-is EXPR, or --read TEMPLATE -- PROGRAM"));
  }
  if (arguments.before_dashes) return read_program(arguments);
  for (const char* flag : {"--read", "--expect", "--verdicts", "--run-time"}) {
    if (arguments.has(flag)) throw BadInput(msg("{} is for checking a program", flag));
  }
  return loses_if ? Claim(LosesIf{*loses_if}) : Claim(ValueIs{*value_is});
}

std::optional<Sampling> read_sampling(const Arguments& arguments) {
  const auto count = arguments.count("--random", INT64_MAX);
  if (count == 0U) throw BadInput(msg("--random must be at least 1"));
  if (!count && arguments.has("--seed")) throw BadInput(msg("--seed goes with --random N"));
  if (!count) return std::nullopt;
  return Sampling{*count, arguments.count("--seed", INT64_MAX).value_or(0)};
}

ExitCode run_check(const Arguments& arguments, Console& console) {
  Options options = read_options(arguments, console);
  options.limits.cancelled = host::Interruption::is_asked;
  const PositionFamily family = read_family(arguments);
  const host::Interruption
      interruption;  // Ctrl-C does not reach the program, which must be ended too
  const Check check =
      Solver().check(family, read_claim(arguments), read_sampling(arguments), options);
  console.print(arguments.has("--json") ? to_json(check) + '\n'
                                        : report::to_text(check, console.style()));
  const ExitCode code = note_coverage(check.coverage, console);
  console.flush();
  host::Interruption::obey();
  return check.counterexample ? refuted : code;
}

}  // namespace

Command check_command() {
  return {"check",
          "FAMILY RANGE... [-- PROGRAM ARG...]",
          phrase("Test a formula or a program, and show its smallest counterexample"),
          {family_help, phrase("The exit code is 1 if there is a counterexample.")},
          "  lastmove check \"bash:k n\" k=1..5 n=0..100 --loses-if 'n % (k + 1) == 0'\n"
          "  lastmove check \"nim d\" 'd=[0..10^18]x1..9' --value-is 'xor(d)' --random 1000\n"
          "  lastmove check \"kayles n\" n=1..20 --read '{n}' -- echo First",
          family_flags(
              {{"loses-if", "EXPR",
                phrase("The claim that the player to move loses just when this holds")},
               {"value-is", "EXPR", phrase("The claim that this is the Grundy value")},
               {"read", "TEMPLATE", phrase("What the program reads, with {n}, {d}, {#d} and \\n")},
               {"expect", "outcome|value|take|count",
                phrase("What it prints; a take is the least that wins, or -1, and a count is of "
                       "winning moves")},
               {"verdicts", "WIN,LOSE[,DRAW]",
                phrase("Its words (default: First, Yes, 1, Alice and their opposites)")},
               {"run-time", "SECONDS", phrase("The limit for one run of it (default: 5)")},
               {"random", "N", phrase("Test N members at random, and shrink what fails")},
               {"seed", "S", phrase("Choose other random members (default: 0)")},
               api::setting("shard")}),
          run_check};
}

}  // namespace lastmove::cli
