#pragma once

#include <string>

#include "base/function_ref.hpp"
#include "lastmove/explore.hpp"
#include "model/result.hpp"

namespace lastmove {

/// A member of a family as it goes by. Unlike a Row it costs nothing to make, since it only
/// borrows.
struct SolvedMember {
  const Variables& variables;
  const Result& result;
  /// Writes the position.
  FunctionRef<void(std::string&)> spell;

  /// Leaves `counts_moves` as it is.
  void fill_in(Row& row) const {
    row.variables = variables;
    spell(row.position);
    row.outcome = result.outcome;
    row.value = result.value ? std::optional(result.value->integer().to_string()) : std::nullopt;
    row.distance = result.distance;
  }
};

}  // namespace lastmove
