// A term as it lies on the table. There is one class for each kind of figure, and none for a game:
// a board turns what a player points at into a move, and says why where that is not one.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/integer.hpp"
#include "base/message.hpp"
#include "model/term.hpp"

namespace lastmove::play {

// A move as someone typed it: numbers, among words that may say what each is.

class TypedMove {
 public:
  struct Number {
    Integer value;
    std::string before;  // the word on each side, or a colon after it; empty if there is none
    std::string after;

    bool names_a_heap() const;
  };
  using Words = std::initializer_list<std::string_view>;

  explicit TypedMove(std::string_view text);

  /// These two throw InputError if a number could not be read. The text may still spell a move.
  const std::vector<Number>& numbers() const;
  std::vector<Integer> values() const;
  bool has_word(Words wanted) const;
  bool has_words() const { return !words_.empty(); }

  /// Whether a move's printed text is what was typed, whatever the case, spaces and punctuation.
  bool spells(std::string_view printed) const { return letters_of(printed) == letters_; }
  /// In any language.
  bool spells(const Message& printed) const;

 private:
  void split(std::string_view text);
  static std::string letters_of(std::string_view text);

  std::vector<Number> numbers_;
  std::vector<std::string> words_;
  std::string letters_;
  std::optional<Message> fault_;
};

/// The numbers that a player types for a move, counted from 1.
using Spot = std::vector<Integer>;

/// The input was read, but is no move here.
class IllegalMove : public BadInput {
 public:
  using BadInput::BadInput;
};

class Board;
using BoardPtr = std::shared_ptr<const Board>;

class Board {
 public:
  /// A heap of more stones is shown as a number.
  static constexpr int most_stones = 50;
  /// Of a board that is not drawn, so many moves are offered.
  static constexpr std::size_t most_listed = 200;

  using ChoiceSink = FunctionRef<void(const Spot&, const Move&)>;

  Board(TermPtr term, Figure figure) : term_(std::move(term)), figure_(std::move(figure)) {}
  virtual ~Board() = default;

  const TermPtr& term() const { return term_; }
  const Figure& figure() const { return figure_; }

  /// The figure's kind, or a plainer one if it is too large to draw.
  virtual FigureKind drawn_as() const = 0;
  /// Otherwise it is only a list of moves.
  bool is_drawn() const { return drawn_as() != FigureKind::pieces || !figure_.pieces.empty(); }

  /// What is drawn: the figure's numbers, but for rows the first and last stone of each.
  virtual std::vector<Integer> pieces() const { return figure_.numbers; }

  /// How to type a move.
  virtual Message how_to_type() const = 0;

  /// These two throw IllegalMove.
  virtual Spot read(const TypedMove& typed, Budget& /*budget*/) const { return typed.values(); }
  virtual Move move_at(const Spot& spot, Budget& budget) const = 0;

  virtual Spot spot_of(const Move& move, Budget& budget) const = 0;
  virtual Message describe(const Move& move) const { return move.text; }
  virtual BoardPtr after(const Move& move) const;

  /// The moves that are on show: those at the drawn pieces, or else the first of the list. Returns
  /// false if the list goes on.
  virtual bool choices(Budget& budget, ChoiceSink sink) const;

 protected:
  /// Each spot on the drawing where there may be a move.
  virtual std::vector<Spot> drawn_spots() const { return {}; }

  /// The figure's move at these pieces. Throws IllegalMove, with the rule that forbids it.
  Move legal_move(const std::vector<Integer>& at) const;
  /// The index of the figure's heap of this number. Throws IllegalMove unless it has so many.
  std::size_t heap_holding(const Integer& number, const Integer& take) const;
  Message heap_name(const Integer& number) const;
  void require_length(const Spot& spot, std::size_t least, std::size_t most) const;

 private:
  TermPtr term_;
  Figure figure_;
};

/// The board for a term at the start of a match.
BoardPtr lay_out(const TermPtr& term);

// One for each file of boards.
BoardPtr card_board(TermPtr term, Figure figure);
BoardPtr heap_board(TermPtr term, Figure figure);
BoardPtr row_board(TermPtr term, Figure figure);
BoardPtr bar_board(TermPtr term, Figure figure);
BoardPtr grid_board(TermPtr term, Figure figure);
BoardPtr list_board(TermPtr term, Figure figure);

}  // namespace lastmove::play
