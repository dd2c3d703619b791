// Grundy values for games with cycles (Smith 1966; Fraenkel and Perl 1975).
//
// A position has the finite value n if its options have every value below n and not n, and each
// option that has no value yet can be answered by a move to n. A position that never gets a value
// is infinite. With these, the terms of a sum are laid out one by one, and not their product.
#pragma once

#include <set>

#include "engines/search/cyclic_search.hpp"

namespace lastmove::search {

struct LoopyValue {
  std::optional<std::uint32_t> finite;
  /// For a finite value. A winner who keeps the total of these as low as can be gets to the end. It
  /// depends only on the position, so that moves from separate runs agree.
  std::int64_t rank = 0;
};

/// Lays out every position that can be reached from those that are added.
class LoopyValues {
 public:
  /// For sums of parts under the rules of these.
  LoopyValues(std::span<const OwnedPart> parts, Budget& budget)
      : budget_(budget), sum_(Play::normal, parts) {}

  /// The position's number, or nothing for other rules.
  std::optional<std::uint32_t> add(std::span<const OwnedPart> parts);

  /// Cost: after a new position, a pass over the moves for each finite value that occurs.
  LoopyValue of(std::uint32_t position);
  /// The finite values among its options.
  std::set<std::uint32_t> reachable_values(std::uint32_t position);

 private:
  void find_values();

  Budget& budget_;
  WholeSum sum_;
  StateIndex positions_{budget_};
  std::pmr::vector<matching::Edge> moves_{&budget_};  // in the order of their starts
  std::uint32_t expanded_ = 0;
  std::vector<LoopyValue> values_;
};

}  // namespace lastmove::search
