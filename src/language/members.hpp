// The variables of a family, as text.
#pragma once

#include <string>

#include "lastmove/explore.hpp"

namespace lastmove::language {

/// "3", or for a list "[1,2]".
std::string value_text(const Variable& variable);

/// "k=3 d=[1,2]".
std::string member_text(const Variables& member);

}  // namespace lastmove::language
