// The words and signs of Lua code, and the habits from C++ that show in them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.hpp"

namespace lastmove::lua {

/// Views of the code. A string is one token, and comments are left out.
std::vector<std::string_view> tokens_of(std::string_view code);

bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens);

/// Outside strings and comments, full-width signs and unusual spaces become their ASCII forms.
/// Strings are `composed`. Throws InputError for bytes outside comments that are not UTF-8.
std::string with_plain_characters(std::string_view code);

/// The mend for an operator of C++ among these, such as "write ~= for !=".
std::optional<Message> mend_for(std::span<const std::string_view> tokens);

/// Throws InputError for what is good Lua, but seldom meant: `moves` for `move`, or `^` for xor.
void refuse_slips(std::string_view code);

/// The mend for one line of the code.
std::optional<Message> hint_for_line(std::string_view code, std::size_t line);

}  // namespace lastmove::lua
