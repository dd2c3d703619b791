// Misère canonical forms. Two games are equal if, beside any third, the same player wins. Of all
// equal games, one has the smallest tree (Grundy and Smith 1956; Conway, On Numbers and Games,
// chapter 12).
//
// Forms are built from the ends of the game up. Once its options are canonical, a game either
// equals a simpler one two moves down, or is canonical itself.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "engines/misere/tree_fold.hpp"
#include "model/term.hpp"

namespace lastmove::misere {

/// Each form is kept once, so games are equal just when their numbers are. A form's number is above
/// those of its options, and 0 is the game with no move.
class Forms {
 public:
  using Form = std::uint32_t;

  explicit Forms(Budget& budget) : budget_(budget), memory_(budget, 0) { intern({}); }

  Budget& budget() const { return budget_; }
  std::size_t size() const { return entries_.size(); }

  /// The form of the game with these options.
  Form with_options(std::vector<Form> options);
  Form nim_heap(std::uint32_t size);
  Form sum(Form first, Form second);
  /// It must have no cycles.
  Form of(const Position& position);

  /// In order. They stay where they are while forms are added.
  std::span<const Form> options(Form form) const { return *entries_[form].options; }
  /// The most moves that it can last.
  std::uint32_t birthday(Form form) const { return entries_[form].birthday; }
  /// The Nim heap beside which it is lost; so 0 if it is lost alone.
  std::uint32_t misere_value(Form form) const { return entries_[form].misere_value; }
  bool is_nim_heap(Form form) const { return entries_[form].is_nim_heap; }

 private:
  struct Entry {
    const std::vector<Form>* options;  // a key of `by_options_`
    std::uint32_t birthday = 0;
    std::uint32_t misere_value = 0;
    bool is_nim_heap = true;
  };
  struct Fold;

  bool reverts_to(Form simpler, std::span<const Form> options) const;
  Form intern(std::vector<Form> options);

  Budget& budget_;
  Budget::Reservation memory_;
  std::vector<Entry> entries_;
  std::map<std::vector<Form>, Form> by_options_;
  std::map<std::pair<Form, Form>, Form> sums_;
};

/// The least that is not among them, or 1 if there are none.
std::uint32_t misere_mex(std::span<const std::uint32_t> values);

/// In the notation of Winning Ways, as docs/misere.md has it.
std::string form_text(Forms::Form form, Forms& forms);

/// A game beside which the two, which must differ, have different winners.
Forms::Form distinguisher(Forms::Form first, Forms::Form second, Forms& forms);
/// The game as a term: a Nim heap, or a token on a graph.
std::string as_position(Forms::Form form, const Forms& forms);

}  // namespace lastmove::misere
