// The Grundy value of each position inside a Chomp board. Values are large there, so search would
// try every move too. But here the number of an option takes two additions, and no hashing.
#pragma once

#include "base/budget.hpp"
#include "games/boards/chomp_numbering.hpp"

namespace lastmove {

class ChompValues {
 public:
  using Rows = ChompNumbering::Rows;
  static constexpr double bytes_of_a_position = 2;
  /// A value is less than the number of squares.
  static constexpr std::size_t most_squares = UINT16_MAX;

  ChompValues(Rows board, Budget& budget);

  const ChompNumbering& numbering() const { return numbering_; }
  /// That must cover them.
  std::size_t value(Rows rows) const {
    return values_[static_cast<std::size_t>(numbering_.number_of(rows))];
  }

  std::size_t bytes() const { return 2 * values_.size() + numbering_.bytes(); }

 private:
  ChompNumbering numbering_;
  std::vector<std::uint16_t> values_;
};

}  // namespace lastmove
