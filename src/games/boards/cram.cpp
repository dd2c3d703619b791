// Cram: both players lay dominoes, either way round. Symmetric boards are won by mirroring; the
// rest is search.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/bit_set.hpp"
#include "base/limits.hpp"
#include "games/boards/cram_rules.hpp"
#include "games/catalogue.hpp"
#include "games/graphs/components.hpp"
#include "games/graphs/graph_form.hpp"
#include "games/heaps/chain_rules.hpp"

namespace lastmove::games {
namespace {

class CramTerm final : public Term {
 public:
  CramTerm(std::vector<bool> free, std::size_t width)
      : free_(std::move(free)), width_(width), is_whole_(std::ranges::count(free_, false) == 0) {}
  CramTerm(std::size_t height, std::size_t width)
      : free_(height * width, true), width_(width), is_whole_(true) {}

  std::string text() const override {
    if (is_whole_) return fmt::format("cram {}x{}", height(), width_);
    std::string text = "cram ";
    for (std::size_t cell = 0; cell < free_.size(); ++cell) {
      if (cell > 0 && cell % width_ == 0) text += '/';
      text += free_[cell] ? '.' : 'x';
    }
    return text;
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    for (std::size_t cell = 0; cell < free_.size(); ++cell) {
      budget.spend();
      const auto offer = [&](std::size_t other) {
        return !free_[cell] || !free_[other] || sink(cover(cell, other));
      };
      if ((cell + 1) % width_ != 0 && !offer(cell + 1)) return false;
      if (cell + width_ < free_.size() && !offer(cell + width_)) return false;
    }
    return true;
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    if (is_whole_ && free_.size() > 1 && std::min(height(), width_) == 1)
      return sink({ChainRules::of_edges(), std::array<std::int64_t, 1>{std::ssize(free_)}});
    return each_piece(budget, [&](const Component& piece) {
      if (piece.shape == Shape::other) return offer_board(piece.vertices, budget, sink);
      return sink({ChainRules::of_edges(), ChainRules::state(piece)});
    });
  }

  // Cram is Arc Kayles on the free cells. Where those are too many, it is the least picture.
  std::optional<std::string> normal_form(Budget& budget) const override {
    const auto each_edge = [&](FunctionRef<void(matching::Edge)> add) {
      for (Vertex cell = 0; cell < free_.size(); ++cell) {
        if (cell % width_ != 0) add({cell - 1, cell});
        if (cell >= width_) add({static_cast<Vertex>(cell - width_), cell});
      }
    };
    auto form = graph_form("arc-kayles", free_, each_edge, budget);
    return form ? form : least_picture(budget);
  }

  std::optional<Integer> longest_game() const override {
    return std::ranges::count(free_, true) / 2;
  }

  std::optional<Valuation> valuation(Context& context) const override {
    return valuation_by_parts(*this, context);
  }

  Working mirror(Budget& /*budget*/) const override {
    if (!is_mirrored() || has_a_domino_across_the_centre()) return {};
    return {
        msg("The board looks the same after a half turn, and no domino can lie across its "
            "centre. So each domino is mirrored by the one that the half turn gives.")};
  }

  bool regions(Budget& budget, Sink<Region> sink) const override {
    return each_piece(budget, [&](const Component& piece) {
      std::vector<bool> free(free_.size());
      for (const Vertex cell : piece.vertices) free[cell] = true;
      const std::size_t first = std::ranges::min(piece.vertices);
      return sink({msg("the region of {} squares from row {}, column {}", piece.vertices.size(),
                       first / width_ + 1, first % width_ + 1),
                   std::make_shared<CramTerm>(std::move(free), width_)});
    });
  }

  Figure figure() const override {
    std::vector<Integer> numbers{height(), width_};
    for (std::size_t cell = 0; cell < free_.size(); ++cell) {
      if (!free_[cell]) numbers.emplace_back(cell);
    }
    return {FigureKind::grid, numbers, msg("Lay a domino on two free squares, either way round."),
            [this](std::span<const Integer> at) { return cover(at[0].index(), at[1].index()); }};
  }

  // A half turn takes each cell to its place from the end.
  std::optional<Verdict> verdict(Play play, Context& /*context*/) const override {
    if (play == Play::misere || !is_mirrored()) return std::nullopt;
    const auto explain = [](Working& working) {
      working.push_back(
          msg("A domino never overlaps its mirror image, so whoever mirrors always has a move."));
    };
    if (!has_a_domino_across_the_centre()) {
      return Verdict{.outcome = Outcome::lose,
                     .reason = msg("The board looks the same after a half turn, so the opponent "
                                   "can mirror every domino through the centre."),
                     .explain = explain};
    }
    const Move first = cover(centre(), free_.size() - 1 - centre());
    return Verdict{.outcome = Outcome::win,
                   .reason = msg("The board looks the same after a half turn: {}, then mirror "
                                 "every domino through the centre.",
                                 first.text),
                   .explain = explain,
                   .sure_win = first};
  }

 private:
  // Of the eight that turns and reflections give.
  std::string least_picture(Budget& budget) const {
    budget.require_memory(3.0 * static_cast<double>(free_.size()));
    std::string least;
    for (unsigned way = 0; way < 8; ++way) {
      budget.spend(free_.size() / 256);
      const bool is_transposed = (way & 4U) != 0;
      const std::size_t across = is_transposed ? height() : width_;
      const std::size_t down = free_.size() / across;
      std::string picture = fmt::format("cram {} ", across);
      for (std::size_t i = 0; i < down; ++i) {
        const std::size_t row = (way & 1U) != 0 ? down - 1 - i : i;
        for (std::size_t k = 0; k < across; ++k) {
          const std::size_t column = (way & 2U) != 0 ? across - 1 - k : k;
          picture +=
              free_[is_transposed ? column * width_ + row : row * width_ + column] ? '.' : 'x';
        }
      }
      if (way == 0 || picture < least) least = std::move(picture);
    }
    return least;
  }

  std::size_t centre() const { return (height() - 1) / 2 * width_ + (width_ - 1) / 2; }

  // A free square at the very centre would be its own image.
  bool is_mirrored() const {
    return (is_whole_ || std::equal(free_.begin(), free_.end(), free_.rbegin())) &&
           !(free_.size() % 2 == 1 && free_[centre()]);
  }

  // Of a board that is mirrored.
  bool has_a_domino_across_the_centre() const {
    return free_[centre()] && (height() % 2 == 1 || width_ % 2 == 1);
  }

  bool each_piece(Budget& budget, Sink<Component> sink) const {
    const auto neighbours = [&](Vertex cell, const auto& visit) {
      if (cell >= width_) visit(static_cast<Vertex>(cell - width_));
      if (cell % width_ != 0) visit(cell - 1);
      if ((cell + 1) % width_ != 0) visit(cell + 1);
      if (cell + width_ < free_.size()) visit(static_cast<Vertex>(cell + width_));
    };
    return each_component(free_, neighbours, budget, sink);
  }

  std::size_t height() const { return free_.size() / width_; }

  // The pieces of a small board share its rules, and so what search learns. Those of a large one
  // are each cut out of it.
  bool offer_board(std::span<const Vertex> cells, Budget& budget, Sink<Part> sink) const {
    const auto row = [&](Vertex cell) { return cell / width_; };
    const auto column = [&](Vertex cell) { return cell % width_; };
    const auto [top, bottom] = std::ranges::minmax(cells, {}, row);
    const auto [left, right] = std::ranges::minmax(cells, {}, column);
    const bool is_cut_out = free_.size() > DominoRules::most_cells;
    const std::size_t rows = is_cut_out ? row(bottom) - row(top) + 1 : height();
    const std::size_t columns = is_cut_out ? column(right) - column(left) + 1 : width_;
    if (rows * columns > DominoRules::most_cells)
      budget.give_up(
          msg("no shortcut applies, and search takes at most {} cells", DominoRules::most_cells));

    const auto rules = DominoRules::of_width(std::min(rows, columns));
    DominoRules::CellLayout::Mask board{};
    for (const Vertex cell : cells) {
      const std::size_t down = row(cell) - row(top);
      const std::size_t across = column(cell) - column(left);
      set_bit(board, columns <= rows ? rules->bit(down, across) : rules->bit(across, down));
    }
    OptionList pieces(&budget);
    rules->list_pieces(board, pieces);
    return offer_parts(rules, pieces, sink);
  }

  Move cover(std::size_t cell, std::size_t other) const {
    const auto after = [this, cell, other] {
      std::vector<bool> free = free_;
      free[cell] = false;
      free[other] = false;
      return std::make_shared<CramTerm>(std::move(free), width_);
    };
    const std::size_t row = cell / width_ + 1;
    const std::size_t column = cell % width_ + 1;
    return {.text = other == cell + width_
                        ? msg("cover column {}, rows {} and {}", column, row, row + 1)
                        : msg("cover row {}, columns {} and {}", row, column, column + 1),
            .after = after};
  }

  std::vector<bool> free_;  // row by row
  std::size_t width_;
  bool is_whole_;  // whether all are
};

TermPtr read_cram(notation::TermReader& reader) {
  const auto check_size = [&](const Integer& cells) {
    if (cells > limits::cells)
      reader.fail(
          msg("too large: a board may have at most {} cells", limits::cells).due_to(Cause::limit));
    reader.hold(2 * cells.index());  // mostly for its text
    reader.reading().budget.spend(cells.index() / 256);
  };
  if (const auto board = read_board_size(reader)) {
    check_size(board->rows * board->columns);
    return std::make_shared<CramTerm>(board->rows.index(), board->columns.index());
  }
  const std::vector<std::string> rows = read_picture(reader, ".xX#");
  if (rows.empty())
    reader.fail(msg("a board must follow: its size, or rows of . and x between slashes"));
  check_size(rows.size() * rows[0].size());
  std::vector<bool> free;
  for (const std::string& row : rows) {
    for (const char cell : row) free.push_back(cell == '.');
  }
  return std::make_shared<CramTerm>(std::move(free), rows[0].size());
}

}  // namespace

Game cram() {
  return {
      .name = "cram",
      .aliases = {"放骨牌"},
      .rules = phrase("Cover two neighbouring free cells. Give a board such as 4x5, or its picture "
                      "such as ..x/..., where x is covered."),
      .example = "cram 4x5",
      .reach = phrase(
          "by search, about 50 cells; strips, and alone in normal play a mirror strategy, on 10^7"),
      .read = read_cram,
      .samples = {"cram 2x3", "cram 3x4", "cram 1x9", "cram x.x../...../x.x.x", "cram 5x1"}};
}

}  // namespace lastmove::games
