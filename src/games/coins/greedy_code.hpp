// What heads are worth where a move turns up to 2m coins. Each place has the least number that is
// no xor of 2m - 1 earlier values, or fewer. So they are the checks of a greedy error-correcting
// code (Conway and Sloane, "Lexicographic codes", 1986).
//
// It keeps the xors of up to m values, of up to m + 1, and so on to 2m - 2, each as a set of bits.
// Those of the first set all differ, so they are marked one by one. Each later set gains the one
// before it, moved by the new value. The last step is taken only for the numbers that are tried.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"

namespace lastmove::games {

class GreedyCode {
 public:
  using Value = std::uint64_t;

  /// m is at least 2.
  explicit GreedyCode(std::size_t m) : m_(m), xors_(m - 1, Bits{1}) {}

  /// After OutOfReach it can go on.
  void extend(std::uint64_t places, Budget& budget);
  std::size_t bytes() const {
    return sizeof(Value) * (2 * values_.size() + xors_.size() * xors_[0].size());
  }

  /// The xor of the values of the first so many places.
  Value xor_up_to(std::uint64_t places) const { return totals_[static_cast<std::size_t>(places)]; }
  /// Counted from 1, or 0 if none has it.
  std::uint64_t place_of(Value value) const;
  /// True of every xor of at most m values, and of few others.
  bool may_be_short_xor(Value value) const;

 private:
  using Bits = std::vector<std::uint64_t>;

  Value next_value(Budget& budget) const;
  void mark_new_xors(Budget& budget);
  void mark_xors(std::size_t most, std::size_t end, Value start, Budget& budget);

  std::size_t m_;
  std::vector<Value> values_;  // they rise
  std::vector<Value> totals_{0};
  std::vector<Bits> xors_;  // from those of up to m values
  std::size_t marked_ = 0;  // how many of the values those are made from
};

}  // namespace lastmove::games
