// Lua expressions over the variables of a family.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "base/message.hpp"
#include "lastmove/explore.hpp"

struct lua_State;

namespace lastmove::language {

class Sandbox;

/// A mistake throws an InputError that quotes the expression, and names the member at hand.
class LuaExpression {
 public:
  bool truth(const Variables& member) const;
  Integer integer(const Variables& member) const;
  /// An integer of 64 bits, or a list of them.
  std::vector<std::int64_t> numbers(const Variables& member) const;
  /// Whether it has a result, with no step wider than so many bits.
  bool stays_within(std::size_t bits, const Variables& member) const;

 private:
  friend class LuaCalculator;
  struct Compiled;

  void evaluate(const Variables& member, FunctionRef<void(lua_State*)> take_result) const;

  std::shared_ptr<const Compiled> compiled_;
};

/// Its expressions share one Lua state, which is made for the first of them.
class LuaCalculator {
 public:
  /// Of the variables it keeps the names, and which are lists.
  LuaCalculator(Variables variables, Budget& budget, Notes notes, bool may_run)
      : variables_(std::move(variables)),
        budget_(budget),
        notes_(std::move(notes)),
        may_run_(may_run) {}

  /// Makes that state now. Throws InputError if a variable has a name that Lua needs.
  void start();

  /// The text has `with_plain_characters`.
  LuaExpression compile(std::string_view text);

 private:
  Variables variables_;
  Budget& budget_;
  Notes notes_;
  bool may_run_;
  std::shared_ptr<Sandbox> sandbox_;
};

}  // namespace lastmove::language
