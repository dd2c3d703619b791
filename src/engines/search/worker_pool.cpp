#include "engines/search/worker_pool.hpp"

#include <utility>

#include "host/threads.hpp"

namespace lastmove::search {

WorkerPool::WorkerPool(RulesPtr rules, TranspositionTable& table, Budget& budget,
                       std::size_t threads)
    : rules_(std::move(rules)), table_(table), budget_(budget), threads_(threads) {}

void WorkerPool::begin(Key state, std::uint32_t goal) {
  constexpr std::uint64_t first_round = 1 << 12;
  state_ = state;
  goal_ = goal;
  serial_until_ = budget_.spent() + first_round;
  is_parallel_ = false;
  leader_.begin(state, goal);
}

void WorkerPool::for_each(FunctionRef<void(Worker&)> visit) {
  visit(leader_);
  for (Helper& helper : helpers_) visit(helper.worker);
}

std::uint64_t WorkerPool::opened() const {
  std::uint64_t opened = leader_.opened();
  for (const Helper& helper : helpers_) opened += helper.worker.opened();
  return opened;
}

// Every helper gets the leader's own question. They part ways by deferring each other's options.
void WorkerPool::start_helpers() {
  while (helpers_.size() + 1 < threads_) {
    if (RulesPtr rules = rules_->for_thread(rules_, budget_)) {
      helpers_.emplace_back(std::move(rules), table_, budget_.allowance());
    } else {
      // The rules cannot run on another thread, so do not ask again.
      threads_ = helpers_.size() + 1;
    }
  }
  if (helpers_.empty()) return;
  if (!signals_) signals_ = std::make_unique<Signals>();
  for (Helper& helper : helpers_) helper.worker.begin(state_, goal_);
  for_each([&](Worker& worker) { worker.join(*signals_); });
  is_parallel_ = true;
}

// The round ends for all as soon as it does for one: it has the answer, needs room, or has failed.
// Only the leader has a limit on its work, and that bounds the round.
void WorkerPool::work_in_parallel() {
  constexpr std::uint64_t round = 1 << 16;
  const auto work = [&](Worker& worker, std::uint64_t until, std::exception_ptr& failure) {
    try {
      worker.work(until);
    } catch (...) {
      failure = std::current_exception();
    }
    signals_->should_pause = true;
  };
  signals_->should_pause = false;
  std::exception_ptr failure;
  {
    // They are joined at the end of this block, before any failure is thrown.
    host::Threads threads(helpers_.size(), [&](std::size_t i) {
      work(helpers_[i].worker, UINT64_MAX, helpers_[i].failure);
    });
    work(leader_, budget_.spent() + round, failure);
    if (!failure) threads.wait(budget_);
  }
  for (Helper& helper : helpers_) {
    if (!failure) failure = helper.failure;
  }
  if (failure) std::rethrow_exception(failure);
}

std::optional<Fact> WorkerPool::work_one_round() {
  constexpr std::uint64_t round = 1 << 14;
  if (!is_parallel_ && threads_ > 1 && budget_.spent() >= serial_until_) start_helpers();
  if (!is_parallel_) {
    leader_.work(threads_ > 1 ? serial_until_ : budget_.spent() + round);
    return leader_.answer();
  }
  work_in_parallel();
  // Any worker may be the first to finish, and all answer the same question.
  std::optional<Fact> answer;
  for_each([&](Worker& worker) { answer = answer ? answer : worker.answer(); });
  return answer;
}

}  // namespace lastmove::search
