// The helpers, as functions of Lua.
#include "language/helpers.hpp"
#include "language/lua/exact.hpp"
#include "language/lua/sandbox.hpp"

namespace lastmove::language {
namespace {

void push_result(lua_State* lua, bool truth) { lua_pushboolean(lua, truth ? 1 : 0); }
void push_result(lua_State* lua, const Integer& n) { push_step(lua, n, true); }
void push_result(lua_State* lua, const std::vector<std::int64_t>& list) { push_list(lua, list); }

// The arguments, with each list among them written out.
std::vector<Integer> arguments_of(lua_State* lua, std::string_view name) {
  Sandbox& sandbox = Sandbox::of(lua);
  std::vector<Integer> numbers;
  numbers.reserve(4);
  const auto add = [&](int index) {
    sandbox.count_gathered(numbers.size());
    auto number = exact_number(lua, index);
    if (!number) sandbox.raise(msg("{} takes integers, not {}", name, describe(lua, index)));
    numbers.push_back(std::move(*number));
  };
  for (int i = 1; i <= lua_gettop(lua); ++i) {
    if (!lua_istable(lua, i)) {
      add(i);
      continue;
    }
    for (lua_Integer k = 1; lua_rawgeti(lua, i, k) != LUA_TNIL; ++k, lua_pop(lua, 1)) add(-1);
    lua_pop(lua, 1);
  }
  return numbers;
}

int call_helper(lua_State* lua) {
  const Helper& helper =
      helpers()[static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(1)))];
  const std::vector<Integer> numbers = arguments_of(lua, helper.name);
  Sandbox& sandbox = Sandbox::of(lua);
  const auto run =
      [&]<class Result, class... More>(Result (*function)(Helper::Arguments, More...)) {
        Result result{};
        sandbox.shield([&] {
          try {
            result = function(numbers, static_cast<More>(sandbox.budget())...);
          } catch (const InputError& error) {
            throw BadInput(msg("{}: {}", helper.name, why(error)));
          }
        });
        push_result(lua, result);
      };
  std::visit(run, helper.function);
  return 1;
}

}  // namespace

void open_helpers(lua_State* lua) {
  for (lua_Integer index = 0; const Helper& helper : helpers()) {
    lua_pushinteger(lua, index++);
    lua_pushcclosure(lua, call_helper, 1);
    lua_setglobal(lua, std::string(helper.name).c_str());
  }
}

}  // namespace lastmove::language
