#include "notation/items.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "core/limits.hpp"
#include "io/encoding.hpp"
#include "lastmove/basics.hpp"
#include "notation/number.hpp"

namespace lastmove::notation {
namespace {

// Reads digits if there are from `least` to three of them.
std::string short_group(Scanner& text, std::size_t least) {
  std::string group;
  for (; is_digit(text.peek()) && group.size() <= 3; text.advance()) {
    group += static_cast<char>(text.peek());
  }
  return group.size() >= least && group.size() <= 3 ? group : "";
}

[[noreturn]] void refuse_thousands(const Scanner& start, const Scanner& after) {
  start.fail(fmt::format(
      "'{}' could be one number or several: write thousands like 1000 or 1_000, and put only "
      "spaces or only commas between numbers",
      io::printable(after.since(start))));
}

// As in 1,000 or 1 000 or 1'234, which no one writes for two numbers.
void refuse_if_plainly_thousands(const Scanner& start) {
  Scanner ahead = start;
  if (start.peek() == '0' || short_group(ahead, 1).empty()) return;
  const char32_t gap = ahead.peek();
  ahead.advance();
  const bool suspect = gap == '\'' || ((gap == ',' || gap == ' ') && ahead.peek() == '0');
  if (suspect && !short_group(ahead, 3).empty()) refuse_thousands(start, ahead);
}

}  // namespace

void require_rising(const Item& item) {
  if (item.last < item.first)
    item.place.fail(item.place.quoted_token() + " runs backwards: put the smaller number first");
}

Item read_item(Scanner& text, Budget& budget) {
  budget.spend();
  if (text.peek() == '0' && (text.next().peek() | 32) == 'x') {
    text.fail(text.quoted_token() +
              " could be hexadecimal, or copies of 0: write it in decimal, or copies as 0..0x3");
  }
  Item item{text, read_number(text, &budget)};
  item.last = text.peek() == '.' && text.accept("..") ? read_number(text, &budget) : item.first;
  if (text.accept('x') || text.accept('X')) item.copies = read_number(text, &budget);
  const auto refuse = [&](const char* fault) {
    item.place.fail(item.place.quoted_token() + fault);
  };
  require_rising(item);
  if (text.peek() == U'×') refuse(" is ambiguous: write x for copies, or * to multiply");
  if (!text.at_end() && !is_separator(text.peek()) && text.peek() != '+') {
    refuse(" is not a number: write one like 12 or 10^18, a range like 1..9, or copies like 5x3");
  }
  return item;
}

Integer read_lone_number(std::string_view text, std::string_view what) {
  Scanner scanner(text);
  try {
    Integer number = read_number(scanner);
    if (!scanner.at_end()) scanner.fail("'" + io::printable(text) + "' is not one whole number");
    return number;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", what, error.cause()));
  }
}

std::optional<Item> ItemList::next(Budget& budget) {
  char32_t before = Scanner::end;
  std::size_t gap = 0;
  for (; is_separator(text_.peek()); text_.advance(), ++gap) before = text_.peek();
  if (text_.at_end() || text_.peek() == '+' || is_letter(text_.peek())) return std::nullopt;

  const bool inside_commas = !first_ && gap == 1 && before == ',';
  std::optional<Item> item = inside_commas ? std::nullopt : read_thousands(before == '"');
  first_ = false;
  if (item) return item;
  refuse_if_plainly_thousands(text_);
  return read_item(text_, budget);
}

std::optional<Item> ItemList::next_or_end(Budget& budget) {
  std::optional<Item> item = next(budget);
  if (!item && !text_.at_end()) text_.fail("a number is wanted here, not " + text_.quoted_token());
  return item;
}

// Digits grouped as in 12,345,678 are one number in quotes, and a list when they stand alone.
std::optional<Item> ItemList::read_thousands(bool quoted) {
  Scanner after = text_;
  std::string digits = short_group(after, 1);
  if (digits.empty() || digits[0] == '0' || after.peek() != ',') return std::nullopt;
  const std::size_t first_group = digits.size();
  while (after.peek() == ',' && is_digit(after.next().peek())) {
    after.advance();
    const std::string group = short_group(after, 3);
    if (group.empty()) return std::nullopt;
    digits += group;
  }
  if (digits.size() == first_group) return std::nullopt;

  const std::string typed = io::printable(after.since(text_));
  if (quoted && after.peek() == '"' && digits.size() <= limits::digits) {
    notes_.once("quoted", fmt::format("\"{}\" is read as one number, as it is in quotes", typed));
    const Integer number = Integer::from_digits(digits);
    return Item{std::exchange(text_, after), number, number};
  }
  Scanner beyond = after;
  beyond.skip(is_separator);
  if (!first_ || is_digit(beyond.peek())) refuse_thousands(text_, after);
  refuse_if_plainly_thousands(text_);
  notes_.once("commas", fmt::format("the commas in {} are read as separating numbers", typed));
  return std::nullopt;
}

}  // namespace lastmove::notation
