#pragma once

#include "lastmove/sequence.hpp"
#include "rules/take_and_break.hpp"

namespace lastmove::sequence {

/// Fills in what a Sequence says of its values. `rules` may be null.
void summarise(Sequence& sequence, const TakeAndBreak* rules);

}  // namespace lastmove::sequence
