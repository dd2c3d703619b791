// The outcomes, values or distances of all the positions in a box, in one array.
//
// A sweep solves them in the box's order. An option that comes later is solved out of turn, depth
// first. A position is `stuck` if it needs one that is outside the box or on that stack, or if the
// program faults on it. So whatever the table does say is right for any rules: a loss has only
// options that were solved before it, and a win or a value has those that it rests on.
#pragma once

#include <memory>

#include "engines/dense/amounts.hpp"
#include "engines/dense/kernel.hpp"
#include "language/run/machine.hpp"

namespace lastmove::dense {

class DenseTable {
 public:
  /// The moves are as for `kernel_for`. It begins with what an older table knows.
  DenseTable(language::TypedProgram moves, Goal goal, Box box, const DenseTable* older);

  /// Of its cells, as it begins.
  static double bytes_for(const Box& box, const DenseTable* older) {
    return static_cast<double>(box.size()) *
           static_cast<double>(older != nullptr ? older->cell_bytes_ : 1);
  }
  std::size_t bytes() const;

  const Box& box() const { return box_; }
  const void* cells() const { return cells_.data(); }
  std::int64_t cell_bytes() const { return cell_bytes_; }
  std::uint32_t cell(std::int64_t index) const {
    return cell_bytes_ == 1   ? static_cast<const std::uint8_t*>(cells())[index]
           : cell_bytes_ == 2 ? static_cast<const std::uint16_t*>(cells())[index]
                              : static_cast<const std::uint32_t*>(cells())[index];
  }

  /// The positions before this index have been swept.
  std::int64_t swept() const { return swept_; }
  /// Goes at least so far. After OutOfReach it can go on. The budget does not count its bytes yet.
  void sweep(std::int64_t end, std::size_t threads, Budget& budget);
  static double least_work(std::int64_t cells) {
    return 6.0 * static_cast<double>(cells) / language::Machine::turns_in_a_unit;
  }
  /// The work that would take, to judge by that so far.
  double work_to_reach(std::int64_t end) const;

  /// A box with room for the moves that have left this one. Nothing if none has.
  std::optional<Box> wider_box() const;

 private:
  /// One thread's means to run a kernel.
  class Runner {
   public:
    Runner(const DenseTable& table, std::shared_ptr<const language::Code> code);

    /// Returns one of `stop`, or the index of an option; or nothing for a fault.
    std::optional<std::int64_t> run(std::int64_t begin, std::int64_t end, Budget& budget);
    std::int64_t here() { return variable(KernelVariable::here); }
    std::optional<std::int64_t> go_on(Budget& budget);
    const std::vector<std::int64_t>& notes() const { return notes_; }
    language::LuaWord& variable(KernelVariable which) {
      return machine_.variable(box_.axes().size() + static_cast<std::size_t>(which));
    }

   private:
    const Box& box_;
    language::Machine machine_;
    int endless_positions_ = 0;
    std::vector<std::int64_t> notes_;
  };

  void set(std::int64_t index, std::uint32_t value);
  void learn_from(const DenseTable& older);
  std::shared_ptr<const language::Code> kernel(Pass pass, const Budget& budget);
  void sweep_alone(std::int64_t end, Budget& budget);
  void solve_by_diagonals(std::int64_t end, Budget& budget);
  /// After a run that has stopped at this index. Returns false if the kernels have changed.
  bool handle_stop(std::optional<std::int64_t> reason, std::int64_t index, Budget& budget);
  bool solve_out_of_turn(std::int64_t index, Budget& budget);
  bool is_worth_sharing(std::int64_t end, std::size_t threads) const;
  void sweep_together(std::int64_t end, std::size_t threads, Budget& budget);
  void allow_larger_values(Budget& budget);
  void note_escapes(const Runner& runner);

  language::TypedProgram moves_;
  Goal goal_;
  Box box_;
  std::int64_t cell_bytes_;
  std::int64_t value_bound_;
  host::ZeroedMemory cells_;
  std::optional<Amounts> amounts_;
  std::deque<Lines> lines_;
  std::unique_ptr<Runner> sweeper_;
  std::unique_ptr<Runner> single_;  // for positions out of turn
  std::vector<std::int64_t> stack_;
  std::int64_t swept_ = 0;
  std::int64_t diagonals_ = 0;  // that have been solved
  std::int64_t touched_ = 0;    // no cell from this one on has been written
  std::int64_t known_ = 0;      // about how many cells it had before it swept them
  std::uint64_t work_ = 0;
  bool goes_only_back_ = true;         // whether no move is known to go forward on any axis
  std::vector<std::int64_t> escapes_;  // as in the kernel's notes
};

}  // namespace lastmove::dense
