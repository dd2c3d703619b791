#include "language/lua/move_calls.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "language/lua/exact.hpp"

namespace lastmove::language {
namespace {

bool is_on_text(lua_State* lua) { return RulesSandbox::of(lua).is_on_text; }

MovesCall& current_call(lua_State* lua) {
  MovesCall* const call = RulesSandbox::of(lua).call;
  if (call == nullptr) Sandbox::of(lua).raise(msg("a move belongs inside the function moves"));
  return *call;
}

std::int64_t number_at(lua_State* lua, int index) {
  const auto number = whole_number(lua, index);
  if (!number) {
    Sandbox::of(lua).raise({is_wide(lua, index)
                                ? phrase("the numbers of a position must fit 64 bits, unlike {}")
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

void add_numbers(lua_State* lua, int index, MovesCall& call) {
  if (!lua_istable(lua, index)) return call.numbers.push_back(number_at(lua, index));
  const auto length = static_cast<lua_Integer>(lua_rawlen(lua, index));
  for (lua_Integer k = 1; k <= length; ++k, lua_pop(lua, 1)) {
    Sandbox::of(lua).count_gathered(call.numbers.size());
    lua_rawgeti(lua, index, k);
    call.numbers.push_back(number_at(lua, -1));
  }
}

void add_item(lua_State* lua, int index, MovesCall& call) {
  if (!is_on_text(lua)) return add_numbers(lua, index, call);
  if (lua_type(lua, index) != LUA_TSTRING)
    Sandbox::of(lua).raise(
        msg("a position of these rules is one string, not {}", describe(lua, index)));
  for (const char byte : text_at(lua, index)) {
    Sandbox::of(lua).count_gathered(call.numbers.size());
    call.numbers.push_back(static_cast<unsigned char>(byte));
  }
}

// Returns how many copies of it there are.
std::uint64_t add_part(lua_State* lua, int index, MovesCall& call) {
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

// Whether it is a list of parts. The other reading is one part whose numbers are given as lists.
bool has_several_parts(lua_State* lua, int index) {
  if (!lua_istable(lua, index) || is_on_text(lua)) return false;
  const std::size_t wanted = RulesSandbox::of(lua).fixed_length;
  std::size_t entries = 0;
  bool fits = true;
  for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1), ++entries) {
    if (!lua_istable(lua, -1)) {
      lua_pop(lua, 2);
      return false;
    }
    fits = fits && lua_rawlen(lua, -1) == wanted;
  }
  if (wanted == 0 && entries > 1)
    Sandbox::of(lua).raise(
        msg("a list of lists could be one part or several: write split(table.unpack(parts)), or "
            "join them into one list"));
  return wanted > 0 && fits && entries == lua_rawlen(lua, index);
}

}  // namespace

int add_move(lua_State* lua) {
  int arguments = lua_gettop(lua);
  MovesCall& call = current_call(lua);
  const std::string_view label = take_label(lua, arguments, !is_on_text(lua) || arguments > 1);
  if (is_on_text(lua) && arguments != 1)
    Sandbox::of(lua).raise(
        msg("move takes one string, and perhaps a label: to leave several, use split"));
  call.numbers.clear();
  for (int i = 1; i <= arguments; ++i) add_item(lua, i, call);
  Sandbox::of(lua).shield([&] { call.moves.move(call.numbers, label); });
  return 0;
}

int add_split(lua_State* lua) {
  MovesCall& call = current_call(lua);
  int arguments = lua_gettop(lua);
  const std::string_view label =
      take_label(lua, arguments, !is_on_text(lua) || lua_istable(lua, 1));
  call.numbers.clear();
  call.ends.clear();
  call.times.clear();
  const auto add = [&](int index) {
    call.times.push_back(add_part(lua, index, call));
    call.ends.push_back(call.numbers.size());
  };
  for (int i = 1; i <= arguments; ++i) {
    if (!has_several_parts(lua, i)) {
      add(i);
      continue;
    }
    for (lua_Integer k = 1; lua_rawgeti(lua, i, k) != LUA_TNIL; ++k, lua_pop(lua, 1))
      add(lua_gettop(lua));
    lua_pop(lua, 1);
  }
  call.parts.clear();
  for (std::size_t begin = 0; const std::size_t end : call.ends) {
    call.parts.push_back(Numbers(call.numbers).subspan(begin, end - begin));
    begin = end;
  }
  const bool has_copies = std::ranges::count(call.times, 1U) < std::ssize(call.times);
  Sandbox::of(lua).shield([&] {
    has_copies ? call.moves.split(call.parts, call.times, label)
               : call.moves.split(call.parts, label);
  });
  return 0;
}

}  // namespace lastmove::language
