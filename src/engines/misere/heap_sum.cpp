// The work on a quotient may never end, so it is done in turns of bounded work, between which the
// caller may search. The quotient stays in the cache, and each turn goes on from its last heap.
#include "engines/misere/heap_sum.hpp"

#include <algorithm>
#include <map>
#include <string>

#include "model/result.hpp"

namespace lastmove::misere {

HeapSum::HeapSum(std::vector<HeapRow> rows, Context& context)
    : rows_(std::move(rows)), budget_(context.budget), cache_(context.cache) {
  // Sorted by definition, so the key and the games' numbers do not depend on the order of the rows.
  std::map<std::string, std::vector<std::size_t>> rows_by_game;
  for (std::size_t row = 0; row < rows_.size(); ++row)
    rows_by_game[rows_[row].rules->definition()].push_back(row);
  std::vector<RulesPtr> games;
  game_of_row_.resize(rows_.size());
  for (const auto& [name, members] : rows_by_game) {
    Integer& largest = largest_.emplace_back();
    for (const std::size_t row : members) {
      game_of_row_[row] = games.size();
      largest = std::max(largest, *std::ranges::max_element(rows_[row].sizes));
    }
    games.push_back(rows_[members[0]].rules);
    key_ += name + "\n";
  }
  shared_ = cache_.find<Shared>(key_);
  if (!shared_) restart(std::move(games));
}

void HeapSum::restart(std::vector<RulesPtr> games) {
  const auto others = cache_.make_room(shared_.get(), budget_);
  shared_ = cache_.keep(key_, std::make_shared<Shared>(Shared{{std::move(games), budget_}}));
}

bool HeapSum::cover(std::uint64_t work) {
  bool is_covered = true;
  bool has_spare_heaps = false;
  for (std::size_t game = 0; game < largest_.size(); ++game) {
    is_covered = is_covered && quotient().covers(game, largest_[game]);
    has_spare_heaps = has_spare_heaps || quotient().reach(game) > largest_[game];
    const Rules& rules = *quotient().heaps().games()[game];
    // Without a period every smaller heap must be stored, so give up now if they cannot fit.
    if (!may_prove_period(rules) && largest_[game] > budget_.memory_left() / 64) {
      budget_.give_up(
          msg("no period of {} can be proved in misère play, and heap {} is too large to reach "
              "without one",
              rules.id(), abridged(largest_[game]))
              .due_to(Cause::memory));
    }
  }
  if (is_covered) return true;
  if (has_spare_heaps) {
    // Heaps that only an earlier sum needed can make the quotient far larger, or infinite.
    if (extend(std::min(work, initial_work))) return true;
    restart(quotient().heaps().games());
  }
  return extend(work);
}

bool HeapSum::extend(std::uint64_t work) {
  // So that a batch does not repeat the same vain turns on every line.
  if (work <= shared_->failed_work) return false;
  const auto others = cache_.make_room(shared_.get(), budget_);
  if (budget_.within(work, [&] { shared_->quotient.extend(largest_, budget_); })) return true;
  shared_->failed_work = work;
  return false;
}

Element HeapSum::element() const {
  Element product = identity;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    budget_.spend(1 + rows_[row].sizes.size() / 64);
    for (const Integer& heap : rows_[row].sizes)
      product = quotient().monoid().times(product, quotient().element(game_of(row), heap));
  }
  return product;
}

// Elements have no inverses, so a heap cannot be divided out of the whole product. This multiplies
// the heaps before it by those after it, in one pass from each end.
std::vector<std::vector<Element>> HeapSum::others() const {
  const Candidate& monoid = quotient().monoid();
  std::vector<std::vector<Element>> others(rows_.size());
  Element product = identity;
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (const Integer& heap : rows_[row].sizes) {
      others[row].push_back(product);
      product = monoid.times(product, quotient().element(game_of(row), heap));
    }
  }
  product = identity;
  for (std::size_t row = rows_.size(); row-- > 0;) {
    for (std::size_t place = others[row].size(); place-- > 0;) {
      others[row][place] = monoid.times(others[row][place], product);
      product = monoid.times(product, quotient().element(game_of(row), rows_[row].sizes[place]));
    }
  }
  return others;
}

// The oracle for search. A quotient is exact for the heaps that it covers, even if it is partial.
Outcome HeapSum::outcome(std::span<const Part> heaps) const {
  Element product = identity;
  for (const Part& heap : heaps) {
    const auto row = std::ranges::find(rows_, heap.rules, &HeapRow::rules);
    if (row == rows_.end() || heap.state.size() != 1 || heap.state[0] < 0) return Outcome::unknown;
    const std::size_t game = game_of(static_cast<std::size_t>(row - rows_.begin()));
    if (!quotient().covers(game, heap.state[0])) return Outcome::unknown;
    product = quotient().monoid().times(product, quotient().element(game, heap.state[0]));
  }
  return lose_if(quotient().monoid().loses[product]);
}

}  // namespace lastmove::misere
