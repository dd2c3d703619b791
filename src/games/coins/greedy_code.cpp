#include "games/coins/greedy_code.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace lastmove::games {
namespace {

// Moves each bit i to the place i xor `by`, of which only the lowest six bits count.
std::uint64_t with_places_xored(std::uint64_t bits, std::uint64_t by) {
  constexpr std::array<std::uint64_t, 6> lower{0x5555555555555555, 0x3333333333333333,
                                               0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                                               0x0000FFFF0000FFFF, 0x00000000FFFFFFFF};
  for (unsigned k = 0; k < lower.size(); ++k) {
    const std::uint64_t shift = by & 1U << k;
    bits = (bits & lower[k]) << shift | (bits & ~lower[k]) >> shift;
  }
  return bits;
}

}  // namespace

void GreedyCode::extend(std::uint64_t places, Budget& budget) {
  while (values_.size() < places) {
    // Until a move can turn all the earlier coins, the values are the powers of two.
    const bool is_power = values_.size() < 2 * m_;
    if (is_power && values_.size() == 63)
      budget.give_up(msg("the value of a head would pass 64 bits").due_to(Cause::reach));
    if (!is_power) mark_new_xors(budget);
    values_.push_back(is_power ? Value{1} << values_.size() : next_value(budget));
    totals_.push_back(totals_.back() ^ values_.back());
  }
  if (marked_ > 0) mark_new_xors(budget);
}

// Those of up to `most` of the values before `end`. The latest come first, since they are the
// likeliest to reach a number above them all.
bool GreedyCode::each_xor(std::size_t most, std::size_t end, Value start, Sink<Value> sink) const {
  if (!sink(start)) return false;
  while (most > 0 && end-- > 0) {
    if (!each_xor(most - 1, end, start ^ values_[end], sink)) return false;
  }
  return true;
}

void GreedyCode::mark_new_xors(Budget& budget) {
  const Value words = std::bit_floor(values_.back()) / 32;
  if (words > short_xors_.size()) {
    budget.require_memory(1.5 * sizeof(Value) * static_cast<double>(words));
    short_xors_.resize(static_cast<std::size_t>(words));
  }
  for (unsigned steps = 0; marked_ < values_.size(); ++marked_) {
    each_xor(m_ - 1, marked_, values_[marked_], [&](Value sum) {
      if (++steps % 64 == 0) budget.spend();
      short_xors_[static_cast<std::size_t>(sum / 64)] |= std::uint64_t{1} << sum % 64;
      return true;
    });
  }
}

// It tries 64 numbers at a time.
GreedyCode::Value GreedyCode::next_value(Budget& budget) const {
  auto word = static_cast<std::size_t>(values_.back() / 64);
  std::uint64_t open = ~std::uint64_t{1} << values_.back() % 64;
  for (unsigned steps = 0; word < short_xors_.size(); ++word, open = UINT64_MAX) {
    each_xor(m_ - 1, values_.size(), 0, [&](Value sum) {
      if (++steps % 64 == 0) budget.spend();
      open &= ~with_places_xored(short_xors_[word ^ static_cast<std::size_t>(sum / 64)], sum);
      return open != 0;
    });
    if (open != 0) return Value{64} * word + static_cast<Value>(std::countr_zero(open));
  }
  return Value{64} * word;
}

std::uint64_t GreedyCode::place_of(Value value) const {
  const auto found = std::ranges::lower_bound(values_, value);
  return found != values_.end() && *found == value
             ? static_cast<std::uint64_t>(found - values_.begin()) + 1
             : 0;
}

bool GreedyCode::may_be_short_xor(Value value) const {
  if (marked_ == 0) return static_cast<std::size_t>(std::popcount(value)) <= m_;
  return value / 64 < short_xors_.size() &&
         (short_xors_[static_cast<std::size_t>(value / 64)] >> value % 64 & 1) != 0;
}

}  // namespace lastmove::games
