#pragma once

namespace lastmove::cli {

/// While it lives, Ctrl-C, SIGTERM and SIGHUP only ask the work to stop, so that it can be saved.
/// They also cut short a write that waits.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  static bool is_asked();

  /// If a signal came, ends the program by it, as a shell's loop or a scheduler expects.
  static void obey();
};

}  // namespace lastmove::cli
