// A proof for the workbench, and the way of one position through its automaton.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/integer.hpp"
#include "lastmove/lastmove.hpp"

namespace lastmove::page {

/// A parameter keeps its range, since rules are seldom linear in one that has no end.
PositionFamily without_upper_ends(PositionFamily family);

/// What an automaton reads.
struct Trace {
  struct Step {
    Integer place;  // what it is worth
    std::vector<std::int64_t> digits;
  };

  std::vector<Integer> numbers;  // those of the position, and then any value
  std::vector<Step> steps;       // from the highest place down
};

/// The numbers are as they were typed. Throws InputError unless the proof covers them.
Trace trace_of(const std::string& certificate, const std::vector<std::string>& typed,
               const Options& options);

}  // namespace lastmove::page
