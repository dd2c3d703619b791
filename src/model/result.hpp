#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "base/integer.hpp"
#include "base/message.hpp"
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

/// Who wins a position, as plain data.
struct Result {
  Outcome outcome = Outcome::unknown;
  /// Where it is known: the moves that are left, if the winner hurries and the loser delays.
  std::optional<std::size_t> distance;
  std::optional<Nimber> value;  // if it is known
};

/// Whoever makes the last move wins, or in misère play loses. So the parity says who that is.
inline Result result_at_distance(std::size_t distance, Play play) {
  return {lose_if((distance % 2 == 0) == (play == Play::normal)), distance};
}

/// Such as "win in 3 moves".
Message result_text(const Result& result);

/// The same as a sentence, for a result that was found by working back from the end.
Message result_reason(const Result& result);

/// Writes the numbers in binary, one under another, and below them each column's sum mod `modulus`.
/// Of a large table it shows the first rows, and the columns from the highest whose sum is not 0.
void show_binary_columns(std::span<const Integer> numbers, std::size_t modulus, Budget& budget,
                         Working& working);

// The strategy that a matching gives, as lines of an explanation.

/// Lists the first of `count` pairs, several to a line.
void show_pairs(std::size_t count, FunctionRef<std::string(std::size_t)> pair_at, Working& working);

}  // namespace lastmove
