// What to write instead of a habit from C++ or Python.
#pragma once

#include "base/message.hpp"

namespace lastmove::language {

Message caret_advice();
Message index_advice();

/// Throws an InputError for the operators of C++ in an expression. It need not be Lua.
void refuse_habits(std::string_view expression);

/// Adds what to write instead of a name from another language, such as `True` or `sqrt`.
Message with_advice_on(std::string_view name, const Message& fault);

/// What to write instead, for a line on which Lua has met an error.
std::optional<Message> hint_for_line(std::string_view code, std::size_t line, bool is_syntax_error);

}  // namespace lastmove::language
