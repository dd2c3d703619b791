#include "language/lua/set_up.hpp"

#include <algorithm>
#include <set>

#include "language/lua/sandbox.hpp"

namespace lastmove::language {
namespace {

constexpr const char* library_names = "names in the library";

// The table of names is just below the one on top of the stack.
void note_functions(lua_State* lua, const char* prefix) {
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (!lua_isfunction(lua, -1)) continue;
    lua_pushvalue(lua, -1);
    lua_pushfstring(lua, "%s%s", prefix, lua_tostring(lua, -3));
    lua_rawset(lua, -6);
  }
  lua_pop(lua, 1);
}

class SetUp {
 public:
  SetUp(lua_State* lua, const Chunk& chunk, Usage role) : lua_(lua), chunk_(chunk), role_(role) {
    lua_newtable(lua);
    values_ = lua_gettop(lua);
    lua_pushvalue(lua, -2);
    follow_function();
    for (const std::size_t id : names_) {
      const auto is_reached = [&](std::size_t assigner) {
        return std::ranges::any_of(
            functions_, [&](std::size_t each) { return chunk.is_within(assigner, each); });
      };
      if (std::ranges::any_of(chunk.names[id].assigners, is_reached) && !unclear_.contains(id))
        continue;
      lua_rawgeti(lua, values_, static_cast<lua_Integer>(id));
      bindings[id] = unclear_.contains(id) ? Binding{} : binding();
      lua_pop(lua, 1);
    }
    lua_settop(lua, values_ - 1);
  }

  Bindings bindings;
  std::shared_ptr<Constants> constants = std::make_shared<Constants>();

 private:
  // Notes what the function on top of the stack takes from outside, and pops it.
  void follow_function() {
    luaL_checkstack(lua_, 8, nullptr);
    const auto function = function_on_top(lua_);
    if (function && closures_.insert(lua_topointer(lua_, -1)).second) {
      const bool is_second_closure = !functions_.insert(*function).second;
      std::set<std::size_t> outer;
      chunk_.functions[*function].body().each([&](const Syntax& syntax) {
        if (syntax.form == Form::name &&
            !chunk_.is_within(chunk_.names[syntax.id].owner, *function))
          outer.insert(syntax.id);
      });
      for (const std::size_t id : outer) {
        // Each closure may have its own of a name that is assigned to.
        if (is_second_closure && !chunk_.names[id].assigners.empty()) unclear_.insert(id);
        follow_name(id);
      }
    }
    lua_pop(lua_, 1);
  }

  // Two closures of one function may have different values for a name.
  void follow_name(std::size_t id) {
    constexpr int deepest = 1000;
    const Name& name = chunk_.names[id];
    name.is_global ? void(push_global(lua_, name.text)) : push_upvalue(name.text);
    const auto key = static_cast<lua_Integer>(id);
    lua_rawgeti(lua_, values_, key);
    if ((!names_.insert(id).second && lua_rawequal(lua_, -1, -2) == 0) ||
        lua_gettop(lua_) > deepest)
      unclear_.insert(id);
    lua_copy(lua_, -2, -1);
    lua_rawseti(lua_, values_, key);
    unclear_.contains(id) ? lua_pop(lua_, 1) : follow_function();
  }

  void push_upvalue(const std::string& name) {
    for (int i = 1; const char* found = lua_getupvalue(lua_, -1, i); ++i, lua_pop(lua_, 1)) {
      if (found == name) return;
    }
    lua_pushnil(lua_);
  }

  // Empty if a program cannot hold the value on top of the stack.
  Binding binding() {
    if (const auto function = function_on_top(lua_))
      return {.function = chunk_.functions[*function].syntax};
    if (lua_isfunction(lua_, -1)) {
      lua_getfield(lua_, LUA_REGISTRYINDEX, library_names);
      lua_pushvalue(lua_, -2);
      Binding named{.builtin = lua_rawget(lua_, -2) == LUA_TSTRING ? lua_tostring(lua_, -1) : ""};
      lua_pop(lua_, 2);
      return named;
    }
    if (lua_isinteger(lua_, -1) != 0) return {constant(lua_tointeger(lua_, -1))};
    if (lua_isboolean(lua_, -1)) return {truth(lua_toboolean(lua_, -1) != 0)};
    const std::optional<LuaWord> value = word_at(-1, 0);
    if (!value) tables_.clear();  // some may be unfinished
    return {!value ? nullptr : word::is_number(*value) ? constant(*value) : any_constant(*value)};
  }

  std::optional<LuaWord> word_at(int index, int depth) {
    switch (lua_type(lua_, index)) {
      case LUA_TNIL: return word::nil;
      case LUA_TBOOLEAN: return lua_toboolean(lua_, index) != 0 ? word::yes : word::no;
      case LUA_TSTRING:
        if (!take_room(100 + static_cast<std::size_t>(lua_rawlen(lua_, index))))
          return std::nullopt;
        return constants->text(
            {lua_tostring(lua_, index), static_cast<std::size_t>(lua_rawlen(lua_, index))});
      case LUA_TTABLE: return table_at(lua_absindex(lua_, index), depth);
      default: break;
    }
    const auto number = role_ == Usage::moves || lua_isinteger(lua_, index) != 0
                            ? whole_number(lua_, index)
                            : std::nullopt;
    return number && word::is_number(*number) ? number : std::nullopt;
  }

  // Rules whose constants do not fit twice stay in Lua. The copy spends no work, lest a short turn
  // stop it each time; it is faster than the set-up was.
  bool take_room(std::size_t bytes) {
    const Sandbox& sandbox = Sandbox::of(lua_);
    return (bytes_ += bytes) + sandbox.bytes() < sandbox.budget().memory_left();
  }

  std::optional<LuaWord> table_at(int index, int depth) {
    constexpr int deepest = 100;
    const std::size_t place = constants->tables.size();
    const auto [known, is_new] = tables_.emplace(lua_topointer(lua_, index),
                                                 word::first_table + static_cast<LuaWord>(place));
    const LuaWord name = known->second;
    if (!is_new) return name;
    if (depth > deepest || !take_room(4 * sizeof(LuaTable))) return std::nullopt;
    luaL_checkstack(lua_, 4, nullptr);

    constants->tables.emplace_back();
    LuaTable table;
    const std::size_t most_entries =
        Sandbox::of(lua_).bytes() / 16;  // a table with gaps may have any length
    table.sequence().reserve(std::min(clamped_size(lua_rawlen(lua_, index)), most_entries));
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
      const bool fits = take_room((table.other_keys() > 0 ? 12 : 2) * sizeof(LuaWord));
      const auto key = fits ? word_at(-2, depth + 1) : std::nullopt;
      const auto value = key ? word_at(-1, depth + 1) : std::nullopt;
      if (!value) {
        lua_pop(lua_, 2);
        return std::nullopt;
      }
      table.set(*key, *value);
    }
    constants->tables[place] = std::move(table);
    return name;
  }

  lua_State* lua_;
  const Chunk& chunk_;
  Usage role_;
  int values_ = 0;  // the place on the stack of a table of them, by name
  std::set<const void*> closures_;
  std::set<std::size_t> functions_;
  std::set<std::size_t> names_;
  std::set<std::size_t> unclear_;
  std::map<const void*, LuaWord> tables_;
  std::size_t bytes_ = 0;  // of the constants, as they grow
};

}  // namespace

void remember_library(lua_State* lua) {
  lua_newtable(lua);
  for (const std::string library : {"math", "table", "string"}) {
    lua_getglobal(lua, library.c_str());
    note_functions(lua, (library + '.').c_str());
  }
  lua_pushglobaltable(lua);
  note_functions(lua, "");
  lua_setfield(lua, LUA_REGISTRYINDEX, library_names);
}

int push_global(lua_State* lua, const std::string& name) {
  const std::size_t dot = name.find('.');
  const int type = lua_getglobal(lua, name.substr(0, dot).c_str());
  if (dot == std::string::npos || type != LUA_TTABLE) return type;
  lua_getfield(lua, -1, name.substr(dot + 1).c_str());
  lua_remove(lua, -2);
  return lua_type(lua, -1);
}

std::optional<std::size_t> function_on_top(lua_State* lua) {
  if (!lua_isfunction(lua, -1)) return std::nullopt;
  lua_pushvalue(lua, -1);
  lua_Debug function{};
  lua_getinfo(lua, ">S", &function);
  if (!Sandbox::is_users(function)) return std::nullopt;
  return Sandbox::of(lua).functions_up_to(static_cast<std::size_t>(function.linedefined));
}

TypedProgram read_program(lua_State* lua, const Chunk& chunk, Usage role) {
  const auto function = function_on_top(lua);
  if (!function)
    return {make({.op = Op::foreign, .type = Type::other, .name = "function", .line = 1})};
  const SetUp set_up(lua, chunk, role);
  Tree tree;
  Sandbox::of(lua).shield(
      [&] { tree = Typer::read(chunk, *function, set_up.bindings, set_up.constants.get(), role); });
  return {tree, tree->op == Op::foreign ? nullptr : set_up.constants};
}

}  // namespace lastmove::language
