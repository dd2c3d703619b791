#include "games/heaps/moves_to_value.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "base/integer.hpp"
#include "engines/sequence/period.hpp"
#include "engines/sequence/value_table.hpp"

namespace lastmove {

namespace {

Integer common_bits(const Integer& a, const Integer& b) { return (a + b - (a ^ b)) / 2; }

// The largest number up to `limit` that has none of the bits of `taken`.
Integer largest_avoiding(const Integer& taken, const Integer& limit) {
  const Integer overlap = common_bits(limit, taken);
  if (overlap == 0) return limit;
  const Integer lowered = limit - limit % Integer::power(2, bit_length(overlap) - 1) - 1;
  return lowered - common_bits(lowered, taken);
}

// Heaps, and pairs of heaps, of a given value in a game whose period has a saltus.
//
// One heap is easy: each place in the period has the value at most once. A game that splits has a
// saltus that is a power of two. Counted in saltuses, two parts at given places in the period are
// worth x and y with a known xor, and x + y says how many stones they hold. Their common bits are
// half the difference between sum and xor, and x is those bits and any subset of the xor.
class RisingParts {
 public:
  /// `cycle` is a multiple of the table's period, and its preperiod is at least 1.
  RisingParts(const sequence::ValueTable& table, Repetition cycle, Integer target, Budget& budget)
      : table_(table), cycle_(cycle), target_(std::move(target)), budget_(budget) {}

  /// Offers the smaller part of each split in two that has the target value, smallest first. There
  /// must be at least as many stones as the table has values.
  bool each_split(const Integer& stones, Sink<Integer> smaller) const {
    const auto [period, preperiod, saltus] = cycle_;
    const Integer differing = target_ / saltus;
    std::map<Integer, Integer> subsets;  // by the smaller part that they give
    for (std::size_t first = 1; first < cycle_end(); ++first) {
      budget_.spend(word_count(stones));
      const Integer low = table_.value(first);
      const Integer high = table_.value(stones - first);
      if (first < preperiod) {
        if ((low ^ high) == target_ && !smaller(first)) return false;
        continue;
      }
      const Integer excess = low / saltus + high / saltus - differing;
      if ((low ^ high ^ target_) % saltus != 0 || excess < 0 || excess % 2 != 0) continue;
      if (common_bits(excess / 2, differing) != 0) continue;
      subsets.emplace((excess / 2 - low / saltus) * period + first, 0);
    }
    while (!subsets.empty() && subsets.begin()->first * 2 <= stones) {
      budget_.spend(word_count(stones));
      const auto [part, subset] = *subsets.begin();
      subsets.erase(subsets.begin());
      if (part >= preperiod && !smaller(part)) return false;
      const Integer next = common_bits(subset - differing, differing);
      if (next != 0) subsets.emplace(part + (next - subset) * period, next);
    }
    return true;
  }

  /// The most stones, up to `limit`, that may have the target value as one heap or as two. Of two
  /// it counts only those that `may_split`, which must repeat with the cycle.
  Integer most_stones(const Integer& limit, FunctionRef<bool(const Integer&)> may_split) const {
    Integer most = std::min<Integer>(limit, 2 * cycle_.preperiod);  // any two that do not repeat
    const auto consider = [&](const Integer& stones) {
      if (stones <= limit) most = std::max(most, stones);
    };
    std::vector<bool> splits(clamped_size(cycle_.period));
    for (std::size_t stones = 0; stones < splits.size(); ++stones)
      splits[stones] = may_split(stones);
    const bool any_split = std::ranges::count(splits, true) > 0;
    for (std::size_t second = clamped_size(cycle_.preperiod); second < cycle_end(); ++second) {
      for (std::size_t first = 0; first <= (any_split ? second : 0); ++first) {
        budget_.spend(word_count(limit));
        if (first > 0 && !splits[(first + second) % splits.size()]) continue;
        if (first >= cycle_.preperiod) {
          if (const auto stones = most_in_pair(first, second, limit)) consider(*stones);
        } else if (const auto heap = heap_with_value(target_ ^ table_.value(first), second)) {
          consider(*heap + first);
        }
      }
    }
    return most;
  }

 private:
  std::size_t cycle_end() const { return clamped_size(cycle_.preperiod + cycle_.period); }

  std::optional<Integer> heap_with_value(const Integer& value, std::size_t place) const {
    const Integer short_by = value - table_.value(place);
    if (short_by < 0 || short_by % cycle_.saltus != 0) return std::nullopt;
    return short_by / cycle_.saltus * cycle_.period + place;
  }

  std::optional<Integer> most_in_pair(std::size_t first, std::size_t second,
                                      const Integer& limit) const {
    const auto [period, preperiod, saltus] = cycle_;
    const Integer a = table_.value(first);
    const Integer b = table_.value(second);
    const Integer differing = target_ / saltus;
    const Integer with_no_common_bit =
        (differing - a / saltus - b / saltus) * period + first + second;
    if ((a ^ b ^ target_) % saltus != 0 || with_no_common_bit > limit) return std::nullopt;
    const Integer common = largest_avoiding(differing, (limit - with_no_common_bit) / (2 * period));
    return with_no_common_bit + common * 2 * period;
  }

  const sequence::ValueTable& table_;
  Repetition cycle_;
  Integer target_;
  Budget& budget_;
};

}  // namespace

MovesToValue::MovesToValue(const TakeAndBreak& rules,
                           std::shared_ptr<const sequence::ValueTable> table, Budget& budget)
    : rules_(rules), table_(std::move(table)), budget_(budget), cycle_(table_->period()) {
  if (!cycle_) return;
  cycle_->preperiod = std::max<std::uint64_t>(cycle_->preperiod, 1);
  if (cycle_->saltus == 0) shape_ = sequence::shape_of(*cycle_);
}

HeapMoves MovesToValue::changing_by(const Nimber& change) const {
  const auto target = [table = table_, change](const Integer& heap) {
    return table->value(heap) ^ change.integer();
  };
  HeapMoves moves{[*this, target](const Integer& heap, Sink<HeapMove> sink) {
    return each(heap, target(heap), sink);
  }};
  if (!cycle_) moves.kind = &Integer::index;
  if (!shape_ || rules_.set()) return moves;
  moves.kind = [shape = Periodicity{clamped_size(sequence::values_needed(rules_, *cycle_)),
                                    clamped_size(sequence::common_period(rules_, *cycle_))}](
                   const Integer& heap) { return shape.index(heap); };
  if (rules_.is_finite() && rules_.most_heaps() == 2) {
    moves.count = [*this, target](const Integer& heap) { return count(heap, target(heap)); };
  }
  return moves;
}

bool MovesToValue::each(const Integer& heap, const Integer& target, Sink<HeapMove> sink) const {
  if (target == table_->value(heap)) return true;
  const bool skips = cycle_ && !rules_.tail().empty() && heap >= rules_.tail_start();
  const auto try_take = [&](const Integer& take, Digit digit) {
    return each_with_take(heap, take, digit, target, sink);
  };
  return rules_.takes_of_any_size(skips ? rules_.tail_start() - 1 : heap, try_take) &&
         (!skips || each_in_tail(heap, target, sink));
}

// While the rest is large, whether a take has such a move repeats. After a period of takes with
// none, only those that leave little are worth trying.
bool MovesToValue::each_in_tail(const Integer& heap, const Integer& target,
                                Sink<HeapMove> sink) const {
  if (rises()) return each_in_rising_tail(heap, target, sink);
  const Integer leaves_little = heap - rules_.most_heaps() * (cycle_->preperiod + cycle_->period);
  std::size_t failures = 0;
  const auto offer = [&](const HeapMove& move) {
    failures = 0;
    return sink(move);
  };
  for (Integer take = rules_.tail_start(); take <= heap; ++take) {
    ++failures;
    if (!each_with_take(heap, take, rules_.tail_digit(take), target, offer)) return false;
    if (failures > sequence::common_period(rules_, *cycle_)) {
      take = std::max(take, leaves_little);
    }
  }
  return true;
}

bool MovesToValue::each_in_rising_tail(const Integer& heap, const Integer& target,
                                       Sink<HeapMove> sink) const {
  const std::uint64_t period = sequence::common_period(rules_, *cycle_);
  const Repetition with_tail{period, cycle_->preperiod, period / cycle_->period * cycle_->saltus};
  const RisingParts parts(*table_, with_tail, target, budget_);
  const auto may_split = [&](const Integer& rest) {
    return rules_.tail_digit(heap + rest * (period - 1)).leaves(2);  // heap - rest, kept positive
  };
  for (Integer rest = heap - rules_.tail_start(); rest >= 0; rest -= 1) {
    rest = parts.most_stones(rest, may_split);
    const Integer take = heap - rest;
    if (!each_with_take(heap, take, rules_.tail_digit(take), target, sink)) return false;
  }
  return true;
}

bool MovesToValue::each_with_take(const Integer& heap, const Integer& take, Digit digit,
                                  const Integer& target, Sink<HeapMove> sink) const {
  budget_.spend(word_count(heap));
  const Integer rest = heap - take;
  const auto leave = [&](std::vector<Integer> parts) { return sink({take, std::move(parts)}); };
  const auto leave_pair = [&](const Integer& smaller) { return leave({smaller, rest - smaller}); };
  if (digit.leaves(rest == 0 ? 0 : 1) && table_->value(rest) == target && !leave({rest})) {
    return false;
  }
  return (!digit.leaves(2) || each_pair(rest, target, 1, leave_pair)) &&
         (!digit.leaves(3) || each_triple(rest, target, leave));
}

bool MovesToValue::each_pair(const Integer& stones, const Integer& target, std::uint64_t least,
                             Sink<Integer> smaller) const {
  const sequence::Values& values = table_->values();
  if (rises() && stones >= values.size()) {
    return RisingParts(*table_, *cycle_, target, budget_).each_split(stones, smaller);
  }
  if (target > UINT32_MAX) return true;

  // No list gets anywhere near 2^61 parts, so a larger number of stones can stand in for any.
  constexpr std::uint64_t large = std::uint64_t{1} << 62;
  const std::uint64_t total =
      stones < large ? stones.word() : large + ((stones - large) % cycle_->period).word();
  const auto value = [&](std::uint64_t heap) {
    if (heap >= values.size())
      heap = cycle_->preperiod + (heap - cycle_->preperiod) % cycle_->period;
    return values[static_cast<std::size_t>(heap)];
  };
  const std::size_t gap = rules_.splits_unequally() ? 1 : 0;
  SmallParts trials(shape_, least);
  for (std::uint64_t part = least; 2 * part + gap <= total && trials.is_worth_trying(part);
       ++part) {
    if (part % 64 == 0) budget_.spend();
    if ((value(part) ^ value(total - part)) != target.word()) continue;
    if (!smaller(part)) return false;
    trials.note_success(part);
  }
  return true;
}

bool MovesToValue::each_triple(const Integer& stones, const Integer& target, Parts parts) const {
  SmallParts trials(shape_, 1);
  for (std::uint64_t part = 1; 3 * part <= stones && trials.is_worth_trying(part); ++part) {
    budget_.spend(word_count(stones));
    const auto offer = [&](const Integer& middle) {
      trials.note_success(part);
      return parts({part, middle, stones - part - middle});
    };
    if (!each_pair(stones - part, target ^ table_->value(part), part, offer)) return false;
  }
  return true;
}

Integer MovesToValue::count(const Integer& heap, const Integer& target) const {
  Integer total;
  rules_.takes_of_any_size(heap, [&](const Integer& take, Digit digit) {
    const Integer rest = heap - take;
    if (digit.leaves(rest == 0 ? 0 : 1) && table_->value(rest) == target) ++total;
    if (!digit.leaves(2)) return true;
    each_pair(rest, target, 1, [&](const Integer& part) {
      budget_.spend(word_count(heap));
      const Integer splits = splits_counted_with(part.word(), rest, *shape_);
      total += splits;
      return splits > 0;
    });
    return true;
  });
  return total;
}

}  // namespace lastmove
