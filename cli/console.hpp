// Results go to standard output; notes and progress go to standard error.
#pragma once

#include <string>
#include <string_view>

namespace lastmove::cli {

class Console {
 public:
  /// Buffered. Throws std::system_error if the output cannot be written.
  void print(std::string_view text) {
    if (text.size() >= buffer_size) return write_through(text);
    buffer_ += text;
    if (buffer_.size() >= buffer_size) flush();
  }
  void print_line(std::string_view text) {
    print(text);
    buffer_ += '\n';
  }
  void flush() { write_through(""); }

  /// A line on standard error, after the program's name.
  void note(std::string_view text);

  /// A line that the next one replaces. Only a terminal gets it.
  void progress(std::string_view status);

  static bool wants_colour();

 private:
  static constexpr std::size_t buffer_size = 1 << 16;

  void write_through(std::string_view text);
  void write_output(std::string_view text);
  void clear_progress();

  std::string buffer_;
  bool progress_shown_ = false;
  bool is_abandoned_ = false;
};

}  // namespace lastmove::cli
