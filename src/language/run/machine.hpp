// Runs code: at first by interpreting it, and once that has taken a while, as native code where
// there is a way to make some.
#pragma once

#include <exception>

#include "base/budget.hpp"
#include "language/run/code.hpp"
#include "lastmove/rules.hpp"

namespace lastmove::language {

class NativeCode;

/// The moves that a run has made.
struct MoveBuffer {
  struct Part {
    std::size_t end;  // among the numbers
    std::uint64_t copies;
  };

  std::vector<LuaWord> numbers;
  std::vector<Part> parts;
  std::vector<std::size_t> ends;  // of each move, among the parts
};

/// It is for one thread. Several can share the same code.
class Machine {
 public:
  /// How many turns of a loop count as one unit of a budget's work.
  static constexpr LuaWord turns_in_a_unit = 512;

  enum class Tier : std::uint8_t { by_need, interpreted, native };

  explicit Machine(std::shared_ptr<const Code> code, Tier tier = Tier::by_need);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine();

  /// A run may change it. One that the code does not use has a place too.
  LuaWord& variable(std::size_t place) {
    return place < static_cast<std::size_t>(code_->variables) ? at(slot::first_variable)[place]
                                                              : unused_;
  }
  /// For the next run only.
  void give_list(std::size_t place, Numbers entries);

  /// Returns false if the program faults. Throws only what the budget does.
  bool run(Budget& budget);

  LuaWord result() const { return registers_[code_->numbers.size() + slot::result]; }
  /// Nothing unless the result is a list of numbers.
  std::optional<std::vector<LuaWord>> result_list() const;
  MoveBuffer& moves() { return moves_; }

  /// Of the last fault.
  std::size_t line_of_fault() const { return code_->lines[fault_]; }
  bool has_overflowed() const;

 private:
  friend class NativeCode;

  static constexpr LuaWord full_tank = 1 << 16;
  static constexpr std::size_t finished = SIZE_MAX;

  LuaWord* at(Register place) { return &registers_[code_->numbers.size()] + place; }

  /// Returns `finished`, or the place of the instruction that faulted.
  template <bool just_one>
  std::size_t interpret(std::size_t start);
  /// For native code, which no exception may pass through. Returns false to stop.
  static bool perform_one(Machine* machine, std::size_t place) noexcept;
  bool perform_slowly(const Instruction& instruction);
  bool calculate(const Instruction& instruction);
  bool change_table(const Instruction& instruction);
  bool make_table(const Instruction& instruction);
  bool read_table(const Instruction& instruction);
  bool add_to_move(const Instruction& instruction);
  void refuel();
  void make_native_code();
  void burn(std::size_t turns) { *at(slot::fuel) -= static_cast<LuaWord>(turns); }

  /// Null if the word is no table; or, for the others, no sequence, or none that this run made.
  const LuaTable* table(LuaWord word) const;
  const LuaTable* sequence(LuaWord word) const;
  LuaTable* own_table(LuaWord word);
  LuaWord new_table();
  /// After a change to it. Returns false if the tables have grown too large.
  bool note_change(LuaWord word, std::size_t bytes_before);
  std::optional<LuaWord> copies_of(LuaWord part) const;
  bool put_all(LuaWord list);

  std::shared_ptr<const Code> code_;
  Tier tier_;
  std::vector<LuaWord> registers_;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): most of it is never touched
  std::unique_ptr<LuaWord[]> stack_;
  std::vector<TableHead> heads_;
  std::vector<std::unique_ptr<LuaTable>> tables_;  // which keep their memory from run to run
  std::size_t table_bytes_ = 0;
  MoveBuffer moves_;
  LuaWord unused_ = 0;
  bool has_bad_input_ = false;
  bool has_lists_ready_ = false;
  std::size_t fault_ = 0;

  Budget* budget_ = nullptr;
  std::exception_ptr thrown_;
  std::unique_ptr<NativeCode> native_;
};

}  // namespace lastmove::language
