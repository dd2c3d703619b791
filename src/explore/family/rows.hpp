// Goes through a family by rows of a dense table. In a row only one variable changes, and the
// filter, the sum and the claim are compiled into one loop along it.
#pragma once

#include "explore/family/explorer.hpp"

namespace lastmove::explore {

struct RowQuestion {
  /// Each may be null.
  language::Tree summand;
  language::Tree claim;  // a condition for a loss, or a value
  /// A row is left out unless this holds of its next member. May be empty.
  std::function<bool(const Variables&)> wants;

  bool needs_values() const { return claim && claim->type == language::Type::number; }
};

struct RowTotals {
  Integer win;
  Integer lose;
  Integer left_out;  // by the filter
  Integer sum_of_wins;
  Integer sum_of_losses;
};

/// Counts the members that a table answers, and that agree with the claim, as they come. Each other
/// goes to `otherwise`. Returns false, with nothing done, if the family has no such rows.
bool scan_rows(Explorer& explorer, const RowQuestion& question,
               FunctionRef<void(const RowTotals&)> count,
               FunctionRef<void(const Variables&)> otherwise);

}  // namespace lastmove::explore
