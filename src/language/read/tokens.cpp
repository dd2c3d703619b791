#include "language/read/tokens.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "host/line_reader.hpp"

namespace lastmove::language {
namespace {

bool is_decimal(char c) { return c >= '0' && c <= '9'; }
bool is_word_byte(char c) {
  return is_decimal(c) || c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

// Of the string or comment that starts here, or 0.
std::size_t quoted_length(std::string_view code) {
  const auto through = [&](std::string_view end, std::size_t from) {
    return std::min(code.find(end, from), code.size() - std::min(code.size(), end.size())) +
           std::min(code.size(), end.size());
  };
  const std::size_t dashes = code.starts_with("--") ? 2 : 0;
  const std::size_t second = code.find_first_not_of('=', dashes + 1);
  if (second != std::string_view::npos && code[dashes] == '[' && code[second] == '[')
    return through(']' + std::string(second - dashes - 1, '=') + ']', second);
  if (dashes > 0) return std::min(code.find('\n'), code.size());
  if (code[0] != '"' && code[0] != '\'') return 0;
  std::size_t end = 1;
  while (end < code.size() && code[end] != code[0]) end += code[end] == '\\' ? 2U : 1U;
  return std::min(end + 1, code.size());
}

std::size_t numeral_length(std::string_view code) {
  const char exponent = code.size() > 1 && (code[1] | 32) == 'x' ? 'p' : 'e';
  std::size_t end = 1;
  while (end < code.size() &&
         (is_word_byte(code[end]) || code[end] == '.' ||
          ((code[end] == '+' || code[end] == '-') && (code[end - 1] | 32) == exponent)))
    ++end;
  return end;
}

std::size_t token_length(std::string_view code) {
  if (const std::size_t quoted = quoted_length(code)) return quoted;
  if (is_numeral(code)) return numeral_length(code);
  if (is_word_byte(code[0]))
    return static_cast<std::size_t>(std::ranges::find_if_not(code, is_word_byte) - code.begin());
  if (code.starts_with("...")) return 3;
  return is_among(code.substr(0, 2), {"==", "~=", "<=", ">=", "!=", "&&", "||", "<<", ">>",
                                      "+=", "-=", "*=", "++", "**", "//", "..", "::"})
             ? 2
             : 1;
}

}  // namespace

bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens) {
  return std::ranges::find(tokens, token) != tokens.end();
}

bool is_name(std::string_view token) {
  return !token.empty() && is_word_byte(token[0]) && !is_decimal(token[0]) &&
         !is_among(token, {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                           "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                           "repeat",   "return", "then", "true", "until",  "while"});
}

bool is_numeral(std::string_view token) {
  if (token.starts_with('.')) token.remove_prefix(1);
  return !token.empty() && is_decimal(token[0]);
}

bool is_string(std::string_view token) {
  return token.size() > 1 && (token[0] == '"' || token[0] == '\'' || token[0] == '[');
}

std::vector<std::string_view> tokens_of(std::string_view code) {
  std::vector<std::string_view> tokens;
  for (std::size_t length = 0; !code.empty(); code.remove_prefix(length)) {
    length = token_length(code);
    const bool is_blank = code[0] == ' ' || (code[0] >= '\t' && code[0] <= '\r');
    if (!is_blank && !code.starts_with("--")) tokens.push_back(code.substr(0, length));
  }
  return tokens;
}

std::string with_plain_characters(std::string_view code) {
  std::string plain;
  for (std::size_t line = 1; !code.empty();) {
    const CodePoint point = first_code_point(code);
    const char32_t c = ascii_look_alike(point.value);
    const std::size_t quoted = quoted_length(code);
    const std::string_view piece = code.substr(0, quoted > 0 ? quoted : point.bytes);
    if (piece.starts_with("--")) {
      plain += piece;
    } else {
      host::require_utf8(piece, line);
      plain += quoted == 0 && c < 0x80 ? std::string(1, static_cast<char>(c)) : composed(piece);
    }
    line += static_cast<std::size_t>(std::ranges::count(piece, '\n'));
    code.remove_prefix(piece.size());
  }
  return plain;
}

}  // namespace lastmove::language
