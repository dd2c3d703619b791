// Cards. A spot is {card}.
#include "app/play/board.hpp"

namespace lastmove::play {
namespace {

class CardBoard final : public Board {
 public:
  using Board::Board;

  FigureKind drawn_as() const override {
    constexpr int most_cards = 400;
    Integer cards;
    for (std::size_t i = 0; i < runs().size(); i += 3) cards += runs()[i + 1] - runs()[i] + 1;
    return cards <= most_cards ? FigureKind::cards : FigureKind::pieces;
  }

  Message how_to_type() const override { return msg("Type the number on a card."); }

  Move move_at(const Spot& spot, Budget& /*budget*/) const override {
    require_length(spot, 1, 1);
    for (std::size_t i = 0; i < runs().size(); i += 3) {
      if (runs()[i] <= spot[0] && spot[0] <= runs()[i + 1]) return legal_move(spot);
    }
    throw IllegalMove(msg("Card {} is not on the table.", abridged(spot[0])));
  }

  Spot spot_of(const Move& move, Budget& /*budget*/) const override { return {*move.take}; }

 private:
  const std::vector<Integer>& runs() const { return figure().numbers; }

  std::vector<Spot> drawn_spots() const override {
    std::vector<Spot> spots;
    for (std::size_t i = 0; i < runs().size(); i += 3) {
      for (Integer card = runs()[i]; card <= runs()[i + 1]; ++card) spots.push_back({card});
    }
    return spots;
  }
};

}  // namespace

BoardPtr card_board(TermPtr term, Figure figure) {
  return std::make_shared<CardBoard>(std::move(term), std::move(figure));
}

}  // namespace lastmove::play
