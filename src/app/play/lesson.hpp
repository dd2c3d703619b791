// Why a position is won or lost, for someone who has not met the theory.
#pragma once

#include "app/play/match.hpp"

namespace lastmove::play {

/// All but the outcome is empty if that is unknown. Moves are named as on the boards.
struct Lesson {
  struct Line {
    Message text;
    bool is_definition = false;  // of a word that the line before was the first to use
  };

  Outcome outcome = Outcome::unknown;  // for the player to move
  std::vector<Line> lines;             // the rule, the move that follows from it, and the working
  Working more;                        // for those who ask
};

Lesson explain(const Match& match);

}  // namespace lastmove::play
