#include "commands/command.hpp"

namespace lastmove::commands {
namespace {

ExitCode run_judge(const Arguments& arguments, Console& console) {
  if (arguments.words.size() > 1) {
    throw BadInput(
        msg("judge takes one file, or standard input; for cards on the command line, use 'solve "
            "cards 2 3 6 pick=3,6'"));
  }
  Judgement judgement;
  console.read(arguments.words.empty() ? "-" : arguments.words[0],
               [&](std::istream& input) { judgement = judge(input, arguments.options()); });
  console.print_line(arguments.wants_json() ? report::to_json(judgement)
                     : judgement.stopped    ? "unknown"
                                            : std::to_string(judgement.card.value_or(-1)));
  return note_stop(judgement.stopped, console);
}

}  // namespace

Command judge_command() {
  return {"judge",
          "[FILE]",
          phrase("Answer the contest form of the card game"),
          {phrase("Line 1 is the deck, and line 2 the cards that may be taken first. It prints the "
                  "smallest\n"
                  "winning card, or -1. Without FILE it reads standard input.")},
          "  printf '2 3 6\\n3 6\\n' | lastmove judge",
          {},
          run_judge};
}

}  // namespace lastmove::commands
