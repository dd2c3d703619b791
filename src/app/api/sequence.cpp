#include "lastmove/sequence.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/api/call.hpp"
#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "engines/misere/heap_values.hpp"
#include "engines/sequence/checkpoint.hpp"
#include "engines/sequence/listing.hpp"
#include "engines/sequence/outcomes.hpp"
#include "engines/sequence/period.hpp"
#include "host/machine.hpp"

namespace lastmove {
namespace {

// Past a few threads, the part of a block that only one can do takes all the time.
std::size_t threads_for(const SequenceOptions& options) {
  return options.threads > 0 ? options.threads : std::min<std::size_t>(host::core_count(), 4);
}

/// One call's table of values, with its budget, its progress and its checkpoint.
class TableRun {
 public:
  /// The listing, if there is one, is kept up with the table and saved with it.
  TableRun(RulesPtr rules, std::uint64_t to, const SequenceOptions& options, api::Call& call,
           sequence::Listing* listing = nullptr);

  sequence::LongTable& table() { return table_; }
  bool holds_outcomes() const {
    return options_.outcomes && sequence::needs_only_outcomes(rules_->take_and_break());
  }
  Budget& budget() { return budget_; }

  /// Extends the table to the last heap or a proof. Returns why it stopped, if a limit did that.
  std::optional<Message> extend(sequence::LongTable::Forgetting forgetting = {});
  void save();

 private:
  using Clock = std::chrono::steady_clock;

  Limits limits_that_save_and_list();
  void resume();
  Message status(Pace& pace) const;

  api::Call& call_;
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

TableRun::TableRun(RulesPtr rules, std::uint64_t to, const SequenceOptions& options,
                   api::Call& call, sequence::Listing* listing)
    : call_(call),
      rules_(std::move(rules)),
      to_(to),
      options_(options),
      listing_(listing),
      budget_(limits_that_save_and_list(), options.language),
      table_(rules_, threads_for(options), {}, holds_outcomes()) {
  if (to > largest_listed_heap)
    throw BadInput(msg("the last heap may be at most 10^18").due_to(Cause::limit));
  if (options.misere && !options.checkpoint.empty())
    throw BadInput(msg("misère values have neither a checkpoint nor a proof of a period"));
  if (options.from > to) throw BadInput(msg("the first heap may not be after the last"));
}

std::optional<Message> TableRun::extend(sequence::LongTable::Forgetting forgetting) {
  if (options_.misere) {
    sequence::Values values;
    const Budget::Activity activity(budget_, [&] { return msg("at heap {}", values.size()); });
    auto stopped =
        attempt([&] { misere::find_heap_values(rules_, clamped_size(to_ + 1), values, budget_); });
    table_ = sequence::LongTable(rules_, 1, std::move(values));
    return stopped;
  }

  const auto work = [&] {
    table_.set_forgetting(forgetting);
    resume();
    Pace pace(table_.known());
    const Budget::Activity activity(budget_, [&] { return status(pace); });
    table_.extend(to_ + 1, budget_);
  };
  std::optional<Message> stopped;
  try {
    stopped = attempt(work);
  } catch (...) {
    save();
    throw;
  }
  save();
  return stopped;
}

// The budget is consulted often, and only between values: so that is also when to save and to list.
Limits TableRun::limits_that_save_and_list() {
  Limits limits = call_.options().limits;
  limits.cancelled = [this] {
    if (Clock::now() >= next_save_) save();
    if (listing_ != nullptr && !is_loading_) listing_->advance(table_);
    return options_.limits.cancelled && options_.limits.cancelled();
  };
  return limits;
}

void TableRun::resume() {
  if (options_.checkpoint.empty()) return;
  if (rules_->definition().empty()) {
    throw BadInput(
        msg("a checkpoint could not tell whether a function's rules have changed: leave it out, "
            "or write the rules in Lua"));
  }
  auto file =
      std::make_unique<sequence::ValueCheckpoint>(options_.checkpoint, *rules_, holds_outcomes());
  is_loading_ = true;
  file->load(table_, to_ + 1, budget_, call_.notes());
  is_loading_ = false;
  if (listing_ != nullptr && file->summary()) listing_->adopt(*file->summary());
  checkpoint_ = std::move(file);
}

void TableRun::save() {
  if (checkpoint_) checkpoint_->save(table_, listing_ != nullptr ? &listing_->summary() : nullptr);
  next_save_ = Clock::now() + std::chrono::seconds(1);
}

Message TableRun::status(Pace& pace) const {
  const std::uint64_t done = table_.known();
  const auto goal = to_ < largest_listed_heap ? std::optional(to_ + 1) : std::nullopt;
  return msg("at heap {}, {}", done, pace.describe(done, goal, phrase("{} heaps/s")));
}

using sequence::Values;

ValueBuffer share(Values values, std::uint64_t first, std::uint64_t most = UINT64_MAX) {
  const auto owner = std::make_shared<const Values>(std::move(values));
  return owner->visit([&](auto all) {
    const auto rest = all.subspan(std::min(clamped_size(first), all.size()));
    return ValueBuffer{
        {owner, rest.data()}, std::min(clamped_size(most), rest.size()), sizeof(rest[0])};
  });
}

// Returns null if a limit stopped it, and then the result says so.
template <class Result>
RulesPtr rules_for(Result& result, api::Call& call, bool is_misere) {
  RulesPtr rules;
  call.record_stop(result, attempt([&] {
                     rules = call.heap_rules(result.rules, is_misere ? Play::misere : Play::normal);
                   }));
  if (rules) result.rules = (is_misere ? "misere " : "") + rules->id();
  return rules;
}

// Lists values as they are computed, and then by their period.
class SequenceRun {
 public:
  SequenceRun(const RulesPtr& rules, const SequenceOptions& options, api::Call& call,
              ValueReport report, Sequence& result)
      : call_(call),
        result_(result),
        rules_(options.misere ? nullptr : rules->take_and_break()),
        listing_(result.from, result.to, std::move(report)),
        run_(rules, result.to, options, call, &listing_) {
    if (options.outcomes)
      throw BadInput(msg("outcomes are for a period: a sequence shows them as its zeros"));
  }

  sequence::LongTable& table() { return run_.table(); }
  Budget& budget() { return run_.budget(); }

  /// Values from heap `needed_from` on are not forgotten, unless all before them are.
  void compute(std::uint64_t needed_from = UINT64_MAX) {
    // If they will not fit in the end, it is no use to fill the memory and the checkpoint first.
    constexpr std::uint64_t few_enough = 1 << 24;
    const bool will_fit = result_.to < budget().memory_left() / sizeof(sequence::Narrow);
    call_.record_stop(
        result_,
        run_.extend({will_fit ? UINT64_MAX : std::min(few_enough, needed_from), needed_from}));
    if (result_.stopped) attempt([&] { catch_up(); });
  }

  void finish() {
    const Budget::Activity activity(budget(),
                                    [this] { return msg("at heap {}", listing_.summary().next); });
    const auto stopped = attempt([&] {
      while (!result_.stopped && !listing_.is_done()) {
        listing_.advance(table());
        budget().check();
      }
    });
    if (!result_.stopped) call_.record_stop(result_, stopped);
    if (listing_.is_done()) {
      result_.stopped.reset();
      result_.cause.reset();
    }
    run_.save();
    listing_.summary().fill_in(result_, rules_);
  }

 private:
  // The list may be far behind the values of a checkpoint.
  void catch_up() {
    Budget overtime({.seconds = 0.3});
    while (listing_.advance(table())) overtime.check();
  }

  const api::Call& call_;
  Sequence& result_;
  const TakeAndBreak* rules_;
  sequence::Listing listing_;
  TableRun run_;
};

}  // namespace

Sequence stream_sequence(std::string_view rules, std::uint64_t to, const ValueReport& report,
                         const SequenceOptions& options) try {
  Sequence result{.rules = std::string(rules), .from = options.from, .to = to};
  api::Call call = api::Call::of_long_work(options);
  const RulesPtr game = rules_for(result, call, options.misere);
  if (!game) return result;
  SequenceRun run(game, options, call, report, result);
  run.compute();
  run.finish();
  return result;
} catch (...) {
  rethrow_in(options.language);
}

Sequence compute_sequence(std::string_view rules, std::uint64_t to,
                          const SequenceOptions& options) try {
  Sequence result{.rules = std::string(rules), .from = options.from, .to = to};
  api::Call call = api::Call::of_long_work(options);
  const RulesPtr game = rules_for(result, call, options.misere);
  if (!game) return result;
  // The table's own values serve, unless the range goes past them or they are forgotten.
  std::optional<Values> continued;
  std::uint64_t listed = 0;
  Budget memory = call.budget();
  const sequence::LongTable* table = nullptr;
  const auto keep = [&](std::span<const std::uint32_t> values) {
    if (!continued && (!table->whole() || options.from + listed + values.size() > table->known())) {
      const Budget::Activity activity(memory,
                                      [] { return msg("a shorter range can start at any heap"); });
      Values all;
      all.reserve(clamped_size(to - options.from + 1), memory);
      while (all.size() < listed)
        all.push_back(table->whole()->values()[clamped_size(options.from + all.size())], memory);
      continued = std::move(all);
    }
    listed += values.size();
    if (!continued) return;
    for (const std::uint32_t value : values) continued->push_back(value, memory);
  };
  SequenceRun run(game, options, call, keep, result);
  table = &run.table();
  run.compute(options.from);
  run.finish();
  result.values = continued
                      ? share(std::move(*continued), 0, result.count)
                      : share(std::move(run.table()).release_values(), options.from, result.count);
  return result;
} catch (...) {
  rethrow_in(options.language);
}

Period find_period(std::string_view rules, std::uint64_t to, const SequenceOptions& options) try {
  if (options.misere)
    throw BadInput(msg("misère values have neither a checkpoint nor a proof of a period"));
  Period result{.rules = std::string(rules), .outcomes = options.outcomes};
  api::Call call = api::Call::of_long_work(options);
  const RulesPtr game = rules_for(result, call, options.misere);
  if (!game) return result;
  TableRun run(game, to, options, call);
  sequence::LongTable& table = run.table();
  if (!table.can_prove_period()) {
    call.notes().say(msg("no theorem here can prove a period of {}, so one can only be observed",
                         printable(result.rules)));
  }
  call.record_stop(result, run.extend());

  // The last look is short, and worth having even when the budget is spent.
  Budget overtime({.seconds = 0.3, .megabytes = call.options().limits.megabytes});
  Budget& budget = result.stopped ? overtime : run.budget();
  const bool reduces = options.outcomes && !run.holds_outcomes();
  std::optional<Values> outcomes;
  const auto stopped = attempt([&] {
    table.look_for_proof(budget);
    if (table.period())
      result.proved = reduces ? repetition_of_outcomes(table, budget) : *table.period();
    if (const sequence::Trail* trail = table.trail(); trail != nullptr) {
      if (table.period()) return;
      if (trail->period != 0 && !reduces) {
        result.observed = repetition_of(*game->take_and_break(), *trail, budget);
      } else {
        call.notes().say(
            msg("the values did not fit in memory, so a period that is not proved may go unseen"));
      }
      return;
    }
    if (reduces) outcomes = outcomes_of(table.whole()->values(), budget);
    if (!table.period())
      result.observed =
          outcomes ? observe_repetition(*outcomes, false, budget) : table.whole()->observe(budget);
  });
  if (result.proved) {
    result.stopped.reset();
    result.cause.reset();
  }
  if (!result.stopped && !result.proved) call.record_stop(result, stopped);
  result.computed = std::max<std::uint64_t>(table.known(), 1) - 1;
  if (!result.proved && !result.observed) result.computed = std::min(result.computed, to);
  result.values =
      share(reduces ? std::move(outcomes).value_or(Values()) : std::move(table).release_values(),
            options.from);
  return result;
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
