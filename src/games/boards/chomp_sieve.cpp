#include "games/boards/chomp_sieve.hpp"

#include <algorithm>
#include <bit>

namespace lastmove {
namespace {

// For each row and each n: in how many ways that row and the later ones can be chosen, if it is
// shorter than n.
template <class Count>
std::vector<std::vector<Count>> ways_below(ChompSieve::Rows board) {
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

double ChompSieve::positions_in(Rows board) { return ways_below<double>(board)[0].back(); }

ChompSieve::ChompSieve(Rows board, Budget& budget)
    : board_(board.begin(), board.end()), numbers_(ways_below<std::uint64_t>(board)) {
  const std::uint64_t count = numbers_[0].back();
  const Budget::Reservation held(budget, count / 8);
  words_ = static_cast<std::size_t>(count / 64 + 1);
  memory_.emplace(8 * words_);
  marks()[0] = 1;  // the empty board is no position
  marks()[words_ - 1] |= ~std::uint64_t{0} << count % 64;

  std::size_t word = 0;
  const Budget::Activity activity(
      budget, [&] { return msg("{} of {} positions sieved", 64 * std::uint64_t{word}, count); });
  std::vector<std::size_t> rows(board.size());
  for (; word < words_; ++word) {
    for (std::uint64_t ahead = ~std::uint64_t{0}; (ahead &= ~marks()[word]) != 0;
         ahead &= ahead - 1) {
      const std::uint64_t number =
          64 * std::uint64_t{word} + static_cast<unsigned>(std::countr_zero(ahead));
      find_rows(number, rows);
      mark_parents(rows, number);
      budget.spend(1 + std::exchange(work_, 0) / 128);
    }
  }
}

bool ChompSieve::covers(Rows rows) const {
  return rows.size() <= board_.size() &&
         std::equal(rows.begin(), rows.end(), board_.begin(), std::less_equal());
}

bool ChompSieve::loses(Rows rows) const {
  std::uint64_t number = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) number += numbers_[row][rows[row]];
  return (marks()[number / 64] >> number % 64 & 1) == 0;
}

void ChompSieve::find_rows(std::uint64_t number, std::vector<std::size_t>& rows) const {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<std::uint64_t>& numbers = numbers_[row];
    if (number < numbers[rows[row]] || number >= numbers[rows[row] + 1])
      rows[row] =
          static_cast<std::size_t>(std::ranges::upper_bound(numbers, number) - numbers.begin()) - 1;
    number -= numbers[rows[row]];
  }
}

// A bite leaves a run of rows equally long. So a parent has the first row of such a run longer, and
// the others no shorter.
void ChompSieve::mark_parents(Rows rows, std::uint64_t number) {
  for (std::size_t row = 0, end = 0; row < rows.size(); row = end) {
    bitten_ = rows[row];
    std::uint64_t others = number;
    for (; end < rows.size() && rows[end] == bitten_; ++end) others -= numbers_[end][bitten_];
    mark_regrown(row, end, bitten_ + 1, row == 0 ? board_[0] : rows[row - 1], others);
  }
}

// `number` is that of all the rows but those from `row` to `end`.
void ChompSieve::mark_regrown(std::size_t row, std::size_t end, std::size_t least, std::size_t most,
                              std::uint64_t number) {
  const std::uint64_t* const numbers = numbers_[row].data();
  most = std::min(most, board_[row]);
  if (row + 1 < end) {
    for (std::size_t length = least; length <= most; ++length)
      mark_regrown(row + 1, end, bitten_, length, number + numbers[length]);
    return;
  }
  work_ += 1 + most - bitten_;
  std::uint64_t* const bits = marks();
  for (std::size_t length = least; length <= most; ++length) {
    const std::uint64_t parent = number + numbers[length];
    bits[parent / 64] |= std::uint64_t{1} << parent % 64;
  }
}

}  // namespace lastmove
