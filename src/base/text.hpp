// Everything inside lastmove is UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lastmove {

struct CodePoint {
  static constexpr char32_t invalid = 0xFFFD;

  char32_t value;
  std::size_t bytes;
};

/// The first character of a text that is not empty. A stray byte is `invalid`, and one byte long.
CodePoint first_code_point(std::string_view text);

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);

/// Such as the marks of direction that Windows puts around a copied number.
bool takes_no_room(char32_t c);
/// For a full-width sign, an unusual space and the like. Any other character is itself.
char32_t ascii_look_alike(char32_t c);

/// Unicode's form NFC, in which an accent is the same however it was saved. Bytes that are not
/// UTF-8 stay as they are.
std::string composed(std::string_view text);

std::size_t character_count(std::string_view text);
/// The columns that it takes on a terminal.
std::size_t display_width(std::string_view text);

/// Users' text, made safe for a terminal with escapes such as `\x1b`, and cut short after `longest`
/// characters.
std::string printable(std::string_view text, std::size_t longest = 40);

/// Without the white space at its ends.
std::string_view trimmed(std::string_view text);

/// Of the ASCII letters only.
std::string lower_case(std::string_view text);

/// The known word that takes the fewest edits to reach, or the first of equals, if a slip of the
/// fingers could explain the difference.
std::optional<std::string_view> nearest_word(std::string_view typed,
                                             std::span<const std::string_view> known);

}  // namespace lastmove
