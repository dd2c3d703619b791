// A cursor over typed text, which sees full-width and other look-alike characters as ASCII.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace lastmove::notation {

/// Where a text came from, for errors.
struct Origin {
  std::size_t line = 1;
  std::size_t added = 0;  // characters put before what the user typed
};

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_space(char32_t c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_quote(char32_t c) { return c == '"' || c == '\''; }
constexpr bool is_opening(char32_t c) { return c == '(' || c == '[' || c == '{' || is_quote(c); }
constexpr bool is_closing(char32_t c) { return c == ')' || c == ']' || c == '}' || is_quote(c); }
constexpr bool is_letter(char32_t c) { return ((c | 32) >= 'a' && (c | 32) <= 'z') || c > 0x7F; }
/// What a spreadsheet puts between cells.
constexpr bool is_cell_border(char32_t c) { return c == ',' || c == ';' || c == '\t'; }
constexpr bool is_separator(char32_t c) {
  return is_space(c) || c == ',' || c == ';' || is_opening(c) || is_closing(c);
}

/// Where the ASCII digits from `at` on end.
inline std::size_t end_of_digits(std::string_view text, std::size_t at) {
  // Eight at a time: adding 0x76 sets the top bit of a byte above 9.
  constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
  for (std::uint64_t word = 0; std::endian::native == std::endian::little && at + 8 <= text.size();
       at += 8) {
    std::memcpy(&word, &text[at], 8);
    word ^= ones * '0';
    const std::uint64_t others = ((word + ones * 0x76) | word) & ones * 0x80;
    if (others != 0) return at + static_cast<std::size_t>(std::countr_zero(others)) / 8;
  }
  while (at < text.size() && text[at] >= '0' && text[at] <= '9') ++at;
  return at;
}

/// Of at most 19 digits. Eight at a time, neighbours are joined into twos, fours and an eight.
inline std::uint64_t value_of_digits(std::string_view digits) {
  std::uint64_t value = 0;
  for (std::uint64_t word = 0; std::endian::native == std::endian::little && digits.size() >= 8;
       digits.remove_prefix(8)) {
    std::memcpy(&word, digits.data(), 8);
    word = (word & 0x0F0F'0F0F'0F0F'0F0F) * (10 << 8 | 1) >> 8;
    word = (word & 0x00FF'00FF'00FF'00FF) * (100 << 16 | 1) >> 16;
    value = value * 100'000'000 + ((word & 0x0000'FFFF'0000'FFFF) * (10'000ULL << 32 | 1) >> 32);
  }
  for (const char digit : digits) value = 10 * value + static_cast<std::uint64_t>(digit - '0');
  return value;
}

/// Of a text that is only digits, unless it has a leading zero or is 2^63 or more.
inline std::optional<std::int64_t> plain_number(std::string_view digits) {
  if (digits.empty() || digits.size() > 19 || (digits[0] == '0' && digits.size() > 1))
    return std::nullopt;
  const std::uint64_t number = value_of_digits(digits);
  return number > INT64_MAX ? std::nullopt : std::optional(static_cast<std::int64_t>(number));
}

/// It is cheap to copy, and a copy is how to look ahead or keep a place.
class Scanner {
 public:
  static constexpr char32_t end = 0;

  explicit Scanner(std::string_view text, Origin origin = {}) : text_(text), origin_(origin) {}

  bool at_end() const { return at_ == text_.size(); }
  char32_t peek() const { return is_plain() ? static_cast<char32_t>(text_[at_]) : peek_folded(); }
  void advance() { at_ += is_plain() ? 1 : width(); }

  /// A copy that is one character further on.
  Scanner next() const {
    Scanner copy = *this;
    copy.advance();
    return copy;
  }

  bool accept(char32_t wanted) {
    if (peek() != wanted) return false;
    advance();
    return true;
  }
  bool accept(std::string_view ascii);

  template <class Predicate>
  void skip(Predicate is_skipped) {
    while (!at_end() && is_skipped(peek())) advance();
  }
  template <class Predicate>
  void skip_until(Predicate is_wanted) {
    while (!at_end() && !is_wanted(peek())) advance();
  }

  /// The character as it was typed.
  std::string_view typed() const { return rest().substr(0, width()); }

  /// Whether it takes no room on a screen. It is seen as a space.
  bool is_invisible() const;

  /// Reads letters, with any hyphens between them, in lower case.
  std::string word();
  /// Reads digits, and gives them in ASCII.
  std::string digits();

  /// The text as typed, from an earlier place to this one, and from here to the end.
  std::string_view since(const Scanner& start) const {
    return text_.substr(start.at_, at_ - start.at_);
  }
  std::string_view rest() const { return text_.substr(at_); }
  void skip_bytes(std::size_t count) { at_ += count; }

  /// What stands here, up to the next separator, in quotes for a message.
  Message quoted_token() const;

  /// An error for this place.
  BadInput error(const Message& why) const;
  [[noreturn]] void fail(const Message& why) const { throw error(why); }

 private:
  bool is_plain() const { return !at_end() && static_cast<unsigned char>(text_[at_]) < 0x80; }
  char32_t peek_folded() const;
  std::size_t width() const;

  std::string_view text_;
  std::size_t at_ = 0;
  Origin origin_;
};

}  // namespace lastmove::notation
