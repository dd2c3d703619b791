#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/budget.hpp"

namespace lastmove::io {

struct ChildRun {
  enum class End { exited, signalled, timed_out, flooded };

  End end = End::exited;
  int code = 0;  // the exit code, or the signal
  std::string output;
  std::string errors;  // only their end, if they are long
};

/// Runs a program with no shell, and leaves none of its process group behind. `seconds` may be 0
/// for no limit. Throws InputError if the program cannot be started.
ChildRun run_child(std::span<const std::string> command, std::string_view input, double seconds,
                   Budget& budget);

}  // namespace lastmove::io
