// What the program says about itself, all from the descriptions of its commands.
#pragma once

#include "terminal.hpp"

namespace lastmove::cli {

std::vector<Command> all_commands();

std::string overview(const Terminal& console);
std::string help_for(const Command& command, const Terminal& console);
/// Nothing if there is no such game.
std::optional<std::string> help_on_game(const std::string& name, const Terminal& console);

/// The commands and their keywords as JSON, from which python/write_options.py writes the types.
std::string description_for_python();

}  // namespace lastmove::cli
