#include "lastmove/sequence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "api/call.hpp"
#include "core/pace.hpp"
#include "io/encoding.hpp"
#include "sequence/checkpoint.hpp"
#include "sequence/summary.hpp"
#include "sequence/table.hpp"

namespace lastmove {
namespace {

using sequence::Values;

ValueBuffer share(Values values, std::size_t first) {
  const auto owner = std::make_shared<const Values>(std::move(values));
  return owner->visit([&](auto all) {
    const auto part = all.subspan(std::min(first, all.size()));
    return ValueBuffer{{owner, part.data()}, part.size(), sizeof(part[0])};
  });
}

// Returns null if a limit stopped it, and then the result says so.
template <class Result>
RulesPtr rules_for(Result& result, const SequenceOptions& options) {
  RulesPtr rules;
  result.stopped = api::attempt([&] {
    rules = api::read_heap_rules(result.rules, Play::normal, api::Reader(options), options.limits);
    result.rules = rules->id();
  });
  return rules;
}

// One call's table, with its budget, its progress and its checkpoint.
class TableRun {
 public:
  TableRun(RulesPtr rules, std::uint64_t to, const SequenceOptions& options)
      : notes_(options.note),
        rules_(std::move(rules)),
        to_(to),
        options_(options),
        budget_(limits_that_save()),
        table_(rules_) {
    if (to > largest_listed_heap) throw InputError("the last heap may be at most 10^18");
    if (options.from > to) throw InputError("the first heap may not be after the last");
  }

  const Rules& rules() const { return *rules_; }
  sequence::Table& table() { return table_; }
  Budget& budget() { return budget_; }

  /// Extends the table to the last heap or a proof. Returns why it stopped, if a limit did that.
  std::optional<std::string> extend() {
    auto stopped = api::attempt([&] {
      resume();
      Pace pace(table_.values().size());
      const Budget::Activity activity(budget_, [&] { return status(pace); });
      table_.extend(to_ + 1, budget_);
    });
    save();
    return stopped;
  }

 private:
  using Clock = std::chrono::steady_clock;

  // The budget is consulted often, and only between values: so that is also when to save.
  Limits limits_that_save() {
    Limits limits = options_.limits;
    limits.cancelled = [this] {
      if (Clock::now() >= next_save_) save();
      return options_.limits.cancelled && options_.limits.cancelled();
    };
    return limits;
  }

  void resume() {
    Values known;
    if (!options_.checkpoint.empty()) {
      auto file = std::make_unique<sequence::Checkpoint>(options_.checkpoint, *rules_);
      file->load(known, to_ + 1, budget_, notes_);
      checkpoint_ = std::move(file);
    }
    // Past a few threads, the part of a block that only one can do takes all the time.
    const std::size_t threads =
        options_.threads > 0 ? options_.threads : std::min<std::size_t>(core_count(), 4);
    table_ = sequence::Table(rules_, threads, std::move(known));
  }

  void save() {
    if (checkpoint_) checkpoint_->save(table_.values());
    next_save_ = Clock::now() + std::chrono::seconds(1);
  }

  std::string status(Pace& pace) const {
    const std::size_t done = table_.values().size();
    const auto goal = to_ < largest_listed_heap ? std::optional(to_ + 1) : std::nullopt;
    return fmt::format("at heap {}, {}", done, pace.describe(done, goal, "heaps"));
  }

  Notes notes_;
  RulesPtr rules_;
  std::uint64_t to_;
  const SequenceOptions& options_;
  Budget budget_;
  sequence::Table table_;
  std::unique_ptr<sequence::Checkpoint> checkpoint_;
  Clock::time_point next_save_;
};

}  // namespace

Sequence compute_sequence(std::string_view rules, std::uint64_t to,
                          const SequenceOptions& options) {
  Sequence result{.rules = std::string(rules), .from = options.from, .to = to};
  const RulesPtr game = rules_for(result, options);
  if (!game) return result;
  TableRun run(game, to, options);
  result.stopped = run.extend();
  if (run.table().values().size() > to) result.stopped.reset();
  Values continued;
  if (!result.stopped && run.table().values().size() <= to) {
    result.stopped =
        api::attempt([&] { run.table().list(options.from, to, continued, run.budget()); });
  }
  result.values = continued.size() > 0
                      ? share(std::move(continued), 0)
                      : share(std::move(run.table()).release_values(), options.from);
  sequence::summarise(result, run.rules().take_and_break());
  return result;
}

Period find_period(std::string_view rules, std::uint64_t to, const SequenceOptions& options) {
  Period result{.rules = std::string(rules)};
  const RulesPtr game = rules_for(result, options);
  if (!game) return result;
  TableRun run(game, to, options);
  sequence::Table& table = run.table();
  if (!table.can_prove_period() && options.note) {
    options.note("no theorem here can prove a period of " + io::printable(result.rules) +
                 ", so one can only be observed");
  }
  result.stopped = run.extend();

  // The last look is short, and worth having even when the budget is spent.
  Budget overtime({.seconds = 1, .megabytes = options.limits.megabytes});
  Budget& budget = result.stopped ? overtime : run.budget();
  const auto stopped = api::attempt([&] {
    table.look_for_proof(budget);
    if (!table.period()) result.observed = table.observe(budget);
  });
  result.proved = table.period();
  if (result.proved || !result.stopped) result.stopped = stopped;
  result.computed = std::max<std::size_t>(table.values().size(), 1) - 1;
  result.values = share(std::move(table).release_values(), options.from);
  return result;
}

}  // namespace lastmove
