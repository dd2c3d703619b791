// The result of each member of a family in turn, by the cheapest way that there is for it.
#pragma once

#include "explore/family/explorer.hpp"
#include "model/solved_member.hpp"

namespace lastmove::explore {

/// In the order of Space::each, and of the options' shard. A result has a value or a distance only
/// if the options ask for it. One that is out of reach is `unknown`, or lacks that.
void each_result(Explorer& explorer, Sink<SolvedMember> sink);

/// Those that lose. Where they are many, it first looks for a proof.
void each_loss(Explorer& explorer, Sink<SolvedMember> sink);

}  // namespace lastmove::explore
