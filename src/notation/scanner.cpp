#include "notation/scanner.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace lastmove::notation {

char32_t Scanner::peek_folded() const {
  if (at_end()) return end;
  const CodePoint point = first_code_point(rest());
  // Persian words and emoji have joiners inside them.
  const bool joins = (point.value == 0x200C || point.value == 0x200D) &&
                     point.bytes < rest().size() &&
                     ascii_look_alike(first_code_point(rest().substr(point.bytes)).value) > 0x7F;
  return joins ? point.value : ascii_look_alike(point.value);
}

bool Scanner::is_invisible() const {
  return !at_end() && !is_plain() && takes_no_room(first_code_point(rest()).value);
}

std::size_t Scanner::width() const { return at_end() ? 0 : first_code_point(rest()).bytes; }

bool Scanner::accept(std::string_view ascii) {
  Scanner ahead = *this;
  for (const char c : ascii) {
    if (!ahead.accept(static_cast<char32_t>(c))) return false;
  }
  *this = ahead;
  return true;
}

std::string Scanner::word() {
  constexpr char32_t combining_grave = 0x300;  // how macOS spells the accent of "misère"
  std::string letters;
  for (;; advance()) {
    const char32_t c = peek();
    if (c == '-' && !letters.empty() && is_letter(next().peek())) {
      letters += '-';
    } else if (!is_letter(c)) {
      return letters;
    } else if (c < 0x80) {
      letters += static_cast<char>(c | 32);
    } else if (c != combining_grave) {
      letters += typed();
    }
  }
}

std::string Scanner::digits() {
  std::string run(rest().substr(0, end_of_digits(rest(), 0)));
  skip_bytes(run.size());
  for (; is_digit(peek()); advance()) run += static_cast<char>(peek());
  return run;
}

Message Scanner::quoted_token() const {
  if (at_end()) return msg("the end of the text");
  Scanner after = next();
  after.skip_until(is_separator);
  return msg("'{}'", printable(after.since(*this)));
}

BadInput Scanner::error(const Message& why) const {
  const std::string_view before = text_.substr(0, at_);
  const auto newlines = static_cast<std::size_t>(std::ranges::count(before, '\n'));
  const std::size_t column = character_count(before.substr(before.rfind('\n') + 1)) + 1;
  const std::size_t added = newlines == 0 ? origin_.added : 0;
  return BadInput(why, origin_.line + newlines, column > added ? column - added : 1);
}

}  // namespace lastmove::notation
