#include "engines/misere/checked_candidate.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <utility>

#include "base/bit_set.hpp"

namespace lastmove::misere {

const std::vector<Element>& OptionElements::of(HeapNumber heap, const HeapList& list,
                                               const Candidate& candidate, Budget& budget) {
  seen_.assign(candidate.order(), 0);
  const auto [index, size] = list[heap];
  if (const TakeAndBreak* rules = list.games()[index]->take_and_break()) {
    games_.resize(list.games().size());
    Game& game = games_[index];
    while (game.by_size.size() < size)
      game.by_size.push_back(candidate.of_heap[list.of_game(index)[game.by_size.size()]]);
    take_and_break(size, *rules, game, candidate, budget);
  } else {
    list.for_each_option(heap, budget, [&](std::span<const HeapNumber> left) {
      seen_[candidate.product(left)] = 1;
    });
  }
  gather(found_);
  return found_;
}

// A number of stones has many splits, but they have at most as many elements as the monoid. So each
// list of those is made once, and serves every take and every larger heap.
void OptionElements::take_and_break(std::size_t size, const TakeAndBreak& rules, Game& game,
                                    const Candidate& candidate, Budget& budget) {
  const std::size_t least_difference = rules.splits_unequally() ? 1 : 0;
  while (rules.most_heaps() > 1 && game.pairs.size() <= size) {
    const std::size_t stones = game.pairs.size();
    budget.spend(1 + stones / 128);
    budget.require_memory(2.0 * static_cast<double>(std::uint64_t{stones} * candidate.order()));
    for (std::size_t part = 1; 2 * part + least_difference <= stones; ++part) {
      seen_[candidate.times(game.by_size[part], game.by_size[stones - part])] = 1;
    }
    gather(game.pairs.emplace_back());
  }
  const auto add_pairs = [&](Element beside, std::size_t stones) {
    budget.spend(1 + game.pairs[stones].size() / 64);
    for (const Element pair : game.pairs[stones]) seen_[candidate.times(beside, pair)] = 1;
  };
  rules.takes(size, [&](const Take& take) {
    budget.spend();
    const std::size_t rest = size - clamped_size(take.amount);
    if (take.digit.leaves(rest == 0 ? 0 : 1) && take.amount > 0) seen_[game.by_size[rest]] = 1;
    if (take.digit.leaves(2)) add_pairs(identity, rest);
    // A split in three is its smallest heap beside a split in two.
    for (std::size_t part = 1; take.digit.leaves(3) && 3 * part <= rest; ++part)
      add_pairs(game.by_size[part], rest - part);
    return true;
  });
}

// It also clears the marks, ready for the next list.
void OptionElements::gather(std::vector<Element>& elements) {
  elements.clear();
  for (std::size_t x = 0; x < seen_.size(); ++x) {
    if (std::exchange(seen_[x], 0) != 0) elements.push_back(static_cast<Element>(x));
  }
}

CheckedCandidate::CheckedCandidate(Candidate candidate, Budget& budget)
    : candidate_(std::move(candidate)),
      loses_beside_(candidate_.order(), candidate_.order()),
      wins_(candidate_.order()),
      gaps_(candidate_.order()),
      gaps_by_element_(candidate_.order(), gaps_) {
  const std::vector<std::uint8_t> loses(candidate_.loses.begin(), candidate_.loses.end());
  for (std::size_t x = 0; x < candidate_.order(); ++x) {
    budget.spend(1 + candidate_.order() / 256);
    const auto row = candidate_.row(static_cast<Element>(x));
    const Bits set = loses_beside_[x];
    for (std::size_t z = 0; z < row.size(); ++z) insert_if(loses[row[z]] != 0, set, z);
  }
}

std::size_t CheckedCandidate::bytes() const {
  const std::size_t set_bytes = 8 * wins_.words();
  return 2 * (candidate_.table.size() + wins_.size() * (32 + set_bytes) +
              kept_.size() * (sizeof(KeptPosition) + 2 * set_bytes));
}

std::optional<Heaps> CheckedCandidate::first_failure(const HeapList& list, Budget& budget) {
  std::optional<Heaps> earliest;
  const auto consider = [&](const Heaps& failure) {
    earliest = earliest ? std::min(*earliest, failure) : failure;
  };
  // The other heaps of a conflict may be later than the one that moves. So the first failure that
  // is found need not be the earliest, and the check goes on up to that failure's latest heap.
  for (HeapNumber heap = 0; heap < list.count() && !(earliest && earliest->front() < heap);
       ++heap) {
    if (!find_wins(heap, list, budget)) continue;
    const Element x = candidate_.of_heap[heap];
    if (const auto others = first_conflict(heap, x)) {
      Heaps conflict = candidate_.earliest(*others);
      conflict.insert(std::ranges::lower_bound(conflict, heap, std::greater<>()), heap);
      consider(conflict);
    }
    if (const auto failure = check_sums(heap, x, budget)) consider(*failure);
  }
  committed_ = kept_.size();
  return earliest;
}

// Most heaps fit an old element. Then what was checked of earlier heaps stands, and only positions
// with the new heap need a look.
bool CheckedCandidate::assign_element(const HeapList& list, Budget& budget) {
  const HeapNumber heap = list.count() - 1;
  const auto accept = [&](Element x) {
    candidate_.of_heap.push_back(x);
    committed_ = kept_.size();
    return true;
  };
  roll_back_to(committed_);  // the budget may have cut the last call short
  if (!find_wins(heap, list, budget)) return accept(identity);
  // 1. The cheap tests: the heap alone must get the right outcome, and there must be no conflict.
  //    If the heap is dominated too, so is every sum with it, and nothing more need be checked.
  std::vector<Element> possible;
  budget.spend(candidate_.order() / 64);
  for (Element x = 0; x < static_cast<Element>(candidate_.order()); ++x) {
    if (candidate_.loses[x] == wins_beside(heap, identity) || first_conflict(heap, x)) continue;
    if (is_dominated(x, gaps_of(heap, x), budget)) return accept(x);
    possible.push_back(x);
  }
  // 2. The full check, for the elements that are left.
  for (const Element x : possible) {
    if (!check_sums(heap, x, budget)) return accept(x);
    roll_back_to(committed_);
  }
  return false;
}

// A heap has a winning move beside z if some option is lost beside z. That depends only on earlier
// heaps, so it serves for any element that this one may get. Returns false if the heap has no move.
bool CheckedCandidate::find_wins(HeapNumber heap, const HeapList& list, Budget& budget) {
  budget.require_memory(static_cast<double>(bytes()));
  const std::vector<Element>& options = options_.of(heap, list, candidate_, budget);
  wins_.resize(heap);  // clears what an earlier try left
  wins_.resize(heap + 1);
  const Bits wins = wins_[heap];
  for (const Element option : options)
    std::ranges::transform(wins, loses_beside_[option], wins.begin(), std::bit_or<>());
  budget.spend(options.size() * wins.size() / 256);
  return !options.empty();
}

// The first element beside which the heap would be lost, and yet have a winning move. Elements are
// in the order of their earliest positions, so it gives the earliest such conflict.
std::optional<Element> CheckedCandidate::first_conflict(HeapNumber heap, Element x) const {
  for (std::size_t i = 0; i < wins_.words(); ++i) {
    if (const std::uint64_t both = wins_[heap][i] & loses_beside_[x][i]; both != 0) {
      return static_cast<Element>(64 * i + static_cast<std::size_t>(std::countr_zero(both)));
    }
  }
  return std::nullopt;
}

std::vector<std::uint64_t> CheckedCandidate::gaps_of(HeapNumber heap, Element x) const {
  std::vector<std::uint64_t> gaps(wins_.words());
  std::ranges::transform(wins_[heap], loses_beside_[x], gaps.begin(),
                         [](auto wins, auto loses) { return ~(wins | loses); });
  // The complement has set the bits past the last element.
  gaps.back() &= ~std::uint64_t{0} >> (64 * gaps.size() - candidate_.order());
  return gaps;
}

// Add the same heaps to this position and to one that dominates it: the second sum is earlier, and
// has all the gaps of the first. So the earliest failure is never lost by dropping this one. A
// position with no gaps is dropped too, as no sum with it has any.
bool CheckedCandidate::is_dominated(Element x, ConstBits gaps, Budget& budget) const {
  if (std::ranges::all_of(gaps, std::logical_not<>())) return true;
  const SetList& earlier = gaps_by_element_[x];
  budget.spend(1 + earlier.size() / 128);
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    if (is_subset(gaps, earlier[i])) return true;
  }
  return false;
}

// Adds the heap, as element x, to the empty position and then to each that is kept, new ones too:
// that is their order, so the failure that it returns is the earliest. It ends because each kept
// position has a new pair of element and gaps, and there are finitely many.
std::optional<Heaps> CheckedCandidate::check_sums(HeapNumber heap, Element x, Budget& budget) {
  const std::vector<std::uint64_t> own = gaps_of(heap, x);
  if (is_dominated(x, own, budget)) return std::nullopt;
  if (contains(own, identity)) return Heaps{heap};
  keep({x, none, heap}, own, budget);

  // For a kept position of element y, z is a gap of the sum just when yz is a gap of the heap and
  // xz is a gap of that position. The first half depends only on y, so it is found once for each.
  SetList own_beside(candidate_.order(), candidate_.order());
  std::vector<bool> is_filled(candidate_.order());
  std::vector<std::uint64_t> gaps(own.size());
  const auto with_heap = candidate_.row(x);
  for (std::uint32_t rest = 0; rest < kept_.size(); ++rest) {
    const Element y = kept_[rest].element;
    budget.spend(1 + candidate_.order() / 512);
    if (!is_filled[y]) {
      const auto row = candidate_.row(y);
      for (std::size_t z = 0; z < row.size(); ++z)
        insert_if(contains(own, row[z]), own_beside[y], z);
      is_filled[y] = true;
    }
    std::ranges::fill(gaps, 0);
    const ConstBits rest_gaps = gaps_[rest];
    for_each_bit(own_beside[y],
                 [&](std::size_t z) { insert_if(contains(rest_gaps, with_heap[z]), gaps, z); });
    if (contains(gaps, identity)) {
      // The sum is claimed to be won, but has no winning move. Follow the links to list its heaps.
      Heaps failure{heap};
      for (std::uint32_t i = rest; i != none; i = kept_[i].rest) failure.push_back(kept_[i].heap);
      return failure;
    }
    if (!is_dominated(with_heap[y], gaps, budget)) keep({with_heap[y], rest, heap}, gaps, budget);
  }
  return std::nullopt;
}

void CheckedCandidate::keep(const KeptPosition& position, ConstBits gaps, Budget& budget) {
  budget.require_memory(static_cast<double>(bytes()));
  gaps_by_element_[position.element].push(gaps);
  gaps_.push(gaps);
  kept_.push_back(position);
}

// Every list grows in the order of `kept_`, so the newest entries are at the ends.
void CheckedCandidate::roll_back_to(std::size_t count) {
  for (; kept_.size() > count; kept_.pop_back()) {
    SetList& gaps = gaps_by_element_[kept_.back().element];
    gaps.resize(gaps.size() - 1);
  }
  gaps_.resize(count);
}

}  // namespace lastmove::misere
