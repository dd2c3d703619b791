#include "workers.hpp"

#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <memory>

#include "descriptor.hpp"

namespace lastmove::server {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_wait = 5s;  // for a place in the quick lane
constexpr auto quick_time = 300ms;
constexpr double grace_seconds = 1.5;  // for a worker to say by itself that its time ran out
constexpr std::size_t longest_reply = 16 << 20;

class Worker {
 public:
  Worker(std::vector<std::string> command, std::string_view input) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    channel_ = Descriptor(ends[0]);
    const Descriptor theirs(ends[1]);
    std::vector<char*> words(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDOUT_FILENO);
    const int error = posix_spawn(&id_, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);

    send(channel_.get(), input.data(), input.size(), MSG_NOSIGNAL);
    shutdown(channel_.get(), SHUT_WR);
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  /// Waits a little for more output. Returns false at its end.
  bool read_into(std::string& output) const {
    pollfd ready{channel_.get(), POLLIN};
    if (poll(&ready, 1, 50) <= 0) return true;
    std::array<char, 1 << 16> buffer;
    const ssize_t bytes = read(channel_.get(), buffer.data(), buffer.size());
    if (bytes > 0) output.append(buffer.data(), static_cast<std::size_t>(bytes));
    return bytes > 0;
  }

  void give_way() const { setpriority(PRIO_PROCESS, static_cast<id_t>(id_), 10); }

 private:
  Descriptor channel_;
  pid_t id_ = 0;
};

using Place = std::unique_ptr<Workers::Lane, decltype([](Workers::Lane* lane) { lane->leave(); })>;

Place enter(Workers::Lane& lane, std::chrono::milliseconds patience) {
  return Place(lane.enter(patience) ? &lane : nullptr);
}

bool has_left(int client) {
  pollfd closed{client, POLLRDHUP};
  return poll(&closed, 1, 0) > 0;
}

// The output is like "200\n{...}\n", unless the worker died.
Reply reply_in(const std::string& output) {
  if (output.find('\n') != 3 || output.size() < 6 || !output.ends_with('\n'))
    return refusal(503,
                   "the answer is unknown: the work ended early, most likely for lack of memory");
  return {static_cast<unsigned>(std::stoi(output)), output.substr(4)};
}

}  // namespace

bool Workers::Lane::enter(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  if (!freed_.wait_for(lock, patience, [&] { return free_ > 0; })) return false;
  --free_;
  return true;
}

void Workers::Lane::leave() {
  const std::lock_guard lock(mutex_);
  ++free_;
  freed_.notify_one();
}

Reply Workers::answer(const std::string& path, std::string_view body, int client) {
  const auto busy = [] { return refusal(503, "the server is busy: try again in a few seconds"); };
  Place place = enter(quick_, longest_wait);
  if (!place) return busy();

  std::vector<std::string> command = command_;
  command.push_back(path);
  const Worker worker(std::move(command), body);
  const auto start = std::chrono::steady_clock::now();
  std::string output;
  while (worker.read_into(output)) {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (output.size() > longest_reply)
      return refusal(400, "the answer would be over 16 MB: ask for fewer moves");
    if (elapsed < quick_time) continue;
    if (place.get() == &quick_) {
      place = enter(slow_, 0ms);
      if (!place) return busy();
      worker.give_way();
    }
    if (has_left(client) || (seconds_ > 0 && elapsed.count() > seconds_ + grace_seconds))
      return refusal(503, "the answer is unknown: the time limit ran out");
  }
  return reply_in(output);
}

}  // namespace lastmove::server
