// The rules of a take-and-break game, as data: how many stones a move may take from a heap, and
// into how many heaps it may break the rest. Subtraction games, octal and hexadecimal codes and
// Grundy's game are all of this kind.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/integer.hpp"

namespace lastmove {

/// A digit of a code. Bit k says that a move may leave k heaps, none of them empty.
struct Digit {
  std::uint8_t bits = 0;

  bool leaves(std::size_t heaps) const { return ((bits >> heaps) & 1) != 0; }
  friend bool operator==(Digit, Digit) = default;
};

/// The digit of a subtraction game: the rest stays in one heap, or there is no rest.
inline constexpr Digit plain_take{3};

struct Take {
  std::uint64_t amount;
  Digit digit;
};

/// The amounts `first` to `last`, which share a digit.
struct TakeRun {
  std::uint64_t first;
  std::uint64_t last;
  Digit digit;
};

/// An endless set of amounts that does not repeat.
enum class NamedSet { squares, primes, fibonacci, powers };
inline constexpr std::array named_sets{NamedSet::squares, NamedSet::primes, NamedSet::fibonacci,
                                       NamedSet::powers};
std::string_view name(NamedSet set);

class TakeAndBreak {
 public:
  static constexpr std::uint64_t largest_amount = 1'000'000'000'000'000'000;
  static constexpr std::size_t longest_code = 1000;

  /// Reads "0.77", ".77", "4.7", "0.3F" or "0.1[37]". Throws InputError, with no place.
  static TakeAndBreak from_code(std::string_view code);
  /// A code with all its digits as typed, in capitals, and a digit on each side of the point.
  static std::string tidy_code(std::string_view code);
  /// The ranges may overlap and come in any order. Amounts are from 1 to largest_amount.
  static TakeAndBreak subtraction(std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges);
  static TakeAndBreak subtraction(NamedSet set);

  static TakeAndBreak grundy();

  /// Notation that reads back as these rules, and is the same however they were spelt.
  const std::string& text() const { return text_; }

  /// The takes of at most `most` stones, smallest first.
  bool takes(std::uint64_t most, Sink<Take> sink) const;
  bool takes_of_any_size(const Integer& most,
                         FunctionRef<bool(const Integer& amount, Digit)> sink) const;

  /// The amounts that may leave so many heaps. The rules must be finite.
  std::vector<std::size_t> amounts_leaving(std::size_t heaps) const;

  /// What taking this many may leave: nothing, if they may not be taken.
  Digit digit(const Integer& amount) const;

  /// The takes before the tail. A named set has none.
  const std::vector<TakeRun>& runs() const { return runs_; }
  /// The digits that repeat for ever, from the amount tail_start() on.
  const std::vector<Digit>& tail() const { return tail_; }
  std::uint64_t tail_start() const { return tail_start_; }
  /// The digit of an amount in the tail.
  Digit tail_digit(const Integer& amount) const {
    return tail_[((amount - tail_start_) % tail_.size()).index()];
  }
  std::optional<NamedSet> set() const { return set_; }

  /// Whether takes are bounded, and so all below tail_start().
  bool is_finite() const { return tail_.empty() && !set_; }
  /// Whether each move just takes one of some amounts from a heap.
  bool is_subtraction() const;
  /// Whether the two heaps of a split must differ, as in Grundy's game.
  bool splits_unequally() const { return splits_unequally_; }
  /// The most heaps that one move leaves, or 1 if that is more.
  std::size_t most_heaps() const { return most_heaps_; }

 private:
  TakeAndBreak() = default;

  std::string text_;
  std::vector<TakeRun> runs_;
  std::vector<Digit> tail_;
  std::uint64_t tail_start_ = 1;
  std::optional<NamedSet> set_;
  bool splits_unequally_ = false;
  std::size_t most_heaps_ = 1;
};

}  // namespace lastmove
