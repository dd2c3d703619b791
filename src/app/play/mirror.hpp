// The strategy of copying the opponent. It is the easiest to follow, and needs no search.
#pragma once

#include <optional>

#include "app/api/analyst.hpp"

namespace lastmove::play {

struct Mirror {
  std::optional<api::Step> step;  // that sets it up; without one, the opponent is the one to copy
  Working how;
};

/// Nothing unless the position is mirrored, or one of its first moves makes it so.
std::optional<Mirror> find_mirror(const Position& position, api::Analyst& analyst);

}  // namespace lastmove::play
