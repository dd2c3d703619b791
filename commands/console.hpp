// A command's surroundings: where its input comes from and where its results go. The terminal,
// Python and a request each have their own.
#pragma once

#include <istream>
#include <string>
#include <string_view>
#include <vector>

#include "app/report/text.hpp"
#include "base/function_ref.hpp"
#include "lastmove/lastmove.hpp"

namespace lastmove::commands {

class Console {
 public:
  Console() = default;
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  virtual ~Console() = default;

  /// Buffered. Throws SystemError if the output cannot be written.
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

  virtual bool has_colour() const { return false; }
  /// A remark for a person, on what the JSON says too. So a program can do without it.
  virtual void note(const Message& /*remark*/) {}
  /// For a reader that takes a sequence's values as memory.
  virtual void offer_values(const ValueBuffer& /*values*/) {}
  /// The same for the columns of a report::PackedTable.
  virtual void offer_columns(std::vector<std::string>&& /*columns*/) {}

  /// Opens a file, or with "-" the standard input.
  virtual void read(const std::string& path, FunctionRef<void(std::istream&)> reader);

  /// Meanwhile Ctrl-C only cancels the work, so that what it has found can be printed and saved.
  virtual void defer_interruption(FunctionRef<void()> work) { work(); }
  /// Ends the command here, if there was one.
  virtual void obey_interruption() {}

  /// It holds what earlier commands have proved.
  virtual Solver& solver() { return solver_; }

 protected:
  virtual void write(std::string_view text) = 0;

 private:
  static constexpr std::size_t buffer_size = 1 << 16;

  void write_through(std::string_view text);

  std::string buffer_;
  Solver solver_;
};

}  // namespace lastmove::commands
