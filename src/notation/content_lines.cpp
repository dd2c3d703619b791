#include "notation/content_lines.hpp"

#include <fmt/core.h>

#include "notation/scanner.hpp"

namespace lastmove::notation {

bool has_digit(std::string_view line) {
  Scanner text(line);
  text.skip([](char32_t c) { return !is_digit(c); });
  return !text.at_end();
}

void note_title(std::size_t number, std::string_view line, const Notes& notes) {
  notes.say(fmt::format("line {} is skipped as a title: {}", number, io::printable(line)));
}

bool is_empty_row(std::string_view line) {
  Scanner text(line);
  text.skip(is_separator);
  return text.at_end() || (text.accept('#') && (text.at_end() || is_separator(text.peek())));
}

std::optional<std::string_view> ContentLines::next(
    FunctionRef<bool(std::string_view)> is_position) {
  while (const auto line = lines_.next()) {
    if (is_empty_row(*line)) continue;
    leading_ = leading_ && !has_digit(*line) && !is_position(*line);
    if (!leading_) return line;
    note_title(number(), *line, notes_);
  }
  return std::nullopt;
}

}  // namespace lastmove::notation
