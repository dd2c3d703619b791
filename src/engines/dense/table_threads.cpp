// Where no move goes forward on any axis, a position needs only those that are nowhere past it. So
// the box is cut into tiles by its first two axes, and the tiles of each antidiagonal are solved at
// the same time. That is not known beforehand: the kernel tests each move, and stops if it fails.
#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "engines/dense/table.hpp"
#include "host/threads.hpp"

namespace lastmove::dense {
namespace {

constexpr std::int64_t narrowest_tile = 64;

}  // namespace

bool DenseTable::is_worth_sharing(std::int64_t end, std::size_t threads) const {
  constexpr double worth_a_thread = 1 << 13;
  const std::vector<Axis>& axes = box_.axes();
  // Each line must be recorded in its order.
  const auto goes_back = [](const Lines& each) { return std::ranges::min(each.direction()) >= 0; };
  return threads > 1 && goes_only_back_ && axes.size() > 1 && axes[1].side() > 1 &&
         axes[0].stride >= 2 * narrowest_tile && end - swept_ >= 8 * axes[0].stride && work_ > 0 &&
         work_to_reach(end) > worth_a_thread && std::ranges::all_of(lines_, goes_back);
}

void DenseTable::sweep_together(std::int64_t end, std::size_t threads, Budget& budget) {
  const std::int64_t plane = box_.axes()[0].stride;
  const Axis& across = box_.axes()[1];
  const std::int64_t first_plane = swept_ / plane;
  const std::int64_t planes = (end + plane - 1) / plane - first_plane;
  const std::int64_t columns =
      std::min({4 * static_cast<std::int64_t>(threads), across.side(), plane / narrowest_tile});
  // The caller looks at its budget between tiles, so they are kept to about a millisecond.
  const auto tallest = static_cast<std::int64_t>(4096.0 * static_cast<double>(columns) /
                                                 work_to_reach(swept_ + plane));
  const std::int64_t height = std::max<std::int64_t>(std::min(planes / (16 * columns), tallest), 1);
  const std::int64_t rows = (planes + height - 1) / height;
  threads = std::min(threads, static_cast<std::size_t>(columns));

  const auto code = kernel(Pass::tile, budget);
  budget.require_memory(static_cast<double>(bytes()) +
                        8.0 * static_cast<double>(threads) * static_cast<double>(value_bound_));
  std::deque<Runner> runners;
  std::deque<Budget> budgets;
  while (runners.size() < threads) {
    runners.emplace_back(*this, code);
    budgets.emplace_back(budget.allowance());
  }
  std::atomic<std::int64_t> reason = stop::at_end;
  std::exception_ptr thrown;
  std::mutex guard;
  const auto solve_tile = [&](std::int64_t row, std::int64_t column, std::size_t thread) {
    for (std::int64_t i = row * height;
         i < std::min((row + 1) * height, planes) && reason == stop::at_end; ++i) {
      const auto edge = [&](std::int64_t of) {
        return (first_plane + i) * plane + across.side() * of / columns * across.stride;
      };
      std::optional<std::int64_t> result;
      for (std::int64_t from = edge(column);
           !(result = runners[thread].run(from, edge(column + 1),
                                          thread == 0 ? budget : budgets[thread]));)
        set(from = runners[thread].here(), cell::stuck);
      if (result != stop::at_end) reason = *result;
    }
  };
  std::map<const Budget*, std::uint64_t> counted;  // of the helpers' work, as the caller's
  host::ThreadPool pool(threads);
  for (std::int64_t wave = 0; wave < rows + columns - 1 && reason == stop::at_end; ++wave) {
    const std::int64_t first_column = std::max<std::int64_t>(wave - rows + 1, 0);
    const auto task = [&](std::size_t number, std::size_t thread) {
      const std::int64_t column = first_column + static_cast<std::int64_t>(number);
      try {
        solve_tile(wave - column, column, thread);
      } catch (...) {
        const std::scoped_lock lock(guard);
        if (!thrown || thread == 0) thrown = std::current_exception();
        reason = 0;
      }
    };
    pool.run([] {}, static_cast<std::size_t>(std::min(wave + 1, columns) - first_column), task);
    for (const Runner& runner : runners) note_escapes(runner);
    if (thrown) {
      budget.check();  // which can say how far the work got
      std::rethrow_exception(thrown);
    }
    for (Budget& each : budgets)
      budget.spend(each.spent() - std::exchange(counted[&each], each.spent()));
    if (reason == stop::at_end && wave >= columns - 1)
      swept_ = (first_plane + std::min((wave - columns + 2) * height, planes)) * plane;
  }
  if (reason == stop::value_too_large) return allow_larger_values(budget);
  goes_only_back_ = reason == stop::at_end;
}

}  // namespace lastmove::dense
