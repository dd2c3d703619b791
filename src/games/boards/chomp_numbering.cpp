#include "games/boards/chomp_numbering.hpp"

#include <algorithm>

namespace lastmove {
namespace {

// For each row and each n: in how many ways that row and the later ones can be chosen, if it is
// shorter than n.
template <class Count>
std::vector<std::vector<Count>> ways_below(ChompNumbering::Rows board) {
  std::vector<std::vector<Count>> ways(board.size());
  for (std::size_t row = board.size(); row-- > 0;) {
    ways[row].assign(board[row] + 2, 0);
    for (std::size_t length = 0; length <= board[row]; ++length) {
      const Count later =
          row + 1 == board.size() ? 1 : ways[row + 1][std::min(length, board[row + 1]) + 1];
      ways[row][length + 1] = ways[row][length] + later;
    }
  }
  return ways;
}

}  // namespace

double ChompNumbering::positions_in(Rows board) { return ways_below<double>(board)[0].back(); }

ChompNumbering::ChompNumbering(Rows board)
    : board_(board.begin(), board.end()), shares_(ways_below<std::uint64_t>(board)) {}

bool ChompNumbering::covers(Rows rows) const {
  return rows.size() <= board_.size() &&
         std::equal(rows.begin(), rows.end(), board_.begin(), std::less_equal());
}

std::uint64_t ChompNumbering::number_of(Rows rows) const {
  std::uint64_t number = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) number += shares_[row][rows[row]];
  return number;
}

void ChompNumbering::find_rows(std::uint64_t number, std::vector<std::size_t>& rows) const {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<std::uint64_t>& shares = shares_[row];
    if (number < shares[rows[row]] || number >= shares[rows[row] + 1])
      rows[row] =
          static_cast<std::size_t>(std::ranges::upper_bound(shares, number) - shares.begin()) - 1;
    number -= shares[rows[row]];
  }
}

}  // namespace lastmove
