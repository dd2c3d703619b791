#include "games/graphs/walk_rules.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/bit_set.hpp"
#include "model/bit_rules.hpp"

namespace lastmove {
namespace {

std::int64_t bit_of(std::size_t v) { return static_cast<std::int64_t>(std::uint64_t{1} << v % 64); }

std::size_t searchable_size(double vertices, const Budget& budget) {
  constexpr int most = 20'000;
  if (vertices > most) {
    budget.give_up(msg("no shortcut applies, and search takes at most {} cards or vertices", most));
  }
  budget.require_memory(vertices * vertices / 8);
  return static_cast<std::size_t>(vertices);
}

}  // namespace

WalkRules::WalkRules(double vertices, Budget& budget)
    : size_(searchable_size(vertices, budget)),
      words_(size_ / 64 + 1),
      rows_(size_ * words_),
      twins_(words_) {}

void WalkRules::insert(Bits set, std::size_t v) { set[v / 64] |= bit_of(v); }

void WalkRules::join(std::size_t a, std::size_t b) {
  insert(Bits(rows_).subspan(a * words_), b);
  insert(Bits(rows_).subspan(b * words_), a);
}

std::string WalkRules::definition() const {
  std::string definition = id();
  define_by(twins_, definition);
  define_by(rows_, definition += " in");
  return definition;
}

std::vector<std::int64_t> WalkRules::state(FunctionRef<bool(std::size_t)> is_present,
                                           FunctionRef<bool(std::size_t)> may_be_next) const {
  std::vector<std::int64_t> state(2 * words_);
  for (std::size_t v = 0; v < size_; ++v) {
    if (!is_present(v)) continue;
    insert(Bits(state).last(words_), v);
    if (may_be_next(v)) insert(state, v);
  }
  keep_reachable(state);
  return state;
}

void WalkRules::keep_reachable(Bits state) const {
  const Bits present = state.last(words_);
  std::vector<std::int64_t> sets(2 * words_);
  const Bits reached = Bits(sets).first(words_);
  const Bits expanded = Bits(sets).last(words_);
  std::ranges::copy(state.first(words_), reached.begin());
  while (!std::ranges::equal(reached, expanded)) {
    for (std::size_t i = 0; i < words_; ++i) {
      const std::int64_t fresh = reached[i] & ~std::exchange(expanded[i], reached[i]);
      for_each_bit(as_key({&fresh, 1}), [&](std::size_t bit) {
        const std::size_t v = 64 * i + bit;
        for (std::size_t j = 0; j < words_; ++j) reached[j] |= neighbours(v)[j] & present[j];
      });
    }
  }
  std::ranges::copy(reached, present.begin());
}

bool WalkRules::options(State state, Budget& budget, Sink<Option> sink) const {
  const State present = state.last(words_);
  std::vector<std::pair<int, std::size_t>> by_replies;  // a move with few replies is soon settled
  for_each_bit(as_key(state.first(words_)), [&](std::size_t v) {
    if (has_bit(as_key(twins_), v) && has_bit(as_key(present), v + 1)) return;
    int replies = 0;
    for (std::size_t j = 0; j < words_; ++j) {
      replies += std::popcount(static_cast<std::uint64_t>(neighbours(v)[j] & present[j]));
    }
    by_replies.emplace_back(replies, v);
  });
  std::ranges::sort(by_replies);

  std::vector<std::int64_t> next(2 * words_);
  for (const auto& [replies, v] : by_replies) {
    budget.spend(words_ * words_);
    std::ranges::copy(present, &next[words_]);
    next[words_ + v / 64] &= ~bit_of(v);
    for (std::size_t j = 0; j < words_; ++j) next[j] = neighbours(v)[j] & next[words_ + j];
    keep_reachable(next);
    if (!leave(sink, next)) return false;
  }
  return true;
}

}  // namespace lastmove
