#include "script/library.hpp"

#include <array>
#include <string_view>

#include "script/arithmetic.hpp"
#include "script/sandbox.hpp"

namespace lastmove::script {
namespace {

// Only what is listed stays. Left out are ways to reach files or load code; pcall and metatables,
// by which code could outlast the budget; and random numbers, since rules must not vary.
//
// The watchdog cannot interrupt C, so the functions that could loop long there are replaced.
constexpr std::string_view prelude = R"lua(
local function keep(library, names)
  local kept = {}
  for name in names:gmatch("%S+") do kept[name] = true end
  for name in pairs(library) do
    if not kept[name] then library[name] = nil end
  end
end
keep(_G, "assert error ipairs next pairs select tonumber tostring type math string table")
math.random, math.randomseed, string.dump = nil

local gsub, rep = string.gsub, string.rep
function string.rep(text, count, gap)
  return rep(text, text == "" and (gap or "") == "" and 0 or count, gap)
end
for _, name in ipairs{"find", "match", "gmatch", "gsub"} do
  local search = string[name]
  string[name] = function(text, pattern, ...)
    local _, repeats = gsub(gsub(pattern, "%%.", ""), "[*+?-]", "")
    local length = #tostring(text) + 1
    if length ^ (repeats + 1) * #tostring(pattern) > 1e9 then
      error("this pattern could take too long on a text of this length", 0)
    end
    return search(text, pattern, ...)
  end
end
function table.move(from, first, last, at, to)
  to = to or from
  local a, b, step = first, last, 1
  if at > first then a, b, step = last, first, -1 end
  for i = a, b, step do to[at + i - first] = from[i] end
  return to
end

function map(list, f)
  local results = {}
  for i = 1, #list do results[i] = f(list[i]) end
  return results
end
abs = math.abs
)lua";

int print_note(lua_State* lua) {
  const int count = lua_gettop(lua);
  luaL_Buffer line;
  luaL_buffinit(lua, &line);
  for (int i = 1; i <= count; ++i) {
    if (i > 1) luaL_addchar(&line, ' ');
    luaL_tolstring(lua, i, nullptr);
    luaL_addvalue(&line);
  }
  luaL_pushresult(&line);
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.shield([&] { sandbox.notes().say(lua_tostring(lua, -1)); });
  return 0;
}

}  // namespace

void open_library(lua_State* lua) {
  constexpr std::array libraries{luaL_Reg{LUA_GNAME, luaopen_base}, luaL_Reg{"math", luaopen_math},
                                 luaL_Reg{"string", luaopen_string},
                                 luaL_Reg{"table", luaopen_table}};
  for (const luaL_Reg& library : libraries) luaL_requiref(lua, library.name, library.func, 1);
  if (luaL_loadbuffer(lua, prelude.data(), prelude.size(), "=library") != LUA_OK) lua_error(lua);
  lua_call(lua, 0, 0);
  lua_register(lua, "print", print_note);
  open_arithmetic(lua);
}

}  // namespace lastmove::script
