// position = ["misere"] term {"+" term}
#pragma once

#include <span>
#include <vector>

#include "model/term.hpp"
#include "notation/game.hpp"

namespace lastmove::notation {

/// Whether a line could be the first of a position, and so is no title.
bool starts_a_position(Scanner text, std::span<const Game> games);

/// A game named without its items, as in `misere bash:3`.
struct GameChoice {
  Play play = Play::normal;
  const Game* game = nullptr;
  VariantPtr variant;  // null if the game has none, or its parameter is left for later
};

/// Reads the positions of one call. It keeps what files held, so that many positions share one
/// search.
class Reader {
 public:
  /// Borrows the games.
  Reader(std::span<const Game> games, Notes notes, bool may_open_files = true,
         std::string encoding = "")
      : games_(games),
        notes_(std::move(notes)),
        may_open_files_(may_open_files),
        encoding_(std::move(encoding)) {}

  /// `chosen`, if given, gets the game of each term.
  Position position(Scanner text, Budget& budget, std::vector<const Game*>* chosen = nullptr);
  GameChoice game(Scanner text, Budget& budget);

  /// The text of one position from a file, without its comments and title.
  std::string position_text(std::istream& input, Budget& budget);

  Reading reading(Budget& budget) {
    return {budget, notes_, commas_, may_open_files_, encoding_, opened_, graphs_};
  }
  CallersGraphs& graphs() { return graphs_; }
  Notes& notes() { return notes_; }

  /// From now on all positions are one input, and it is for the caller to settle its commas.
  Commas& begin_batch() {
    is_in_batch_ = true;
    return commas_;
  }

 private:
  std::span<const Game> games_;
  Notes notes_;
  bool may_open_files_;
  std::string encoding_;
  Cache opened_;
  CallersGraphs graphs_;
  Commas commas_;
  bool is_in_batch_ = false;
};

/// As the text begins.
Play play_of(Scanner text, std::span<const Game> games);

}  // namespace lastmove::notation
