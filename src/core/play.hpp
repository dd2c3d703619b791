#pragma once

#include "lastmove/basics.hpp"

namespace lastmove {

/// Whether the player who cannot move loses (normal) or wins (misère).
enum class Play { normal, misere };

constexpr Outcome lose_if(bool loses) { return loses ? Outcome::lose : Outcome::win; }

/// The same result, as the other player sees it.
constexpr Outcome reversed(Outcome outcome) {
  if (outcome == Outcome::win) return Outcome::lose;
  return outcome == Outcome::lose ? Outcome::win : outcome;
}

}  // namespace lastmove
