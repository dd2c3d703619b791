// Games in which no move splits a heap, so that every option is a fixed distance back. There are
// three generators: one reads every option, a vector of heaps at a time; one keeps counts over
// sliding windows; and one finds only outcomes.

#include <algorithm>
#include <bit>
#include <vector>

#include "engines/sequence/generator.hpp"
#include "engines/sequence/near_options.hpp"

namespace lastmove::sequence {
namespace {

// NearOptions gives the options' values as a set of bits, and the lowest clear bit is the value.
class SubtractionGenerator final : public Generator {
 public:
  SubtractionGenerator(const TakeAndBreak& rules, const Kernels& kernels)
      : rules_(rules), options_(kernels) {}

  bool extend(Values& values, std::size_t count, Budget& budget) override {
    // A named set has no end. Listing twice as far as needed keeps the listings few.
    if (count > listed_to_) list_takes(2 * count, budget);
    while (values.size() < count) {
      const bool empties = admit_takes(values.size());
      // An option's value is an earlier value, so none is left out while the limit is above them
      // all.
      options_.cover(values.max());
      if (values.max() >= options_.limit()) return false;
      options_.visit(values.end());
      Value first = 0;
      std::uint64_t seen = options_.word(first) | (empties ? 1 : 0);
      while (seen == UINT64_MAX) seen = options_.word(first += 64);
      values.push_back(first + static_cast<Value>(std::countr_one(seen)), budget);
      budget.spend(1 + options_.size() / 1024);
    }
    return true;
  }

 private:
  void list_takes(std::size_t most, Budget& budget) {
    takes_.clear();
    rules_.takes(most, [&](const Take& take) {
      budget.spend();
      takes_.push_back(take);
      return true;
    });
    listed_to_ = most;
  }

  // Adds the takes that have come to leave a heap. Returns whether one takes this heap whole.
  bool admit_takes(std::size_t heap) {
    for (; admitted_ < takes_.size() && takes_[admitted_].amount <= heap; ++admitted_) {
      const auto [amount, digit] = takes_[admitted_];
      if (amount == heap) return digit.leaves(0);
      if (digit.leaves(1)) options_.add({clamped_size(amount), 0});
    }
    return false;
  }

  const TakeAndBreak& rules_;
  std::vector<Take> takes_;
  std::size_t listed_to_ = 0;
  std::size_t admitted_ = 0;
  NearOptions options_;
};

// A run of amounts sees a window of earlier heaps. From one heap to the next, one value enters each
// window and one leaves, so the cost goes with the number of runs and not of amounts.
class SlidingGenerator final : public Generator {
 public:
  explicit SlidingGenerator(const TakeAndBreak& rules) : rules_(rules) {}

  bool extend(Values& values, std::size_t count, Budget& budget) override {
    for (; heap_ < count; ++heap_) {
      budget.spend(1 + rules_.runs().size() / 64);
      if (options_.size() < std::size_t{values.max()} + 2) {
        budget.require_memory(24.0 * values.max());
        options_.resize(std::size_t{values.max()} + 2);
      }
      slide(values);
      // Heaps that are known already only bring the counts up to date.
      if (heap_ < values.size()) continue;

      // The scan resumes where it ended, since `slide` lowers the mark when a count falls to 0. It
      // stops at the last entry, which no value has.
      while (options_[full_below_] != 0) ++full_below_;
      Value value = full_below_;
      if (value == 0 && can_take_whole_heap()) value = least_missing_above_zero();
      values.push_back(value, budget);
    }
    return true;
  }

  std::size_t bytes() const override { return options_.capacity() * sizeof(options_[0]); }

 private:
  // Heap 0 is in no window: a take that leaves nothing has its own bit of the digit.
  void slide(const Values& values) {
    for (const TakeRun& run : rules_.runs()) {
      if (run.first >= heap_) break;
      if (!run.digit.leaves(1)) continue;
      ++options_[values[clamped_size(heap_ - run.first)]];
      if (heap_ <= run.last + 1) continue;
      const Value leaving = values[clamped_size(heap_ - run.last - 1)];
      if (--options_[leaving] != 0) continue;
      full_below_ = std::min(full_below_, leaving);
      full_from_one_ = std::max<Value>(1, std::min(full_from_one_, leaving));
    }
  }

  bool can_take_whole_heap() const {
    const auto run = std::ranges::lower_bound(rules_.runs(), heap_, {}, &TakeRun::last);
    return run != rules_.runs().end() && run->first <= heap_ && run->digit.leaves(0);
  }

  Value least_missing_above_zero() {
    while (options_[full_from_one_] != 0) ++full_from_one_;
    return full_from_one_;
  }

  const TakeAndBreak& rules_;
  std::size_t heap_ = 0;
  std::vector<std::size_t> options_;  // how many moves leave a heap of each value
  Value full_below_ = 0;              // no smaller value is missing
  Value full_from_one_ = 1;           // nor any from 1 up to this
};

// A heap wins while some run of amounts still reaches a heap that loses. A loss at r makes wins of
// r + first to r + last. Each such stretch is noted as it begins, so only the farthest end matters.
class OutcomeGenerator final : public Generator {
 public:
  explicit OutcomeGenerator(const TakeAndBreak& rules) : rules_(rules) {}

  bool extend(Values& values, std::size_t count, Budget& budget) override {
    for (; heap_ < count; ++heap_) {
      budget.spend(1 + rules_.runs().size() / 64);
      for (const TakeRun& run : rules_.runs()) {
        if (run.first > heap_) break;
        const std::size_t rest = heap_ - clamped_size(run.first);
        const bool wins = run.digit.leaves(rest == 0 ? 0 : 1) && values[rest] == 0;
        wins_below_ = std::max(wins_below_, wins ? rest + run.last + 1 : 0);
      }
      if (heap_ == values.size()) values.push_back(heap_ < wins_below_ ? 1 : 0, budget);
    }
    return true;
  }

 private:
  const TakeAndBreak& rules_;
  std::size_t heap_ = 0;
  std::uint64_t wins_below_ = 0;
};

}  // namespace

std::unique_ptr<Generator> outcome_generator(const TakeAndBreak& rules) {
  return std::make_unique<OutcomeGenerator>(rules);
}

std::unique_ptr<Generator> subtraction_generator(const TakeAndBreak& rules,
                                                 const Kernels& kernels) {
  return std::make_unique<SubtractionGenerator>(rules, kernels);
}

std::unique_ptr<Generator> sliding_generator(const TakeAndBreak& rules) {
  return std::make_unique<SlidingGenerator>(rules);
}

}  // namespace lastmove::sequence
