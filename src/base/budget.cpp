#include "base/budget.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "base/restored.hpp"

namespace lastmove {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

Message rounded_count(double count) {
  if (count >= 1e6) return msg("{} million", fmt::format("{:.1f}", count / 1e6));
  return verbatim(count >= 10 ? fmt::format("{:.0f}", count) : fmt::format("{:.2g}", count));
}

Message rounded_time(double seconds) {
  if (seconds < 100) return msg("{} s", std::lround(seconds));
  if (seconds < 6000) return msg("{} min", std::lround(seconds / 60));
  if (seconds < 200'000) return msg("{} h", fmt::format("{:.1f}", seconds / 3600));
  return msg("{} days", fmt::format("{:.0f}", seconds / 86'400));
}

}  // namespace

Allowance::Allowance(const Limits& limits)
    : seconds_(limits.seconds.value_or(0)),
      capacity_(megabyte * std::min(limits.megabytes == 0 ? SIZE_MAX : limits.megabytes,
                                    SIZE_MAX / 2 / megabyte)) {}

double Allowance::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::optional<Message> Allowance::end(double seconds_ahead) const {
  if (is_interrupted_) return msg("the work was interrupted").due_to(Cause::interrupted);
  if (seconds_ <= 0 || elapsed() + seconds_ahead <= seconds_) return std::nullopt;
  return msg("the time limit of {} s ran out", fmt::to_string(seconds_)).due_to(Cause::time);
}

Message Allowance::too_little_memory() const {
  return msg("the memory limit of {} MB is too small", capacity_ / megabyte).due_to(Cause::memory);
}

Budget::Activity::Activity(Budget& budget, std::function<Message()> status)
    : budget_(budget), outer_(std::exchange(budget.status_, std::move(status))) {}

Budget::Activity::~Activity() { budget_.status_ = std::move(outer_); }

Budget::Reservation::Reservation(Budget& budget, std::uint64_t bytes) : budget_(budget) {
  grow(bytes);
}

void Budget::Reservation::grow(std::uint64_t bytes) {
  budget_.require_memory(static_cast<double>(bytes));
  const auto granted = static_cast<std::size_t>(bytes);
  budget_.allowance_.take(granted);
  bytes_ += granted;
}

Budget::Budget(Limits limits, Language language)
    : limits_(std::move(limits)), language_(language) {}

void Budget::require_memory(double bytes) const {
  if (bytes > static_cast<double>(memory_left())) give_up(allowance_.too_little_memory());
}

void Budget::require_time(double seconds) const {
  constexpr double grace = 0.25;
  if (seconds <= grace) return;
  if (const auto end = allowance_.end(seconds - grace)) give_up(*end);
}

bool Budget::within(std::uint64_t work, FunctionRef<void()> job, double seconds) {
  const Deadline outer = deadline_;
  const Restored<Deadline> restored(deadline_, outer);
  deadline_.work = std::min(outer.work, work_ + std::min(work, UINT64_MAX - work_));
  if (seconds < HUGE_VAL) deadline_.time = std::min(outer.time, elapsed() + seconds);
  try {
    job();
    return true;
  } catch (const OutOfReach&) {
    if (!is_past(deadline_) || is_past(outer)) throw;
    return false;
  }
}

void Budget::if_cheap(FunctionRef<void()> job) {
  try {
    within(std::size_t{1} << 21, job);
  } catch (const OutOfReach&) {
    check();
  }
}

void Budget::check() {
  if (is_past(deadline_)) give_up(msg("its turn is over"));
  next_check_ = work_ + work_between_checks;
  if (limits_.cancelled && limits_.cancelled()) allowance_.interrupt();
  if (const auto end = allowance_.end()) give_up(*end);
  if (!limits_.progress || !status_) return;
  if (const double elapsed = allowance_.elapsed(); elapsed >= next_report_) {
    next_report_ = elapsed + 0.25;
    limits_.progress(msg("{}, {} s", status_(), std::lround(elapsed)).in(language_));
  }
}

void Budget::give_up(const Message& why) const {
  throw OutOfReach(status_ ? msg("{} ({})", why, status_()) : why);
}

void* Budget::do_allocate(std::size_t bytes, std::size_t alignment) {
  require_memory(static_cast<double>(bytes));
  void* block = std::pmr::new_delete_resource()->allocate(bytes, alignment);
  allowance_.take(bytes);
  return block;
}

void Budget::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  allowance_.give_back(bytes);
}

Message Pace::describe(std::uint64_t done, std::optional<std::uint64_t> goal, Phrase speed) {
  const Sample now{done};
  if (now.time - newer_.time > std::chrono::seconds(5) && done > newer_.done) {
    older_ = std::exchange(newer_, now);
  }
  const std::chrono::duration<double> elapsed = now.time - older_.time;
  const double rate =
      done > older_.done ? static_cast<double>(done - older_.done) / elapsed.count() : 0;
  Message text(speed, rounded_count(rate));
  if (!goal || *goal <= done || rate == 0) return text;
  return msg("{}, {} left at this rate", text,
             rounded_time(static_cast<double>(*goal - done) / rate));
}

}  // namespace lastmove
