#include "lua/rule_file.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "host/line_reader.hpp"
#include "lua/sandbox.hpp"
#include "lua/tokens.hpp"

namespace lastmove::lua {
// One call of `moves`. Whoever takes a move may call it again, so each call has its own buffers.
struct Call {
  Moves& moves;
  std::vector<std::int64_t> numbers;
  std::vector<std::size_t> ends;
  std::vector<Numbers> parts;
  std::vector<std::uint64_t> times;
};

// The sandbox comes with the state, so `move` finds the call without asking Lua.
struct Interpreter : Sandbox {
  using Sandbox::Sandbox;

  Call* call = nullptr;
  int moves = LUA_NOREF;
  int formula = LUA_NOREF;
  Declaration declaration;
  bool may_declare = true;
  std::set<std::string> unset_names;  // that the user has been told of
};

namespace {

Interpreter& interpreter_of(lua_State* lua) { return static_cast<Interpreter&>(Sandbox::of(lua)); }

bool is_on_text(lua_State* lua) { return interpreter_of(lua).declaration.text; }

Call& current_call(lua_State* lua) {
  Call* const call = interpreter_of(lua).call;
  if (call == nullptr) Sandbox::of(lua).raise(msg("a move belongs inside the function moves"));
  return *call;
}

std::int64_t number_at(lua_State* lua, int index) {
  const auto number = whole_number(lua, index);
  if (!number) {
    Sandbox::of(lua).raise(
        {lua_istable(lua, index)
             ? phrase("a position holds integers, not {}: write table.unpack(list), or split(list)")
             : phrase("a position holds integers, not {}"),
         describe(lua, index)});
  }
  return *number;
}

std::string_view text_at(lua_State* lua, int index) {
  std::size_t length = 0;
  const char* const text = lua_tolstring(lua, index, &length);
  return {text, length};
}

// Where a position is a string, a label needs something before it that is no such string.
std::string_view take_label(lua_State* lua, int& arguments, bool may_have_one) {
  if (!may_have_one || arguments == 0 || lua_type(lua, arguments) != LUA_TSTRING) return {};
  return text_at(lua, arguments--);
}

void add_item(lua_State* lua, int index, Call& call) {
  if (!is_on_text(lua)) return call.numbers.push_back(number_at(lua, index));
  if (lua_type(lua, index) != LUA_TSTRING)
    Sandbox::of(lua).raise(
        msg("a position of these rules is one string, not {}", describe(lua, index)));
  for (const char byte : text_at(lua, index)) {
    Sandbox::of(lua).count_gathered(call.numbers.size());
    call.numbers.push_back(static_cast<unsigned char>(byte));
  }
}

int move_with_any_arguments(lua_State* lua, int arguments) {
  Call& call = current_call(lua);
  const std::string_view label = take_label(lua, arguments, !is_on_text(lua) || arguments > 1);
  if (is_on_text(lua) && arguments != 1)
    Sandbox::of(lua).raise(
        msg("move takes one string, and perhaps a label: to leave several, use split"));
  call.numbers.clear();
  for (int i = 1; i <= arguments; ++i) add_item(lua, i, call);
  Sandbox::of(lua).shield([&] { call.moves.move(call.numbers, label); });
  return 0;
}

// Nearly all of a search's time is spent here, on a few integers with no label.
int add_move(lua_State* lua) {
  std::array<std::int64_t, 8> few;
  const int arguments = lua_gettop(lua);
  if (arguments > std::ssize(few) || is_on_text(lua))
    return move_with_any_arguments(lua, arguments);
  std::size_t length = 0;
  for (int i = 1; i <= arguments; ++i) {
    if (lua_isinteger(lua, i) == 0) return move_with_any_arguments(lua, arguments);
    few[length++] = lua_tointeger(lua, i);
  }
  Moves& moves = current_call(lua).moves;
  Sandbox::of(lua).shield([&] { moves.move(Numbers(few.data(), length)); });
  return 0;
}

// Returns how many copies of it there are.
std::uint64_t add_part(lua_State* lua, int index, Call& call) {
  Sandbox& sandbox = Sandbox::of(lua);
  if (!lua_istable(lua, index)) {
    if (!is_on_text(lua))
      sandbox.raise(msg("split takes each part in braces, as in split({{a}}, {{b}}), not {}",
                        describe(lua, index)));
    add_item(lua, index, call);
    return 1;
  }
  const auto length = static_cast<lua_Integer>(lua_rawlen(lua, index));
  if (is_on_text(lua) && length != 1) sandbox.raise(msg("a part of these rules is one string"));
  for (lua_Integer k = 1; k <= length; ++k, lua_pop(lua, 1)) {
    sandbox.count_gathered(call.numbers.size());
    lua_rawgeti(lua, index, k);
    add_item(lua, -1, call);
  }
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) == LUA_TSTRING && std::string_view(lua_tostring(lua, -2)) != "times")
      sandbox.raise(msg("a part of a split has no key '{}'; it may have times",
                        printable(lua_tostring(lua, -2))));
  }
  const auto times = lua_getfield(lua, index, "times") == LUA_TNIL ? 1 : whole_number(lua, -1);
  if (times.value_or(-1) < 0) sandbox.raise(msg("times is a count, not {}", describe(lua, -1)));
  lua_pop(lua, 1);
  return static_cast<std::uint64_t>(*times);
}

int add_split(lua_State* lua) {
  Call& call = current_call(lua);
  int arguments = lua_gettop(lua);
  const std::string_view label =
      take_label(lua, arguments, !is_on_text(lua) || lua_istable(lua, 1));
  call.numbers.clear();
  call.ends.clear();
  call.times.clear();
  for (int i = 1; i <= arguments; ++i) {
    call.times.push_back(add_part(lua, i, call));
    call.ends.push_back(call.numbers.size());
  }
  call.parts.clear();
  for (std::size_t begin = 0; const std::size_t end : call.ends) {
    call.parts.push_back(Numbers(call.numbers).subspan(begin, end - begin));
    begin = end;
  }
  const bool has_copies = std::ranges::count(call.times, 1U) < arguments;
  Sandbox::of(lua).shield([&] {
    has_copies ? call.moves.split(call.parts, call.times, label)
               : call.moves.split(call.parts, label);
  });
  return 0;
}

// Its value is on top of the stack.
void declare_field(lua_State* lua, std::string_view name) {
  Interpreter& interpreter = interpreter_of(lua);
  Declaration& declaration = interpreter.declaration;
  if (name == "ends" || name == "text") {
    if (!lua_isboolean(lua, -1)) interpreter.raise(msg("{} is true or false", name));
    (name == "ends" ? declaration.ends : declaration.text) = lua_toboolean(lua, -1) != 0;
  } else if (name == "least") {
    if (!whole_number(lua, -1))
      interpreter.raise(msg("least is an integer, not {}", describe(lua, -1)));
    declaration.least = *whole_number(lua, -1);
  } else if (name == "value" || name == "loses") {
    if (!lua_isfunction(lua, -1))
      interpreter.raise(msg("{0} is a function, as in {0} = function(n) return ... end", name));
    if (declaration.formula != Declaration::Formula::none)
      interpreter.raise(msg("declare value or loses, but not both"));
    declaration.formula =
        name == "value" ? Declaration::Formula::value : Declaration::Formula::loses;
    lua_pushvalue(lua, -1);
    interpreter.formula = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_pushvalue(lua, -1);
    lua_Debug function{};
    lua_getinfo(lua, ">u", &function);
    declaration.formula_length = function.nparams;
    declaration.formula_takes_more = function.isvararg != 0;
  } else {
    interpreter.raise(msg("declare knows the fields ends, text, value, loses and least, not {}",
                          describe(lua, -2)));
  }
}

int declare(lua_State* lua) {
  Interpreter& interpreter = interpreter_of(lua);
  if (!std::exchange(interpreter.may_declare, false))
    interpreter.raise(msg("declare is called once, outside any function"));
  if (lua_gettop(lua) != 1 || !lua_istable(lua, 1))
    interpreter.raise(msg("declare takes a table, as in declare { ends = true }"));
  for (lua_pushnil(lua); lua_next(lua, 1) != 0; lua_pop(lua, 1))
    declare_field(lua, lua_type(lua, -2) == LUA_TSTRING ? text_at(lua, -2) : "");
  return 0;
}

// Leaves its one result on the stack.
void call_on(lua_State* lua, int function, Numbers position) {
  const auto length =
      is_on_text(lua) ? 1 : static_cast<int>(std::min<std::size_t>(position.size(), LUAI_MAXSTACK));
  luaL_checkstack(lua, length + 1, "the position has too many numbers");
  lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
  if (is_on_text(lua)) {
    const std::string text(position.begin(), position.end());
    lua_pushlstring(lua, text.data(), text.size());
  } else {
    for (const std::int64_t number : position) lua_pushinteger(lua, number);
  }
  lua_call(lua, length, 1);
}

// A misspelt name is nil, and `k == K` is quietly false. But `memo = memo or {}` is no mistake.
void remark_on_unset_names(lua_State* lua) {
  lua_pushglobaltable(lua);
  lua_newtable(lua);
  lua_pushcfunction(lua, [](lua_State* state) {
    Interpreter& interpreter = interpreter_of(state);
    const char* const name = lua_tostring(state, 2);
    interpreter.shield([&] {
      if (name != nullptr && interpreter.unset_names.emplace(name).second)
        interpreter.notes().say(
            msg("the rules read '{}', which has not been set", std::string(name)));
    });
    return 0;
  });
  lua_setfield(lua, -2, "__index");
  lua_setmetatable(lua, -2);
}

}  // namespace

std::string read_code(std::istream& input, const notation::Reading& reading) {
  std::string code;
  host::LineReader lines(input, reading.budget, reading.encoding);
  while (const auto line = lines.next()) {
    reading.budget.require_memory(4.0 * static_cast<double>(code.size() + line->size()));
    if (lines.number() > 1 || !line->starts_with('#')) code += *line;
    code += '\n';
  }
  code = with_plain_characters(code);
  refuse_slips(code);
  return code;
}

RuleFile::RuleFile(std::string_view code, Numbers parameters, Budget& budget, const Notes& notes)
    : interpreter_(std::make_unique<Interpreter>(budget, notes)) {
  const auto start = [&](lua_State* lua) {
    lua_register(lua, "move", add_move);
    lua_register(lua, "split", add_split);
    lua_register(lua, "declare", declare);
    push_list(lua, parameters);
    lua_setglobal(lua, "params");
    Sandbox::load(lua, code);
    lua_call(lua, 0, 0);
    interpreter_->may_declare = false;

    const int type = lua_getglobal(lua, "symmetric");
    if (type != LUA_TNIL && type != LUA_TBOOLEAN)
      Sandbox::of(lua).raise(msg("symmetric is true or false"));
    symmetric_ = lua_toboolean(lua, -1) != 0;
    if (lua_getglobal(lua, "moves") != LUA_TFUNCTION)
      Sandbox::of(lua).raise(
          msg("there are no rules: write 'function moves(n) ... end', without 'local'"));
    lua_pushvalue(lua, -1);
    interpreter_->moves = luaL_ref(lua, LUA_REGISTRYINDEX);
    lua_Debug function{};
    lua_getinfo(lua, ">u", &function);
    length_ = function.nparams;
    takes_more_ = function.isvararg != 0;
    if (length_ == 0 && !takes_more_)
      Sandbox::of(lua).raise(msg("moves must take the position, as in 'function moves(n)'"));
    if (is_on_text(lua) && length_ > 1)
      Sandbox::of(lua).raise(
          msg("with text = true, moves takes one string, as in 'function moves(s)'"));
    remark_on_unset_names(lua);
  };
  try {
    interpreter_->run(budget, start);
  } catch (const InputError& error) {
    const auto hint = hint_for_line(code, error.line());
    throw BadInput(hint ? msg("{}; {}", why(error), *hint) : why(error), error.line());
  }
}

RuleFile::~RuleFile() = default;

std::size_t RuleFile::bytes() const { return interpreter_->bytes(); }

const Declaration& RuleFile::declared() const { return interpreter_->declaration; }

void RuleFile::list_moves(Numbers position, Budget& budget, Moves& moves) const {
  Call call{moves};
  Call* const outer = std::exchange(interpreter_->call, &call);
  try {
    interpreter_->run(budget, [&](lua_State* lua) {
      call_on(lua, interpreter_->moves, position);
      if (lua_istable(lua, -1) || lua_type(lua, -1) == LUA_TNUMBER)
        Sandbox::of(lua).raise(
            lua_istable(lua, -1)
                ? msg("moves returns a list: call move(...) for each move instead")
                : msg("moves returns a number: call move(...) for each move instead"));
    });
  } catch (...) {
    interpreter_->call = outer;
    throw;
  }
  interpreter_->call = outer;
}

std::optional<std::int64_t> RuleFile::formula_at(Numbers position, Budget& budget) const {
  std::optional<std::int64_t> result;
  interpreter_->run(budget, [&](lua_State* lua) {
    call_on(lua, interpreter_->formula, position);
    if (lua_isnil(lua, -1)) return;
    if (declared().formula == Declaration::Formula::loses) {
      if (!lua_isboolean(lua, -1))
        interpreter_->raise(msg("loses must return true or false, not {}", describe(lua, -1)));
      result = lua_toboolean(lua, -1);
    } else {
      if (lua_isinteger(lua, -1) == 0)
        interpreter_->raise(msg("value must return an integer, not {}", describe(lua, -1)));
      result = lua_tointeger(lua, -1);
    }
  });
  return result;
}

}  // namespace lastmove::lua
