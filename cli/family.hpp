// What `table`, `count`, `guess` and `check` have in common.
#pragma once

#include <span>

#include "command.hpp"

namespace lastmove::cli {

/// These flags, and those that all four take.
std::vector<Flag> family_flags(std::vector<Flag> flags);

/// The help that all four give, and then this.
std::string family_help(const std::string& more);

/// From the words before any `--`.
PositionFamily read_family(const Arguments& arguments);

/// Says what was skipped, and why the work stopped. Returns the exit code that follows from that.
ExitCode note_coverage(const std::string& skipped, const std::optional<std::string>& stopped,
                       Console& console);
ExitCode note_coverage(const Coverage& coverage, Console& console);

}  // namespace lastmove::cli
