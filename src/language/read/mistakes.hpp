// What is good Lua but seldom meant, and the habits from C++ that show in code.
#pragma once

#include <optional>

#include "base/message.hpp"
#include "language/read/kinds.hpp"

namespace lastmove::language {

/// Throws an InputError that says what to write, if a mistake could change the answer unseen: a
/// number as a condition, a comparison that never holds, `^` for xor, or values that Lua drops.
void refuse_mistakes(const Chunk& chunk, const KindsOf& kinds);

/// The same, for a global that is read but that neither the chunk nor the library sets.
void refuse_unset_names(const Chunk& chunk, FunctionRef<bool(const std::string&)> is_in_library);

/// The same, for a file that never calls `move`, or that sets `misere` to no effect.
void refuse_idle_rules(const Chunk& chunk);

/// The same, for the operators of C++ in an expression. It need not be Lua.
void refuse_habits(std::string_view expression);

/// Adds what to write instead of a name from another language, such as `True` or `sqrt`.
Message with_advice_on(std::string_view name, const Message& fault);

/// What to write instead, for a line on which Lua has met an error.
std::optional<Message> hint_for_line(std::string_view code, std::size_t line, bool is_syntax_error);

}  // namespace lastmove::language
