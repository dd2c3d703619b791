#include <array>
#include <string_view>

#include "language/lua/exact.hpp"
#include "language/lua/sandbox.hpp"

namespace lastmove::language {
namespace {

// Only what is listed stays. Left out are ways to reach files or load code; pcall and metatables,
// by which code could outlast the budget; and random numbers, since rules must not vary.
//
// The budget cannot interrupt C, so the functions that could loop long there are replaced.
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

local rep = string.rep
local function rep_by_halves(text, count, gap)
  if (tonumber(count) or 0) < 1 << 16 then return rep(text, count, gap) end
  local half = rep_by_halves(text, count // 2, gap)
  gap = gap or ""
  return half .. gap .. half .. (count % 2 == 1 and gap .. text or "")
end
string.rep = rep_by_halves

-- A match may try each way to place its start and the ends of its repeats. A balanced pair and a
-- back reference scan the text as a repeat does.
local find, gsub = string.find, string.gsub
local function as_repeat(escaped) return find("b123456789", escaped, 1, true) and "*" or "" end
for _, name in ipairs{"find", "match", "gmatch", "gsub"} do
  local search = string[name]
  string[name] = function(text, pattern, ...)
    local _, repeats = gsub(gsub(pattern, "%%(.)", as_repeat), "[*+?-]", "")
    local length, steps = #tostring(text), #tostring(pattern) + 4.0
    for place = 1, repeats + 1 do steps = steps * (length + place) / place end
    if steps > 1e8 then error("this pattern could take too long on a text of this length", 0) end
    return search(text, pattern, ...)
  end
end

local sort, type = table.sort, type
function table.sort(list, less)
  if less == nil and #list < 1000 and type(list[1]) == "number" then return sort(list) end
  if less and #list <= 200 then -- as a program sorts it, so that ties come out the same
    for next = 2, #list do
      local moved, place = list[next], next
      while place > 1 and less(moved, list[place - 1]) do list[place], place = list[place - 1], place - 1 end
      list[place] = moved
    end
    return
  end
  sort(list, less and function(a, b) return less(a, b) end or function(a, b) return a < b end)
end

function table.move(from, first, last, at, to)
  to = to or from
  local a, b, step = first, last, 1
  if at > first then a, b, step = last, first, -1 end
  for i = a, b, step do to[at + i - first] = from[i] end
  return to
end

-- A table with a few entries can have any length, and these two shift every place up to it.
local select, insert, remove, move, long = select, table.insert, table.remove, table.move, 1 << 16
function table.insert(list, ...)
  if #(list or "") < long or select("#", ...) ~= 2 then return insert(list, ...) end
  local place, entry = ...
  if place < 1 or place - 1 > #list then return insert(list, ...) end
  move(list, place, #list, place + 1)[place] = entry
end
function table.remove(list, place)
  local length = #(list or "")
  if length < long or not place or place < 1 or place > length then return remove(list, place) end
  local entry = list[place]
  move(list, place + 1, length, place)[length] = nil
  return entry
end

function map(list, f)
  local results = {}
  for i = 1, #list do results[i] = f(list[i]) end
  return results
end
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
  sandbox.shield([&] { sandbox.notes().say(verbatim(lua_tostring(lua, -1))); });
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
  open_helpers(lua);
  open_exact_numbers(lua);
  lua_getglobal(lua, "math");  // whose own abs takes floats too
  lua_getfield(lua, -1, "abs");
  lua_setglobal(lua, "abs");
}

}  // namespace lastmove::language
