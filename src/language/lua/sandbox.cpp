#include "language/lua/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <new>
#include <utility>

#include "base/text.hpp"
#include "language/lua/exact.hpp"

namespace lastmove::language {
namespace {

constexpr const char* user_chunk = "=user";
constexpr std::string_view user_prefix = "user:";
constexpr int instructions_between_hooks = 1000;

int call_work(lua_State* lua) {
  const auto* work = static_cast<const FunctionRef<void(lua_State*)>*>(lua_touserdata(lua, 1));
  lua_pop(lua, 1);
  (*work)(lua);
  return 0;
}

// Lua words its own errors, in English. These are the common ones, and how they begin.
Message in_words(const std::string& text) {
  constexpr std::array<std::pair<std::string_view, Phrase>, 12> kinds{
      {{"attempt to concatenate", phrase("joining what is no text|{}")},
       {"attempt to get length", phrase("the length of what is no list|{}")},
       {"'for' ", phrase("a loop whose bounds are no numbers|{}")},
       {"attempt to perform arithmetic on", phrase("arithmetic on what is no number|{}")},
       {"attempt to perform 'n", phrase("division by zero|{}")},
       {"attempt to compare", phrase("things that cannot be compared|{}")},
       {"attempt to call", phrase("a call of what is no function|{}")},
       {"attempt to index", phrase("an index into what is no list|{}")},
       {"number has no integer", phrase("a number that is not whole|{}")},
       {"bad argument", phrase("a wrong argument|{}")},
       {"stack overflow", phrase("calls nested too deeply|{}")},
       {"this pattern could take", phrase("a pattern that could take too long|{}")}}};
  for (const auto& [start, words] : kinds) {
    if (text.starts_with(start) || text.starts_with(std::string("bad ").append(start)))
      return {words, text};
  }
  const bool is_syntax = text.find(" near '") != std::string::npos || text.ends_with(" near <eof>");
  return is_syntax ? msg("a syntax error|{}", text) : verbatim(text);
}

// Lua begins a message with "user:12: ".
Message without_place(std::string_view message, std::size_t& line) {
  if (message.starts_with("library:")) message.remove_prefix(message.find(' ') + 1);
  if (message.starts_with(user_prefix)) {
    message.remove_prefix(user_prefix.size());
    std::from_chars(message.data(), message.data() + message.size(), line);
    message.remove_prefix(message.find(' ') + 1);
  }
  return in_words(printable(message, 300));
}

// 2.0 keeps its point, as in Lua. What fmt's "{:#}" gives depends on its version.
std::string float_text(lua_Number number) {
  const std::string text = fmt::to_string(number);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

}  // namespace

Sandbox::Sandbox(Budget& budget, Notes notes) : notes_(std::move(notes)), state_(new_state()) {
  run(budget, [](lua_State* lua) { open_library(lua); });
}

lua_State* Sandbox::new_state() {
  lua_State* lua = lua_newstate(allocate, this);
  if (lua == nullptr) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(lua)) = this;
  return lua;
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size) {
  constexpr std::size_t overhead = 16;  // malloc's, which counts among many small tables
  Sandbox& self = *static_cast<Sandbox*>(sandbox);
  const std::size_t others = self.bytes_ - (block == nullptr ? 0 : old_size + overhead);
  if (size == 0) {
    std::free(block);
    self.bytes_ = others;
    return nullptr;
  }
  const std::size_t total = others + size + overhead;
  if (total > self.bytes_ && self.budget_ && total > self.budget_->memory_left()) return nullptr;
  void* const moved = std::realloc(block, size);
  if (moved != nullptr) self.bytes_ = total;
  return moved;
}

// Lua's own count of instructions would make every one of them slow. So an alarm sets the hook, as
// the stand-alone interpreter does for Ctrl-C, and counting serves only where there is no alarm.
void Sandbox::watch() {
  lua_sethook(state_.get(), nullptr, 0, 0);
  if (!alarm_->set())
    lua_sethook(state_.get(), look_at_budget, LUA_MASKCOUNT, instructions_between_hooks);
}

void Sandbox::look_at_budget(lua_State* lua, lua_Debug* /*event*/) {
  Sandbox& self = of(lua);
  self.watch();
  self.shield([&] { self.budget_->check(); });
}

void Sandbox::count_work(lua_State* lua, lua_Debug* /*event*/) {
  constexpr int instructions_in_a_unit = 100;
  Sandbox& self = of(lua);
  self.shield([&] { self.budget_->spend(instructions_between_hooks / instructions_in_a_unit); });
}

// Runs as an error is raised, while the calls that led to it are still there to see.
int Sandbox::note_line(lua_State* lua) {
  lua_Debug call{};
  for (int level = 0; lua_getstack(lua, level, &call) != 0; ++level) {
    if (lua_getinfo(lua, "Sl", &call) == 0 || !is_users(call)) continue;
    of(lua).failed_line_ = static_cast<std::size_t>(call.currentline);
    break;
  }
  return 1;
}

void Sandbox::run(Budget& budget, FunctionRef<void(lua_State*)> work) {
  lua_State* const lua = state_.get();
  if (lua_checkstack(lua, 3) == 0) throw std::bad_alloc();
  if (budget.counts_all_work) {
    alarm_.reset();
    lua_sethook(lua, count_work, LUA_MASKCOUNT, instructions_between_hooks);
  } else if (!alarm_ || !alarm_->is_for_this_thread()) {
    alarm_.emplace(
        [](void* state) {
          lua_sethook(static_cast<lua_State*>(state), look_at_budget, LUA_MASKCOUNT, 1);
        },
        lua);
    watch();
  }
  Budget* const outer = std::exchange(budget_, &budget);
  lua_pushcfunction(lua, note_line);
  lua_pushcfunction(lua, call_work);
  lua_pushlightuserdata(lua, &work);
  const int status = lua_pcall(lua, 1, 0, -3);
  budget_ = outer;
  if (status != LUA_OK) fail(status, budget);
  lua_pop(lua, 1);
}

void Sandbox::fail(int status, const Budget& budget) {
  lua_State* const lua = state_.get();
  const std::string message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
  const Message raised = message.empty() ? msg("error {}", describe(lua, -1)) : Message();
  lua_pop(lua, 2);
  std::size_t line = std::exchange(failed_line_, 0);
  const auto placed = [&](const Message& why) {
    return BadInput(why.due_to(Cause::rules), line - functions_up_to(line));
  };
  if (thrown_) {
    try {
      std::rethrow_exception(std::exchange(thrown_, nullptr));
    } catch (const InputError& error) {
      if (error.line() != 0) throw;
      throw placed(why(error));
    }
  }
  // Lua's library reports a buffer that cannot grow as an ordinary error.
  if (status == LUA_ERRMEM || message.ends_with("not enough memory") ||
      message.ends_with("string too large"))
    budget.require_memory(HUGE_VAL);
  if (status < 0) throw std::bad_alloc();  // no other exception gets this far
  throw placed(message.empty() ? raised : without_place(message, line));
}

bool Sandbox::is_users(const lua_Debug& function) {
  return function.source == std::string_view(user_chunk);
}

std::size_t Sandbox::functions_up_to(std::size_t line) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(function_lines, line) -
                                  function_lines.begin());
}

void Sandbox::raise(const Message& why) {
  shield([&] { throw BadInput(why); });
  std::abort();  // Lua does not declare that it throws
}

void Sandbox::load(lua_State* lua, std::string_view code) {
  if (luaL_loadbufferx(lua, code.data(), code.size(), user_chunk, "t") != LUA_OK) lua_error(lua);
}

std::optional<std::int64_t> whole_number(lua_State* lua, int index) {
  if (lua_isinteger(lua, index) != 0) return lua_tointeger(lua, index);
  if (lua_type(lua, index) != LUA_TNUMBER) return std::nullopt;
  const double number = lua_tonumber(lua, index);
  if (std::abs(number) >= 0x1p53 || number != std::floor(number)) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

void push_list(lua_State* lua, std::span<const std::int64_t> numbers) {
  lua_createtable(lua, static_cast<int>(numbers.size()), 0);
  for (lua_Integer index = 0; const std::int64_t number : numbers) {
    lua_pushinteger(lua, number);
    lua_rawseti(lua, -2, ++index);
  }
}

Message describe(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return verbatim("nil");
    case LUA_TBOOLEAN: return verbatim(lua_toboolean(lua, index) != 0 ? "true" : "false");
    case LUA_TSTRING: return msg("the text '{}'", printable(lua_tostring(lua, index)));
    case LUA_TUSERDATA: return msg("the number {}", abridged(*exact_number(lua, index)));
    case LUA_TNUMBER:
      if (lua_isinteger(lua, index) != 0) return msg("the number {}", lua_tointeger(lua, index));
      return msg("the float {} (divide with //, and raise with pow)",
                 float_text(lua_tonumber(lua, index)));
    default: return msg("a {}", luaL_typename(lua, index));
  }
}

}  // namespace lastmove::language
