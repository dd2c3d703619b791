// A game in progress between two players, numbered 0 and 1 in the order in which they move.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/api/analyst.hpp"
#include "app/play/board.hpp"
#include "lastmove/lastmove.hpp"
#include "model/term.hpp"

namespace lastmove::play {

using api::Analyst;
using api::Step;

/// A legal move, as players see it. It is valid for as long as its turn is not undone.
struct Choice {
  std::size_t board = 0;
  Spot spot;
  Move move;
  std::string name;  // short and in no language, such as "3 2"; Match::read takes it back
  std::string text;  // such as "take 3 from heap 2"
};

struct Turn {
  Position position;
  std::vector<BoardPtr> boards;  // one for each term
};

/// A move in the words of its board.
Message describe(std::span<const BoardPtr> boards, std::size_t board, const Move& move);

/// Each call has the options' limits to itself, and throws OutOfReach past them.
class Match {
 public:
  /// Throws InputError for a position that cannot be read.
  Match(std::string_view position, Options options);

  const Options& options() const { return call_.options(); }
  /// Each has the limits to itself. If it trusts a declared formula, pass on its `assumed`.
  Analyst analyst(bool may_assume = true) const { return {call_, cache_, may_assume}; }
  Budget budget() const { return call_.budget(); }
  std::string say(const Message& message) const { return call_.say(message); }

  /// One more than there are moves: turn i is what move i was made from.
  const std::vector<Turn>& turns() const { return turns_; }
  const std::vector<Choice>& moves() const { return moves_; }
  const Turn& now() const { return turns_.back(); }
  std::size_t player() const { return moves_.size() % 2; }

  /// Nothing until the game is over.
  std::optional<std::size_t> winner() const;

  std::string_view game(std::size_t board) const { return games_[board]->name; }
  std::string rules(std::size_t board) const;
  /// Who wins, in a sentence.
  std::string goal() const;

  /// The board at the first turn at which it was drawn as it is now, whose outline it keeps.
  const Board& outline(std::size_t board) const;

  struct Offer {
    std::vector<Choice> choices;
    bool is_cut_short = false;
  };
  /// The moves that are on show on one board.
  Offer offer(std::size_t board) const;

  /// Throws InputError that says why, if the text is no legal move.
  Choice read(std::string_view typed) const;
  Choice choice(const Turn& turn, std::size_t board, const Move& move) const;

  void play(Choice choice);
  /// There must be a move to undo.
  void undo();

 private:
  Choice named(const Turn& turn, std::size_t board, Spot spot, const Move& move) const;
  Choice read_on(std::size_t board, const TypedMove& typed) const;
  Choice read_anywhere(const TypedMove& typed) const;

  api::Call call_;
  Budget reading_;  // what the terms hold may be counted in it
  mutable Cache cache_;
  std::vector<const Game*> games_;
  std::vector<Turn> turns_;
  std::vector<Choice> moves_;
};

}  // namespace lastmove::play
