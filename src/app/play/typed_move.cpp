#include "app/play/board.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "notation/items.hpp"

namespace lastmove::play {
namespace {

using notation::is_digit;
using notation::is_letter;
using notation::Scanner;

// "7-8" and "7+8" are two stones, though "2^64-1" is one number.
Integer read_move_number(Scanner& text) {
  Scanner end = text;
  const std::string digits = end.digits();
  if (end.peek() != '-' && end.peek() != '+') return notation::read_number(text);
  text = end.next();
  Scanner alone(digits);
  return notation::read_number(alone);
}

}  // namespace

bool TypedMove::Number::names_a_heap() const {
  constexpr std::array words{"from", "heap", "heaps", "pile", "stair", "h"};
  return std::ranges::count(words, before) > 0 || after.starts_with("堆") ||
         after.starts_with("级") || (before.empty() && after == ":");
}

TypedMove::TypedMove(std::string_view text) : letters_(letters_of(text)) {
  try {
    split(text);
  } catch (const InputError& error) {
    fault_ = why(error);
  }
}

const std::vector<TypedMove::Number>& TypedMove::numbers() const {
  if (fault_) throw BadInput(*fault_);
  return numbers_;
}

bool TypedMove::spells(const Message& printed) const {
  return std::ranges::any_of(languages(), [&](const Translations& each) {
    return spells(printed.in(*language_named(each.tag)));
  });
}

void TypedMove::split(std::string_view text) {
  std::string before;
  for (Scanner rest(text); !rest.at_end();) {
    if (is_digit(rest.peek())) {
      numbers_.push_back({read_move_number(rest), std::exchange(before, {})});
      rest.skip(notation::is_space);
      if (rest.accept(':')) numbers_.back().after = ":";
    } else if (is_letter(rest.peek())) {
      before = words_.emplace_back(rest.word());
      if (!numbers_.empty() && numbers_.back().after.empty()) numbers_.back().after = before;
    } else if (rest.peek() == '-' && is_digit(rest.next().peek())) {
      rest.fail(msg("a move has no negative numbers"));
    } else {
      rest.advance();
    }
  }
}

std::vector<Integer> TypedMove::values() const {
  std::vector<Integer> values;
  values.reserve(numbers_.size());
  for (const Number& number : numbers()) values.push_back(number.value);
  return values;
}

bool TypedMove::has_word(Words wanted) const {
  // Chinese has no spaces, so its words are looked for inside others.
  const auto matches = [](std::string_view word, std::string_view key) {
    return static_cast<unsigned char>(key[0]) < 0x80 ? word == key
                                                     : word.find(key) != std::string_view::npos;
  };
  return std::ranges::find_first_of(words_, wanted, matches) != words_.end();
}

std::string TypedMove::letters_of(std::string_view text) {
  std::string letters;
  for (Scanner rest(text); !rest.at_end();) {
    if (is_letter(rest.peek())) {
      letters += rest.word();
    } else if (is_digit(rest.peek())) {
      letters += rest.digits() + ' ';
    } else {
      if (rest.peek() == '-' && is_digit(rest.next().peek())) letters += '-';
      rest.advance();
    }
  }
  return letters;
}

}  // namespace lastmove::play
