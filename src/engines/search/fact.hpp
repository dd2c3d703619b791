#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace lastmove::search {

/// What is known of a state's Grundy value, and about how much work it took to learn. It is the
/// value itself, or else some small numbers that are not the value. A fact does not depend on how
/// search came to the state, so facts from any thread or run can be merged.
///
/// From the lowest, its bits are 26 for the value or the set, 1 that says which, and 5 of effort.
class Fact {
 public:
  /// Only numbers below this can be excluded.
  static constexpr std::uint32_t small = 26;
  /// Stands for the value of a state from which a cycle can be reached. Values are less.
  static constexpr std::uint32_t endless = (1U << small) - 1;
  /// Effort is the base-2 logarithm of the number of states that were opened. It stops short of 31,
  /// so no fact is all ones, which the table reserves.
  static constexpr unsigned most_effort = 30;

  Fact() = default;
  explicit Fact(std::uint32_t bits) : bits_(bits) {}

  static Fact exactly(std::uint32_t value) { return Fact(value | exact_bit); }
  static Fact excluding(std::uint64_t values) { return Fact(values & endless); }

  /// The same fact, with the effort of opening so many states.
  Fact after_opening(std::uint64_t states) const {
    const unsigned effort =
        std::min(63U - static_cast<unsigned>(std::countl_zero(states | 1)), most_effort);
    return Fact((bits_ & ~effort_bits) | effort << effort_shift);
  }

  std::uint32_t bits() const { return bits_; }
  bool is_exact() const { return (bits_ & exact_bit) != 0; }
  unsigned effort() const { return bits_ >> effort_shift; }

  /// If it is exact.
  std::uint32_t value() const { return bits_ & endless; }
  /// If it is not: bit n says that the value is not n.
  std::uint32_t excluded() const { return bits_ & endless; }

  /// Whether it tells if the value is n.
  bool decides(std::uint32_t n) const { return is_exact() || (n < small && (bits_ >> n & 1) != 0); }
  bool is(std::uint32_t n) const { return is_exact() && value() == n; }

  /// Both together: a value overrides exclusions, and exclusions add up.
  Fact operator|(Fact other) const {
    const std::uint32_t known = is_exact()         ? bits_
                                : other.is_exact() ? other.bits_
                                                   : bits_ | other.bits_;
    return Fact((known & ~effort_bits) | std::max(effort(), other.effort()) << effort_shift);
  }

 private:
  static constexpr std::uint32_t exact_bit = 1U << small;
  static constexpr unsigned effort_shift = small + 1;
  static constexpr std::uint32_t effort_bits = ~0U << effort_shift;

  std::uint32_t bits_ = 0;
};

}  // namespace lastmove::search
