#include "language/read/habits.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "language/read/tokens.hpp"

namespace lastmove::language {
namespace {

using Tokens = std::span<const std::string_view>;

bool has_run(Tokens tokens, std::initializer_list<std::string_view> run) {
  return std::search(tokens.begin(), tokens.end(), run.begin(), run.end()) != tokens.end();
}

std::optional<Message> advice_on_operators(Tokens tokens) {
  constexpr std::array<std::pair<std::string_view, Phrase>, 10> advice{
      {{"!=", phrase("write ~= for !=")},
       {"&&", phrase("write 'and' for &&")},
       {"||", phrase("advice|write 'or' for ||")},
       {"!", phrase("write not (...) for !")},
       {"?", phrase("write 'c and a or b' for c ? a : b")},
       {"**", phrase("write pow(a, b) for a ** b")},
       {"+=", phrase("write a = a + b for a += b")},
       {"-=", phrase("write a = a - b for a -= b")},
       {"*=", phrase("write a = a * b for a *= b")},
       {"++", phrase("write a = a + 1 for ++")}}};
  for (const std::string_view token : tokens) {
    for (const auto& [habit, words] : advice) {
      if (token == habit) return words;
    }
  }
  return std::nullopt;
}

bool has_bare_continue(Tokens tokens) {
  return has_run(tokens, {"continue"}) && !has_run(tokens, {"goto", "continue"}) &&
         !has_run(tokens, {"::", "continue"});
}

Message continue_advice() {
  return msg("Lua has no continue: write 'goto next', and end the loop's body with ::next::");
}

std::optional<Message> advice_on_syntax(Tokens tokens) {
  if (!tokens.empty() && (tokens[0] == "//" || has_run(tokens, {"/", "*"})))
    return msg("a comment in Lua begins with --");
  if (has_run(tokens, {"for", "("})) return msg("write a loop as: for i = 1, n do ... end");
  if (auto advice = advice_on_operators(tokens)) return advice;
  if (has_bare_continue(tokens)) return continue_advice();
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (is_among(tokens[i - 1], {"int", "long", "auto", "bool", "void"}) && is_name(tokens[i]))
      return msg("Lua has no types: write 'local x = 1', or 'function f(x) ... end'");
  }
  if (has_run(tokens, {")", "{"}) || has_run(tokens, {"else", "{"}) ||
      (!tokens.empty() && is_among(tokens[0], {"{", "}"})))
    return msg(
        "Lua has no braces round statements: write 'if c then ... end', 'while c do ... end' "
        "and 'function f(x) ... end'");
  if (has_run(tokens, {"//"})) return msg("a comment in Lua begins with --");
  return std::nullopt;
}

}  // namespace

Message caret_advice() {
  return msg("^ in Lua is a power in floats: write xor(a, b), or pow(a, b)");
}

Message index_advice() { return msg("lists start at 1 in Lua: write [1] for the first"); }

Message with_advice_on(std::string_view name, const Message& fault) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 18> meant{
      {{"True", "true"},
       {"False", "false"},
       {"None", "nil"},
       {"null", "nil"},
       {"NULL", "nil"},
       {"sqrt", "isqrt(n)"},
       {"floor", "a // b"},
       {"int", "a // b"},
       {"math.pow", "pow(a, b)"},
       {"len", "#list"},
       {"table.getn", "#list"},
       {"unpack", "table.unpack(list)"},
       {"sort", "table.sort(list)"},
       {"swap", "a, b = b, a"},
       {"__gcd", "gcd(a, b)"},
       {"__builtin_popcount", "popcount(n)"},
       {"__builtin_ctz", "trailing_zeros(n)"},
       {"range", "for i = 1, n do"}}};
  for (const auto& [habit, words] : meant) {
    if (name == habit) return msg("{}; write {}", fault, words);
  }
  return fault;
}

void refuse_habits(std::string_view expression) {
  const std::vector<std::string_view> tokens = tokens_of(expression);
  const auto has = [&](std::string_view token) { return has_run(tokens, {token}); };
  const auto advice = has_bare_continue(tokens) ? continue_advice() : advice_on_operators(tokens);
  if (advice) throw BadInput(msg("this is Lua: {}", *advice));
  if (has("^")) throw BadInput(caret_advice());
  if (has("=") && !has("function") && !has("{")) throw BadInput(msg("write == to compare"));
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == "xor" && !is_among(tokens[i + 1], {"(", "{", ")", ",", "==", "~="}))
      throw BadInput(msg("write xor(a, b) for a xor b"));
  }
}

// Lua may notice a mistake only on the line after it.
std::optional<Message> hint_for_line(std::string_view code, std::size_t line,
                                     bool is_syntax_error) {
  if (line == 0) return std::nullopt;
  std::string_view before;
  for (; line > 1; --line) {
    before = code.substr(0, code.find('\n'));
    code.remove_prefix(std::min(before.size() + 1, code.size()));
  }
  const std::vector<std::string_view> tokens = tokens_of(code.substr(0, code.find('\n')));
  if (!is_syntax_error)
    return has_run(tokens, {"[", "0", "]"}) || has_run(tokens, {"=", "0", ",", "#"})
               ? std::optional(index_advice())
               : std::nullopt;
  const auto advice = advice_on_syntax(tokens);
  return advice ? advice : advice_on_syntax(tokens_of(before));
}

}  // namespace lastmove::language
