// The subtraction game whose amounts are all the numbers from a to b. Its values are runs of a
// equal ones, rising from 0, and they start again every a + b heaps (Berlekamp, Conway and Guy,
// "Winning Ways", chapter 4). With a = 1 it is Bash's game.
#pragma once

#include <optional>

#include "games/heaps/heap_game.hpp"
#include "model/take_and_break.hpp"

namespace lastmove {

struct OneInterval {
  Integer least;
  Integer most;

  /// If the rules are such a game on heaps up to this one, whatever larger amounts they have.
  static std::optional<OneInterval> of(const TakeAndBreak& rules, const Integer& largest);

  Integer value(const Integer& heap) const { return heap % (least + most) / least; }

  /// The moves that give each heap the value `target(its value)`.
  HeapMoves moves_to(NimTarget target) const;
};

}  // namespace lastmove
