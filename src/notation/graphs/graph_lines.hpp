// The lines of a graph file, with a look ahead to tell its format, and the words on a line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/graphs/vertex_names.hpp"
#include "notation/reading.hpp"
#include "notation/scanner.hpp"

namespace lastmove {

class GraphLines {
 public:
  GraphLines(std::istream& input, const notation::Reading& reading);

  /// The first lines of the file, which in all but a large one are the whole of it.
  const std::vector<std::string>& opening() const { return opening_; }
  bool opening_is_whole() const { return is_whole_; }
  /// Those of them that are neither empty nor comments.
  const std::vector<std::string_view>& opening_rows() const { return rows_; }

  /// Valid until the next call. It may not be UTF-8.
  std::optional<std::string_view> next() {
    last_ = {};
    const auto line = number_++ < opening_.size() ? opening_[number_ - 1] : lines_.next();
    last_ = line.value_or("");
    return line;
  }
  /// For a file of numbers: passes over empty lines, comments and the titles at the top.
  std::optional<std::string_view> next_row();

  /// Throws InputError if the line of this number is not, and is still at hand.
  void require_utf8(std::size_t number) const;

  /// Of the line last returned, or one more at the end of the file.
  std::size_t number() const { return number_; }
  Budget& budget() const { return budget_; }

 private:
  host::LineReader lines_;
  Budget& budget_;
  std::string_view last_;
  std::vector<std::string> opening_;
  std::vector<std::string_view> rows_;
  bool is_whole_ = false;
  bool is_past_titles_ = false;
  std::size_t number_ = 0;
};

/// The words of one line, between any separators and before a comment.
class Words {
 public:
  explicit Words(std::string_view line) : line_(line), text_(line) {}

  bool at_end() {
    text_.skip(notation::is_separator);
    return text_.at_end() || text_.peek() == '#';
  }

  /// In lower case, and empty at the end.
  std::string word();

  /// Reads nothing unless a whole number comes next. A huge one is given as 10^18.
  std::optional<std::uint64_t> count() {
    constexpr std::uint64_t huge = 1'000'000'000'000'000'000;
    if (at_end() || !notation::is_digit(text_.peek())) return std::nullopt;
    notation::Scanner ahead = text_;
    std::uint64_t number = 0;
    for (char32_t c = 0; notation::is_digit(c = ahead.peek()); ahead.advance())
      number = std::min(10 * number + (c - '0'), huge);
    if (!ahead.at_end() && !notation::is_separator(ahead.peek())) return std::nullopt;
    text_ = ahead;
    return number;
  }

  /// The number of a vertex. Throws InputError if none in this range comes next.
  Vertex vertex(Vertex least, std::size_t most) {
    const auto number = count();
    if (!number || *number < least || *number > most) refuse_vertex(least, most);
    return static_cast<Vertex>(*number);
  }

  std::string_view line() const { return line_; }

 private:
  [[noreturn]] void refuse_vertex(Vertex least, std::size_t most) const;

  std::string_view line_;
  notation::Scanner text_;
};

}  // namespace lastmove
