// The misère quotient of the heaps of one or more games, up to some size of each (Plambeck and
// Siegel 2008). Heaps are added one at a time. Most fit an element that is there already, which is
// cheap to check; only the others need a larger monoid. A period then covers heaps of any size.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engines/misere/checked_candidate.hpp"
#include "model/periodicity.hpp"
#include "model/rules.hpp"

namespace lastmove::misere {

// When the elements of a take-and-break game's heaps are sure to repeat for ever.
//
// Let a move take at most k stones and leave at most m heaps, and let the elements have the period
// p from heap n >= 1 up to heap m (n + p - 1) + k. Every option of a larger heap has a part of at
// least n + p, which can give up p stones and keep its element, and the other way round. So that
// heap has the same option elements as the one p smaller, and the same element (Guy and Smith 1956;
// Plambeck 2005).

/// Whether the argument covers these rules.
bool may_prove_period(const Rules& rules);

/// The least period that the elements of heaps 0, 1, 2, ... prove. They may be of any commutative
/// monoid in which a heap's element follows from those of its options.
std::optional<Periodicity> proved_period(const Rules& rules,
                                         std::span<const std::uint32_t> elements, Budget& budget);

/// It is exact at all times: a budget that runs out leaves it as it was before the heap at hand.
class GrowingQuotient {
 public:
  GrowingQuotient(std::vector<RulesPtr> games, Budget& budget);

  /// Adds heaps until each game has them up to its `largest`, or has a proved period.
  void extend(std::span<const Integer> largest, Budget& budget);

  const Candidate& monoid() const { return checked_.candidate(); }
  const HeapList& heaps() const { return list_; }

  std::size_t bytes() const { return checked_.bytes(); }

  /// The largest heap that was computed, and the period if one is proved.
  std::size_t reach(std::size_t game) const { return list_.of_game(game).size() - 1; }
  const std::optional<Periodicity>& period(std::size_t game) const { return games_[game].period; }
  bool covers(std::size_t game, const Integer& heap) const {
    return period(game) || heap <= reach(game);
  }

  /// Maps every heap that is covered to a computed one with the same element and option elements.
  Periodicity shape(std::size_t game) const;

  // For heaps that are covered.
  Element element(std::size_t game, const Integer& heap) const {
    return monoid().of_heap[number(game, heap)];
  }
  bool wins_beside(std::size_t game, const Integer& heap, Element others) const {
    return checked_.wins_beside(number(game, heap), others);
  }

 private:
  struct Game {
    std::optional<Periodicity> period;
    std::size_t next_period_check = 0;  // the heap at which to look for it
  };

  HeapNumber number(std::size_t game, const Integer& heap) const {
    return list_.of_game(game)[shape(game).index(heap)];
  }
  void add_heap(std::size_t game, Budget& budget);
  void look_for_period(std::size_t game, Budget& budget);

  HeapList list_;
  CheckedCandidate checked_;
  std::vector<Game> games_;
};

}  // namespace lastmove::misere
