// The checks in order: the lists have the right shape, the table is a commutative monoid, the
// period is proved, every outcome is right, and no smaller table would do. A fault comes with a
// position where one can show it, so that it can be confirmed by search.
#include "verify/checker.hpp"

#include <algorithm>
#include <set>

#include "model/take_and_break.hpp"

namespace lastmove::verify {
namespace {

// Once this passes, every element in the certificate is a safe index into its table.
std::optional<Fault> check_shape(const Certificate& claim) {
  const auto are_elements = [&](const std::vector<std::size_t>& list) {
    return std::ranges::all_of(list, [&](std::size_t x) { return x < claim.order; });
  };
  const auto is_row = [&](const std::vector<std::size_t>& row) {
    return row.size() == claim.order && are_elements(row);
  };
  if (claim.table.empty() || claim.table.size() != claim.order ||
      !std::ranges::all_of(claim.table, is_row)) {
    return Fault{msg("the table is not {0} rows of {0} elements", claim.order)};
  }
  if (!are_elements(claim.losing_elements) ||
      std::set(claim.losing_elements.begin(), claim.losing_elements.end()).size() !=
          claim.losing_elements.size()) {
    return Fault{msg("the losing elements are not different elements of the table")};
  }
  if (claim.heap_elements.empty() || claim.heap_elements.size() - 1 != claim.to ||
      !are_elements(claim.heap_elements)) {
    return Fault{msg("there is not one element of the table for each heap from 0 to {}", claim.to)};
  }
  if (claim.period.has_value() != claim.complete || claim.preperiod.has_value() != claim.complete ||
      claim.period == 0) {
    return Fault{msg("a complete quotient has a period and a preperiod, and no other has")};
  }
  return std::nullopt;
}

// If it passes, the elements that positions have form a commutative monoid (Light's test). If x(yz)
// = (xy)z whenever z is a generator, it follows by induction for any product of generators. So the
// cost is the order squared times the generators, and not the order cubed.
std::optional<Fault> check_products(const Certificate& claim, const EarliestPositions& earliest,
                                    Budget& budget) {
  const auto& table = claim.table;
  const auto two_elements = [&](const Sizes& position, std::size_t one, std::size_t other) {
    return Fault{
        msg("the table gives it element {} or {}, by the order of multiplying", one, other),
        position};
  };
  for (const auto& [x, position] : earliest.all) {
    if (table[x][0] != x || table[0][x] != x)
      return two_elements(position, x, table[x][0] != x ? table[x][0] : table[0][x]);
  }
  for (const auto& [x, first] : earliest.all) {
    for (const auto& [y, second] : earliest.all) {
      budget.spend();
      if (table[x][y] != table[y][x])
        return two_elements(joined(first, second), table[x][y], table[y][x]);
      for (const std::size_t heap : earliest.generators) {
        const std::size_t z = claim.heap_elements[heap];
        if (table[x][table[y][z]] == table[table[x][y]][z]) continue;
        return two_elements(joined(joined(first, second), {heap}), table[x][table[y][z]],
                            table[table[x][y]][z]);
      }
    }
  }
  return std::nullopt;
}

// The table is the quotient itself if every element is that of some position, and any two differ in
// outcome beside some third.
std::optional<Fault> check_minimal(const Certificate& claim, const EarliestPositions& earliest,
                                   Budget& budget) {
  if (earliest.all.size() < claim.order)
    return Fault{msg("some elements are those of no position")};
  const std::vector<bool> loses = losing_flags(claim);
  std::set<std::vector<bool>> behaviours;
  for (const auto& [x, position] : earliest.all) {
    budget.spend(1 + claim.order / 64);
    std::vector<bool> behaviour;
    for (const std::size_t product : claim.table[x]) behaviour.push_back(loses[product]);
    if (!behaviours.insert(behaviour).second)
      return Fault{msg("it plays like an earlier position, but has another element"), position};
  }
  return std::nullopt;
}

// If the elements repeat up to this heap, no larger one brings anything new. It is the bound m(n +
// p - 1) + k of docs/misere.md.
std::uint64_t last_heap_needed(const Certificate& claim, const TakeAndBreak& takes) {
  return takes.most_heaps() * (std::max<std::uint64_t>(*claim.preperiod, 1) + *claim.period - 1) +
         takes.tail_start() - 1;
}

std::optional<Fault> check_period(const Certificate& claim, const Rules& rules) {
  const std::vector<std::size_t>& elements = claim.heap_elements;
  const std::size_t period = *claim.period;
  const std::size_t preperiod = *claim.preperiod;
  const auto first_mismatch = [&](std::size_t from,
                                  std::size_t step) -> std::optional<std::size_t> {
    for (std::size_t heap = from + step; heap <= claim.to; ++heap) {
      if (elements[heap] != elements[heap - step]) return heap;
    }
    return std::nullopt;
  };
  const TakeAndBreak* takes = rules.take_and_break();
  if (takes == nullptr || !takes->is_finite() || takes->splits_unequally())
    return Fault{msg("no theorem here can prove a period of these rules")};
  // This also keeps the sums below from overflowing.
  if (period > claim.to || preperiod > claim.to)
    return Fault{msg("there are too few heaps to prove the period")};
  if (const auto heap = first_mismatch(preperiod, period)) {
    return Fault{msg("its element is not that of heap {}, one period before", *heap - period),
                 Sizes{*heap}};
  }
  const std::uint64_t needed = last_heap_needed(claim, *takes);
  if (preperiod > 0 && !first_mismatch(preperiod - 1, period))
    return Fault{msg("the preperiod is not the least, since it repeats already"),
                 Sizes{preperiod - 1}};
  if (claim.to < needed) return Fault{msg("the period is proved only by heaps up to {}", needed)};
  // The least period divides every other, so only divisors need be tried.
  for (std::size_t shorter = 1; shorter < period; ++shorter) {
    if (period % shorter == 0 && !first_mismatch(preperiod, shorter))
      return Fault{msg("the period is not the least, which is {}", shorter)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> find_fault(const Certificate& certificate, const Rules& rules,
                                Budget& budget) {
  if (auto fault = check_shape(certificate)) return fault;
  const EarliestPositions earliest(certificate);
  if (auto fault = check_products(certificate, earliest, budget)) return fault;
  // A wrong outcome says more than a wrong period, so that is reported last.
  auto period_fault = certificate.complete ? check_period(certificate, rules) : std::nullopt;
  // With a proved period, the heaps up to its bound stand for all.
  const std::size_t last_heap =
      certificate.complete && !period_fault
          ? clamped_size(last_heap_needed(certificate, *rules.take_and_break()))
          : certificate.to;
  if (auto fault = check_outcomes(certificate, last_heap, earliest, rules, budget)) return fault;
  if (auto fault = check_minimal(certificate, earliest, budget)) return fault;
  return period_fault;
}

}  // namespace lastmove::verify
