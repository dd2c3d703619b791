// What a player can learn about a match. All of it is exact, or says that it is unknown or assumed.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/play/match.hpp"

namespace lastmove::play {

struct Hints {
  struct Marked {
    Choice choice;
    Outcome result;  // for the player who makes it
  };

  Outcome outcome = Outcome::unknown;  // for the player to move
  std::vector<Choice> winning;         // the first few, whether or not they are on show
  std::vector<Marked> marked;          // each move that is on show
  std::optional<Message> assumed;      // if they rest on a formula that is not proved
};

Hints find_hints(const Match& match);

/// The places of the queen on this board, as her two heaps, that lose for the player to move, with
/// any other boards as they are. Throws OutOfReach.
std::vector<std::array<std::size_t, 2>> losing_squares(const Match& match, std::size_t board);

/// How the loser of a match that is over came to lose.
struct Review {
  Message summary;
  std::optional<std::size_t> mistake;  // the last move that threw a win or a draw away, from 0
};

/// The players are named in the order in which they move.
Review review(const Match& match, const std::array<Message, 2>& players);

}  // namespace lastmove::play
