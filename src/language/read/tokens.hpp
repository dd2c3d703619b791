// The words and signs of Lua code.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lastmove::language {

/// Views of the code. A string is one token, and comments are left out. The operators of C++, such
/// as `+=`, are tokens too.
std::vector<std::string_view> tokens_of(std::string_view code);

bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens);
bool is_name(std::string_view token);
bool is_numeral(std::string_view token);
bool is_string(std::string_view token);

/// Outside strings and comments, full-width signs and unusual spaces become their ASCII forms.
/// Strings are `composed`. Throws InputError for bytes outside comments that are not UTF-8.
std::string with_plain_characters(std::string_view code);

}  // namespace lastmove::language
