#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

namespace lastmove {
namespace {

// Insertions, deletions, changes, and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector table(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& best = table[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      best = std::min({table[i - 1][j] + 1, table[i][j - 1] + 1, table[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, table[i - 2][j - 2] + 1);
      }
    }
  }
  return table.back().back();
}

// Controls, and the marks that would reverse the text after them.
bool is_harmful(char32_t c) {
  const utf8proc_property_t& property = *utf8proc_get_property(static_cast<utf8proc_int32_t>(c));
  return property.category == UTF8PROC_CATEGORY_CC || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

bool is_stray(CodePoint point) { return point.value == CodePoint::invalid && point.bytes == 1; }

}  // namespace

CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  const utf8proc_ssize_t bytes = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &value);
  if (bytes <= 0) return {CodePoint::invalid, 1};
  return {static_cast<char32_t>(value), static_cast<std::size_t>(bytes)};
}

bool is_ascii(std::string_view text) {
  std::uint64_t bits = 0;
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const char byte : text) bits |= static_cast<unsigned char>(byte);
  return (bits & 0x8080'8080'8080'8080) == 0;
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  for (CodePoint point{}; !text.empty(); text.remove_prefix(point.bytes)) {
    if (is_stray(point = first_code_point(text))) return false;
  }
  return true;
}

bool takes_no_room(char32_t c) {
  return c == 0xAD || (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) ||
         (c >= 0x2060 && c <= 0x2069) || c == 0xFEFF;
}

char32_t ascii_look_alike(char32_t c) {
  if (c >= U'！' && c <= U'～') return c - U'！' + '!';
  if ((c >= 0x2000 && c <= 0x200A) || takes_no_room(c)) return ' ';
  switch (c) {
    case 0xA0:
    case 0x202F:
    case 0x3000: return ' ';
    case U'、': return ',';
    case U'。': return '.';
    case U'−':
    case U'–': return '-';
    case U'“':
    case U'”': return '"';
    case U'‘':
    case U'’': return '\'';
    case U'【':
    case U'「': return '[';
    case U'】':
    case U'」': return ']';
    case U'è':
    case U'È': return 'e';
    default: return c;
  }
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &bytes, UTF8PROC_COMPOSE);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(bytes, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

std::size_t character_count(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for (CodePoint point{}; !text.empty(); text.remove_prefix(point.bytes)) {
    point = text[0] >= ' ' && text[0] <= '~' ? CodePoint{' ', 1} : first_code_point(text);
    width += point.bytes == 1 ? 1
                              : static_cast<std::size_t>(
                                    utf8proc_charwidth(static_cast<utf8proc_int32_t>(point.value)));
  }
  return width;
}

std::string printable(std::string_view text, std::size_t longest) {
  const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
  if (text.size() <= longest && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string shown;
  for (CodePoint point{}; !text.empty() && longest-- > 0; text.remove_prefix(point.bytes)) {
    point = first_code_point(text);
    const std::string_view bytes = text.substr(0, point.bytes);
    if (point.value == '\t' || point.value == '\n') {
      shown += point.value == '\t' ? " " : "\\n";
    } else if (is_harmful(point.value) || is_stray(point)) {
      for (const char byte : bytes) shown += fmt::format("\\x{:02x}", byte & 0xFF);
    } else {
      shown += bytes;
    }
  }
  return text.empty() ? shown : shown + "…";
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 32) : c;
  return lower;
}

std::optional<std::string_view> nearest_word(std::string_view typed,
                                             std::span<const std::string_view> known) {
  typed = typed.substr(0, 40);
  const auto edits_to = [&](std::string_view word) {
    const bool is_start = std::min(typed.size(), word.size()) >= 3 &&
                          (word.starts_with(typed) || typed.starts_with(word));
    return is_start ? 1 : edit_distance(typed, word);
  };
  const auto nearest = std::ranges::min_element(known, {}, edits_to);
  if (nearest == known.end() || edits_to(*nearest) > (typed.size() + 1) / 3) return std::nullopt;
  return *nearest;
}

}  // namespace lastmove
