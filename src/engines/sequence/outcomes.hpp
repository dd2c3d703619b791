// The period of wins and losses, which may be far shorter than that of the values.
#pragma once

#include "engines/sequence/long_table.hpp"

namespace lastmove::sequence {

/// Whether outcomes follow from earlier outcomes alone, so that a ValueTable can hold just those.
inline bool needs_only_outcomes(const TakeAndBreak* rules) {
  return rules != nullptr && rules->is_finite() && rules->most_heaps() == 1;
}

/// 0 for each heap that loses, and 1 for each that wins.
Values outcomes_of(const Values& values, Budget& budget);

/// The least repetition of the outcomes. The table must prove one of its values.
Repetition repetition_of_outcomes(LongTable& table, Budget& budget);

}  // namespace lastmove::sequence
