// Rows of stones that stay in their places. A term forgets the gaps, so the board remembers them:
// the stones are numbered once, at the start, and a spot is {stone} or {stone, the next}.
#include <algorithm>

#include "app/play/board.hpp"

namespace lastmove::play {
namespace {

class RowBoard final : public Board {
 public:
  RowBoard(TermPtr term, Figure figure, std::vector<Integer> firsts)
      : Board(std::move(term), std::move(figure)), firsts_(std::move(firsts)) {}

  FigureKind drawn_as() const override {
    constexpr int most_places = 120;
    return last(firsts_.size() - 1) <= most_places ? FigureKind::rows : FigureKind::pieces;
  }

  std::vector<Integer> pieces() const override {
    std::vector<Integer> ends;
    for (std::size_t row = 0; row < firsts_.size(); ++row) {
      if (last(row) >= firsts_[row]) ends.insert(ends.end(), {firsts_[row], last(row)});
    }
    return ends;
  }

  Message how_to_type() const override {
    return msg("Type the number of a stone, or of two neighbours, like '4 5'.");
  }

  Spot read(const TypedMove& typed, Budget& /*budget*/) const override {
    Spot stones = typed.values();
    // The rest of lastmove counts within a row, as in "take stone 2 of row 3".
    if (typed.has_word({"row", "排的第"})) return {};
    if (stones.size() == 1 && typed.has_word({"stones"})) return {};  // it says how many, not which
    std::ranges::sort(stones);
    return stones;
  }

  Move move_at(const Spot& spot, Budget& /*budget*/) const override {
    require_length(spot, 1, 2);
    const std::size_t row = row_of(spot[0]);
    if (row_of(spot.back()) != row || spot.back() != spot[0] + (spot.size() - 1))
      throw IllegalMove(msg("Those two stones are not neighbours."));
    return legal_move({row, spot.size(), spot[0] - firsts_[row]});
  }

  Spot spot_of(const Move& move, Budget& /*budget*/) const override { return stones_of(move); }

  Message describe(const Move& move) const override {
    const Spot stones = stones_of(move);
    if (stones.size() == 1) return msg("take stone {}", stones[0]);
    return msg("take stones {} and {}", stones[0], stones[1]);
  }

  BoardPtr after(const Move& move) const override {
    const Spot taken = stones_of(move);
    std::vector<Integer> firsts;
    for (std::size_t row = 0; row < firsts_.size(); ++row) {
      const bool is_split = row == move.heap;
      if (firsts_[row] <= (is_split ? taken[0] - 1 : last(row))) firsts.push_back(firsts_[row]);
      if (is_split && taken.back() < last(row)) firsts.push_back(taken.back() + 1);
    }
    if (firsts.empty()) firsts.emplace_back(1);  // a term with no stones has one empty row
    const TermPtr next = move.after();
    return std::make_shared<RowBoard>(next, next->figure(), std::move(firsts));
  }

 private:
  Integer last(std::size_t row) const { return firsts_[row] + figure().numbers[row] - 1; }

  std::size_t row_of(const Integer& stone) const {
    const auto rows_up_to_it =
        static_cast<std::size_t>(std::ranges::upper_bound(firsts_, stone) - firsts_.begin());
    if (rows_up_to_it == 0 || stone > last(rows_up_to_it - 1))
      throw IllegalMove(msg("Stone {} is not there.", abridged(stone)));
    return rows_up_to_it - 1;
  }

  Spot stones_of(const Move& move) const {
    const Integer first = firsts_[*move.heap] + move.place;
    return move.take == 1 ? Spot{first} : Spot{first, first + 1};
  }

  std::vector<Spot> drawn_spots() const override {
    std::vector<Spot> spots;
    for (std::size_t row = 0; row < firsts_.size(); ++row) {
      for (Integer stone = firsts_[row]; stone <= last(row); ++stone) {
        spots.push_back({stone});
        if (stone < last(row)) spots.push_back({stone, stone + 1});
      }
    }
    return spots;
  }

  std::vector<Integer> firsts_;  // the number of the first stone of each row
};

}  // namespace

BoardPtr row_board(TermPtr term, Figure figure) {
  std::vector<Integer> firsts;
  Integer next = 1;
  for (const Integer& length : figure.numbers) firsts.push_back(std::exchange(next, next + length));
  return std::make_shared<RowBoard>(std::move(term), std::move(figure), std::move(firsts));
}

}  // namespace lastmove::play
