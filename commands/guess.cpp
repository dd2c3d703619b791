#include "commands/command.hpp"

namespace lastmove::commands {
namespace {

ExitCode run_guess(const Arguments& arguments, Console& console) {
  const Guess guess = console.solver().guess(read_family(arguments), arguments.options());
  print_result(guess, arguments, console);
  return note_coverage(guess.coverage, console);
}

}  // namespace

Command guess_command() {
  return {"guess",
          "FAMILY RANGE...",
          phrase("Look for a formula that fits a family"),
          {family_help},
          "  lastmove guess \"bash:k n\" k=1..5 n=0..100\n"
          "  lastmove guess \"subtract:1,3,4 n\" n=0..300 --value",
          OptionSet{option::value.with(phrase("Guess at Grundy values, not at who wins"))} +
              family_options(),
          run_guess};
}

}  // namespace lastmove::commands
