// Boards of squares, which are named by row and then column.
#include <algorithm>
#include <iterator>

#include "app/play/board.hpp"

namespace lastmove::play {
namespace {

constexpr int longest_side = 20;

IllegalMove no_square(const Integer& row, const Integer& column) {
  return IllegalMove{
      msg("There is no square at row {}, column {}.", abridged(row), abridged(column))};
}

// A bar that is bitten. A spot is {row, column}.
class BarBoard final : public Board {
 public:
  using Board::Board;

  FigureKind drawn_as() const override {
    const bool fits = rows().size() <= longest_side && rows()[0] <= longest_side;
    return fits ? FigureKind::bar : FigureKind::pieces;
  }

  Message how_to_type() const override { return msg("Type a row and a column, like '2 3'."); }

  Spot read(const TypedMove& typed, Budget& /*budget*/) const override {
    Spot spot = typed.values();
    if (spot.size() == 2 && typed.numbers()[1].before == "row") std::swap(spot[0], spot[1]);
    return spot;
  }

  Move move_at(const Spot& spot, Budget& /*budget*/) const override {
    require_length(spot, 2, 2);
    const Integer row = spot[0] - 1;
    const Integer column = spot[1] - 1;
    if (row < 0 || row >= rows().size() || column < 0 || column >= rows()[row.index()])
      throw no_square(spot[0], spot[1]);
    return legal_move({row, column});
  }

  Spot spot_of(const Move& move, Budget& /*budget*/) const override {
    return {*move.heap + 1, move.place + 1};
  }

 private:
  const std::vector<Integer>& rows() const { return figure().numbers; }

  std::vector<Spot> drawn_spots() const override {
    std::vector<Spot> spots;
    for (std::size_t row = 0; row < rows().size(); ++row) {
      for (int column = 1; column <= rows()[row]; ++column) spots.push_back({row + 1, column});
    }
    return spots;
  }
};

// A grid for dominoes. A spot is {row, column, row, column}.
class GridBoard final : public Board {
 public:
  using Board::Board;

  FigureKind drawn_as() const override {
    return std::max(height(), width()) <= longest_side ? FigureKind::grid : FigureKind::pieces;
  }

  Message how_to_type() const override {
    return msg("Type a row, a column and a direction, like '2 3 right' or '2 3 down'.");
  }

  Spot read(const TypedMove& typed, Budget& /*budget*/) const override {
    Spot n = typed.values();
    if (n.size() == 3 && (typed.has_word({"columns", "行的第"}))) return {n[0], n[1], n[0], n[2]};
    if (n.size() == 3 && (typed.has_word({"rows", "列的第"}))) return {n[1], n[0], n[2], n[0]};
    if (n.size() != 2) return n;
    if (typed.numbers()[1].before == "row") std::swap(n[0], n[1]);
    if (typed.has_word({"right", "r", "across", "h", "右"})) return {n[0], n[1], n[0], n[1] + 1};
    if (typed.has_word({"down", "d", "v", "下"})) return {n[0], n[1], n[0] + 1, n[1]};
    if (typed.has_word({"left", "l", "左"})) return {n[0], n[1] - 1, n[0], n[1]};
    if (typed.has_word({"up", "u", "上"})) return {n[0] - 1, n[1], n[0], n[1]};
    return n;
  }

  Move move_at(const Spot& spot, Budget& /*budget*/) const override {
    require_length(spot, 4, 4);
    std::vector cells{free_cell(spot[0], spot[1]), free_cell(spot[2], spot[3])};
    std::ranges::sort(cells);
    if (cells[1] - cells[0] != (spot[0] == spot[2] ? 1 : width()) ||
        (spot[0] != spot[2] && spot[1] != spot[3])) {
      throw IllegalMove(msg("Those two squares are not neighbours."));
    }
    return legal_move(cells);
  }

  Spot spot_of(const Move& move, Budget& /*budget*/) const override {
    const std::vector<Integer> next = move.after()->figure().numbers;
    std::vector<Integer> cells;
    std::ranges::set_difference(std::span(next).subspan(2), covered(), std::back_inserter(cells));
    Spot spot;
    for (const Integer& cell : cells)
      spot.insert(spot.end(), {cell / width() + 1, cell % width() + 1});
    return spot;
  }

 private:
  const Integer& height() const { return figure().numbers[0]; }
  const Integer& width() const { return figure().numbers[1]; }
  std::span<const Integer> covered() const { return std::span(figure().numbers).subspan(2); }

  Integer free_cell(const Integer& row, const Integer& column) const {
    if (row < 1 || row > height() || column < 1 || column > width()) throw no_square(row, column);
    Integer cell = (row - 1) * width() + column - 1;
    if (!std::ranges::binary_search(covered(), cell)) return cell;
    throw IllegalMove(msg("Row {}, column {} is covered already.", row, column));
  }

  std::vector<Spot> drawn_spots() const override {
    std::vector<Spot> spots;
    for (int row = 1; row <= height(); ++row) {
      for (int column = 1; column <= width(); ++column)
        spots.insert(spots.end(), {{row, column, row, column + 1}, {row, column, row + 1, column}});
    }
    return spots;
  }
};

}  // namespace

BoardPtr bar_board(TermPtr term, Figure figure) {
  return std::make_shared<BarBoard>(std::move(term), std::move(figure));
}

BoardPtr grid_board(TermPtr term, Figure figure) {
  return std::make_shared<GridBoard>(std::move(term), std::move(figure));
}

}  // namespace lastmove::play
