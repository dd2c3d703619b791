// A formula is tried on a fixed number of members of the family, one in each lane. Its results are
// then an array, and the members that pass a test are a set of bits. The loops here have a fixed
// length, and are written so that a compiler turns them into vector code.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lastmove::guess {

inline constexpr std::size_t lane_count = 256;
using Lanes = std::array<std::int32_t, lane_count>;

class LaneSet {
 public:
  /// The lanes that pass the test.
  template <class Test>
  static LaneSet where(const Test& test) {
    // Column i gathers the lanes i, i + 8, ..., so that one vector step adds a bit to all eight
    // columns. That leaves the bits out of order, which matters only to has().
    constexpr std::size_t width = lane_count / 32;
    std::array<std::uint32_t, width> columns{};
    for (std::size_t start = 0; start < lane_count; start += width) {
      for (std::size_t i = 0; i < width; ++i)
        columns[i] = 2 * columns[i] + (test(start + i) ? 1U : 0U);
    }
    LaneSet set;
    for (std::size_t i = 0; i < words; ++i)
      set.words_[i] = std::uint64_t{columns[2 * i + 1]} << 32 | columns[2 * i];
    return set;
  }
  static LaneSet all() { return ~LaneSet(); }

  bool has(std::size_t lane) const {
    return (words_[lane % 8 / 2] >> (lane % 2 * 32 + 31 - lane / 8) & 1) != 0;
  }
  bool is_within(const LaneSet& other) const {
    for (std::size_t i = 0; i < words; ++i) {
      if ((words_[i] & ~other.words_[i]) != 0) return false;
    }
    return true;
  }
  /// std::popcount would be a call, where the processor is not known.
  int size() const {
    std::uint64_t bytes = 0;
    for (std::uint64_t word : words_) {
      word -= word >> 1 & 0x5555555555555555;
      word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
      bytes += (word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    return static_cast<int>(((bytes + (bytes >> 8)) & 0x00FF00FF00FF00FF) * 0x0001000100010001 >>
                            48);
  }
  std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words_)
      hash = (std::rotl(hash, 29) ^ word ^ word >> 32) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 32;
  }

  LaneSet operator~() const {
    return combined(*this, [](auto a, auto) { return ~a; });
  }
  LaneSet operator&(const LaneSet& other) const {
    return combined(other, [](auto a, auto b) { return a & b; });
  }
  LaneSet operator|(const LaneSet& other) const {
    return combined(other, [](auto a, auto b) { return a | b; });
  }
  LaneSet operator^(const LaneSet& other) const {
    return combined(other, [](auto a, auto b) { return a ^ b; });
  }
  friend bool operator==(const LaneSet&, const LaneSet&) = default;

 private:
  static constexpr std::size_t words = lane_count / 64;

  template <class Operation>
  LaneSet combined(const LaneSet& other, const Operation& operation) const {
    LaneSet set;
    for (std::size_t i = 0; i < words; ++i) set.words_[i] = operation(words_[i], other.words_[i]);
    return set;
  }

  std::array<std::uint64_t, words> words_{};
};

/// Of the lanes in which `mask` is all ones. A collision can lose a formula, but never makes a
/// wrong one pass.
inline std::uint64_t hash_of(const Lanes& lanes, const Lanes& mask) {
  constexpr std::size_t width = 8;
  std::array<std::uint32_t, width> columns{};
  for (std::size_t start = 0; start < lane_count; start += width) {
    for (std::size_t i = 0; i < width; ++i) {
      const std::uint32_t sum =
          columns[i] + static_cast<std::uint32_t>(lanes[start + i] & mask[start + i]);
      columns[i] = (sum + (sum << 10)) ^ sum >> 6;
    }
  }
  std::uint64_t hash = 0;
  for (const std::uint32_t column : columns)
    hash = (std::rotl(hash, 29) ^ column) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 32;
}

}  // namespace lastmove::guess
