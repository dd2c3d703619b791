// All the proofs are one induction (Guy and Smith 1956): if a heap is large enough, each of its
// moves has a part, or a take, from which a whole period can be dropped. What is left is a move
// from the heap one period smaller, and it has the same value.

#include "engines/sequence/period.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <vector>

namespace lastmove::sequence {
namespace {

constexpr std::size_t word_bytes = 8;

// The least period, from this one up to `longest`, by which the word of values that ends at `heap`
// repeats. One load and one comparison rule out most periods.
template <class T>
std::size_t next_period_of_word(std::span<const T> values, std::size_t heap, std::size_t period,
                                std::size_t longest) {
  const T* word = values.data() + heap + 1 - word_bytes / sizeof(T);
  constexpr std::size_t run = 32;  // of periods, which the compiler compares as vectors
  for (; period + run <= longest; period += run) {
    // No early exit within a run, so that it vectorises. The loop below then finds the match.
    const T* earliest = word - period - (run - 1);
    T any = 0;
    for (std::size_t i = 0; i < run; ++i) {
      T difference = 0;
#pragma GCC unroll 4
      for (std::size_t k = 0; k < word_bytes / sizeof(T); ++k)
        difference |= earliest[i + k] ^ word[k];
      any |= difference == 0 ? 1 : 0;
    }
    if (any != 0) break;
  }
  while (period < longest && std::memcmp(word, word - period, word_bytes) != 0) ++period;
  return period;
}

// Each period is compared backwards from the last value. Many games nearly repeat, which would make
// that quadratic, so two things cut it short:
//
//   - The heap at which the deepest comparison failed is likely to refute other periods too, and is
//     tried first from then on.
//   - If a period holds for m values and no more, none up to m can do better (Fine and Wilf).
template <class T>
std::optional<Repetition> least_repetition(std::span<const T> values, RepetitionSought sought,
                                           Budget& budget) {
  const std::size_t last = values.size() - 1;
  const std::size_t middle = last - sought.window / 2;
  const std::size_t first = values.size() - sought.window;
  // Always within the window, so a period that fails there is out.
  std::size_t deepest_mismatch = first;
  std::size_t deepest = 0;
  for (std::size_t period = 1; period <= sought.longest; ++period) {
    if (!sought.may_rise && sought.window >= word_bytes) {
      const std::size_t heap = std::max(deepest_mismatch, first + word_bytes - 1);
      period = next_period_of_word(values, heap, period, sought.longest);
    }
    const auto rise = [&](std::size_t heap) {
      return std::int64_t{values[heap]} - values[heap - period];
    };
    const std::int64_t saltus = sought.may_rise ? rise(last) : 0;
    const auto mismatch = [&](std::size_t heap) { return rise(heap) ^ saltus; };
    // Four probes, with one branch, before the full comparison.
    if ((mismatch(last) | mismatch(middle) | mismatch(first) | mismatch(deepest_mismatch)) != 0)
      continue;
    if (saltus < 0) continue;

    // The comparison goes on past the window, so that the preperiod is the least.
    std::size_t start = last;
    while (start > period && mismatch(start - 1) == 0) --start;
    if (start <= first) {
      return Repetition{period, start - period, static_cast<std::uint64_t>(saltus)};
    }
    const std::size_t depth = last - start;
    budget.spend(1 + depth / 1024);
    if (depth >= deepest) deepest_mismatch = start - 1;
    deepest = std::max(deepest, depth);
    period = std::max(period, depth);
  }
  return std::nullopt;
}

// An empty heap is no part of a split, so it cannot stand for the heap one period larger.
std::size_t first_repeating_part(const Repetition& repetition) {
  return std::max<std::size_t>(shape_of(repetition).preperiod, 1);
}

// values_needed, solved for the period: so the first moment that there is a proof, it is found.
std::optional<Repetition> prove_for_finite_rules(const TakeAndBreak& rules, const Values& values,
                                                 Budget& budget) {
  const std::uint64_t largest_take = rules.tail_start() - 1;
  if (values.size() < largest_take + 2 * rules.most_heaps()) return std::nullopt;
  const std::size_t repeating_from =
      clamped_size(values.size() - largest_take) / rules.most_heaps();
  return find_repetition(values, {values.size() - repeating_from, repeating_from - 1, false},
                         budget);
}

// With no preperiod a heap keeps the options of the heap one period smaller. So it is enough that
// no power of two leads from any remainder to an equal value.
bool holds_for_powers(const Values& values, const Repetition& repetition, Budget& budget) {
  const std::size_t period = shape_of(repetition).period;
  if (repetition.preperiod != 0 || repetition.saltus != 0) return false;
  // The powers have at most `period` remainders, so that many doublings meet them all.
  for (std::size_t i = 0, take = 1 % period; i < period; ++i, take = 2 * take % period) {
    for (std::size_t rest = 0; rest < period; ++rest) {
      if (values[rest] == values[rest + take]) return false;
    }
    budget.spend(period / 256);
  }
  return true;
}

// A repetition taken `step` heaps at a time, over which values rise by `rise`.
struct Stride {
  std::size_t start;
  std::size_t step;
  std::uint64_t rise;
};

// Whether the heap has every smaller value by a move that carries over to the heaps one, two and
// more strides larger. A move with only one part worth `rise` or more can add the strides to that
// part; and one in the tail can also add them to its take, which the lowest values need.
bool covers_smaller_values(const TakeAndBreak& rules, const Values& values, Stride stride,
                           std::size_t heap, Budget& budget) {
  std::vector<bool> covered(values[heap]);
  rules.takes(heap, [&](const Take& take) {
    const std::uint64_t least = take.amount >= rules.tail_start() ? 0 : 2 * stride.rise;
    const auto cover = [&](Value value) {
      if (value >= least && value < covered.size()) covered[value] = true;
    };
    const std::size_t rest = heap - clamped_size(take.amount);
    if (take.digit.leaves(rest == 0 ? 0 : 1)) cover(values[rest]);
    const std::size_t end = take.digit.leaves(2) ? std::min(rest, stride.start + stride.step) : 0;
    for (std::size_t part = 1; part < end; ++part) {
      if (values[part] < stride.rise) cover(values[part] ^ values[rest - part]);
    }
    budget.spend(1 + end / 256);
    return true;
  });
  return std::ranges::count(covered, false) == 0;
}

// No heap has an option of its own value: one that did could be scaled down into the first eight
// strides, where the values are known. That needs the first stride to begin low.
bool holds_with_saltus(const TakeAndBreak& rules, const Values& values, Stride stride,
                       Budget& budget) {
  for (std::size_t heap = 0; heap < stride.start + stride.step; ++heap) {
    if (values[heap] >= (heap < stride.start ? 1 : 2) * stride.rise) return false;
  }
  for (std::size_t heap = values.size() - stride.step; heap < values.size(); ++heap) {
    if (!covers_smaller_values(rules, values, stride, heap, budget)) return false;
  }
  return true;
}

bool holds_for_tail(const TakeAndBreak& rules, const Values& values, const Repetition& repetition,
                    Budget& budget) {
  if (repetition.saltus == 0) return values.size() >= values_needed(rules, repetition);
  const std::size_t step = clamped_size(common_period(rules, repetition));
  if (step > values.size()) return false;
  Stride stride{first_repeating_part(repetition), step,
                step / repetition.period * repetition.saltus};
  // Only a power of two adds to the xor of two parts as it does to one of them.
  if (rules.most_heaps() > (std::has_single_bit(stride.rise) ? 2 : 1)) return false;
  // A longer stride rises more, so early values that are too high for one may suit the next.
  for (; stride.start + std::uint64_t{8} * stride.step <= values.size();
       stride.step *= 2, stride.rise *= 2) {
    if (holds_with_saltus(rules, values, stride, budget)) return true;
  }
  return false;
}

}  // namespace

std::optional<Repetition> find_repetition(const Values& values, RepetitionSought sought,
                                          Budget& budget) {
  return values.visit([&](auto known) { return least_repetition(known, sought, budget); });
}

std::optional<Repetition> observe_repetition(const Values& values, bool may_rise, Budget& budget) {
  constexpr std::size_t least_evidence = 8;
  const std::size_t window = values.size() / 4;
  if (window < least_evidence) return std::nullopt;
  return find_repetition(values, {window, window, may_rise}, budget);
}

bool can_prove_period(const TakeAndBreak& rules) {
  return !rules.splits_unequally() && (!rules.set() || rules.set() == NamedSet::powers);
}

std::uint64_t common_period(const TakeAndBreak& rules, const Repetition& repetition) {
  return std::lcm(repetition.period, std::max<std::size_t>(rules.tail().size(), 1));
}

std::uint64_t values_needed(const TakeAndBreak& rules, const Repetition& repetition) {
  const std::uint64_t period = common_period(rules, repetition);
  const std::uint64_t take = rules.tail_start() - 1 + (rules.tail().empty() ? 0 : period);
  return rules.most_heaps() * (first_repeating_part(repetition) + period) + take;
}

// For endless rules, a repetition is first observed, and then put to the theorem for those rules.
std::optional<Repetition> prove_period(const TakeAndBreak& rules, const Values& values,
                                       Budget& budget) {
  if (rules.is_finite()) return prove_for_finite_rules(rules, values, budget);
  const std::optional<Repetition> seen = observe_repetition(values, true, budget);
  const bool holds = seen && (rules.set() ? holds_for_powers(values, *seen, budget)
                                          : holds_for_tail(rules, values, *seen, budget));
  return holds ? seen : std::nullopt;
}

}  // namespace lastmove::sequence
