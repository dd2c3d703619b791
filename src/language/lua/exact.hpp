// Lua with exact numbers. Its own arithmetic wraps round at 64 bits, and nothing can hook that. So
// before code is loaded, each sign that could wrap becomes a call. A result past 64 bits is an
// object that acts as an integer.
#pragma once

#include <array>
#include <lua.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/integer.hpp"
#include "language/read/syntax.hpp"

namespace lastmove::language {

/// The chunk's code with those calls.
struct ExactCode {
  /// It gives the chunk as a function with these parameters.
  ExactCode(const Chunk& chunk, std::string_view parameters);

  std::string text;
  /// Each function but the whole begins a new line, so that Lua can say which one a value is.
  std::vector<std::size_t> function_lines;
};

/// The signs that become calls, and "" for negation and "0" for a long numeral.
inline constexpr std::array<std::string_view, 9> exact_signs{"+", "-", "*", "//", "%",
                                                             "/", "^", "",  "0"};

// The rest are for use inside Sandbox::run.

/// Pushes the chunk as a function.
void load_exact(lua_State* lua, const ExactCode& code);

/// Makes the wide integers, and teaches them to `math`.
void open_exact_numbers(lua_State* lua);

/// An integer of any width. A float counts if it is plainly whole.
std::optional<Integer> exact_number(lua_State* lua, int index);
bool is_wide(lua_State* lua, int index);
void push_integer(lua_State* lua, const Integer& n);
/// The same for a result, which the sandbox may forbid to outgrow 64 bits.
void push_step(lua_State* lua, const Integer& result, bool is_from_words);

}  // namespace lastmove::language
