#include "notation/items.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace lastmove::notation {
namespace {

Integer read_signed_number(Scanner& text, Budget* budget) {
  const Scanner start = text;
  if (!text.accept('-')) return read_number(text, budget);
  const Scanner digits = text;
  const Integer size = read_number(text, budget);
  if (text.since(digits).find_first_of("+-") != std::string_view::npos)
    start.fail(msg("write a negative number without arithmetic"));
  return 0 - size;
}

}  // namespace

void require_rising(const Item& item) {
  if (item.last < item.first)
    item.place.fail(
        msg("{} runs backwards: put the smaller number first", item.place.quoted_token()));
}

Item read_item(Scanner& text, Budget& budget) {
  budget.spend();
  if (text.peek() == '0' && (text.next().peek() | 32) == 'x') {
    text.fail(
        msg("{} could be hexadecimal, or copies of 0: write it in decimal, or copies as 0..0x3",
            text.quoted_token()));
  }
  Item item{text, read_number(text, &budget)};
  item.last = text.peek() == '.' && text.accept("..") ? read_number(text, &budget) : item.first;
  if (text.accept('x') || text.accept('X')) item.copies = read_number(text, &budget);
  const auto refuse = [&](Phrase fault) { item.place.fail({fault, item.place.quoted_token()}); };
  require_rising(item);
  if (text.peek() == U'×') refuse(phrase("{} is ambiguous: write x for copies, or * to multiply"));
  if (!text.at_end() && !is_separator(text.peek()) && text.peek() != '+') {
    refuse(phrase(
        "{} is not a number: write one like 12 or 10^18, a range like 1..9, or copies like 5x3"));
  }
  return item;
}

Integer read_lone_number(std::string_view text, const Message& what) {
  Scanner scanner(text);
  try {
    Integer number = read_number(scanner);
    if (!scanner.at_end()) scanner.fail(msg("'{}' is not one whole number", printable(text)));
    return number;
  } catch (const InputError& error) {
    throw BadInput(msg("{}: {}", what, why(error)));
  }
}

bool has_empty_cell(std::string_view gap, bool starts_row) {
  const std::size_t row = gap.rfind('\n') + 1;
  return std::ranges::any_of(std::string_view(",;\t"), [&](char border) {
    return std::ranges::count(gap.substr(row), border) > (starts_row || row > 0 ? 0 : 1);
  });
}

std::optional<Item> ItemList::next(Budget& budget) {
  const Scanner gap_start = text_;
  char32_t before = 0;
  for (; is_separator(text_.peek()); text_.advance()) before = text_.peek();
  if (text_.at_end() || text_.peek() == '+' || is_letter(text_.peek())) return std::nullopt;

  const Scanner start = text_;
  const std::string_view gap = text_.since(gap_start);
  // The name of the game may have a cell of its own, or stand before the row with a space.
  const bool is_first = std::exchange(first_, false);
  if (gap.size() > 1 && !after_empty_cell_ && has_empty_cell(gap, is_first && gap[0] == ' '))
    after_empty_cell_ = start;
  if (const auto number = before == '"' ? read_quoted_thousands(text_) : std::nullopt) {
    budget.spend(word_count(*number));
    return Item{start, *number, *number};
  }
  Item item = read_item(text_, budget);
  groups_.check(is_first && !is_opening(before) ? 0 : before, start, text_);
  return item;
}

std::optional<Item> ItemList::next_or_end(Budget& budget) {
  std::optional<Item> item = next(budget);
  if (!item && !text_.at_end())
    text_.fail(msg("a number is wanted here, not {}", text_.quoted_token()));
  return item;
}

Item read_signed_range(Scanner& text, Budget* budget) {
  Item item{text, read_signed_number(text, budget)};
  item.last = text.accept("..") ? read_signed_number(text, budget) : item.first;
  require_rising(item);
  require_64_bits(item);
  return item;
}

void require_64_bits(const Item& item) {
  if (!item.first.is_small() || !item.last.is_small())
    item.place.fail(msg("too large: a number here must fit 64 bits, so be less than 2^63")
                        .due_to(Cause::limit));
}

}  // namespace lastmove::notation
