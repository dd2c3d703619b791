#include "terminal.hpp"

#include <cstdlib>
#include <utility>

#include "base/text.hpp"
#include "host/terminal.hpp"

namespace lastmove::cli {

Options Terminal::options() {
  return {.language = language_,
          .limits = {.cancelled = host::Interruption::is_asked,
                     .progress = [this](std::string_view status) { show_progress(status); }},
          .note = [this](std::string_view remark) { note(verbatim(std::string(remark))); }};
}

bool Terminal::has_colour() const {
  const char* refusal = std::getenv("NO_COLOR");
  return host::is_capable_terminal(host::Stream::output) && (refusal == nullptr || *refusal == 0);
}

void Terminal::write(std::string_view text) {
  if (std::exchange(progress_shown_, false)) host::write_errors("\r\x1b[K");
  host::write_output(text);
}

void Terminal::note(const Message& remark) {
  flush();
  host::write_errors("lastmove: " + printable(say(remark), SIZE_MAX) + "\n");
}

void Terminal::defer_interruption(FunctionRef<void()> work) {
  const host::Interruption interruption;
  work();
}

void Terminal::obey_interruption() {
  flush();
  host::Interruption::obey();
}

void Terminal::show_progress(std::string_view status) {
  flush();
  if (!host::is_capable_terminal(host::Stream::errors)) return;
  const std::size_t wide_characters =
      display_width(status) - std::min(display_width(status), character_count(status));
  const std::size_t room = host::terminal_columns() - 2;
  host::write_errors(printable(status, room - std::min(room / 2, wide_characters)));
  progress_shown_ = true;
}

}  // namespace lastmove::cli
