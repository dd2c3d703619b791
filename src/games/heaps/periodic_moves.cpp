#include "games/heaps/moves_to_value.hpp"

#include <array>

namespace lastmove {
namespace {

class PeriodicMoves {
 public:
  PeriodicMoves(const TakeAndBreak& rules, Periodicity shape, HeapGame::Wanted wanted,
                Budget& budget)
      : rules_(rules), shape_(shape), wanted_(std::move(wanted)), budget_(budget) {}

  bool each(const Integer& heap, Sink<HeapMove> sink) const {
    return rules_.takes_of_any_size(heap, [&](const Integer& take, Digit digit) {
      HeapMove move{take};
      std::vector<std::size_t> indexes;
      for (std::size_t parts = 0; parts <= 3; ++parts) {
        if (digit.leaves(parts) && !each_split(heap - take, parts, 1, move, indexes, sink))
          return false;
      }
      return true;
    });
  }

  // For games that leave at most two heaps.
  Integer count(const Integer& heap) const {
    Integer total;
    rules_.takes_of_any_size(heap, [&](const Integer& take, Digit digit) {
      const Integer rest = heap - take;
      if (digit.leaves(rest == 0 ? 0 : 1) && wanted_(std::array{shape_.index(rest)})) ++total;
      const SmallParts trials(shape_, 1);
      for (std::uint64_t part = 1;
           digit.leaves(2) && 2 * part <= rest && trials.is_worth_trying(part); ++part) {
        budget_.spend(word_count(heap));
        if (!wanted_(std::array{shape_.index(part), shape_.index(rest - part)})) continue;
        total += splits_counted_with(part, rest, shape_);
      }
      return true;
    });
    return total;
  }

 private:
  // Adds so many parts, none below `least`, to those that the move has.
  bool each_split(const Integer& stones, std::size_t parts, std::uint64_t least, HeapMove& move,
                  std::vector<std::size_t>& indexes, Sink<HeapMove> sink) const {
    if (parts == 0) return stones != 0 || !wanted_(indexes) || sink(move);
    const auto with_part = [&](const Integer& part, std::uint64_t next_least,
                               Sink<HeapMove> next_sink) {
      budget_.spend(word_count(stones));
      move.leaves.push_back(part);
      indexes.push_back(shape_.index(part));
      const bool goes_on =
          each_split(stones - part, parts - 1, next_least, move, indexes, next_sink);
      move.leaves.pop_back();
      indexes.pop_back();
      return goes_on;
    };
    if (parts == 1) return stones < least || with_part(stones, least, sink);
    SmallParts trials(shape_, least);
    for (std::uint64_t part = least; part * parts <= stones && trials.is_worth_trying(part);
         ++part) {
      const auto offer = [&](const HeapMove& found) {
        trials.note_success(part);
        return sink(found);
      };
      if (!with_part(part, part, offer)) return false;
    }
    return true;
  }

  const TakeAndBreak& rules_;
  Periodicity shape_;
  HeapGame::Wanted wanted_;
  Budget& budget_;
};

}  // namespace

HeapMoves periodic_moves(const TakeAndBreak& rules, Periodicity shape, HeapGame::Wanted wanted,
                         Budget& budget) {
  const PeriodicMoves finder(rules, shape, std::move(wanted), budget);
  HeapMoves moves{
      [finder](const Integer& heap, Sink<HeapMove> sink) { return finder.each(heap, sink); }};
  if (rules.most_heaps() < 3)
    moves.count = [finder](const Integer& heap) { return finder.count(heap); };
  return moves;
}

}  // namespace lastmove
