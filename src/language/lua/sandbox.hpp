// A Lua state that can compute and do nothing else, within a budget.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <lua.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "base/message.hpp"
#include "host/alarm.hpp"

namespace lastmove::language {

class Sandbox {
 public:
  /// What the code prints goes to the notes.
  Sandbox(Budget& budget, Notes notes);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

  /// Runs work that may raise Lua errors. Those become an InputError, with the line of the user's
  /// code. Calls may nest.
  void run(Budget& budget, FunctionRef<void(lua_State*)> work);

  /// Inside `run`: pushes the user's code as a function.
  static void load(lua_State* lua, std::string_view code);

  /// Inside `run`: does work that may throw, and that raises no Lua error. Lua would swallow an
  /// exception, so it is carried past Lua to `run`.
  template <class Work>
  void shield(const Work& work) {
    try {
      work();
      return;
    } catch (...) {
      thrown_ = std::current_exception();
    }
    luaL_error(state_.get(), "stopped");
  }

  /// Inside `run`: raises a Lua error that keeps its message.
  [[noreturn]] void raise(const Message& why);

  /// Inside `run`.
  Budget& budget() const { return *budget_; }
  const Notes& notes() const { return notes_; }
  std::size_t bytes() const { return bytes_; }

  /// Inside `run`: counts numbers as they are gathered, since the same long list may be passed many
  /// times over.
  void count_gathered(std::size_t numbers) {
    constexpr std::size_t many = 1 << 16;
    if (numbers % many != many - 1) return;
    shield([&] {
      budget().spend(many);
      budget().require_memory(3.0 * sizeof(std::int64_t) * static_cast<double>(numbers));
    });
  }

  static bool is_users(const lua_Debug& function);
  /// How many of `function_lines` are at most this one.
  std::size_t functions_up_to(std::size_t line) const;

  /// Before another thread runs it: this one's alarm might still ring.
  void leave_thread() { alarm_.reset(); }

  /// Drops a value that luaL_ref put in the registry.
  void release(int reference) const { luaL_unref(state_.get(), LUA_REGISTRYINDEX, reference); }

  /// Those of the ExactCode that it runs. Errors leave the added lines out of their count.
  std::vector<std::size_t> function_lines;
  bool forbids_floats = false;
  bool forbids_wide_steps = false;
  /// Of any integer past 64 bits that it has met.
  std::size_t widest_bits = 0;

 private:
  struct Close {
    void operator()(lua_State* lua) const { lua_close(lua); }
  };

  static void* allocate(void* sandbox, void* block, std::size_t old_size, std::size_t size);
  static void look_at_budget(lua_State* lua, lua_Debug* event);
  static void count_work(lua_State* lua, lua_Debug* event);
  static int note_line(lua_State* lua);
  lua_State* new_state();
  void watch();
  [[noreturn]] void fail(int status, const Budget& budget);

  Notes notes_;
  Budget* budget_ = nullptr;
  std::size_t bytes_ = 0;
  std::size_t failed_line_ = 0;
  std::exception_ptr thrown_;
  std::unique_ptr<lua_State, Close> state_;
  std::optional<host::Alarm> alarm_;
};

/// The integer at this place of the stack. A float counts if it is plainly whole.
std::optional<std::int64_t> whole_number(lua_State* lua, int index);

/// Inside `run`: pushes the numbers as a table.
void push_list(lua_State* lua, std::span<const std::int64_t> numbers);

/// Words what stands there instead, with advice: "the float 2.5 (divide with //)".
Message describe(lua_State* lua, int index);

/// Sets the globals of a sandbox: the parts of Lua's library that only compute, and the helpers
/// that docs/rules.md lists.
void open_library(lua_State* lua);

/// Sets `isqrt`, `xor` and the other helpers on integers.
void open_helpers(lua_State* lua);

}  // namespace lastmove::language
