#include "engines/misere/lone_heap.hpp"

#include <memory_resource>

namespace lastmove::misere {

// A sieve: going up, a heap that has a move and no mark is lost, and marks those that can move to
// it. Only lost heaps cost a pass over the amounts. A move that empties the heap leaves the
// opponent with no move, and so never wins.
LoneHeaps::LoneHeaps(const TakeAndBreak& rules, std::size_t count, Budget& budget) {
  const Budget::Reservation held(budget, count / 4);
  wins_.resize(count);
  std::pmr::vector<std::size_t> amounts(&budget);  // that leave a heap
  std::vector<bool> can_be_emptied(count);
  rules.takes(count - 1, [&](const Take& take) {
    budget.spend();
    if (take.digit.leaves(1)) amounts.push_back(static_cast<std::size_t>(take.amount));
    can_be_emptied[static_cast<std::size_t>(take.amount)] = take.digit.leaves(0);
    return true;
  });
  for (std::size_t heap = 0; heap < count; ++heap) {
    if (heap % 256 == 0) budget.spend();
    // A player with no move wins. The amounts are in order, so the first is the least.
    if (!can_be_emptied[heap] && (amounts.empty() || heap <= amounts[0])) wins_[heap] = true;
    if (wins_[heap]) continue;
    budget.spend(amounts.size() / 256);
    for (const std::size_t amount : amounts) {
      if (amount >= count - heap) break;
      wins_[heap + amount] = true;
    }
  }
}

}  // namespace lastmove::misere
