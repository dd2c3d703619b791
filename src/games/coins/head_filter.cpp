#include "games/coins/head_filter.hpp"

#include <algorithm>
#include <bit>

#include "math/theory/nim_product.hpp"

namespace lastmove::games {

bool HeadFilter::may_have_move(std::span<const CoinRow::Place> head, Budget& budget) {
  constexpr unsigned most_bits_to_try = 22;
  const auto bits_in = [&](std::size_t row) { return rows_[row].most_bits(head[row]); };
  // The numbers below 2, 4, 16, 256, … are closed under xor and nim products.
  unsigned bits = 0;
  for (std::size_t row = 0; row < rows_.size(); ++row) bits = std::max(bits, bits_in(row));
  if (static_cast<unsigned>(std::bit_width(change_)) > std::bit_ceil(bits)) return false;
  if (rows_.size() != 2) return true;

  const std::size_t shorter = bits_in(0) <= bits_in(1) ? 0 : 1;
  const unsigned fewer_bits = bits_in(shorter);
  if (fewer_bits > most_bits_to_try) return true;
  const auto has_turn = [&](std::size_t row, CoinRow::Value value) {
    return !rows_[row].each_turn(head[row], value, budget, [](const auto&) { return false; });
  };
  const auto fits = [&](const auto& pair) {
    return has_turn(shorter, pair.first) && has_turn(1 - shorter, pair.second);
  };
  Factors& factors = factors_[{fewer_bits, bits}];
  if (std::ranges::any_of(factors.found, fits)) return true;
  while (factors.next >> fewer_bits == 0) {
    if (factors.next % 8 == 0) budget.spend();
    const std::pair pair(factors.next, theory::nim_quotient(change_, factors.next));
    ++factors.next;
    if (static_cast<unsigned>(std::bit_width(pair.second)) > bits) continue;
    budget.require_memory(2.0 * sizeof pair * static_cast<double>(factors.found.size()));
    if (fits(factors.found.emplace_back(pair))) return true;
  }
  return false;
}

}  // namespace lastmove::games
