// Lists of numbers: N, A..B, NxC and A..BxC, between any separators.
#pragma once

#include <optional>

#include "base/budget.hpp"
#include "base/integer.hpp"
#include "base/message.hpp"
#include "notation/digit_groups.hpp"
#include "notation/scanner.hpp"

namespace lastmove::notation {

// Whole numbers as people type them: 12, 1_000_000, 3.0, 1e18, 10^18+7, 3*2^64-1.

/// Reads a number that is not negative. Throws InputError for one that is ambiguous, not whole, or
/// past the limit; a power is refused before it is computed. A text that may be long needs a
/// budget.
Integer read_number(Scanner& text, Budget* budget = nullptr);

/// The numbers from `first` to `last`, each `copies` times.
struct Item {
  Scanner place;
  Integer first;
  Integer last;
  Integer copies = 1;

  Integer count() const { return (last - first + 1) * copies; }
  bool is_one_number() const { return first == last && copies == 1; }
};

/// Reads the item that stands here.
Item read_item(Scanner& text, Budget& budget);

/// Throws InputError if the range that it was read from runs backwards.
void require_rising(const Item& item);

/// A text that is one number, such as a flag's value. Errors begin with `what` it is.
Integer read_lone_number(std::string_view text, const Message& what);

/// Whether these separators before a number hold an empty cell of a spreadsheet. At the start of a
/// row, one border is enough for that.
bool has_empty_cell(std::string_view gap, bool starts_row);

/// Reads a list of items, and tells commas between numbers from commas between thousands.
class ItemList {
 public:
  ItemList(Scanner& text, Commas& commas) : text_(text), groups_(commas) {}

  /// Returns nothing at the end of the text, a plus sign or a word.
  std::optional<Item> next(Budget& budget);

  /// The same, for a text that may hold nothing else.
  std::optional<Item> next_or_end(Budget& budget);

  /// The first item that an empty cell stands before.
  const std::optional<Scanner>& after_empty_cell() const { return after_empty_cell_; }

 private:
  Scanner& text_;
  DigitGroups groups_;
  std::optional<Scanner> after_empty_cell_;
  bool first_ = true;
};

// Numbers of 64 bits that may be negative, as users' rules and the ranges of variables have them.

/// N or A..B, where either end may have a minus sign.
Item read_signed_range(Scanner& text, Budget* budget = nullptr);

/// Throws an InputError at the item unless all of its numbers fit 64 bits.
void require_64_bits(const Item& item);

}  // namespace lastmove::notation
