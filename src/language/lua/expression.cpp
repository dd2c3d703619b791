#include "language/lua/expression.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "language/lua/exact.hpp"
#include "language/lua/sandbox.hpp"
#include "language/members.hpp"
#include "language/read/habits.hpp"

namespace lastmove::language {
namespace {

// Otherwise a misspelt variable is nil, and `m == 0` is quietly false.
void refuse_unknown_names(lua_State* lua) {
  lua_pushglobaltable(lua);
  lua_newtable(lua);
  lua_pushcfunction(lua, [](lua_State* state) {
    const std::string name = printable(luaL_tolstring(state, 2, nullptr));
    Sandbox::of(state).raise(
        with_advice_on(name, msg("'{}' is neither a variable nor a function", name)));
    return 0;
  });
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

// A variable called `max` would hide that helper, and one called `end` would not compile.
void refuse_taken_name(lua_State* lua, const std::string& name) {
  const bool is_global = lua_getglobal(lua, name.c_str()) != LUA_TNIL;
  const bool is_keyword = luaL_loadstring(lua, ("local " + name).c_str()) != LUA_OK;
  lua_pop(lua, 2);
  if (is_global || is_keyword || name == "_ENV") {
    Sandbox::of(lua).raise(
        msg("'{}' has a meaning of its own in expressions: give the variable another name", name));
  }
}

Integer result_integer(lua_State* lua) {
  if (lua_isinteger(lua, -1) == 0 && !is_wide(lua, -1)) {
    Sandbox::of(lua).raise(
        {lua_isboolean(lua, -1)
             ? phrase("an integer is wanted, not {}: write 'condition and 1 or 0'")
             : phrase("an integer is wanted, not {}"),
         describe(lua, -1)});
  }
  return *exact_number(lua, -1);
}

std::int64_t result_word(lua_State* lua) {
  if (is_wide(lua, -1))
    Sandbox::of(lua).raise(
        msg("the numbers of a position must fit 64 bits, unlike {}", describe(lua, -1)));
  return result_integer(lua).small();
}

}  // namespace

struct LuaExpression::Compiled {
  Compiled(std::shared_ptr<Sandbox> owner, Budget& spending, std::string_view typed)
      : sandbox(std::move(owner)), budget(spending), quoted(printable(typed, 100)) {}
  Compiled(const Compiled&) = delete;
  Compiled& operator=(const Compiled&) = delete;
  ~Compiled() { sandbox->release(function); }

  std::shared_ptr<Sandbox> sandbox;
  Budget& budget;
  std::string quoted;
  int function = LUA_NOREF;
};

void LuaCalculator::start() {
  if (!may_run_) throw BadInput(msg("no expression may be run here").due_to(Cause::forbidden));
  if (sandbox_) return;
  auto sandbox = std::make_shared<Sandbox>(budget_, notes_);
  sandbox->run(budget_, [&](lua_State* lua) {
    for (const Variable& variable : variables_) refuse_taken_name(lua, variable.name);
    refuse_unknown_names(lua);
  });
  sandbox_ = std::move(sandbox);
}

LuaExpression LuaCalculator::compile(std::string_view text) {
  start();
  const auto compiled = std::make_shared<LuaExpression::Compiled>(sandbox_, budget_, text);
  std::string names;
  for (const Variable& variable : variables_) names += (names.empty() ? "" : ", ") + variable.name;
  const std::string code = fmt::format("return ({}\n)", text);
  sandbox_->run(budget_,
                [&](lua_State* lua) { Sandbox::load(lua, code); });  // for Lua's words on an error
  const ExactCode exact(Chunk(code), names);
  sandbox_->run(budget_, [&](lua_State* lua) {
    load_exact(lua, exact);
    compiled->function = luaL_ref(lua, LUA_REGISTRYINDEX);
  });
  LuaExpression expression;
  expression.compiled_ = compiled;
  return expression;
}

void LuaExpression::evaluate(const Variables& member,
                             FunctionRef<void(lua_State*)> take_result) const {
  compiled_->budget.spend();
  try {
    compiled_->sandbox->run(compiled_->budget, [&](lua_State* lua) {
      const auto count = static_cast<int>(member.size());
      luaL_checkstack(lua, count + 3, "too many variables");
      lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled_->function);
      for (const Variable& variable : member) {
        variable.is_list ? push_list(lua, variable.numbers)
                         : lua_pushinteger(lua, variable.numbers[0]);
      }
      lua_call(lua, count, 1);
      take_result(lua);
    });
  } catch (const InputError& error) {
    throw BadInput(msg("in '{}', at {}: {}", compiled_->quoted, printable(member_text(member), 200),
                       why(error))
                       .due_to(Cause::rules));
  }
}

bool LuaExpression::truth(const Variables& member) const {
  bool result = false;
  evaluate(member, [&](lua_State* lua) {
    if (!lua_isboolean(lua, -1)) {
      Sandbox::of(lua).raise(msg("a condition is wanted, not {}: compare it, as with == 0 or ~= 0",
                                 describe(lua, -1)));
    }
    result = lua_toboolean(lua, -1) != 0;
  });
  return result;
}

bool LuaExpression::stays_within(std::size_t bits, const Variables& member) const {
  compiled_->sandbox->widest_bits = 0;
  try {
    evaluate(member, [](lua_State*) {});
  } catch (const InputError&) {
    return false;
  }
  return compiled_->sandbox->widest_bits <= bits;
}

Integer LuaExpression::integer(const Variables& member) const {
  Integer result;
  evaluate(member, [&](lua_State* lua) { result = result_integer(lua); });
  return result;
}

std::vector<std::int64_t> LuaExpression::numbers(const Variables& member) const {
  std::vector<std::int64_t> result;
  evaluate(member, [&](lua_State* lua) {
    if (!lua_istable(lua, -1)) return result.push_back(result_word(lua));
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) != LUA_TNIL; ++i, lua_pop(lua, 1))
      result.push_back(result_word(lua));
  });
  return result;
}

}  // namespace lastmove::language
