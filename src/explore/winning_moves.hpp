// The winning moves of a whole position, across its terms. They borrow the position.
#pragma once

#include <cstddef>
#include <optional>

#include "solve/engine.hpp"

namespace lastmove::explore {

struct WinningMove {
  std::size_t term;
  Move move;

  Position from(const Position& position) const { return position.with(term, move.after()); }
};

void each_winning_move(const Position& position, const solve::Solution& solution,
                       Sink<WinningMove> sink);

/// The one that `solve` would list first: with cycles, one of the fastest.
std::optional<WinningMove> best_winning_move(const Position& position,
                                             const solve::Solution& solution, Budget& budget);

}  // namespace lastmove::explore
