// Heaps, stairs and the queen. A spot is {take, heap} for each heap that is lowered.
#include <algorithm>
#include <map>

#include "app/play/board.hpp"

namespace lastmove::play {
namespace {

class HeapBoard final : public Board {
 public:
  using Board::Board;

  FigureKind drawn_as() const override {
    constexpr std::size_t most_heaps = 40;
    constexpr int furthest_queen = 30;
    if (heaps().size() > most_heaps) return FigureKind::pieces;
    if (figure().kind == FigureKind::queen && std::ranges::max(heaps()) > furthest_queen)
      return FigureKind::heaps;
    return figure().kind;
  }

  Message how_to_type() const override {
    if (heaps().size() == 1) return msg("Type how many to take.");
    if (figure().kind == FigureKind::queen) {
      return msg("Type a move like '3 from 2', for 3 from heap 2, or '3 from both'.");
    }
    if (figure().several_heaps) {
      return msg("Type a move like '3 from 2', for 3 from heap 2, or '3 from 1 and 1 from 2'.");
    }
    return msg("Type a move like '3 from 2', for 3 from {}.", heap_name(2));
  }

  Spot read(const TypedMove& typed, Budget& /*budget*/) const override {
    if (typed.has_word({"row", "column"})) return {};  // the queen's square is no take
    std::vector<Integer> takes;
    std::vector<Integer> named;
    for (const TypedMove::Number& number : typed.numbers())
      (number.names_a_heap() ? named : takes).push_back(number.value);
    // The printed "move 2 from stair 3 to stair 2" also says where they land.
    if (figure().kind == FigureKind::stairs && named.size() == 2 && named[0] == named[1] + 1)
      named.pop_back();
    if (named.empty() && takes.size() == 1) named = implied_heaps(typed);
    if (named.empty()) return takes;
    if (takes.size() == 1) takes.resize(named.size(), Integer(takes[0]));
    if (takes.size() != named.size()) return {};
    Spot spot;
    for (std::size_t i = 0; i < takes.size(); ++i) spot.insert(spot.end(), {takes[i], named[i]});
    return spot;
  }

  Move move_at(const Spot& spot, Budget& /*budget*/) const override {
    require_length(spot, 2, spot.size() / 2 * 2);
    std::map<std::size_t, Integer> takes;
    for (std::size_t i = 0; i < spot.size(); i += 2) {
      if (spot[i] == 0) throw IllegalMove(msg("Take at least one."));
      const std::size_t heap = heap_holding(spot[i + 1], spot[i]);
      if (!takes.emplace(heap, spot[i]).second)
        throw IllegalMove(msg("Name {} only once.", heap_name(spot[i + 1])));
    }
    if (takes.size() > 1 && !figure().several_heaps)
      throw IllegalMove(msg("Take from one place only."));
    std::vector<Integer> at;
    for (const auto& [heap, take] : takes) at.insert(at.end(), {heap, take});
    return legal_move(at);
  }

  Spot spot_of(const Move& move, Budget& /*budget*/) const override {
    if (move.heap) return {*move.take, *move.heap + 1};
    const std::vector<Integer> left = move.after()->figure().numbers;
    Spot spot;
    for (std::size_t i = 0; i < left.size(); ++i) {
      if (left[i] < heaps()[i]) spot.insert(spot.end(), {heaps()[i] - left[i], i + 1});
    }
    return spot;
  }

 private:
  const std::vector<Integer>& heaps() const { return figure().numbers; }

  // A lone number is taken from both heaps if it says so, or else from the only one that is left.
  std::vector<Integer> implied_heaps(const TypedMove& typed) const {
    if (heaps().size() == 2 && typed.has_word({"both", "b", "each", "两堆"})) return {1, 2};
    std::vector<Integer> left;
    for (std::size_t i = 0; i < heaps().size() && left.size() < 2; ++i) {
      if (heaps()[i] > 0) left.emplace_back(i + 1);
    }
    return left.size() == 1 ? left : std::vector<Integer>();
  }

  std::vector<Spot> drawn_spots() const override {
    std::vector<Spot> spots;
    for (std::size_t i = 0; i < heaps().size(); ++i) {
      if (heaps()[i] > most_stones) continue;
      for (int take = 1; take <= heaps()[i]; ++take) spots.push_back({take, i + 1});
    }
    if (drawn_as() != FigureKind::queen) return spots;
    for (int take = 1; take <= std::ranges::min(heaps()); ++take)
      spots.push_back({take, 1, take, 2});
    return spots;
  }
};

}  // namespace

BoardPtr heap_board(TermPtr term, Figure figure) {
  return std::make_shared<HeapBoard>(std::move(term), std::move(figure));
}

}  // namespace lastmove::play
