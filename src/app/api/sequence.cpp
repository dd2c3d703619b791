#include "lastmove/sequence.hpp"

#include <algorithm>

#include "app/api/table_run.hpp"

namespace lastmove {
namespace {

using api::TableRun;
using sequence::Values;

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
    Budget extra_time({.seconds = 0.3});
    while (listing_.advance(table())) extra_time.check();
  }

  const api::Call& call_;
  Sequence& result_;
  const TakeAndBreak* rules_;
  sequence::Listing listing_;
  TableRun run_;
};

SequenceOptions with_play_of(std::string_view rules, SequenceOptions options,
                             const api::Call& call) {
  options.misere = options.misere || call.names_misere(rules);
  return options;
}

}  // namespace

Sequence stream_sequence(std::string_view rules, std::uint64_t to, const ValueReport& report,
                         const SequenceOptions& options) try {
  Sequence result{.rules = std::string(rules), .from = options.from, .to = to};
  api::Call call = api::Call::of_long_work(options);
  const SequenceOptions own = with_play_of(rules, options, call);
  const RulesPtr game = rules_for(result, call, own.misere);
  if (!game) return result;
  SequenceRun run(game, own, call, report, result);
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
  const SequenceOptions own = with_play_of(rules, options, call);
  const RulesPtr game = rules_for(result, call, own.misere);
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
  SequenceRun run(game, own, call, keep, result);
  table = &run.table();
  run.compute(options.from);
  run.finish();
  result.values = continued ? api::buffer_of(std::move(*continued), 0, result.count)
                            : api::buffer_of(std::move(run.table()).release_values(), options.from,
                                             result.count);
  return result;
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
