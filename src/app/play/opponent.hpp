// The computer as a player.
#pragma once

#include <random>

#include "app/play/match.hpp"

namespace lastmove::play {

enum class Level { easy, medium, perfect };

struct ComputerMove {
  Choice choice;
  bool is_guess = false;  // because the position is out of reach
};

/// Wins if it can, and otherwise sets the hardest problem. Below `perfect`, it now and then moves
/// without thinking. The game must not be over.
ComputerMove choose_move(const Match& match, Level level, std::mt19937_64& random);

}  // namespace lastmove::play
