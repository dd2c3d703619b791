#include "games/boards/chomp_sieve.hpp"

#include <algorithm>
#include <bit>

namespace lastmove {

ChompSieve::ChompSieve(Rows board, Budget& budget) : numbering_(board) {
  const std::uint64_t count = numbering_.count();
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
      numbering_.find_rows(number, rows);
      mark_parents(rows, number);
      budget.spend(1 + std::exchange(work_, 0) / 128);
    }
  }
}

bool ChompSieve::loses(Rows rows) const {
  const std::uint64_t number = numbering_.number_of(rows);
  return (marks()[number / 64] >> number % 64 & 1) == 0;
}

// A bite leaves a run of rows equally long. So a parent has the first row of such a run longer, and
// the others no shorter.
void ChompSieve::mark_parents(Rows rows, std::uint64_t number) {
  for (std::size_t row = 0, end = 0; row < rows.size(); row = end) {
    bitten_ = rows[row];
    std::uint64_t others = number;
    for (; end < rows.size() && rows[end] == bitten_; ++end)
      others -= numbering_.shares_of(end)[bitten_];
    mark_regrown(row, end, bitten_ + 1, row == 0 ? numbering_.board()[0] : rows[row - 1], others);
  }
}

// `number` is that of all the rows but those from `row` to `end`.
void ChompSieve::mark_regrown(std::size_t row, std::size_t end, std::size_t least, std::size_t most,
                              std::uint64_t number) {
  const std::uint64_t* const numbers = numbering_.shares_of(row).data();
  most = std::min(most, numbering_.board()[row]);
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
