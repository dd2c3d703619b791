// Whether a certificate's table gives every position its true outcome.
#pragma once

#include <utility>
#include <vector>

#include "verify/checker.hpp"

namespace lastmove::verify {

/// The heaps of both.
Sizes joined(const Sizes& a, const Sizes& b);

std::vector<bool> losing_flags(const Certificate& claim);

/// Each element that some position has, with the earliest such position, in their order.
struct EarliestPositions {
  explicit EarliestPositions(const Certificate& claim);

  std::vector<std::pair<std::size_t, Sizes>> all;
  Sizes generators;  // the heaps whose elements are no products of smaller ones
};

/// The earliest position that is judged wrongly. The table must be a commutative monoid.
std::optional<Fault> check_outcomes(const Certificate& claim, std::size_t last_heap,
                                    const EarliestPositions& earliest, const Rules& rules,
                                    Budget& budget);

}  // namespace lastmove::verify
