// Search for Cram. A board falls into its connected pieces, and a piece is stored as the least of
// its turns and reflections.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "host/vectors.hpp"
#include "model/bit_rules.hpp"

namespace lastmove {

/// A state is the cells of a piece as bits, row by row from its first cell. Each row ends in one
/// spare bit, so that no domino wraps around, and so the piece need not say in which column it
/// begins.
class DominoRules final : public BitRules {
 public:
  static constexpr std::size_t most_cells = 1000;

  /// For boards of so many columns, and at least as many rows.
  explicit DominoRules(std::size_t width, host::VectorUnit unit = host::chosen_vector_unit());

  /// The same, shared.
  static std::shared_ptr<const DominoRules> of_width(std::size_t width);

  /// The bit of a cell.
  std::size_t bit(std::size_t row, std::size_t column) const {
    return row * (layout_.width + 1) + column;
  }

  /// Adds one option, which is the pieces of a board.
  void list_pieces(Key board, OptionList& list) const;

  std::string id() const override { return "cram"; }
  std::string definition() const override { return "cram " + std::to_string(layout_.width); }
  void list_options(Key state, Play play, Budget& budget, OptionList& list) const override;
  std::uint32_t cost_of(Key piece) const override;

  static constexpr std::size_t most_words = 24;

  /// Where the cells are.
  struct CellLayout {
    struct Cell {
      std::uint16_t row;
      std::uint16_t column;
    };
    using Mask = std::array<Word, most_words>;

    std::size_t width;
    std::vector<Cell> cells;    // by bit
    std::vector<Mask> columns;  // the spare one too
    std::vector<Word>
        diagonals;  // of the first square, from the main one to the right; none if it is large
  };

 private:
  CellLayout layout_;
  host::VectorUnit unit_;
};

}  // namespace lastmove
