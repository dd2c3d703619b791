// Texts with variables in them.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "lastmove/explore.hpp"
#include "notation/position_reader.hpp"
#include "notation/template_words.hpp"

namespace lastmove::notation {

/// The numbers that a piece of code gives for a member.
using TemplateExpression = std::function<std::vector<std::int64_t>(const Variables&)>;
using Compile = FunctionRef<TemplateExpression(std::string_view code)>;

/// A position such as `bash:k n` or `fibonacci n max=(2*k)`. Where each term is a game and its
/// numbers, the game is read once and makes the terms from those. Any other position is written out
/// and read, so that this works for every game and knows none.
class PositionTemplate {
 public:
  /// The names are those of a member's variables, in order.
  PositionTemplate(std::string_view text, std::span<const std::string> names, Compile compile);

  /// In the order in which they first appear.
  const std::vector<std::string>& names_used() const { return names_used_; }

  /// A variable for which `spelt` has a text that is not empty is written as that.
  std::string filled(const Variables& member, std::span<const std::string> spelt = {}) const;
  /// Throws InputError if the member is none.
  Position position(const Variables& member, Reader& reader, Budget& budget);
  /// If the member is one term of a game and its numbers. It is good until the next call.
  struct SingleTerm {
    const VariantPtr& variant;
    std::span<const std::int64_t> items;
    bool is_misere;
  };
  std::optional<SingleTerm> single_term(const Variables& member, Reader& reader, Budget& budget);
  /// Its place among that term's items, if the variable is one of them and nothing else. No item
  /// may be a list.
  std::optional<std::size_t> place_of_item(std::size_t variable) const;

  /// For each term, the variables that stand alone as its items.
  std::vector<std::vector<std::size_t>> items_by_term() const;

  /// If it is one term in normal play, in which each variable is just one parameter or one item.
  struct PlainTerm {
    std::vector<std::optional<std::size_t>> parameters;          // nothing for a number
    std::vector<std::variant<std::size_t, std::int64_t>> items;  // a variable, or a number
  };
  std::optional<PlainTerm> plain_term() const;
  /// If each term is a game and its numbers: those, as Lua expressions.
  struct WrittenTerm {
    std::string game;  // for this member, as in `bash:3`
    std::string name;  // without the parameters
    /// Empty unless one varies, and nothing if they are then more than a list of expressions.
    std::optional<std::vector<std::string>> parameters;
    std::vector<std::string> items;
  };
  std::optional<std::vector<WrittenTerm>> written_terms(const Variables& member) const;
  bool is_misere() const { return is_misere_; }
  /// Of its first term, as in `bash:3`.
  std::string first_game(const Variables& member) const {
    return word_text(terms_.at(0).game, member);
  }

  bool is_in_expression(std::size_t variable) const { return uses_[variable].is_in_expression; }

  /// If the variable is one item and nothing else: the game of its term, as in `bash:3`.
  std::optional<std::string> game_of_item(std::size_t variable, const Variables& member) const;

 private:
  using Piece = std::variant<std::string, std::size_t, TemplateExpression>;

  struct Word {
    std::string text;
    std::vector<Piece> pieces;
    bool has_commas = false;  // after a colon or an equals sign, they separate a list
    bool varies = false;
  };

  struct TermTemplate {
    std::size_t game;  // the word that names it
    std::vector<Piece> items;
    std::string spelling;  // of that word, when it was last read
    VariantPtr variant;
  };

  struct Use {
    std::size_t count = 0;
    bool is_in_expression = false;
    std::optional<std::size_t> item_of;  // the word that names the game of its term
  };

  Word read_word(std::string_view text, bool names_game, Compile compile);
  void add_item(std::string_view text);
  const Variant* fill_in(TermTemplate& term, const Variables& member, Reader& reader,
                         Budget& budget);
  static bool add_term_for_each_index(const TermTemplate& term, const Variables& member,
                                      Position& position);
  void note_use(std::size_t variable);
  void add_name(std::string_view name, Word& word);
  std::optional<std::size_t> variable_named(std::string_view name) const;
  std::string word_text(std::size_t word, const Variables& member) const;
  static void fill(const Word& word, const Variables& member, std::string& text,
                   std::span<const std::string> spelt = {});

  std::vector<std::string> names_;
  std::vector<std::string> names_used_;
  std::vector<Word> words_;
  std::vector<Use> uses_;
  std::vector<TermTemplate> terms_;
  bool is_misere_ = false;
  bool is_numeric_ = true;  // whether terms_ says it all
  std::vector<std::int64_t> numbers_;
};

void require_template_within_limit(std::string_view text);

}  // namespace lastmove::notation
