#include "games/coins/greedy_code.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/bit_set.hpp"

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
  if (places > 2 * m_) mark_new_xors(budget);
}

// Those of up to `most` of the values before `end`.
void GreedyCode::mark_xors(std::size_t most, std::size_t end, Value start, Budget& budget) {
  set_bit(xors_[0], static_cast<std::size_t>(start));
  if (most > 0) budget.spend(end / 16);
  while (most > 0 && end-- > 0) mark_xors(most - 1, end, start ^ values_[end], budget);
}

// To mark a value again adds only true xors, so this may be cut short anywhere.
void GreedyCode::mark_new_xors(Budget& budget) {
  const Value all_words = std::bit_floor(values_.back()) / 32;
  if (all_words > xors_.back().size())
    budget.require_memory(static_cast<double>(all_words) * sizeof(Value) *
                          static_cast<double>(xors_.size() + 1));
  for (; marked_ < values_.size(); ++marked_) {
    const Value value = values_[marked_];
    const Value words = std::max<Value>(std::bit_floor(value) / 32, 1);
    for (Bits& set : xors_) set.resize(static_cast<std::size_t>(words));
    for (std::size_t level = xors_.size(); level-- > 1;) {
      budget.spend(1 + words / 512);
      const Bits& fewer = xors_[level - 1];
      for (std::size_t word = 0; word < fewer.size(); ++word) {
        if (fewer[word] != 0)
          xors_[level][word ^ static_cast<std::size_t>(value / 64)] |=
              with_places_xored(fewer[word], value);
      }
    }
    mark_xors(m_ - 1, marked_, value, budget);
  }
}

// It tries 64 numbers at a time. The latest values are the likeliest to reach them.
GreedyCode::Value GreedyCode::next_value(Budget& budget) const {
  const Bits& most = xors_.back();
  auto word = static_cast<std::size_t>(values_.back() / 64);
  for (std::uint64_t open = ~std::uint64_t{1} << values_.back() % 64; word < most.size();
       ++word, open = UINT64_MAX) {
    open &= ~most[word];
    auto value = values_.rbegin();
    for (; open != 0 && value != values_.rend(); ++value)
      open &= ~with_places_xored(most[word ^ static_cast<std::size_t>(*value / 64)], *value);
    if (open != 0) return Value{64} * word + static_cast<Value>(std::countr_zero(open));
    budget.spend(static_cast<std::size_t>(value - values_.rbegin()) / 64 +
                 (word % 64 == 0 ? 1 : 0));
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
  if (marked_ < values_.size())
    return values_.size() > 2 * m_ || static_cast<std::size_t>(std::popcount(value)) <= m_;
  return value / 64 < xors_[0].size() && has_bit(xors_[0], static_cast<std::size_t>(value));
}

}  // namespace lastmove::games
