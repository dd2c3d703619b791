#include "commands/command.hpp"

namespace lastmove::commands {
namespace {

std::string why_not_exported(const ExportedSolution& result, Language language) {
  if (result.check) return report::to_text(*result.check, {language});
  if (!result.coverage.stopped) return report::to_text(*result.guess, {language});
  return msg("no program was written: the ranges are where the rule is found and tested, so give "
             "small ones, such as n=0..100")
      .in(language);
}

ExitCode run_export(const Arguments& arguments, Console& console) {
  ExportedSolution result;
  if (arguments.words == std::vector<std::string>{"cards"}) {
    for (const CommandOption& each : export_command().own_options)
      arguments.refuse_beside("'export cards'", each);
    result.source = card_game_solution();
  } else {
    result = export_solution({read_family(arguments), read_layout(arguments)},
                             read_claim(arguments), arguments.options());
  }
  const std::string words =
      result.source ? *result.source : why_not_exported(result, arguments.options().language);
  console.offer_words([&]() -> const std::string& { return words; });
  if (arguments.wants_json()) console.print_line(to_json(result));
  if (result.source && !arguments.wants_json()) console.print(words);
  // The output is meant for a file, so what went wrong goes to the notes.
  for (const std::string& line : split_at('\n', result.source ? "" : words)) {
    if (!line.empty()) console.note(verbatim(line));
  }
  const ExitCode code = note_coverage(result.coverage, console);
  const bool is_refuted = result.check && result.check->counterexample;
  return is_refuted || (!result.source && code == answered) ? refuted : code;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "FAMILY RANGE... | cards",
      phrase("Print a one-file solution for an online judge"),
      {phrase(
           "It is C++17 with only the standard library. It answers by the pattern that guess finds "
           "on the ranges,\n"
           "or by your own rule, which is tested there. If there is none that holds, the exit code "
           "is 1.\n"
           "'export cards' prints a program that reads and prints as judge does on clean input."),
       family_help},
      "  lastmove export \"bash:k n\" k=1..5 n=0..60 --read '{n} {k}' --layout cases --verdicts "
      "First,Second\n"
      "  lastmove export cards > cards.cpp",
      layout_options(problem_layouts) +
          OptionSet{
              option::loses_if.with(phrase("Use this rule for when the player to move loses")),
              option::value_is.with(phrase("Use this rule for the Grundy value"))} +
          family_options(),
      run_export};
}

}  // namespace lastmove::commands
