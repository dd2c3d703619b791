#include "commands/command.hpp"

namespace lastmove::commands {
namespace {

ExitCode run_games(const Arguments& arguments, Console& console) {
  if (!arguments.words.empty()) throw BadInput(msg("games takes no arguments"));
  print_result(list_games(arguments.options().language), arguments, console);
  return answered;
}

}  // namespace

Command games_command() {
  return {"games",
          "",
          phrase("List the games, with their rules and reach"),
          {},
          "  lastmove games --lang zh",
          {},
          run_games};
}

}  // namespace lastmove::commands
