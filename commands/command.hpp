// A command, described once for the shell, its help, Python and requests.
#pragma once

#include <string>
#include <vector>

#include "app/report/sequences.hpp"
#include "base/error.hpp"
#include "commands/arguments.hpp"
#include "commands/console.hpp"

namespace lastmove::commands {

enum ExitCode : int { answered = 0, refuted = 1, bad_input = 2, out_of_reach = 3, failure = 4 };

using OptionSet = std::vector<CommandOption>;

struct Command {
  std::string name;
  std::string words;  // in the help, such as "POSITION"
  Phrase summary;
  std::vector<Phrase> details;
  std::string examples;
  OptionSet own_options;
  /// Throws InputError.
  ExitCode (*run)(const Arguments&, Console&);

  /// Its own and those of every command, as far as they are open to the source.
  OptionSet options(Source source) const;
};

struct CommandGroup {
  Phrase title;
  std::vector<Command> commands;
};

/// All but those that need a terminal.
std::vector<CommandGroup> command_groups();

Command solve_command();
Command moves_command();
Command games_command();
Command table_command();
Command count_command();
Command losing_command();
Command guess_command();
Command check_command();
Command prove_command();
Command batch_command();
Command judge_command();
Command export_command();
Command generate_command();
Command sequence_command();
Command period_command();
Command survey_command();
Command quotient_command();
Command verify_command();
Command canonical_command();

// What several commands share.

OptionSet operator+(OptionSet some, const OptionSet& more);
OptionSet answer_options();
OptionSet family_options();
/// `layouts` are those that the command knows.
OptionSet layout_options(std::string_view layouts);

inline constexpr std::string_view problem_layouts = "lines|cases|until-zero";

inline constexpr Phrase family_help = phrase(
    "FAMILY is one argument, a position with variables in it. Their ranges follow, such as\n"
    "n=0..100, k=1,3,5 or, for a list of 1 to 6 numbers, 'd=[1..9]x1..6'. EXPR is a Lua\n"
    "expression. The time limit is 60 s for the whole family unless given.");

inline report::TextStyle style_of(const Arguments& arguments, const Console& console) {
  return {arguments.options().language, console.has_colour()};
}

/// As JSON or as text.
template <class Result>
void print_result(const Result& result, const Arguments& arguments, Console& console) {
  using report::to_json;
  arguments.wants_json() ? console.print_line(to_json(result))
                         : console.print(report::to_text(result, style_of(arguments, console)));
}

/// Says why the work stopped, if it did. Returns the exit code that follows from that.
ExitCode note_stop(const std::optional<std::string>& stopped, Console& console);
/// The same, and what was assumed or skipped.
ExitCode note_coverage(const Coverage& coverage, Console& console);

}  // namespace lastmove::commands
