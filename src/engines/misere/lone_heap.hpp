// Misère play of one heap that never splits. No sum can arise, so it needs only who wins each heap.
#pragma once

#include <cstddef>
#include <vector>

#include "base/bit_set.hpp"
#include "base/budget.hpp"
#include "model/take_and_break.hpp"

namespace lastmove::misere {

class LoneHeaps {
 public:
  /// Of the heaps below `count`. Cost: the number of lost heaps times that of the amounts.
  LoneHeaps(const TakeAndBreak& rules, std::size_t count, Budget& budget);

  std::size_t size() const { return size_; }
  bool loses(std::size_t heap) const { return !has_bit(wins_, heap); }
  std::size_t bytes() const { return size() / 8; }

 private:
  std::size_t size_;
  std::vector<std::uint64_t> wins_;
};

}  // namespace lastmove::misere
