// Loops whose moves lie along lines. In `for t = 1, a do move(a - t, b) end` each number of the
// move changes by a constant from one turn to the next. Such a move is a *ray*, and its two ends
// say all.
#pragma once

#include <optional>
#include <vector>

#include "language/tree.hpp"

namespace lastmove::dense {

/// A number that is `start + slope * turn`, where the turns of its loop count from 0.
struct Linear {
  language::Tree start;
  std::int64_t slope;

  language::Tree at(const language::Tree& turn) const;
};

struct Ray {
  std::vector<language::Tree> conditions;  // that are the same in all turns
  std::vector<Linear> limits;              // the move is made in the turns where none is negative
  std::vector<std::vector<Linear>> parts;
};

struct StraightLoop {
  std::vector<Ray> rays;
  /// The locals from outside that each turn assigns to.
  std::vector<std::pair<language::Tree, Linear>> assigned;
};

/// Nothing unless the `for` loop does no more than that, with parts of so many numbers. `first`
/// stands for its first number.
std::optional<StraightLoop> as_rays(const language::Node& loop, const language::Tree& first,
                                    std::size_t length);

}  // namespace lastmove::dense
