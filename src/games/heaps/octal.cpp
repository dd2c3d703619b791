// Take-and-break codes, and the games that are known by a name instead.
#include <memory>

#include "games/catalogue.hpp"
#include "games/heaps/take_and_break_game.hpp"

namespace lastmove::games {
namespace {

using CodeGame = std::shared_ptr<const TakeAndBreakGame>;

bool is_code_digit(char32_t c) {
  return notation::is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'f');
}

// Also what is only meant as one, such as 1.5, so that it gets a code's message.
bool starts_a_code(notation::Scanner text) {
  const bool has_whole = notation::is_digit(text.peek());
  text.skip(notation::is_digit);
  if (!has_whole && (text.peek() | 32) == 'c') text.advance();
  if (!text.accept('.') && !text.accept(U'·')) return false;
  return has_whole ? text.peek() != '.' : is_code_digit(text.peek()) || text.peek() == '[';
}

// Books write 0.77 as ·77, and 0.6[1] as 0.6(1) or 0.6111... Nothing if it is spelt in no such way.
std::optional<std::string> respelt(notation::Scanner text) {
  const auto digits = [&] {
    std::string run;
    for (; is_code_digit(text.peek()); text.advance()) run += static_cast<char>(text.peek());
    return run;
  };
  std::string code = digits() + '.';
  const bool has_raised_point = text.accept(U'·');
  if (!has_raised_point && !text.accept('.')) return std::nullopt;
  const std::string head = digits();
  std::string tail = text.accept('(') ? digits() : "";
  if (text.accept("..") || text.accept(U'…')) {
    for (std::size_t length = 1; tail.empty() && 2 * length <= head.size(); ++length) {
      if (head.ends_with(head.substr(head.size() - 2 * length, length)))
        tail = head.substr(head.size() - length);
    }
  }
  if (tail.empty() && !has_raised_point) return std::nullopt;
  return TakeAndBreak::from_code(code + head + (tail.empty() ? "" : '[' + tail + ']')).text();
}

CodeGame read_code(notation::TermReader& reader) {
  if (reader.is_named() && !reader.has_parameter()) {
    reader.fail(msg("octal needs its code after a colon, or write just the code"));
  }
  const notation::Scanner start = reader.place();
  const std::string code = reader.token();
  try {
    if (const auto meant = respelt(start))
      throw BadInput(
          msg("write this code as {}: a plain point, and square brackets round digits that repeat",
              *meant));
    return std::make_shared<TakeAndBreakGame>(TakeAndBreak::tidy_code(code),
                                              TakeAndBreak::from_code(code));
  } catch (const InputError& error) {
    start.fail(why(error));
  }
}

CodeGame named_code(const char* name, const char* code) {
  return std::make_shared<TakeAndBreakGame>(name, TakeAndBreak::from_code(code));
}

}  // namespace

Game octal() {
  return {
      .name = "octal",
      .aliases = {"取子与分堆"},
      .rules = phrase("Digit k of a code says what taking k stones from a heap may leave: the sum "
                      "of 1 for nothing, 2 for one heap, 4 for two and 8 for three."),
      .example = "0.77 20",
      .reach = phrase("any size once a period is proved; else 10^5 to 10^8, by the code"),
      .read_variant = read_code,
      .samples = {"0.77 4", "0.156 11", "4.7 7 2", "0.3F 9", "0.1[37] 8", "C.2 7", "0.123 6 0 5"},
      .starts_unnamed = starts_a_code};
}

Game dawson() {
  return {.name = "dawson",
          .aliases = {"道森棋"},
          .rules =
              phrase("Dawson's chess, 0.137: take a stone from a row, and its neighbours with it."),
          .example = "dawson 10^100",
          .reach = phrase("any size"),
          .read_variant = always(named_code("dawson", "0.137")),
          .samples = {"dawson 6", "dawson 13"}};
}

Game dawson_kayles() {
  return {
      .name = "dawson-kayles",
      .aliases = {"道森开勒斯"},
      .rules = phrase("Dawson's Kayles, 0.07: take two neighbours from a row. The row may split."),
      .example = "dawson-kayles 20 7",
      .reach = phrase("any size"),
      .read_variant = always(named_code("dawson-kayles", "0.07")),
      .samples = {"dawson-kayles 6", "dawson-kayles 13"}};
}

Game officers() {
  return {.name = "officers",
          .aliases = {"军官"},
          .rules = phrase("Officers, 0.6: take one stone from a heap, and leave one heap or two."),
          .example = "officers 1000",
          .reach = phrase("heaps to about 10^8; no period is known"),
          .read_variant = always(named_code("officers", "0.6")),
          .samples = {"officers 5", "officers 10"}};
}

Game grundy() {
  return {
      .name = "grundy",
      .aliases = {"格兰迪"},
      .rules = phrase("Split a heap into two unequal heaps."),
      .example = "grundy 100",
      .reach = phrase("heaps to about 10^8; no period is known"),
      .read_variant = always(std::make_shared<TakeAndBreakGame>("grundy", TakeAndBreak::grundy())),
      .samples = {"grundy 6", "grundy 11", "grundy 7 0 4"}};
}

}  // namespace lastmove::games
