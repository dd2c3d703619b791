// One term as it was typed: game[:parameter] {item} {key=value}. A game pulls what it needs from
// this, in that order, and whatever it leaves is an error. term_parts.hpp builds on it.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "model/term.hpp"
#include "notation/items.hpp"
#include "notation/names.hpp"
#include "notation/reading.hpp"

namespace lastmove::notation {

class TermReader {
 public:
  /// `text` stands just after the game's name, which began at `start`. `held` counts the memory of
  /// the position's terms.
  TermReader(Scanner& text, const Scanner& start, std::string_view example, Reading reading,
             Budget::Reservation& held)
      : text_(text), start_(start), example_(example), reading_(reading), held_(held) {}

  const Reading& reading() const { return reading_; }

  /// Counts memory that the term will keep, until the whole position has been read.
  void hold(std::size_t bytes) { held_.grow(bytes); }

  /// For a term that is short for a sum: adds one that stands before the term that is returned.
  void add_term(TermPtr term) { added_.push_back(std::move(term)); }
  std::vector<TermPtr>& added_terms() { return added_; }

  /// Before anything is read: whether the term began with the game's name.
  bool is_named() const { return !text_.since(start_).empty(); }

  /// Steps past the colon, if there is one. The parameter is then read as a value.
  bool has_parameter() { return text_.accept(':'); }
  /// Fails at a colon that the game has not asked for.
  void refuse_parameter() const;

  /// Steps past the next `key=`, which must be one of these and not a repeat.
  std::optional<std::string_view> next_key(std::span<const std::string_view> keys);
  std::optional<std::string_view> next_key(std::initializer_list<std::string_view> keys) {
    return next_key(std::span(keys));
  }

  // A value, after a colon or a key.
  bool accept_word(std::string_view word);
  Item number(const Integer& least = 0);
  void list(FunctionRef<void(const Item&)> take);
  bool yes_or_no();
  TypedName name();
  std::vector<TypedName> names();
  /// All up to a separator or a plus sign, as ASCII, with any square brackets that open in it.
  std::string token();

  std::optional<Item> next_item();
  /// For a game to which it is the same whether an empty cell is skipped or is 0.
  void allow_empty_cells() { allows_empty_cells_ = true; }
  /// For a game that takes just so many items. Any other reading of them would have more or fewer.
  void has_a_fixed_count() {
    allows_empty_cells_ = true;
    if (reading_.commas.doubt && !follows_a_doubt_) reading_.commas.separate = true;
  }

  /// Throws an InputError at the start of the term, with the game's example as the fix.
  [[noreturn]] void fail(const Message& why) const { fail_at(start_, why); }
  [[noreturn]] void fail_at(const Scanner& place, const Message& why) const;
  const Scanner& place() const { return text_; }
  /// For what is read in a way of its own.
  Scanner& text() { return text_; }

  /// Checks that only a plus sign, or nothing, is left.
  void finish();
  /// Fails at a word that is no key, which is a likelier fault than a number too few.
  void refuse_stray_word() const;
  bool is_at_key() const;

 private:
  Scanner& text_;
  const Scanner start_;
  std::string_view example_;
  Reading reading_;
  Budget::Reservation& held_;
  ItemList items_{text_, reading_.commas};
  const bool follows_a_doubt_ = reading_.commas.doubt.has_value();  // about commas
  bool allows_empty_cells_ = false;
  std::vector<std::string_view> keys_given_;
  std::vector<TermPtr> added_;
};

}  // namespace lastmove::notation
