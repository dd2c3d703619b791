// All the members of a family, and the orders in which to go through them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "base/integer.hpp"
#include "lastmove/explore.hpp"

namespace lastmove::explore {

// The values that one variable takes: `n=0..100`, `k=1,3,5`, `d=[1..9]x1..6`, `h=[1..9]x#d`.

struct Interval {
  std::int64_t first;
  std::int64_t last;

  friend bool operator==(const Interval&, const Interval&) = default;
};

struct Range {
  std::string name;
  std::vector<Interval> intervals;  // rising, and with gaps between them
  bool is_list = false;
  Interval lengths{1, 1};
  /// The same, but both 1 for a list that is too long to write out, and can only be counted.
  std::size_t shortest = 1;
  std::size_t longest = 1;
  /// The earlier list that this one is always as long as, if there is one.
  std::string leader{};

  bool is_too_long() const { return std::cmp_not_equal(lengths.last, longest); }
  void set_lengths(std::size_t least, std::size_t most);
  /// With only its numbers between these, or else with one that is near.
  Range within(std::int64_t first, std::int64_t last) const;
  /// As it could be typed.
  std::string text() const;
  std::int64_t least() const { return intervals.front().first; }
  std::int64_t most() const { return intervals.back().last; }
  /// How many numbers it has.
  Integer size() const;
  std::optional<std::int64_t> after(std::int64_t number) const;
  /// Its largest number that is at most this one, or else its least.
  std::int64_t floor(const Integer& number) const;
  /// Counted from 0.
  std::int64_t at(Integer index) const;
};

/// Reads one range, or several with spaces between them.
void read_ranges(std::string_view text, std::vector<Range>& ranges, bool may_be_too_long = false);

/// By the sum of all the numbers, and then by the variables in order.
bool is_smaller(const Variables& a, const Variables& b);

/// Numbers that are chosen together from one range: a list, or the heaps of one term.
struct Group {
  std::vector<std::size_t> variables;
  Interval lengths;
};

/// What kind of numbers to draw. Programs go wrong on all but the first three.
enum class SampleKind {
  mixed,
  small,
  large,
  power,
  below_power,
  above_power,
  square,
  below_square,
  neighbours  // in a sequence like Fibonacci's, whose ratios are the hardest to tell from their
              // limit
};

class Space {
 public:
  explicit Space(std::vector<Range> ranges);

  /// Keeps only members whose lists rise, or hold no number twice, or both; and likewise the
  /// variables of each of these sets.
  void restrict(const std::vector<std::vector<std::size_t>>& sets, bool unordered, bool distinct);

  /// With other ranges for the same variables.
  Space with_ranges(std::vector<Range> ranges) const;

  /// Keeps only members in which this variable is just its least number.
  void pin(std::size_t variable);

  const std::vector<Range>& ranges() const { return ranges_; }
  const std::vector<std::string>& names() const { return names_; }
  /// With no numbers.
  Variables variables() const;
  const std::vector<Group>& groups() const { return groups_; }
  /// The place of the list whose length this one has, which may be its own.
  std::size_t leader_of(std::size_t variable) const { return leaders_[variable]; }
  bool has_followers() const;
  bool is_unordered() const { return unordered_; }
  bool is_distinct() const { return distinct_; }
  std::vector<std::int64_t> least_numbers() const;
  bool contains(const Variables& member) const;
  /// Whether it has a number twice where it may not.
  bool has_repeat(const Variables& member) const;

  // With a modulus that is not 0, these two may be off by any multiple of it.

  Integer size(Budget& budget, const Integer& modulus = 0) const;
  /// How many ways there are to choose the group. `ways` is the number of choices for one of its
  /// numbers, or the sum of a sign for each; the choices of the group then have the product sign.
  Integer choices(const Group& group, const Integer& ways, const Integer& modulus,
                  Budget& budget) const;

  /// As nested loops would, with the first variable outermost.
  bool each(Budget& budget, Sink<Variables> sink) const;
  /// In the order of is_smaller, lazily.
  bool each_by_size(Budget& budget, Sink<Variables> sink) const;

  /// In a mixed draw, small numbers, equal ones, the ends of a range and all the other kinds come
  /// up far more often than their share.
  Variables sample(std::mt19937_64& random, SampleKind draw = SampleKind::mixed) const;
  /// The members with the fewest and least numbers, and with the most and largest.
  Variables smallest() const;
  Variables largest() const;

  /// Puts the numbers in rising order, and makes lists as long as others, where the space wants
  /// that.
  void arrange(Variables& member) const;

 private:
  Variables first() const;
  bool advance(Variables& member) const;
  bool advance(Variable& variable, const Range& range) const;
  bool is_arranged(const Variables& member) const;
  static std::vector<std::int64_t*> numbers_of(const Group& group, Variables& member);
  /// Whether the variables of each group have one range, as they do unless `with_ranges` made it.
  bool has_even_groups() const;
  bool each_next_order(Variables& member, FunctionRef<void()> visit) const;
  void each_raised(Variables& member, bool keeps_apart, FunctionRef<void()> visit) const;
  void skip_repeats(Variables& member) const;
  /// Moves each number that came before in its group on to one that did not.
  void make_distinct(Variables& member,
                     FunctionRef<std::int64_t(const Range&, std::size_t place)> other) const;

  std::vector<Range> ranges_;
  std::vector<std::string> names_;
  std::vector<Group> groups_;
  std::vector<std::size_t> leaders_;
  std::vector<std::optional<std::size_t>> at_least_;  // the variable before it in its group
  bool unordered_ = false;
  bool distinct_ = false;
};

}  // namespace lastmove::explore
