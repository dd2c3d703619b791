#include "app/play/board.hpp"

namespace lastmove::play {

BoardPtr Board::after(const Move& move) const { return lay_out(move.after()); }

bool Board::choices(Budget& budget, ChoiceSink sink) const {
  if (drawn_as() == FigureKind::pieces) {
    std::size_t listed = 0;
    return term_->moves(budget, [&](const Move& move) {
      if (++listed > most_listed) return false;
      budget.check();  // a spot may need the next term, which is long work that no one counts
      sink(spot_of(move, budget), move);
      return true;
    });
  }
  for (const Spot& spot : drawn_spots()) {
    try {
      sink(spot, move_at(spot, budget));
    } catch (const IllegalMove&) {
      continue;
    }
  }
  return true;
}

Move Board::legal_move(const std::vector<Integer>& at) const {
  if (auto move = figure_.move_at(at)) return std::move(*move);
  throw IllegalMove(msg("That is not allowed. {}", figure_.condition.value_or(*figure_.rules)));
}

std::size_t Board::heap_holding(const Integer& number, const Integer& take) const {
  if (number < 1 || number > figure_.numbers.size())
    throw IllegalMove(msg("There is no {}.", heap_name(number)));
  const Integer& size = figure_.numbers[number.index() - 1];
  if (take <= size) return number.index() - 1;
  throw IllegalMove(
      {size == 0 ? phrase("Nothing is left in {}.") : phrase("That is too many: {} has only {}."),
       heap_name(number), abridged(size)});
}

Message Board::heap_name(const Integer& number) const {
  return {figure_.kind == FigureKind::stairs ? phrase("stair {}") : phrase("heap {}"),
          abridged(number)};
}

void Board::require_length(const Spot& spot, std::size_t least, std::size_t most) const {
  if (spot.size() < least || spot.size() > most)
    throw IllegalMove(msg("That is not a move. {}", how_to_type()));
}

BoardPtr lay_out(const TermPtr& term) {
  Figure figure = term->figure();
  switch (figure.kind) {
    case FigureKind::cards: return card_board(term, std::move(figure));
    case FigureKind::heaps:
    case FigureKind::stairs:
    case FigureKind::queen: return heap_board(term, std::move(figure));
    case FigureKind::rows: return row_board(term, std::move(figure));
    case FigureKind::bar: return bar_board(term, std::move(figure));
    case FigureKind::grid: return grid_board(term, std::move(figure));
    case FigureKind::pieces: break;
  }
  return list_board(term, std::move(figure));
}

}  // namespace lastmove::play
