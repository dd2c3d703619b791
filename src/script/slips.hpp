// What people type in Lua that Lua would misread, or refuse without saying how to mend it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "lastmove/basics.hpp"

namespace lastmove::script {

/// Outside strings and comments, full-width signs and unusual spaces become their ASCII forms.
std::string with_plain_characters(std::string_view code);

/// The mend for a habit from C++ on the line of the error, as "; write ...", or else nothing.
std::string syntax_hint(std::string_view code, const InputError& error);

/// Throws an InputError if an expression has such a habit, or takes a number for a condition.
void refuse_traps(std::string_view expression, std::span<const std::string> variables);

}  // namespace lastmove::script
