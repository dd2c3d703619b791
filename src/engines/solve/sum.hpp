// Normal play of a sum: it is lost exactly when the Grundy values of its terms xor to 0 (Sprague
// 1935, Grundy 1939). Values are costly, so each is found only when an answer needs it.
#pragma once

#include "engines/solve/engine.hpp"

#include <optional>
#include <vector>

namespace lastmove::solve {

Solution solve_by_values(const Position& position, Engine& engine);

/// The reason for an outcome that only search can give.
Message search_reason(bool loses);

// Misère play where no term's own shortcut applies. A quotient may be infinite and a search may be
// hopeless, and neither can tell beforehand, so they take turns with ever more work.

Solution solve_misere(const Position& position, Engine& engine);

/// Nothing unless every term is a row of heaps.
std::optional<std::vector<HeapRow>> heap_rows(const Position& position);

}  // namespace lastmove::solve
