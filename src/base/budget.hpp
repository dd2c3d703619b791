// The time and memory that one call may spend. Every long loop calls spend(), and every large
// allocation goes through the budget or asks it first; either throws OutOfReach when it runs out.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>

#include "base/error.hpp"
#include "base/function_ref.hpp"
#include "base/message.hpp"
#include "lastmove/basics.hpp"

namespace lastmove {

/// The clock and the memory of one call, which its threads share.
class Allowance {
 public:
  /// 0 is no limit, and so is a limit that is not set.
  explicit Allowance(const Limits& limits);

  double elapsed() const;
  double seconds_left() const { return seconds_ > 0 ? seconds_ - elapsed() : HUGE_VAL; }
  std::size_t memory_left() const { return capacity_ - std::min(capacity_, used_.load(relaxed)); }
  void take(std::size_t bytes) { used_.fetch_add(bytes, relaxed); }
  void give_back(std::size_t bytes) { used_.fetch_sub(bytes, relaxed); }

  /// Makes every thread stop at its next look.
  void interrupt() { is_interrupted_ = true; }
  /// Why the work must stop, if it must.
  std::optional<Message> end(double seconds_ahead = 0) const;
  Message too_little_memory() const;

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double seconds_;
  std::size_t capacity_;
  std::atomic<std::size_t> used_ = 0;
  std::atomic<bool> is_interrupted_ = false;
};

/// One thread's meter: it counts that thread's work, and now and then looks at the allowance.
class Budget : public std::pmr::memory_resource {
 public:
  /// While it lives, `status` words the progress reports and the reason for stopping.
  class Activity {
   public:
    Activity(Budget& budget, std::function<Message()> status);
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;
    ~Activity();

   private:
    Budget& budget_;
    std::function<Message()> outer_;
  };

  /// Counts memory that is allocated elsewhere, for as long as it lives.
  class Reservation {
   public:
    Reservation(Budget& budget, std::uint64_t bytes);
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;
    ~Reservation() { budget_.allowance_.give_back(bytes_); }

    void grow(std::uint64_t bytes);
    std::size_t bytes() const { return bytes_; }

   private:
    Budget& budget_;
    std::size_t bytes_ = 0;
  };

  /// What to spend on a call of the caller's own function, whose cost is not known.
  static constexpr std::size_t callers_work = 256;

  /// With an allowance of its own. Progress is worded in the language.
  explicit Budget(Limits limits = {}, Language language = Language::english);
  /// For another thread of a call.
  explicit Budget(Allowance& shared) : allowance_(shared) {}
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  Allowance& allowance() { return allowance_; }

  /// A unit of work is at most about a microsecond.
  void spend(std::uint64_t work = 1) {
    work_ += work;
    if (work_ >= next_check_) check();
  }

  std::uint64_t spent() const { return work_; }
  double elapsed() const { return allowance_.elapsed(); }

  /// spend() as a callable, for code that knows only the standard library.
  auto poll() {
    return [this](std::uint64_t work) { spend(work); };
  }

  /// Throws unless this much more would fit. A double, so that estimates cannot overflow.
  void require_memory(double bytes) const;
  std::size_t memory_left() const { return allowance_.memory_left(); }

  /// For a step that cannot be interrupted: throws if it would end well after the time limit.
  void require_time(double seconds) const;

  /// Runs a job, and returns false if it had to be cut short after about this much work, or
  /// so many seconds.
  bool within(std::uint64_t work, FunctionRef<void()> job, double seconds = HUGE_VAL);

  /// While it is set, work that is usually only watched by the clock is counted too, at some cost.
  bool counts_all_work = false;

  /// Gives an optional job a fraction of a second. It throws only if the time is up.
  void if_cheap(FunctionRef<void()> job);

  /// Looks at the clock now, whatever work was counted.
  void check();

  /// Throws OutOfReach, adding how far the work got.
  [[noreturn]] void give_up(const Message& why) const;

 private:
  static constexpr std::size_t work_between_checks = 1 << 14;

  struct Deadline {
    std::uint64_t work = UINT64_MAX;
    double time = HUGE_VAL;
  };

  bool is_past(const Deadline& end) const {
    return work_ >= end.work || (end.time < HUGE_VAL && elapsed() >= end.time);
  }

  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  Limits limits_;  // for its callbacks
  Language language_ = Language::english;
  Allowance own_{limits_};
  Allowance& allowance_ = own_;
  double next_report_ = 0.5;
  std::uint64_t work_ = 0;
  std::uint64_t next_check_ = work_between_checks;
  Deadline deadline_;
  std::function<Message()> status_;
};

/// Words how fast a count is rising, by its last few seconds.
class Pace {
 public:
  explicit Pace(std::uint64_t start = 0) : older_{start}, newer_{start} {}

  /// Such as "2.4 million heaps/s, 3 min left at this rate", where `speed` is "{} heaps/s".
  Message describe(std::uint64_t done, std::optional<std::uint64_t> goal, Phrase speed);

 private:
  struct Sample {
    std::uint64_t done;
    std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
  };

  Sample older_;
  Sample newer_;
};

}  // namespace lastmove
