// Numbers of 64 bits that may be negative, as users' rules and the ranges of variables have them.
#pragma once

#include "notation/items.hpp"

namespace lastmove::notation {

/// N or A..B, where either end may have a minus sign.
Item read_signed_range(Scanner& text, Budget* budget = nullptr);

/// Throws an InputError at the item unless all of its numbers fit 64 bits.
void require_64_bits(const Item& item);

}  // namespace lastmove::notation
