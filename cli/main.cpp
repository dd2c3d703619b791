// Finds the command, reads its flags, and turns failures into exit codes.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <iterator>

#include "app/report/json.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "command.hpp"
#include "host/terminal.hpp"

namespace lastmove::cli {
namespace {

struct Group {
  Phrase title;
  std::vector<Command> commands;
};

std::vector<Group> all_groups() {
  return {
      {phrase("Solve a position"), {solve_command(), moves_command(), games_command()}},
      {phrase("Play"), {play_command(), serve_command()}},
      {phrase("Find a pattern in many positions"),
       {table_command(), count_command(), losing_command(), guess_command(), check_command()}},
      {phrase("Solve or set a contest problem"),
       {batch_command(), judge_command(), export_command(), generate_command()}},
      {phrase("Study a game on heaps"), {sequence_command(), period_command(), survey_command()}},
      {phrase("Study misère play, in which the last move loses"),
       {quotient_command(), verify_command(), canonical_command()}}};
}

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (Group& group : all_groups()) std::ranges::move(group.commands, std::back_inserter(commands));
  return commands;
}

// The man page and the completion find the commands by their indent, which nothing else has.
std::string overview(const Console& console) {
  std::string commands;
  for (const Group& group : all_groups()) {
    commands += console.say(group.title) + '\n';
    for (const Command& command : group.commands)
      commands += fmt::format("    {:<11}{}\n", command.name, console.say(command.summary));
  }
  std::string positions;
  for (const auto& [example, meaning] : std::initializer_list<std::pair<const char*, Phrase>>{
           {"nim 3 4 5", phrase("a game by name, with its heaps")},
           {"subtract:1,3,4 20", phrase("take 1, 3 or 4 stones")},
           {"0.77 20", phrase("a code, which says what a move may take and leave")},
           {"geography grid:3,4", phrase("a game on a graph, by name or from a file")},
           {"rules.lua 20", phrase("your own rules, in a few lines of Lua")},
           {"kayles 9 + chomp 3x4", phrase("a sum: each move is made in just one of the games")},
           {"misere nim 1 3 5", phrase("the last move loses")}}) {
    positions += fmt::format("  {:<23}{}\n", example, console.say(meaning));
  }
  return console.say(
      msg("lastmove solves two-player games in which the last move decides.\n\n"
          "Usage: lastmove COMMAND [ARGUMENTS]\n\n{}\nA position looks like one of "
          "these:\n{}\nExamples:\n{}\n"
          "'lastmove COMMAND --help' says more, and 'lastmove --version' gives the version.\n",
          commands, positions,
          "  lastmove solve nim 3 4 5 --explain\n"
          "  lastmove play juniper 30\n"
          "  lastmove guess \"bash:k n\" k=1..5 n=0..100\n"
          "  printf '2 3 6\\n3 6\\n' | lastmove judge\n"));
}

std::string spelling(const Flag& flag) { return "--" + std::string(flag.name); }

// The man page and the completion are made from this layout.
std::string help_for(const Command& command, const std::vector<Flag>& flags,
                     const Console& console) {
  constexpr std::size_t margin = 30;
  std::string options;
  const auto add = [&](std::string left, Phrase help) {
    if (left.size() >= margin - 1) options += std::exchange(left, "") + '\n';
    options += fmt::format("{:<{}}{}\n", left, margin, console.say(help));
  };
  add("  -h,--help", phrase("Print this help"));
  for (const Flag& flag : flags) {
    if (flag.help != Phrase()) add(fmt::format("  {} {}", spelling(flag), flag.value), flag.help);
  }
  std::string details;
  for (const Phrase paragraph : command.details) details += console.say(paragraph) + "\n\n";
  return console.say(msg(
      "{}.\n\nUsage: lastmove {} {} [OPTIONS]\n\nOptions:\n{}\n{}Examples:\n{}\n",
      Message(command.summary), command.name, command.words, options, details, command.examples));
}

std::optional<std::string> help_on_game(const std::string& name, const Console& console) {
  if (name == "misere" || name == "misère") {
    return console.say(msg(
        "In misère play, whoever makes the last move loses. Put 'misere' before a position, as in\n"
        "'lastmove solve misere nim 3 4 5', or give --misere. 'lastmove quotient --help' says "
        "more.\n"));
  }
  std::vector<GameSummary> games = list_games(console.language());
  std::erase_if(games, [&](const GameSummary& game) { return game.name != name; });
  return games.empty() ? std::nullopt : std::optional(report::to_text(games, console.style()));
}

// It is needed before the flags are read, for what is wrong with them.
Language language_asked(const std::vector<std::string>& typed) {
  const auto end = std::ranges::find(typed, "--");
  std::string tag;
  for (const char* variable : {"LANG", "LC_MESSAGES", "LC_ALL"}) {
    if (const char* locale = std::getenv(variable); locale && *locale != 0) tag = locale;
  }
  if (std::find(typed.begin(), end, "--json") != end) tag = "en";
  for (auto word = typed.begin(); word != end; ++word) {
    if (word->starts_with("--lang=")) tag = word->substr(word->find('=') + 1);
    if (*word == "--lang" && word + 1 != end) tag = word[1];
  }
  return language_named(tag.substr(0, tag.find_first_of("_.-@"))).value_or(Language::english);
}

template <class Named>
std::optional<std::string_view> nearest_name(std::string_view typed,
                                             const std::vector<Named>& known) {
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const Named& each : known) names.push_back(each.name);
  return nearest_word(typed, names);
}

Command find_command(const std::string& name) {
  const std::vector<Command> commands = all_commands();
  const auto found = std::ranges::find(commands, name, &Command::name);
  if (found != commands.end()) return *found;
  if (name.starts_with('-'))
    throw BadInput(msg("the command goes first, as in 'lastmove solve nim 3 4 5 --json'"));
  for (const GameSummary& game : list_games()) {
    if (name.starts_with(game.name) || name.starts_with("misere") ||
        name.find('.') != std::string::npos) {
      throw BadInput(
          msg("a command goes before the game, as in 'lastmove solve {}'", game.example));
    }
  }
  const auto near = nearest_name(name, commands);
  throw BadInput({near ? phrase("unknown command '{}': did you mean '{}'?")
                       : phrase("unknown command '{}': 'lastmove --help' lists them"),
                  printable(name), near.value_or("")});
}

bool looks_like_flag(const std::string& word) {
  return word.size() > 1 && word[0] == '-' &&
         (word[1] == '-' || std::isalpha(static_cast<unsigned char>(word[1])) != 0);
}

// Returns nothing if help was asked for, and printed.
std::optional<Arguments> read_arguments(const Command& command,
                                        const std::vector<std::string>& typed, Console& console) {
  std::vector<Flag> flags = command.flags;
  for (const Flag& flag : common_flags()) flags.push_back(flag);
  CLI::App parser;
  parser.allow_extras();  // as a positional option, CLI11 would take words like [3,4] apart
  for (const Flag& flag : flags) {
    if (flag.value.empty()) {
      parser.add_flag(spelling(flag))->disable_flag_override();
    } else {
      parser.add_option(spelling(flag))->take_last();
    }
  }
  try {
    parser.parse(std::vector(typed.rbegin(), typed.rend()));
  } catch (const CLI::CallForHelp&) {
    console.print(help_for(command, flags, console));
    return std::nullopt;
  } catch (const CLI::ParseError&) {
    // Only the last word can lack its value, and otherwise a switch was given one.
    const auto is_last = [&](const Flag& flag) {
      return !flag.value.empty() &&
             (typed.back() == spelling(flag) || typed.back() == spelling(flag) + '=');
    };
    const auto flag = std::ranges::find_if(flags, is_last);
    throw BadInput(
        flag != flags.end()
            ? msg("{} needs a value: see 'lastmove {} --help'", spelling(*flag), command.name)
            : msg("a switch takes no value: see 'lastmove {} --help'", command.name));
  }

  Arguments arguments;
  for (const Flag& flag : flags) {
    const std::string name = spelling(flag);
    if (parser.count(name) > 0) arguments.flags[name] = parser[name]->results().back();
  }
  for (const std::string& word : parser.remaining()) {
    if (word == "--" && !arguments.before_dashes) {
      arguments.before_dashes = arguments.words.size();
      continue;
    }
    if (!arguments.before_dashes && looks_like_flag(word)) {
      const auto near =
          nearest_name(word.substr(std::min(word.find_first_not_of('-'), word.size())), flags);
      throw BadInput(
          near ? msg("{} has no flag {}: did you mean --{}?", command.name, printable(word), *near)
               : msg("{0} has no flag {1}: see 'lastmove {0} --help'", command.name,
                     printable(word)));
    }
    arguments.words.push_back(word);
  }
  // Where no program may follow them, the dashes only end the flags.
  if (command.words.find("-- PROGRAM") == std::string::npos) arguments.before_dashes.reset();
  return arguments;
}

ExitCode run(std::vector<std::string> typed, Console& console) {
  if (typed.empty()) {
    host::write_errors(overview(console));
    return bad_input;
  }
  if (const auto help =
          typed[0] == "help" && typed.size() > 1 ? help_on_game(typed[1], console) : std::nullopt) {
    console.print(*help);
    return answered;
  }
  if (typed[0] == "help" && typed.size() > 1 && !looks_like_flag(typed[1]))
    typed = {typed[1], "--help"};
  if (typed[0] == "help" || typed[0] == "--help" || typed[0] == "-h") {
    console.print(overview(console));
    return answered;
  }
  if (typed[0] == "--version") {
    console.print_line(fmt::format("lastmove {}", version()));
    return answered;
  }
  const Command command = find_command(typed[0]);
  const auto arguments = read_arguments(command, {typed.begin() + 1, typed.end()}, console);
  return arguments ? command.run(*arguments, console) : answered;
}

ExitCode run_and_flush(const std::vector<std::string>& typed) {
  Console console(language_asked(typed));
  const Message no_memory = msg("{}, so the answer is unknown", out_of_memory());
  static const std::string last_words = "lastmove: " + console.say(no_memory) + '\n';
  on_big_number_failure([] {
    host::write_errors(last_words);
    std::_Exit(out_of_reach);
  });
  const auto fail = [&](ExitCode code, const Message& why, std::size_t line = 0,
                        std::size_t column = 0) {
    const BadInput error(why, line, column, console.language());
    try {
      if (std::ranges::count(typed, "--json") > 0) console.print_line(error_json(error));
      console.flush();
    } catch (const SystemError&) {
      code = failure;
    }
    console.note(error.what());
    return code;
  };
  try {
    const ExitCode code = run(typed, console);
    console.flush();
    return code;
  } catch (const InputError& error) {
    return fail(bad_input, why(error), error.line(), error.column());
  } catch (const SystemError& error) {
    return fail(failure, error.why());
  } catch (const std::bad_alloc&) {
    return fail(out_of_reach, no_memory);
  } catch (const std::exception& error) {
    return fail(failure, verbatim(error.what()));
  }
}

}  // namespace
}  // namespace lastmove::cli

int main(int argc, char** argv) {
  lastmove::host::prepare_signals(true);
  return lastmove::cli::run_and_flush({argv + 1, argv + argc});
}
