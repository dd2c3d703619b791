#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <memory>
#include <optional>

#include "engines/search/worker.hpp"

namespace lastmove::search {

/// The workers on one table. The leader uses the caller's thread and budget. The helpers start only
/// for a question that outlasts its first round, so a small one pays nothing for threads.
///
/// Helper threads live for one round, though their workers keep their stacks. So between rounds the
/// caller may read any worker, and resize the table, without locks.
class WorkerPool {
 public:
  WorkerPool(RulesPtr rules, TranspositionTable& table, Budget& budget, std::size_t threads);

  /// Borrows the state.
  void begin(Key state, std::uint32_t goal);

  /// Returns the answer once there is one. What a worker throws is passed on.
  std::optional<Fact> work_one_round();

  Worker& leader() { return leader_; }
  void for_each(FunctionRef<void(Worker&)> visit);
  std::uint64_t opened() const;

 private:
  struct Helper {
    Helper(RulesPtr rules, TranspositionTable& table, Allowance& allowance)
        : budget(allowance), worker(std::move(rules), table, budget) {}

    Budget budget;
    Worker worker;
    std::exception_ptr failure;
  };

  void start_helpers();
  void work_in_parallel();

  RulesPtr rules_;
  TranspositionTable& table_;
  Budget& budget_;
  std::size_t threads_;
  std::unique_ptr<Signals> signals_;
  Worker leader_{rules_, table_, budget_};
  std::deque<Helper> helpers_;
  Key state_;
  std::uint32_t goal_ = 0;
  std::uint64_t serial_until_ = 0;  // by the count of the budget
  bool is_parallel_ = false;
};

}  // namespace lastmove::search
