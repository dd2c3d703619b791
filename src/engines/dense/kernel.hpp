// The program that fills a table. It is the user's `moves`, inside a loop over the positions, with
// each move turned into a look at the table. So it is what a contestant would write, and all that
// makes programs fast applies to it.
#pragma once

#include <deque>

#include "engines/dense/lines.hpp"

namespace lastmove::dense {

enum class Goal : std::uint8_t { outcomes, misere_outcomes, values, distances, misere_distances };

constexpr bool is_of_distances(Goal goal) { return goal >= Goal::distances; }

/// What a table holds for a position. A value or a distance n is `lost + n`.
namespace cell {

inline constexpr std::uint32_t unsolved = 0;
/// The table cannot tell: play leaves the box, goes round, or makes the program fault.
inline constexpr std::uint32_t stuck = 1;
inline constexpr std::uint32_t lost = 2;
inline constexpr std::uint32_t won = 3;

}  // namespace cell

/// The kernel's variables, counted from the end of those that are the position's numbers.
enum class KernelVariable : std::uint8_t {
  here,  // the index of that position. It goes on up to `end`, or until it stops for a reason.
  end,
  /// The address of the thread's own words. Each axis has two, for an offset that a move has had
  /// past its end and for one before its start. Then each value has one.
  notes,
  /// Out of turn, the positions that wait for `here` are at this address. `depth` says how many,
  /// and `end` how many fit.
  stack,
  depth,
};

/// The kernel gives one of these, or the index of an option that must be solved first.
namespace stop {

inline constexpr std::int64_t at_end = -1;
inline constexpr std::int64_t value_too_large = -2;
inline constexpr std::int64_t move_goes_forward = -3;
inline constexpr std::int64_t stack_is_full = -4;

}  // namespace stop

struct KernelLayout {
  const Box& box;
  Goal goal;
  const void* cells;
  std::int64_t cell_bytes;
  std::int64_t value_bound;  // a power of two
  /// A sweep adds those that it needs, while they stay within so many bytes.
  std::deque<Lines>& lines;
  double bytes_for_lines;
};

enum class Pass : std::uint8_t {
  sweep,     // all positions before `here` have been swept
  tile,      // all that are nowhere past it have. It stops at a move that goes forward on any axis.
  diagonal,  // the first offset rises and the second falls
  out_of_turn,  // it solves `here` and all that waits, depth first
};

/// The moves are specialised, with a variable for each number of the position.
language::Tree kernel_for(const language::Tree& moves, const KernelLayout& layout, Pass pass);

}  // namespace lastmove::dense
