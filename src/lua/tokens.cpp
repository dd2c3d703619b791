#include "lua/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>
#include <vector>

#include "base/text.hpp"
#include "host/line_reader.hpp"
#include "notation/scanner.hpp"

namespace lastmove::lua {
namespace {

bool is_word_byte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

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

}  // namespace

bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens) {
  return std::ranges::find(tokens, token) != tokens.end();
}

std::vector<std::string_view> tokens_of(std::string_view code) {
  std::vector<std::string_view> tokens;
  for (std::size_t length = 0; !code.empty(); code.remove_prefix(length)) {
    length = std::max<std::size_t>(quoted_length(code), 1);
    while (is_word_byte(code[0]) && length < code.size() && is_word_byte(code[length])) ++length;
    if (is_among(code.substr(0, 2), {"==", "~=", "<=", ">=", "!=", "&&", "||", "<<", ">>",
                                     "+=", "-=", "*=", "++", "**", "//", ".."}))
      length = 2;
    if (!notation::is_space(static_cast<unsigned char>(code[0])) && !code.starts_with("--"))
      tokens.push_back(code.substr(0, length));
  }
  return tokens;
}

std::optional<Message> mend_for(std::span<const std::string_view> tokens) {
  constexpr std::array<std::pair<std::string_view, Phrase>, 11> mends{
      {{"!=", phrase("write ~= for !=")},
       {"&&", phrase("write 'and' for &&")},
       {"||", phrase("write 'or' for ||")},
       {"!", phrase("write not (...) for !")},
       {"?", phrase("write 'c and a or b' for c ? a : b")},
       {"**", phrase("write pow(a, b) for a ** b")},
       {"+=", phrase("write a = a + b for a += b")},
       {"-=", phrase("write a = a - b for a -= b")},
       {"*=", phrase("write a = a * b for a *= b")},
       {"++", phrase("write a = a + 1 for ++")},
       {"continue", phrase("Lua has no continue: put the rest of the loop in an if")}}};
  if (!tokens.empty() && tokens[0] == "//") return msg("a comment in Lua begins with --");
  for (const std::string_view token : tokens) {
    for (const auto& [habit, mend] : mends) {
      if (token == habit) return mend;
    }
  }
  return std::nullopt;
}

void refuse_slips(std::string_view code) {
  const std::vector<std::string_view> tokens = tokens_of(code);
  if (std::ranges::count(tokens, "moves") > 1 && std::ranges::count(tokens, "move") == 0 &&
      std::ranges::count(tokens, "split") == 0)
    throw BadInput(
        msg("the rules never call move, so no position has a move: inside moves, write move(...)")
            .due_to(Cause::rules));
  const auto is_number = [&](std::size_t i) { return notation::end_of_digits(tokens[i], 0) > 0; };
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == "^" && !is_number(i - 1) && !is_number(i + 1))
      throw BadInput(
          msg("^ in Lua is a power in floats: write xor(a, b), or pow(a, b)").due_to(Cause::rules),
          1 + static_cast<std::size_t>(std::count(code.data(), tokens[i].data(), '\n')));
  }
}

std::string with_plain_characters(std::string_view code) {
  std::string plain;
  std::size_t line = 1;
  for (notation::Scanner text(code); !text.at_end();) {
    const notation::Scanner start = text;
    const char32_t c = text.peek();
    const std::size_t quoted = quoted_length(text.rest());
    quoted > 0 ? text.skip_bytes(quoted) : text.advance();
    const std::string_view piece = text.since(start);
    if (piece.starts_with("--")) {
      plain += piece;
    } else {
      host::require_utf8(piece, line);
      plain += quoted == 0 && c < 0x80 ? std::string(1, static_cast<char>(c)) : composed(piece);
    }
    line += static_cast<std::size_t>(std::ranges::count(piece, '\n'));
  }
  return plain;
}

std::optional<Message> hint_for_line(std::string_view code, std::size_t line) {
  if (line == 0) return std::nullopt;
  while (--line > 0) code.remove_prefix(code.find('\n') + 1);
  return mend_for(tokens_of(code.substr(0, code.find('\n'))));
}

}  // namespace lastmove::lua
