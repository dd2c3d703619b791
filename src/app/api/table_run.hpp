// What a sequence and a period have in common: the values that one call computes.
#pragma once

#include <chrono>

#include "app/api/call.hpp"
#include "engines/sequence/checkpoint.hpp"
#include "engines/sequence/listing.hpp"
#include "engines/sequence/outcomes.hpp"

namespace lastmove::api {

/// One call's table of values, with its budget, its progress and its checkpoint.
class TableRun {
 public:
  /// The listing, if there is one, is kept up with the table and saved with it.
  TableRun(RulesPtr rules, std::uint64_t to, const SequenceOptions& options, Call& call,
           sequence::Listing* listing = nullptr);

  sequence::LongTable& table() { return table_; }
  bool holds_outcomes() const {
    return options_.outcomes && sequence::needs_only_outcomes(rules_->take_and_break());
  }
  Budget& budget() { return budget_; }

  /// Extends the table to the last heap or a proof. Returns why it stopped, if a limit did that.
  std::optional<Message> extend(sequence::LongTable::WindowPolicy policy = {});
  void save();

 private:
  using Clock = std::chrono::steady_clock;

  Limits limits_that_save_and_list();
  void resume();
  Message status(Pace& pace) const;

  Call& call_;
  RulesPtr rules_;
  std::uint64_t to_;
  const SequenceOptions& options_;
  sequence::Listing* listing_;
  Budget budget_;
  sequence::LongTable table_;
  std::unique_ptr<sequence::ValueCheckpoint> checkpoint_;
  bool is_loading_ = false;  // a file may yet prove damaged
  Clock::time_point next_save_;
};

/// Hands over at most so many of the values from `first` on, without a copy.
ValueBuffer buffer_of(sequence::Values values, std::uint64_t first,
                      std::uint64_t most = UINT64_MAX);

/// Returns null if a limit stopped it, and then the result says so.
template <class Result>
RulesPtr rules_for(Result& result, Call& call, bool is_misere) {
  RulesPtr rules;
  call.run(result,
           [&] { rules = call.heap_rules(result.rules, is_misere ? Play::misere : Play::normal); });
  if (rules) result.rules = (is_misere ? "misere " : "") + rules->id();
  return rules;
}

}  // namespace lastmove::api
