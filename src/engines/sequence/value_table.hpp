// The values of one game's heaps, as far as they have been asked for. It picks the generator, and
// looks for a proof of a period each time the values have grown by a quarter.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "base/integer.hpp"
#include "engines/sequence/generator.hpp"
#include "lastmove/sequence.hpp"
#include "model/rules.hpp"

namespace lastmove::sequence {

/// After OutOfReach it is still good, and can be extended again.
class ValueTable {
 public:
  /// A state of the rules is one heap. `known` may hold the first values. With `outcomes`, which
  /// needs finite rules with no split, every value above 0 is 1.
  explicit ValueTable(RulesPtr rules, std::size_t threads = 1, Values known = {},
                      bool outcomes = false);

  const Values& values() const { return values_; }
  std::size_t bytes() const { return values_.bytes() + (generator_ ? generator_->bytes() : 0); }
  Values release_values() && { return std::move(values_); }

  /// The period, if it is proved.
  const std::optional<Repetition>& period() const { return period_; }
  bool can_prove_period() const;
  /// A repetition that the values show so far, which may break.
  std::optional<Repetition> observe(Budget& budget) const;

  /// Goes on until there are `count` values or a period is proved.
  void extend(std::size_t count, Budget& budget);
  /// Takes in the next values, which an earlier run found.
  void adopt(std::span<const Value> stored, const Budget& budget);
  /// Looks now, and does not wait for the values to grow.
  void look_for_proof(Budget& budget);

  /// The heap must be among the values, unless a period is proved.
  Integer value(const Integer& heap) const;
  /// Replaces `listed` with the values of so many heaps, as `value` gives them. It ends before the
  /// first that does not fit.
  void list(std::uint64_t first, std::size_t count, std::vector<Value>& listed) const;

 private:
  void compute(std::size_t count, Budget& budget);
  std::unique_ptr<Generator> fastest_generator() const;
  std::unique_ptr<Generator> generator_for_any_values() const;

  RulesPtr rules_;
  const TakeAndBreak* takes_;  // null for other rules
  std::size_t threads_;
  bool has_outcomes_;
  Values values_;
  std::unique_ptr<Generator> generator_;
  std::optional<Repetition> period_;
  std::size_t next_look_ = 64;
};

}  // namespace lastmove::sequence
