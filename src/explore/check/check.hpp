#pragma once

#include <functional>
#include <optional>

#include "explore/family/explorer.hpp"
#include "explore/family/space.hpp"

namespace lastmove::explore {

/// Keeps the smallest counterexample so far in `found`, so that OutOfReach does not lose it.
void check(const Claim& claim, const std::optional<Sampling>& sampling, Explorer& explorer,
           std::optional<Counterexample>& found);

/// Null unless the claim is a Lua expression.
const std::string* expression_of(const Claim& claim);

// Compares a claim with the truth, one member at a time.

/// Returns nothing if the claim holds. It fills in only what was claimed and what is so.
using Referee = std::function<std::optional<Counterexample>(const Variables&, const Position&)>;

/// Borrows the claim and the explorer.
Referee referee_of(const Claim& claim, Explorer& explorer);

/// Tries ever smaller members of the space near one that fails, until none of them fails too. The
/// last for which `fails` held is the result.
void shrink(Variables failing, const Space& space, Budget& budget,
            FunctionRef<bool(const Variables&)> fails);

}  // namespace lastmove::explore
