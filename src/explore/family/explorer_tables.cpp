// A family that fills much of a box gets a dense table for it at once, with no race.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "explore/family/explorer.hpp"

namespace lastmove::explore {

// Of the members, by a few that are spread evenly.
double Explorer::share_that_passes() {
  constexpr int samples = 512;
  if (!where_) return 1;
  std::mt19937_64 random;
  int passed = 0;
  for (int i = 0; i < samples; ++i) {
    Variables member = space_.sample(random, SampleKind::small);
    for (std::size_t k = 0; k < member.size(); ++k) {
      const Range& range = space_.ranges()[k];
      for (std::int64_t& number : member[k].numbers)
        number = range.at(Integer(random()) % range.size());
    }
    space_.arrange(member);
    try {
      passed += where_(member) ? 1 : 0;
    } catch (const InputError&) {
      // It is reported in its turn.
    }
  }
  return static_cast<double>(passed) / samples;
}

// Null if the member is no single term of a game that has such a table.
dense::DenseTables* Explorer::prepared_tables(const Variables& member, Measure measure) {
  constexpr int fewest_members = 256;
  const auto term = single_term(member);
  if (!term) return nullptr;
  const std::size_t count = term->items.size();
  const auto possible = dense::Lookup::goal_for(*term->variant, count, play_of(*term), measure);
  dense::DenseTables* const tables =
      possible ? lookup_.tables_of(term->variant, count, measure, context_) : nullptr;
  if (tables == nullptr) return nullptr;
  const bool is_on_heaps = term->variant->heap_rules() != nullptr;
  const dense::Goal goal = *possible;
  auto& [variant, last_count, last_goal, is_prepared] = last_prepared_;
  if (variant == term->variant && last_count == count && last_goal == goal)
    return is_prepared ? tables : nullptr;
  last_prepared_ = {term->variant, count, goal, false};

  if (!share_that_passes_) share_that_passes_ = share_that_passes();
  // The corners are the member with its items as large and as small as they get.
  const auto [known, is_new] = prepared_.try_emplace({variant->id(), count, goal}, false);
  if (is_new && variant->term({term->items.begin(), term->items.end()})) {
    std::vector<std::vector<std::int64_t>> corners(3, {term->items.begin(), term->items.end()});
    double members = 1;
    for (const bool is_largest : {true, false}) {
      Variables corner = member;
      for (std::size_t i = 0; i < corner.size(); ++i) {
        const Range& range = space_.ranges()[i];
        if (!template_.game_of_item(i, member) && !template_.is_in_expression(i)) continue;
        std::ranges::fill(
            corner[i].numbers,
            is_largest ? range.most() : std::clamp<std::int64_t>(0, range.least(), range.most()));
        const double numbers =
            range.size().is_small() ? static_cast<double>(range.size().small()) : 1e19;
        if (is_largest) members *= std::pow(numbers, corner[i].numbers.size());
      }
      try {
        const auto other = single_term(corner);
        if (other && other->items.size() == count)
          corners[is_largest ? 0 : 1].assign(other->items.begin(), other->items.end());
      } catch (const InputError&) {
        // The corner need not be a member.
      }
    }
    std::vector<State> states(corners.begin(), corners.end());
    if (is_on_heaps)
      states = {{&*std::ranges::max_element(corners[0]), 1},
                {&*std::ranges::min_element(corners[1]), 1}};
    members *= *share_that_passes_;
    known->second = members >= fewest_members && tables->prepare(states, members, goal, context_);
    single_term(member);
  }
  return (is_prepared = known->second) ? tables : nullptr;
}

std::pair<const dense::DenseTable*, std::int64_t> Explorer::in_table(const Variables& member,
                                                                     Measure measure) {
  dense::DenseTables* const tables = prepared_tables(member, measure);
  if (tables == nullptr) return {};
  const SingleTerm term = *single_term(member);
  if (term.variant->heap_rules() != nullptr && term.items.size() > 1) return {};
  const dense::DenseTable* table =
      tables->table_for(term.items.size(), std::get<dense::Goal>(last_prepared_));
  const auto index = table != nullptr ? table->box().index_of(term.items) : std::nullopt;
  return {index ? table : nullptr, index.value_or(0)};
}

Result Explorer::result_by_table(const Variables& member, Measure measure) {
  dense::DenseTables* const tables = prepared_tables(member, measure);
  if (tables == nullptr) return {};
  const SingleTerm term = *single_term(member);
  const auto look = [&] {
    return lookup_.known(term.variant, term.items, play_of(term), measure, context_);
  };
  if (Result result = look(); result.outcome != Outcome::unknown) return result;
  const std::size_t length = term.variant->heap_rules() != nullptr ? 1 : term.items.size();
  for (State rest = term.items; !rest.empty(); rest = rest.subspan(length))
    tables->reach(rest.first(length), std::get<dense::Goal>(last_prepared_),
                  engine_->table_threads(), context_);
  return look();
}

// One position of a user's rules is spelt as its numbers, so it need not be made.
void Explorer::spell(const Variables& member, std::string& text) {
  const auto term = single_term(member);
  if (!term || !term->variant->rule_file() || term->variant->takes_text() || term->items.empty() ||
      (term->items.size() != term->variant->item_count() &&
       (term->variant->heap_rules() == nullptr || term->items.size() > 1))) {
    text = read(member).value().text();
    return;
  }
  (text = play_of(*term) == Play::misere ? "misere " : "") += term->variant->id();
  for (const std::int64_t item : term->items) {
    const fmt::format_int digits(item);
    (text += ' ').append(digits.data(), digits.size());
  }
}

}  // namespace lastmove::explore
