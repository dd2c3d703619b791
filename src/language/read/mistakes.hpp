// What is good Lua but seldom meant.
#pragma once

#include "language/read/kinds.hpp"

namespace lastmove::language {

/// Throws an InputError that says what to write, if a mistake could change the answer unseen: a
/// number as a condition, a comparison that never holds, `^` for xor, or values that Lua drops.
void refuse_mistakes(const Chunk& chunk, const KindsOf& kinds);

/// The same, for a global that is read but that neither the chunk nor the library sets.
void refuse_unset_names(const Chunk& chunk, FunctionRef<bool(const std::string&)> is_in_library);

/// The same, for a file that never calls `move`, or that sets `misere` to no effect.
void refuse_idle_rules(const Chunk& chunk);

}  // namespace lastmove::language
