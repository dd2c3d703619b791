// The lines of a text file as UTF-8, however it was saved.
#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "io/encoding.hpp"

namespace lastmove::io {

/// It never waits for more than the line that it returns, so a program can drive it through a pipe.
class LineReader {
 public:
  explicit LineReader(std::istream& input);

  /// The next line without its ending, valid until the next call. Throws InputError if the input is
  /// not text, or the line is past the limit.
  std::optional<std::string_view> next();

  /// Of the line last returned, counted from 1.
  std::size_t number() const { return number_; }

 private:
  bool read_some(std::string& bytes);
  void start();
  bool fill();
  std::string_view cleaned(std::string_view line);
  void look_for_legacy_text(std::string_view line);

  std::streambuf& source_;
  std::optional<Decoder> wide_;
  std::string text_;
  std::string recoded_;
  std::optional<bool> is_legacy_chinese_;  // set once some text is not UTF-8
  bool has_looked_ = false;                // since the last read
  std::size_t begin_ = 0;
  std::size_t number_ = 0;
  bool started_ = false;
  bool ended_ = false;
  bool after_return_ = false;
};

}  // namespace lastmove::io
