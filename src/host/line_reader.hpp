// The lines of a text file, in UTF-8 and with any line endings.
#pragma once

#include <cstddef>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "host/encoding.hpp"

namespace lastmove::host {

/// Blocks until the input begins or ends, so that a time limit need not count the wait.
void wait_for(std::istream& input);

/// Once a text is long, takes all the room that it may come to need, up to the limit of a line.
/// Pages cost nothing until they are filled, whereas growing by copies would hold the text twice.
void reserve_long_text(std::string& text, std::size_t size, std::size_t most);

/// Throws InputError, for this line, unless the text is UTF-8.
void require_utf8(std::string_view text, std::size_t line);

/// It never waits for more than the line that it returns, so a program can drive it through a pipe.
class LineReader {
 public:
  /// The input is in what its byte-order mark names, or else in `encoding`, or else in UTF-8.
  LineReader(std::istream& input, Budget& budget, std::string_view encoding = {});

  /// The next line without its ending, valid until the next call. Throws InputError if the input is
  /// not text, or the line is past the limit. If the line is too long for the memory it throws
  /// OutOfReach, and can go on with the line after.
  ///
  /// The bytes of a comment cannot matter, and only the caller knows what is one. So it is for the
  /// caller to `require_utf8` of what it uses.
  std::optional<std::string_view> next();

  /// Of the line last returned or given up on, counted from 1.
  std::size_t number() const { return number_; }

 private:
  bool read_some(std::string& bytes);
  void start();
  bool fill();
  void make_room();
  std::optional<std::string_view> next_raw(bool& is_ascii);

  std::streambuf& source_;
  Budget& budget_;
  Budget::Reservation memory_;
  std::string encoding_;
  std::size_t dropped_ = 0;         // so far, of a line that was given up on
  std::optional<Decoder> decoder_;  // unless it is UTF-8
  bool is_decodable_ = true;        // past the end of text_
  std::string text_;
  std::size_t begin_ = 0;
  std::size_t number_ = 0;
  bool started_ = false;
  bool ended_ = false;
  bool after_return_ = false;
};

}  // namespace lastmove::host
