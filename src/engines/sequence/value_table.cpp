// A look for a proof usually takes about one pass over the values. The looks are spaced
// geometrically, so together they cost a few passes, and a run goes at most about a quarter past
// its proof.

#include "engines/sequence/value_table.hpp"

#include <algorithm>
#include <utility>

#include "engines/sequence/period.hpp"

namespace lastmove::sequence {
namespace {

// Reading options costs a share of a vector step for each amount, and sliding a few scalar steps
// for each run. So sliding wins only if the runs are long.
bool has_long_runs(const TakeAndBreak& rules) {
  std::uint64_t amounts = 0;
  for (const TakeRun& run : rules.runs()) amounts += run.last - run.first + 1;
  return amounts > 16 * rules.runs().size();
}

}  // namespace

ValueTable::ValueTable(RulesPtr rules, std::size_t threads, Values known, bool outcomes)
    : rules_(std::move(rules)),
      takes_(rules_->take_and_break()),
      threads_(threads),
      has_outcomes_(outcomes),
      values_(std::move(known)) {}

bool ValueTable::can_prove_period() const {
  return takes_ != nullptr && sequence::can_prove_period(*takes_);
}

std::optional<Repetition> ValueTable::observe(Budget& budget) const {
  return observe_repetition(values_, takes_ == nullptr || may_have_saltus(*takes_), budget);
}

void ValueTable::extend(std::size_t count, Budget& budget) {
  while (!period_) {
    if (values_.size() >= next_look_) {
      look_for_proof(budget);
    } else if (values_.size() < count) {
      compute(std::min(count, next_look_), budget);
    } else {
      return;
    }
  }
  generator_.reset();
}

void ValueTable::adopt(std::span<const Value> stored, const Budget& budget) {
  values_.reserve(values_.size() + stored.size(), budget);
  for (const Value value : stored) values_.push_back(value, budget);
}

void ValueTable::look_for_proof(Budget& budget) {
  const std::size_t size = values_.size();
  next_look_ = size + std::max<std::size_t>(size / 4, 64);
  if (period_ || !can_prove_period()) return;
  period_ = prove_period(*takes_, values_, budget);
  // With splits a proof comes long after the first sign of it, and it pays to aim at that heap.
  if (period_ || takes_->most_heaps() == 1) return;
  if (const auto seen = observe(budget); seen && seen->saltus == 0) {
    const std::size_t needed = clamped_size(values_needed(*takes_, *seen));
    if (needed > size) next_look_ = std::min(next_look_, needed);
  }
}

Integer ValueTable::value(const Integer& heap) const {
  // Past the values, a heap has that of its place in the first period, plus a saltus for each
  // period.
  if (heap < values_.size()) return values_[heap.index()];
  const auto [period, preperiod, saltus] = *period_;
  const Integer past = heap - preperiod;
  const Integer first = values_[clamped_size(preperiod + (past % period).word())];
  return saltus == 0 ? first : first + past / period * saltus;
}

void ValueTable::list(std::uint64_t first, std::size_t count, std::vector<Value>& listed) const {
  values_.visit([&](auto known) {
    // First the values that are held, and then the period's, with no division for each heap.
    const auto rest = known.subspan(std::min(clamped_size(first), known.size()));
    listed.assign(rest.data(), rest.data() + std::min(count, rest.size()));
    if (listed.size() == count) return;
    const auto [preperiod, period] = shape_of(*period_);
    const std::uint64_t saltus = period_->saltus;
    const std::uint64_t past = first + listed.size() - preperiod;
    // Capped so that the sum below cannot wrap round. A rise that large ends the list anyway.
    std::uint64_t rise = std::min(Integer(past / period) * saltus, Integer(INT64_MAX)).word();
    for (std::size_t place = clamped_size(past % period); listed.size() < count; ++place) {
      if (place == period) {
        place = 0;
        rise += saltus;
      }
      const std::uint64_t next = known[preperiod + place] + rise;
      if (next > UINT32_MAX) return;
      listed.push_back(static_cast<Value>(next));
    }
  });
}

void ValueTable::compute(std::size_t count, Budget& budget) {
  values_.reserve(count, budget);
  // A generator that throws is left invalid, so it is put back only on success.
  std::unique_ptr<Generator> generator = generator_ ? std::move(generator_) : fastest_generator();
  // A generator that the values have outgrown hands over, at the same heap, to one with no limit.
  while (!generator->extend(values_, count, budget)) generator = generator_for_any_values();
  generator_ = std::move(generator);
}

std::unique_ptr<Generator> ValueTable::fastest_generator() const {
  if (takes_ == nullptr) return rules_generator(rules_);
  if (has_outcomes_) return outcome_generator(*takes_);
  if (!takes_->tail().empty() || takes_->most_heaps() == 3) return value_set_generator(*takes_);
  if (takes_->most_heaps() == 2) return split_generator(*takes_, kernels_for(), threads_);
  if (has_long_runs(*takes_)) return sliding_generator(*takes_);
  return subtraction_generator(*takes_, kernels_for());
}

std::unique_ptr<Generator> ValueTable::generator_for_any_values() const {
  const bool slides = takes_->is_finite() && takes_->most_heaps() == 1;
  return slides ? sliding_generator(*takes_) : plain_generator(*takes_);
}

}  // namespace lastmove::sequence
