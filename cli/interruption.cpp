#include "interruption.hpp"

#include <atomic>
#include <csignal>

namespace lastmove::cli {
namespace {

std::atomic<int> signal_received = 0;

void handle_stop_signals(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);  // unless under nohup
}

}  // namespace

Interruption::Interruption() {
  handle_stop_signals([](int signal) { signal_received = signal; });
}

Interruption::~Interruption() { handle_stop_signals(SIG_DFL); }

bool Interruption::is_asked() { return signal_received != 0; }

void Interruption::obey() {
  if (!is_asked()) return;
  handle_stop_signals(SIG_DFL);
  std::raise(signal_received);
}

}  // namespace lastmove::cli
