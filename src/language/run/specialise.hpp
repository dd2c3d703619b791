#pragma once

#include "language/tree.hpp"

namespace lastmove::language {

/// The same program with as much as possible done beforehand. Constants are worked out, small
/// functions are written where they are called, short loops are written out, and a list whose
/// places are then all known becomes so many locals. What is left is mostly loops, tests and
/// arithmetic.
Tree specialised(const TypedProgram& program);

}  // namespace lastmove::language
