#include "engines/misere/quotient.hpp"

#include "engines/misere/expansion.hpp"
#include "engines/sequence/period.hpp"
#include "model/take_and_break.hpp"

#include <algorithm>

namespace lastmove::misere {

bool may_prove_period(const Rules& rules) {
  const TakeAndBreak* takes = rules.take_and_break();
  return takes != nullptr && takes->is_finite() && !takes->splits_unequally();
}

std::optional<Periodicity> proved_period(const Rules& rules,
                                         std::span<const std::uint32_t> elements, Budget& budget) {
  if (!may_prove_period(rules)) return std::nullopt;
  const TakeAndBreak& takes = *rules.take_and_break();
  const std::uint64_t largest_take = std::max<std::uint64_t>(takes.tail_start() - 1, 1);
  const std::size_t last = elements.size() - 1;
  if (last < largest_take + takes.most_heaps()) return std::nullopt;
  // The theorem needs heaps up to m (n + p - 1) + k, so n + p - 1 may be at most this. A period is
  // proved if it is no longer, and every heap past the bound repeats the one a period before.
  const std::size_t bound = clamped_size(last - largest_take) / takes.most_heaps();
  sequence::Values values;
  values.reserve(elements.size(), budget);
  for (const std::uint32_t element : elements) values.push_back(element, budget);
  const auto found = sequence::find_repetition(values, {last - bound, bound, false}, budget);
  return found ? std::optional(sequence::shape_of(*found)) : std::nullopt;
}

GrowingQuotient::GrowingQuotient(std::vector<RulesPtr> games, Budget& budget)
    : list_(std::move(games)), checked_({}, budget), games_(list_.games().size()) {
  for (std::size_t game = 0; game < games_.size(); ++game) add_heap(game, budget);
}

void GrowingQuotient::extend(std::span<const Integer> largest, Budget& budget) {
  std::size_t exact_to = 0;  // `reach` also counts the heap at hand
  const Rules* current = list_.games()[0].get();
  const Budget::Activity activity(budget, [&] {
    return msg("the quotient has order {}, and is exact up to heap {} of {}", monoid().order(),
               exact_to, current->id());
  });
  for (;;) {
    // The game that is furthest behind goes next, so all grow together.
    std::optional<std::size_t> behind;
    for (std::size_t other = 0; other < games_.size(); ++other) {
      if (!covers(other, largest[other]) && (!behind || reach(other) < reach(*behind)))
        behind = other;
    }
    if (!behind) return;
    const std::size_t game = *behind;
    exact_to = reach(game);
    current = list_.games()[game].get();
    budget.spend(1 + games_.size() / 32);
    add_heap(game, budget);
    ++exact_to;
    const bool is_due =
        reach(game) >= games_[game].next_period_check || reach(game) == largest[game];
    if (is_due && may_prove_period(*list_.games()[game])) look_for_period(game, budget);
  }
}

void GrowingQuotient::add_heap(std::size_t game, Budget& budget) {
  if (list_.count() == UINT32_MAX - 1) budget.give_up(msg("a quotient holds at most 2^32 heaps"));
  list_.push(game);
  try {
    if (checked_.assign_element(list_, budget)) return;
    checked_ = grow(monoid(), list_, budget);
    games_.assign(games_.size(), {});  // the elements of old heaps have changed
  } catch (...) {
    // `checked_` still covers just the old heaps, so this keeps the quotient exact.
    list_.pop();
    throw;
  }
}

void GrowingQuotient::look_for_period(std::size_t game, Budget& budget) {
  // A check reads all the heaps, so checks are spaced in proportion to their number.
  games_[game].next_period_check = reach(game) + reach(game) / 64 + 1;
  std::vector<std::uint32_t> elements;
  for (const HeapNumber heap : list_.of_game(game)) elements.push_back(monoid().of_heap[heap]);
  games_[game].period = proved_period(*list_.games()[game], elements, budget);
}

// It maps into the last period that was computed, not the first. Heaps of the first have the same
// elements, but may be too small to have all the options.
Periodicity GrowingQuotient::shape(std::size_t game) const {
  const std::size_t length = period(game) ? period(game)->period : 1;
  return {reach(game) + 1 - length, length};
}

}  // namespace lastmove::misere
