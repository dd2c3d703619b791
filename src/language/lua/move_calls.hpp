// `move` and `split`, as functions of Lua.
#pragma once

#include <vector>

#include "language/lua/sandbox.hpp"
#include "lastmove/rules.hpp"

namespace lastmove::language {

/// One call of `moves`. Whoever takes a move may call it again, so each call has its own buffers.
struct MovesCall {
  Moves& moves;
  std::vector<std::int64_t> numbers;
  std::vector<std::size_t> ends;
  std::vector<Numbers> parts;
  std::vector<std::uint64_t> times;
};

/// The sandbox comes with the state, so `move` finds the call without asking Lua.
struct RulesSandbox : Sandbox {
  using Sandbox::Sandbox;

  static RulesSandbox& of(lua_State* lua) { return static_cast<RulesSandbox&>(Sandbox::of(lua)); }

  MovesCall* call = nullptr;
  bool is_on_text = false;
  std::size_t fixed_length = 0;  // of a position; 0 if it may have any
};

int add_move(lua_State* lua);
int add_split(lua_State* lua);

}  // namespace lastmove::language
