#include "engines/misere/lone_heap.hpp"

#include <memory_resource>

namespace lastmove::misere {

// A sieve: going up, a heap that has a move and no mark is lost, and marks those that can move to
// it. Only lost heaps cost a pass over the amounts. A move that empties the heap leaves the
// opponent with no move, and so never wins.
LoneHeaps::LoneHeaps(const TakeAndBreak& rules, std::size_t count, Budget& budget) : size_(count) {
  const Budget::Reservation held(budget, count / 2);
  wins_.resize(count / 64 + 1);
  std::pmr::vector<std::size_t> amounts(&budget);  // that leave a heap
  std::vector<bool> can_be_emptied(count);
  rules.takes(count - 1, [&](const Take& take) {
    budget.spend();
    if (take.digit.leaves(1)) amounts.push_back(static_cast<std::size_t>(take.amount));
    can_be_emptied[static_cast<std::size_t>(take.amount)] = take.digit.leaves(0);
    return true;
  });
  // Amounts that lie close together are marked 64 at a time. A word of zeros comes before them.
  std::vector<std::uint64_t> as_bits;
  if (!amounts.empty() && amounts.size() > amounts.back() / 64 + 2) {
    as_bits.resize(amounts.back() / 64 + 3);
    for (const std::size_t amount : amounts) set_bit(as_bits, 64 + amount);
  }
  for (std::size_t heap = 0; heap < count; ++heap) {
    if (heap % 256 == 0) budget.spend();
    // A player with no move wins. The amounts are in order, so the first is the least.
    if (!can_be_emptied[heap] && (amounts.empty() || heap <= amounts[0])) set_bit(wins_, heap);
    if (!loses(heap)) continue;
    budget.spend((as_bits.empty() ? amounts.size() : as_bits.size()) / 256);
    const std::span<std::uint64_t> above = std::span(wins_).subspan(heap / 64);
    for (std::size_t i = 0; i + 1 < as_bits.size() && i < above.size(); ++i)
      above[i] |= as_bits[i + 1] << heap % 64 | as_bits[i] >> 1U >> (63 - heap % 64);
    for (std::size_t i = 0; as_bits.empty() && i < amounts.size() && amounts[i] < count - heap; ++i)
      set_bit(wins_, heap + amounts[i]);
  }
}

}  // namespace lastmove::misere
