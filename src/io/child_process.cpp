#include "io/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>
#include <utility>
#include <vector>

#include "io/encoding.hpp"

namespace lastmove::io {
namespace {

[[noreturn]] void fail_to_run() {
  throw std::system_error(errno, std::generic_category(), "the program cannot be run");
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  int number() const { return number_; }
  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }

 private:
  int number_;
};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_run();
    reader.reset(ends[0]);
    writer.reset(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
  }

  /// Appends some of what is waiting, and returns whether there was any.
  bool drain(std::string& text) {
    std::array<char, 1 << 16> buffer;
    const ssize_t count = read(reader.number(), buffer.data(), buffer.size());
    if (count == 0) reader.reset();
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    return count > 0;
  }

  Descriptor reader;
  Descriptor writer;
};

// The leader of a process group of its own, so that whatever it starts can be ended with it.
class Child {
 public:
  Child(std::span<const std::string> command, std::array<int, 3> streams) {
    std::vector<char*> arguments;
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int target = 0; const int stream : streams)
      posix_spawn_file_actions_adddup2(&actions, stream, target++);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error == 0) return;
    const bool is_here = error == ENOENT && command[0].find('/') == std::string::npos &&
                         access(command[0].c_str(), F_OK) == 0;
    throw InputError(fmt::format("cannot run '{}': {}", printable(command[0], 200),
                                 is_here ? "put ./ before a program in this folder"
                                         : std::generic_category().message(error)));
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);  // it may have left the group
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  }

  /// Notes how it ended, if it has. It is not reaped yet, so its id stays its own.
  bool has_ended(ChildRun& run) const {
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0)
      fail_to_run();
    run.end = info.si_code == CLD_EXITED ? ChildRun::End::exited : ChildRun::End::signalled;
    run.code = info.si_status;
    return info.si_pid != 0;
  }

 private:
  pid_t id_ = 0;
};

}  // namespace

ChildRun run_child(std::span<const std::string> command, std::string_view input, double seconds,
                   Budget& budget) {
  using Clock = std::chrono::steady_clock;
  constexpr std::size_t most_output = 1 << 20;
  constexpr std::size_t errors_kept = 1 << 12;
  constexpr long shortest_wait = 20'000;  // nanoseconds
  constexpr long longest_wait = 20'000'000;

  // A file, not a pipe: a program that never reads it can then block no one.
  const Descriptor given(memfd_create("input", MFD_CLOEXEC));
  if (pwrite(given.number(), input.data(), input.size(), 0) != std::ssize(input)) fail_to_run();
  Pipe output;
  Pipe errors;
  const Child child(command, {given.number(), output.writer.number(), errors.writer.number()});
  output.writer.reset();
  errors.writer.reset();

  ChildRun run;
  const auto start = Clock::now();
  for (long wait = shortest_wait;; wait = std::min(2 * wait, longest_wait)) {
    const bool ended = child.has_ended(run);
    const bool wrote = output.drain(run.output);
    const bool complained = errors.drain(run.errors);
    run.errors.erase(0, std::max(run.errors.size(), errors_kept) - errors_kept);
    if (ended && !wrote && !complained) return run;
    budget.check();
    if (run.output.size() > most_output) return {ChildRun::End::flooded};
    if (seconds > 0 && Clock::now() - start > std::chrono::duration<double>(seconds))
      return {ChildRun::End::timed_out};
    std::array<pollfd, 2> pipes{
        {{output.reader.number(), POLLIN}, {errors.reader.number(), POLLIN}}};
    const timespec timeout{.tv_nsec = ended ? 0 : wait};
    if (ppoll(pipes.data(), pipes.size(), &timeout, nullptr) > 0) wait = shortest_wait;
  }
}

}  // namespace lastmove::io
