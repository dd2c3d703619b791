#include "notation/names.hpp"

namespace lastmove::notation {

std::optional<std::string> read_quoted(Scanner& text) {
  const Scanner start = text;
  if (!text.accept('"')) return std::nullopt;
  // Inside plain quotes, a curly one is part of the name.
  const bool plain = start.rest().starts_with('"');
  std::string name;
  while (!text.at_end()) {
    const Scanner here = text;
    text.advance();
    const bool is_mark = plain ? text.since(here) == "\"" : here.peek() == '"';
    if (is_mark && !(plain && text.rest().starts_with('"'))) return name;
    if (is_mark) text.advance();
    name += is_mark ? "\"" : text.since(here);
  }
  start.fail(msg("this quote is never closed: end the name with another"));
}

std::string quoted(std::string_view name) {
  std::string text = "\"";
  for (const char c : name) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

std::string quoted_if_needed(std::string_view name) {
  Scanner text(name);
  text.skip_until([](char32_t c) { return is_separator(c) || c == '+' || c == '='; });
  return text.at_end() && !name.empty() ? std::string(name) : quoted(name);
}

}  // namespace lastmove::notation
