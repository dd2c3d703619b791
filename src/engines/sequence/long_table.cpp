// Two states. A table holds every value, and turns into a window (`forget`) when memory runs out. A
// window turns back (`recall`) at a heap that may be rare. It cannot be made again until the table
// is past that heap, so every round trip makes progress.

#include "engines/sequence/long_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lastmove::sequence {
namespace {

// A bit that no value has yet will first come alone. In the mask, it makes that heap common.
Rarity lasting_rarity(const TakeAndBreak& rules, std::span<const Narrow> values) {
  const auto sample = values.first(std::min<std::size_t>(values.size(), 1 << 24));
  const Value used_bits = std::bit_ceil(Value{std::ranges::max(sample)} + 1) - 1;
  Rarity rarity = sparsest_rarity(rules, sample);
  rarity.mask |= Trail::largest_value & ~used_bits;
  return rarity;
}

}  // namespace

LongTable::LongTable(const RulesPtr& rules, std::size_t threads, Values known, bool outcomes)
    : rules_(rules), threads_(threads), table_(rules, threads, std::move(known), outcomes) {}

void LongTable::extend(std::uint64_t count, Budget& budget) {
  while (!period() && known() < count) {
    if (window_) {
      if (!window_->extend(count, can_prove_period(), budget)) recall(budget);
    } else if (known() >= policy_.from) {
      // The rare heaps may end later. Doubling keeps the attempts few.
      if (!forget(budget)) policy_.from = 2 * known() + 1;
    } else {
      const std::size_t end = clamped_size(std::min(count, policy_.from));
      has_run_out_of_memory([&] { table_.extend(end, budget); }, budget);
    }
    if (window_) look_for_proof(budget);
  }
}

void LongTable::look_for_proof(Budget& budget) {
  if (!window_) return table_.look_for_proof(budget);
  if (!period_ && can_prove_period() && trail()->proves_period())
    period_ = repetition_of(*rules_->take_and_break(), *trail(), budget);
}

// Does the work. If memory runs out, it turns to a window and returns true, or throws if it cannot.
bool LongTable::has_run_out_of_memory(FunctionRef<void()> work, Budget& budget) {
  const auto stop = attempt(work);
  if (stop && !(stop->cause() == Cause::memory && forget(budget))) throw OutOfReach(*stop);
  return stop.has_value();
}

bool LongTable::forget(Budget& budget, std::optional<Window::Shape> shape) {
  const TakeAndBreak* rules = rules_->take_and_break();
  const Values& values = table_.values();
  // The values must have room to grow by one bit.
  if (!Trail::suits(rules) || known() < 4096 || values.max() > Trail::largest_value / 2 ||
      known() > policy_.until || known() <= whole_until_) {
    return false;
  }
  // The rare heaps must end early enough for a window to hold them.
  const std::span<const Narrow> all = values.narrow();
  const Rarity rarity = lasting_rarity(*rules, all);
  const std::size_t common_from = rarity.common_from(all);
  const std::size_t depth = Trail::depth_for(*rules, common_from);
  if (!shape) shape = Window::Shape::within(all.size(), depth);
  if (!shape || 2 * depth > shape->reach) return false;

  // Lay the trail over the values so far, as a window would have, before they are dropped.
  Trail trail = Trail::starting(*rules, rarity, all, common_from);
  while (trail.known < all.size()) {
    const std::size_t count = std::min(clamped_size(all.size() - trail.known), shape->reach);
    const auto so_far = all.first(clamped_size(trail.known) + count);
    trail.follow(so_far, count);
    trail.mark(so_far, shape->landmarks);
    budget.spend(count / 256);
  }
  trail.settled_from = trail.known;
  Values taken = std::exchange(table_, ValueTable(rules_)).release_values();
  window_ = std::make_unique<Window>(*rules, threads_, *shape, std::move(trail), std::move(taken));
  return true;
}

// Gets all the values back, for a heap that the window could not settle.
void LongTable::recall(Budget& budget) {
  const std::uint64_t heap = known();
  // Two bytes for each value, and one more and a little besides for the sieve.
  const std::uint64_t megabytes = (heap * 3 >> 20) + 16;
  if (megabytes > budget.memory_left() >> 20) {
    throw OutOfReach(msg("heap {} may be a new rare heap, and only all the earlier values can "
                         "tell: they need a memory limit of {} MB",
                         heap, megabytes)
                         .due_to(Cause::memory));
  }
  Values all;
  all.reserve(clamped_size(heap), budget);
  window_->recall(0, heap, all, budget);
  table_ = ValueTable(rules_, threads_, std::move(all));
  window_.reset();
  whole_until_ = heap;
}

void LongTable::adopt(std::span<const Value> stored, Budget& budget) {
  const std::uint64_t before = known();
  if (!window_ && !has_run_out_of_memory([&] { table_.adopt(stored, budget); }, budget)) return;
  if (!window_->adopt(stored.subspan(clamped_size(known() - before)), budget))
    budget.give_up(budget.allowance().too_little_memory());
}

void LongTable::adopt(Trail trail, const Budget& budget) {
  const auto shape = Window::Shape::within(budget.memory_left() / sizeof(Narrow), trail.depth());
  if (!shape) budget.require_memory(HUGE_VAL);
  window_ = std::make_unique<Window>(*rules_->take_and_break(), threads_, shape.value(),
                                     std::move(trail), Values());
}

bool LongTable::list(std::uint64_t first, std::size_t count, std::vector<Value>& listed) {
  if (!window_) {
    table_.list(first, count, listed);
    return true;
  }
  const auto found = window_->approach(first);
  listed.assign(found.data(), found.data() + std::min(count, found.size()));
  return !listed.empty();
}

}  // namespace lastmove::sequence
