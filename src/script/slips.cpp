#include "script/slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <vector>

#include "notation/scanner.hpp"

namespace lastmove::script {
namespace {

using Tokens = std::span<const std::string_view>;

bool is_word_byte(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

bool is_among(std::string_view token, std::initializer_list<std::string_view> tokens) {
  return std::ranges::find(tokens, token) != tokens.end();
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

// Enough of Lua's tokens for the checks below. Comments are among them.
std::vector<std::string_view> tokens_of(std::string_view code) {
  std::vector<std::string_view> tokens;
  for (std::size_t length = 0; !code.empty(); code.remove_prefix(length)) {
    length = std::max<std::size_t>(quoted_length(code), 1);
    while (is_word_byte(code[0]) && length < code.size() && is_word_byte(code[length])) ++length;
    if (is_among(code.substr(0, 2),
                 {"==", "~=", "<=", ">=", "!=", "&&", "||", "<<", ">>", "+=", "-=", "++", "**"}))
      length = 2;
    if (!notation::is_space(static_cast<unsigned char>(code[0])))
      tokens.push_back(code.substr(0, length));
  }
  return tokens;
}

std::optional<std::string_view> mend_for(Tokens tokens) {
  constexpr std::array<std::array<std::string_view, 2>, 9> mends{
      {{"!=", "write ~= for !="},
       {"&&", "write 'and' for &&"},
       {"||", "write 'or' for ||"},
       {"!", "write not (...) for !"},
       {"?", "write 'c and a or b' for c ? a : b"},
       {"**", "write pow(a, b) for a ** b"},
       {"+=", "write a = a + b for a += b"},
       {"-=", "write a = a - b for a -= b"},
       {"++", "write a = a + 1 for ++"}}};
  for (const auto& [habit, mend] : mends) {
    if (std::ranges::count(tokens, habit) > 0) return mend;
  }
  return std::nullopt;
}

int depth_change(std::string_view token) {
  if (is_among(token, {"(", "[", "{"})) return 1;
  return is_among(token, {")", "]", "}"}) ? -1 : 0;
}

// What stands between the `and` or `or` at the end of these tokens and the operator before it.
Tokens left_operand(Tokens before) {
  std::size_t begin = before.size();
  for (int depth = 0; begin > 0; --begin) {
    const std::string_view token = before[begin - 1];
    depth -= depth_change(token);
    if (depth < 0) break;
    if (depth == 0 && is_among(token, {"and", "or", ",", "=", "return", "if", "while"})) break;
  }
  return before.subspan(begin);
}

// The name, call or bracket at the start of these tokens, which is all that `not` applies to.
Tokens operand_of_not(Tokens after) {
  std::size_t end = 0;
  for (int depth = 0; end < after.size();) {
    depth += depth_change(after[end++]);
    if (depth <= 0 && (end == after.size() || depth_change(after[end]) <= 0)) break;
  }
  return after.first(end);
}

bool is_plainly_a_number(Tokens tokens, std::span<const std::string> variables) {
  return !tokens.empty() && std::ranges::all_of(tokens, [&](std::string_view token) {
    return notation::is_digit(static_cast<unsigned char>(token[0])) ||
           std::ranges::count(variables, token) > 0 ||
           is_among(token, {"(",   ")",   ",",   "+",   "-",   "*",     "/",        "%",
                            "&",   "|",   "~",   "#",   "<<",  ">>",    "xor",      "gcd",
                            "pow", "sum", "min", "max", "abs", "isqrt", "popcount", "floor_phi"});
  });
}

void refuse_number_as_condition(Tokens tokens, std::span<const std::string> variables) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!is_among(tokens[i], {"and", "or", "not"})) continue;
    const Tokens operand =
        tokens[i] == "not" ? operand_of_not(tokens.subspan(i + 1)) : left_operand(tokens.first(i));
    const bool is_choice =  // as in `c and 1 or 0`
        tokens[i] == "or" && i > operand.size() && tokens[i - operand.size() - 1] == "and";
    if (is_choice || !is_plainly_a_number(operand, variables)) continue;
    throw InputError(fmt::format(
        "'{0}' is a number where '{1}' wants a condition, and Lua takes even 0 as true: compare "
        "it, as in {2}({0} ~= 0)",
        std::string_view(operand.front().begin(), operand.back().end()), tokens[i],
        tokens[i] == "not" ? "not " : ""));
  }
}

}  // namespace

std::string with_plain_characters(std::string_view code) {
  std::string plain;
  for (notation::Scanner text(code); !text.at_end();) {
    const notation::Scanner start = text;
    const char32_t c = text.peek();
    if (const std::size_t length = quoted_length(text.rest()); length > 0) {
      text.skip_bytes(length);
      plain += text.since(start);
    } else {
      text.advance();
      plain += c < 0x80 ? std::string(1, static_cast<char>(c)) : std::string(text.since(start));
    }
  }
  return plain;
}

std::string syntax_hint(std::string_view code, const InputError& error) {
  for (std::size_t line = 1; line < error.line(); ++line) code.remove_prefix(code.find('\n') + 1);
  const auto mend = mend_for(tokens_of(code.substr(0, code.find('\n'))));
  return mend && error.line() > 0 ? "; " + std::string(*mend) : "";
}

void refuse_traps(std::string_view expression, std::span<const std::string> variables) {
  const std::vector<std::string_view> tokens = tokens_of(expression);
  if (const auto mend = mend_for(tokens)) throw InputError("this is Lua: " + std::string(*mend));
  if (std::ranges::count(tokens, "^") > 0)
    throw InputError("^ in Lua is a power in floats: write xor(a, b), or pow(a, b)");
  if (std::ranges::count(tokens, "=") > 0 && std::ranges::count(tokens, "function") == 0 &&
      std::ranges::count(tokens, "{") == 0) {
    throw InputError("write == to compare");
  }
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (std::ranges::count(variables, tokens[i]) > 0 && tokens[i + 1] == "[" &&
        tokens[i + 2] == "0")
      throw InputError("lists start at 1 in Lua: write [1] for the first");
    if (tokens[i + 1] == "xor" && tokens[i + 2] != "(" && tokens[i + 2] != ")" &&
        tokens[i + 2] != ",")
      throw InputError("write xor(a, b) for a xor b");
  }
  refuse_number_as_condition(tokens, variables);
}

}  // namespace lastmove::script
