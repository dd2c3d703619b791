#include "app/api/table_run.hpp"

#include "engines/misere/heap_values.hpp"
#include "host/machine.hpp"

namespace lastmove::api {

// Past a few threads, the part of a block that only one can do takes all the time.
constexpr std::size_t most_useful_threads = 4;

TableRun::TableRun(RulesPtr rules, std::uint64_t to, const SequenceOptions& options, Call& call,
                   sequence::Listing* listing)
    : call_(call),
      rules_(std::move(rules)),
      to_(to),
      options_(options),
      listing_(listing),
      budget_(limits_that_save_and_list(), options.language),
      table_(rules_, host::thread_count(call.options().threads, most_useful_threads), {},
             holds_outcomes()) {
  if (to > largest_listed_heap)
    throw BadInput(msg("the last heap may be at most 10^18").due_to(Cause::limit));
  if (options.misere && !options.checkpoint.empty())
    throw BadInput(msg("misère values have neither a checkpoint nor a proof of a period"));
  if (options.from > to) throw BadInput(msg("the first heap may not be after the last"));
}

std::optional<Message> TableRun::extend(sequence::LongTable::WindowPolicy policy) {
  if (options_.misere) {
    sequence::Values values;
    const Budget::Activity activity(budget_, [&] { return msg("at heap {}", values.size()); });
    auto stopped =
        attempt([&] { misere::find_heap_values(rules_, clamped_size(to_ + 1), values, budget_); });
    table_ = sequence::LongTable(rules_, 1, std::move(values));
    return stopped;
  }

  const auto work = [&] {
    table_.set_window_policy(policy);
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

ValueBuffer buffer_of(sequence::Values values, std::uint64_t first, std::uint64_t most) {
  const auto owner = std::make_shared<const sequence::Values>(std::move(values));
  return owner->visit([&](auto all) {
    const auto rest = all.subspan(std::min(clamped_size(first), all.size()));
    return ValueBuffer{
        {owner, rest.data()}, std::min(clamped_size(most), rest.size()), sizeof(rest[0])};
  });
}

}  // namespace lastmove::api
