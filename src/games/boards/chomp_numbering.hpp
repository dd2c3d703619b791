// Numbers the positions inside a Chomp board in dictionary order, so that every move leads down.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace lastmove {

class ChompNumbering {
 public:
  /// The lengths of the rows, longest first.
  using Rows = std::span<const std::size_t>;

  /// About how many positions lie inside a board.
  static double positions_in(Rows board);

  explicit ChompNumbering(Rows board);

  Rows board() const { return board_; }
  /// With the empty board, which has the number 0 and is no position.
  std::uint64_t count() const { return shares_[0].back(); }
  std::size_t bytes() const { return 8 * board_.size() * board_[0]; }

  bool covers(Rows rows) const;
  /// It must cover them.
  std::uint64_t number_of(Rows rows) const;
  /// What a row adds to that number, by its length.
  const std::vector<std::uint64_t>& shares_of(std::size_t row) const { return shares_[row]; }
  /// It is quickest if `rows` holds a position with a number close by.
  void find_rows(std::uint64_t number, std::vector<std::size_t>& rows) const;

 private:
  std::vector<std::size_t> board_;
  std::vector<std::vector<std::uint64_t>> shares_;
};

}  // namespace lastmove
