// A file's set-up code runs once, in Lua, and may use all of it. What it leaves in the names that
// the rules use becomes constants of their program.
#pragma once

#include <lua.hpp>
#include <optional>

#include "language/read/typer.hpp"

namespace lastmove::language {

// These are for use inside Sandbox::run.

/// Notes the names of the library's functions, before a user's code can change them.
void remember_library(lua_State* lua);

/// Pushes a global, which may be a member such as `math.floor`, and returns its type.
int push_global(lua_State* lua, const std::string& name);

/// The place in its chunk of the user's function on top of the stack. Nothing for any other value.
std::optional<std::size_t> function_on_top(lua_State* lua);

/// Of the function on top of the stack.
TypedProgram read_program(lua_State* lua, const Chunk& chunk, Usage role);

}  // namespace lastmove::language
