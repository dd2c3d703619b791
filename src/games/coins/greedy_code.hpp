// What heads are worth where a move turns up to 2m coins. Each place has the least number that is
// no xor of 2m - 1 earlier values, or fewer. So they are the checks of a greedy error-correcting
// code (Conway and Sloane, "Lexicographic codes", 1986).
//
// Such a xor is one of m values with one of m - 1. Only the first kind is kept, as a set of bits.
// All those xors differ, so the work of marking them is at most the size of the set.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"

namespace lastmove::games {

class GreedyCode {
 public:
  using Value = std::uint64_t;

  explicit GreedyCode(std::size_t m) : m_(m) {}

  /// After OutOfReach it can go on.
  void extend(std::uint64_t places, Budget& budget);
  std::size_t bytes() const { return sizeof(Value) * (2 * values_.size() + short_xors_.size()); }

  /// The xor of the values of the first so many places.
  Value xor_up_to(std::uint64_t places) const { return totals_[static_cast<std::size_t>(places)]; }
  /// Counted from 1, or 0 if none has it.
  std::uint64_t place_of(Value value) const;
  /// True of every xor of at most m values, and of few others.
  bool may_be_short_xor(Value value) const;

 private:
  Value next_value(Budget& budget) const;
  void mark_new_xors(Budget& budget);
  bool each_xor(std::size_t most, std::size_t end, Value start, Sink<Value> sink) const;

  std::size_t m_;
  std::vector<Value> values_;  // they rise
  std::vector<Value> totals_{0};
  std::vector<std::uint64_t> short_xors_{1};
  std::size_t marked_ = 0;  // how many of the values those are made from
};

}  // namespace lastmove::games
