#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engines/sequence/kernels.hpp"

namespace lastmove::sequence {

/// The values that a fixed list of options has at each heap in turn, as far as they are small.
///
/// An option that reaches back 16 heaps or more is known for the next 16 heaps, so those are
/// gathered together, a heap to a lane. Only the nearest few are read heap by heap.
class NearOptions {
 public:
  explicit NearOptions(const Kernels& kernels) : kernels_(&kernels) {}

  /// Values from this on are left out.
  Value limit() const { return 32 * plane_count_; }
  /// Raises the limit above `value`, but to no more than 320.
  void cover(Value value) {
    if (value < limit() || plane_count_ == most_planes) return;
    plane_count_ = std::min(value / 32 + 1, most_planes);
    next_lane_ = batch_heaps;
  }

  /// The option must leave a heap, from the next one visited on.
  void add(const FixedOption& option) {
    (option.distance < batch_heaps ? nearest_ : batched_).push_back(option);
    if (option.distance >= batch_heaps) next_lane_ = batch_heaps;
    least_distance_ = std::min(least_distance_, option.distance);
    contributions_.clear();
  }
  std::size_t size() const { return nearest_.size() + batched_.size(); }

  /// Moves on to the next heap, whose value is to be written here.
  void visit(const Narrow* next) {
    next_ = next;
    if (next_lane_ == batch_heaps) collect(next);
    lane_ = next_lane_++;
  }

  /// Which of the 64 values from `first`, a multiple of 64, the options have at this heap.
  std::uint64_t word(Value first) const {
    if (first >= limit()) return 0;
    std::uint64_t bits = batched_word(first, lane_);
    for (const FixedOption& option : nearest_) {
      bits |= bit_at[std::min<Value>(*(next_ - option.distance) ^ option.value ^ first, 64)];
    }
    return bits;
  }

  /// The values so far must be below this for `fill`.
  static constexpr Value filled_values = 128;

  /// The quick way through heaps with small values. Heap i of `count` gets the least value that is
  /// neither an option's nor in struck(i), as long as that is in sure[i % 2]. Returns how many did.
  template <class Struck>
  std::size_t fill(Narrow* next, std::size_t count, const Struck& struck,
                   std::array<std::uint64_t, 2> sure) {
    if (contributions_.empty()) tabulate();
    // Each value depends on the last, so the speed is that of this chain. Rather than read its
    // nearest options, each heap adds its contribution to the heaps after it: one by one within a
    // group of four, and as vectors beyond. At the start of a group, pending[k] has all that
    // earlier heaps give to the heap k places on.
    Pending pending = pending_at(next);
    const Contribution* contributions = contributions_.data();
    const std::size_t least = least_distance_;
    std::size_t lane = next_lane_;
    const auto stop_at = [&](std::size_t i) {
      next_lane_ = lane;
      return i;
    };
    for (std::size_t i = 0;;) {
      std::array<const Contribution*, group_heaps> group;
#pragma GCC unroll 4
      for (std::size_t j = 0; j < group_heaps; ++j, ++i, ++lane) {
        if (i == count) return stop_at(i);
        if (lane == batch_heaps) {
          collect(next + i);
          lane = 0;
        }
        std::uint64_t bits = struck(i) | batched_word(0, lane) | pending[j];
#pragma GCC unroll 4
        for (std::size_t k = 0; k < j; ++k) {
          if (j - k >= least)
            bits |= (*group[k])[j - k];  // else this heap need not wait for that one
        }
        // The lowest clear bit is the least missing value.
        if ((~bits & (bits + 1) & sure[j % 2]) == 0) return stop_at(i);
        const int value = std::countr_one(bits);
        next[i] = static_cast<Narrow>(value);
        group[j] = &contributions[value];
      }
      pending = after_group(pending, group);
    }
  }

 private:
  // Entry 64 is empty, so that a value out of range needs no branch.
  static constexpr auto bit_at = [] {
    std::array<std::uint64_t, 65> bits{};
    for (std::size_t i = 0; i < 64; ++i) bits[i] = std::uint64_t{1} << i;
    return bits;
  }();

  static constexpr std::size_t group_heaps = 4;

  // What the nearest options make of one value, by the distance to the heap that has them.
  using Contribution = std::array<std::uint64_t, batch_heaps + group_heaps>;

  // What the values so far give to each of the next heaps.
  using Pending = std::array<std::uint64_t, batch_heaps>;

  [[gnu::always_inline]] static Pending after_group(
      const Pending& before, const std::array<const Contribution*, group_heaps>& group) {
    Pending sets;
#pragma GCC unroll 16
    for (std::size_t k = 0; k < batch_heaps; ++k) {
      sets[k] = (k + 4 < batch_heaps ? before[k + 4] : 0) | (*group[0])[k + 4] |
                (*group[1])[k + 3] | (*group[2])[k + 2] | (*group[3])[k + 1];
    }
    return sets;
  }

  Pending pending_at(const Narrow* next) const {
    Pending sets{};
#pragma GCC unroll 16
    for (std::size_t back = 1; back < batch_heaps; ++back) {
      const Contribution& contribution = contributions_[*(next - back)];
#pragma GCC unroll 16
      for (std::size_t k = 0; k < batch_heaps - back / 2 * 2; ++k)
        sets[k] |= contribution[k + back];
    }
    return sets;
  }

  void collect(const Narrow* next) {
    kernels_->collect(next, batched_, plane_count_, planes_);
    next_lane_ = 0;
  }

  std::uint64_t batched_word(Value first, std::size_t lane) const {
    return planes_[first / 32][lane] | std::uint64_t{planes_[first / 32 + 1][lane]} << 32;
  }

  void tabulate() {
    contributions_.resize(filled_values);
    for (const FixedOption& option : nearest_) {
      for (Value value = 0; value < filled_values; ++value)
        contributions_[value][option.distance] |= bit_at[std::min<Value>(value ^ option.value, 64)];
    }
  }

  const Kernels* kernels_;
  std::vector<FixedOption> nearest_;
  std::vector<Contribution> contributions_;  // by value
  std::size_t least_distance_ = SIZE_MAX;
  std::vector<FixedOption> batched_;
  Value plane_count_ = 1;
  Planes planes_{};
  std::size_t lane_ = 0;
  std::size_t next_lane_ = batch_heaps;  // batch_heaps if the planes must be collected anew
  const Narrow* next_ = nullptr;
};

}  // namespace lastmove::sequence
