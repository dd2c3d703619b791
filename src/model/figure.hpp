// A term as data that can be drawn, so that no front end reads notation.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/integer.hpp"
#include "base/message.hpp"

namespace lastmove {

class Budget;
struct Move;

/// `pieces` is the general kind. Each other draws what discs and lines cannot, and says what
/// `numbers` holds, and which numbers point at a move. All count from 0.
enum class FigureKind {
  // A move is the pieces that it names, in order. If there are none, the moves are listed. Any
  // numbers are heaps that split: a move is then {heap, take}, and the parts if it leaves several.
  pieces,
  cards,   // {first, last, copies} for each run of cards; a move is {card}
  heaps,   // their sizes; a move is {heap, take} for each heap that it lowers, in order
  stairs,  // as heaps
  queen,   // as two heaps, which are her distances from the corner
  rows,    // their lengths; a move is {row, take, the stones to its left}
  bar,     // the lengths of its rows; a move is {row, column}
  grid,    // {height, width}, then the covered cells; a move is {cell, later neighbour}
};

/// A disc, or a line between two discs.
struct FigurePiece {
  enum class Shape : std::uint8_t { disc, line, arrow };
  enum class Mark : std::uint8_t { plain, gone, lit, ground };

  Shape shape = Shape::disc;
  Mark mark = Mark::plain;
  std::string label;
  std::array<std::size_t, 2> ends{};  // of a line: the places of its discs among the pieces
  /// Of a disc: across and down, with neighbours 1 apart. If discs have none, they are laid out by
  /// their lines.
  std::optional<std::array<int, 2>> place;
};

/// Whether a graph is small enough to be drawn as pieces.
inline bool fits_a_figure(std::size_t vertices, std::size_t edges) {
  return vertices <= 120 && edges <= 500;
}

struct Figure {
  FigureKind kind = FigureKind::pieces;
  std::vector<Integer> numbers;

  /// In a sentence, for someone who has never met the game.
  std::optional<Message> rules;

  /// The move at these pieces, if it is legal. The caller has checked that they are there. It
  /// borrows the term, and never lists moves, so that it serves at any size.
  std::function<std::optional<Move>(std::span<const Integer> at)> move_at;

  /// What limits this turn, if that changes from turn to turn.
  std::optional<Message> condition;

  /// Whether a move may lower more than one heap.
  bool several_heaps = false;

  /// The same ones at every turn, with changing marks.
  std::vector<FigurePiece> pieces;

  /// Where moves are listed, but may be far too many for that: the move in a part that leaves these
  /// numbers, if it is legal. It borrows the term. `numbers` then has any heaps.
  std::function<std::optional<Move>(std::size_t part, std::span<const Integer> leaves, Budget&)>
      move_to;
};

}  // namespace lastmove
