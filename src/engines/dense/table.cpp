#include "engines/dense/table.hpp"

#include <algorithm>

namespace lastmove::dense {

DenseTable::Runner::Runner(const DenseTable& table, std::shared_ptr<const language::Code> code)
    : box_(table.box_),
      machine_(std::move(code)),
      notes_(2 * box_.axes().size() + (table.goal_ == Goal::values
                                           ? static_cast<std::size_t>(table.value_bound_) + 64
                                           : 0)) {
  variable(KernelVariable::notes) = address_of(notes_.data());
}

std::optional<std::int64_t> DenseTable::Runner::run(std::int64_t begin, std::int64_t end,
                                                    Budget& budget) {
  for (const Axis& axis : box_.axes()) machine_.variable(axis.place) = axis.number_at(begin);
  variable(KernelVariable::here) = begin;
  variable(KernelVariable::end) = end;
  return go_on(budget);
}

// A box has positions that play never reaches, and the rules may loop for ever on those: to take
// all the factors 2 out of 0, say. One that takes far too long counts as a fault.
std::optional<std::int64_t> DenseTable::Runner::go_on(Budget& budget) {
  constexpr int most_endless = 64;
  const auto work_limit = static_cast<std::uint64_t>(4096 + least_work(box_.longest_side()));
  for (std::int64_t before = -1; std::exchange(before, here()) != here();) {
    bool has_ended = false;
    if (budget.within(work_limit, [&] { has_ended = machine_.run(budget); }))
      return has_ended ? std::optional(machine_.result()) : std::nullopt;
  }
  if (++endless_positions_ > most_endless)
    budget.give_up(msg("the rules take too long for a table").due_to(Cause::reach));
  return std::nullopt;
}

DenseTable::DenseTable(language::TypedProgram moves, Goal goal, Box box, const DenseTable* older)
    : moves_(std::move(moves)),
      goal_(goal),
      box_(std::move(box)),
      cell_bytes_(older != nullptr ? older->cell_bytes_ : 1),
      value_bound_(older != nullptr ? older->value_bound_ : 256),
      cells_(static_cast<std::size_t>(box_.size() * cell_bytes_)),
      escapes_(2 * box_.axes().size()) {
  if (older != nullptr) learn_from(*older);
}

std::size_t DenseTable::bytes() const {
  std::size_t bytes = static_cast<std::size_t>(box_.size() * cell_bytes_ + 16 * value_bound_) +
                      (amounts_ ? amounts_->bytes() : 0);
  for (const Lines& each : lines_) bytes += each.bytes();
  return bytes + sizeof(std::int64_t) * stack_.size();
}

void DenseTable::set(std::int64_t index, std::uint32_t value) {
  if (cell_bytes_ == 1)
    static_cast<std::uint8_t*>(cells_.data())[index] = static_cast<std::uint8_t>(value);
  if (cell_bytes_ == 2)
    static_cast<std::uint16_t*>(cells_.data())[index] = static_cast<std::uint16_t>(value);
  if (cell_bytes_ == 4) static_cast<std::uint32_t*>(cells_.data())[index] = value;
}

// Row by row. What was stuck may not be in this box.
void DenseTable::learn_from(const DenseTable& older) {
  const Axis& along = older.box_.axes().back();
  const Axis& own = *std::ranges::find(box_.axes(), along.place, &Axis::place);
  const std::int64_t step = own.falls == along.falls ? own.stride : -own.stride;
  std::vector<std::int64_t> first(box_.axes().size());
  for (std::int64_t row = 0; row < older.swept_; row += along.side()) {
    for (const Axis& axis : older.box_.axes()) first[axis.place] = axis.number_at(row);
    std::int64_t index = *box_.index_of(first);
    for (std::int64_t i = row; i < std::min(row + along.side(), older.swept_); ++i, index += step) {
      if (older.cell(i) < cell::lost) continue;
      set(index, older.cell(i));
      touched_ = std::max(touched_, index + 1);
      ++known_;
    }
  }
}

std::shared_ptr<const language::Code> DenseTable::kernel(Pass pass, const Budget& budget) {
  constexpr double always_allowed = 16 << 20;
  // A line's values take much more room than its outcomes, and save much more time.
  const double share = goal_ == Goal::values ? 4 : 0.5;
  const double for_lines =
      std::min(std::max(always_allowed, share * static_cast<double>(box_.size())),
               (static_cast<double>(budget.memory_left()) - static_cast<double>(bytes())) / 2);
  const KernelLayout layout{box_, goal_, cells(), cell_bytes_, value_bound_, lines_, for_lines};
  return language::compile({kernel_for(moves_.tree, layout, pass), moves_.constants});
}

double DenseTable::work_to_reach(std::int64_t end) const {
  const double for_a_cell =
      swept_ > known_ ? static_cast<double>(work_) / static_cast<double>(swept_ - known_) : 0;
  return std::max(least_work(end - swept_), for_a_cell * static_cast<double>(end - swept_));
}

void DenseTable::sweep(std::int64_t end, std::size_t threads, Budget& budget) {
  // Short at first, to see whether threads are worth their start.
  constexpr std::int64_t first_run = 256;
  constexpr std::int64_t longest_run = 1 << 22;
  if (swept_ >= end) return;
  touched_ = std::max(touched_, std::min(end + box_.axes()[0].stride, box_.size()));
  budget.require_memory(static_cast<double>(bytes()));
  Pace pace(static_cast<std::uint64_t>(swept_));
  const Budget::Activity activity(budget, [&] {
    const std::int64_t done = std::max(swept_, sweeper_ ? sweeper_->here() : 0);
    return msg("{} of the {} positions of a table solved, {}", done, box_.size(),
               pace.describe(static_cast<std::uint64_t>(done),
                             static_cast<std::uint64_t>(box_.size()), phrase("{} positions/s")));
  });
  if (!amounts_) {
    Amounts amounts;
    moves_.tree =
        amounts.listed_in(moves_, box_.longest_side(),
                          static_cast<std::uint64_t>(1024 + 8 * least_work(box_.size())), budget);
    amounts_ = std::move(amounts);
  }
  struct Meter {
    std::uint64_t& total;
    const Budget& budget;
    std::uint64_t counted = budget.spent();
    void read() { total += budget.spent() - std::exchange(counted, budget.spent()); }
    ~Meter() { read(); }
  };
  for (Meter meter{work_, budget}; swept_ < end; meter.read()) {
    if (box_.has_diagonal_order() && box_.axes()[1].side() > 1) solve_by_diagonals(end, budget);
    if (!sweeper_) sweeper_ = std::make_unique<Runner>(*this, kernel(Pass::sweep, budget));
    const std::int64_t plane = box_.axes()[0].stride;
    if (!is_worth_sharing(end, threads)) {
      sweep_alone(std::min(end, swept_ + std::clamp(swept_ / 4, first_run, longest_run)), budget);
    } else if (swept_ % plane != 0) {
      sweep_alone(swept_ + plane - swept_ % plane, budget);
    } else {
      sweep_together(end, threads, budget);
    }
  }
}

void DenseTable::sweep_alone(std::int64_t end, Budget& budget) {
  while (swept_ < end) {
    std::optional<std::int64_t> reason;
    try {
      reason = sweeper_->run(swept_, end, budget);
    } catch (const OutOfReach&) {
      swept_ = sweeper_->here();
      note_escapes(*sweeper_);
      throw;
    }
    swept_ = sweeper_->here();
    note_escapes(*sweeper_);
    if (!handle_stop(reason, swept_, budget)) return;
  }
}

// The sweep then finds them solved. The last diagonal is that of the last position before `end`.
void DenseTable::solve_by_diagonals(std::int64_t end, Budget& budget) {
  const Axis& down = box_.axes()[0];
  const Axis& across = box_.axes()[1];
  const std::int64_t last = (end - 1) / down.stride + across.side() - 1;
  if (diagonals_ > last) return;
  goes_only_back_ = false;
  touched_ = box_.size();
  auto runner = std::make_unique<Runner>(*this, kernel(Pass::diagonal, budget));
  for (; diagonals_ <= last; ++diagonals_) {
    const auto index_in_row = [&](std::int64_t row) {
      return row * down.stride + (diagonals_ - row) * across.stride;
    };
    const std::int64_t past = index_in_row(std::min(diagonals_, down.side() - 1)) + across.stride;
    for (std::int64_t next =
             index_in_row(std::max<std::int64_t>(diagonals_ - across.side() + 1, 0));
         next < past;) {
      const auto reason = runner->run(next, past, budget);
      next = runner->here();
      note_escapes(*runner);
      if (!handle_stop(reason, next, budget))
        runner = std::make_unique<Runner>(*this, kernel(Pass::diagonal, budget));
    }
  }
}

bool DenseTable::handle_stop(std::optional<std::int64_t> reason, std::int64_t index,
                             Budget& budget) {
  budget.spend();
  if (!reason) set(index, cell::stuck);
  const bool fits =
      reason != stop::value_too_large && (reason < 0 || solve_out_of_turn(index, budget));
  if (!fits) allow_larger_values(budget);
  return fits;
}

// Returns false if a value is too large.
bool DenseTable::solve_out_of_turn(std::int64_t index, Budget& budget) {
  goes_only_back_ = false;
  touched_ = box_.size();
  if (!single_) single_ = std::make_unique<Runner>(*this, kernel(Pass::out_of_turn, budget));
  language::LuaWord& here = single_->variable(KernelVariable::here) = index;
  language::LuaWord& depth = single_->variable(KernelVariable::depth) = 0;

  const auto unwind = [&] {
    set(here, cell::unsolved);
    for (const std::int64_t waiting : std::span(stack_).first(static_cast<std::size_t>(depth)))
      set(waiting, cell::unsolved);
  };
  try {
    for (std::optional<std::int64_t> reason; reason != stop::at_end;) {
      single_->variable(KernelVariable::stack) = address_of(stack_.data());
      single_->variable(KernelVariable::end) = std::ssize(stack_);
      reason = single_->go_on(budget);
      if (reason == stop::value_too_large) {
        unwind();
        return false;
      }
      if (reason == stop::stack_is_full) {
        budget.require_memory(static_cast<double>(bytes() + 2 * sizeof index * stack_.size()));
        stack_.resize(2 * stack_.size() + 1024);
      } else if (!reason) {
        set(here, cell::stuck);
        if (depth == 0) break;
        here = stack_[static_cast<std::size_t>(--depth)];
      }
      budget.spend();
    }
  } catch (...) {
    unwind();
    throw;
  }
  note_escapes(*single_);
  return true;
}

// The kernels are for the old bound, and the lines are made again by a sweep over what is known.
void DenseTable::allow_larger_values(Budget& budget) {
  // Distances need only wider cells.
  const std::int64_t bound = is_of_distances(goal_) ? value_bound_ : 4 * value_bound_;
  const std::int64_t wider = is_of_distances(goal_) ? 2 * cell_bytes_ : bound <= 1 << 16 ? 2 : 4;
  if (bound > INT32_MAX || wider > 4) budget.give_up(msg("a position has too many moves"));
  budget.require_memory(
      static_cast<double>(bytes()) +
      static_cast<double>(16 * bound + (wider > cell_bytes_ ? wider * box_.size() : 0)));
  if (wider > cell_bytes_) {
    host::ZeroedMemory larger(static_cast<std::size_t>(wider * box_.size()));
    for (std::int64_t i = 0; i < touched_; ++i) {
      if (i % 1024 == 0) budget.spend();
      const std::uint32_t value = cell(i);
      if (value == cell::unsolved) continue;
      if (wider == 2)
        static_cast<std::uint16_t*>(larger.data())[i] = static_cast<std::uint16_t>(value);
      if (wider == 4) static_cast<std::uint32_t*>(larger.data())[i] = value;
    }
    cells_ = std::move(larger);
    cell_bytes_ = wider;
  }
  value_bound_ = bound;
  sweeper_.reset();
  single_.reset();
  lines_.clear();
  known_ = std::max(known_, std::exchange(swept_, 0));
  work_ = 0;
}

void DenseTable::note_escapes(const Runner& runner) {
  for (std::size_t i = 0; i < escapes_.size(); ++i)
    escapes_[i] = i % 2 == 0 ? std::max(escapes_[i], runner.notes()[i])
                             : std::min(escapes_[i], runner.notes()[i]);
}

std::optional<Box> DenseTable::wider_box() const {
  constexpr std::int64_t farthest = std::int64_t{1} << 48;
  if (std::ranges::count(escapes_, 0) == std::ssize(escapes_)) return std::nullopt;
  std::vector<Axis> axes = box_.axes();
  for (std::size_t i = 0; i < escapes_.size(); ++i) {
    if (escapes_[i] == 0) continue;
    const Axis& old = box_.axes()[i / 2];
    Axis& axis = axes[i / 2];
    const std::int64_t reached = old.number(std::clamp(escapes_[i], -farthest, farthest));
    if (reached < -farthest || reached > farthest) return std::nullopt;
    if (reached < old.low) axis.low = reached >= 0 ? 0 : 2 * reached - 8;
    if (reached > old.high) axis.high = std::max(reached, old.high + old.side());
  }
  return Box::of(std::move(axes), box_.has_diagonal_order());
}

}  // namespace lastmove::dense
