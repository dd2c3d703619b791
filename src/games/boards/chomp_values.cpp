#include "games/boards/chomp_values.hpp"

#include <numeric>

namespace lastmove {

// A bite keeps the shares of the rows before it and of those that are too short for it. The rows
// between all get one length, so their shares are a difference of two running sums.
ChompValues::ChompValues(Rows board, Budget& budget) : numbering_(board) {
  const Budget::Reservation held(budget, 2 * numbering_.count());
  const auto count = static_cast<std::size_t>(numbering_.count());
  const Budget::Activity activity(
      budget, [&] { return msg("{} of {} positions sieved", values_.size(), count); });
  const auto share = [&](std::size_t row, std::size_t length) {
    return static_cast<std::size_t>(numbering_.shares_of(row)[length]);
  };
  std::vector<std::vector<std::size_t>> if_cut_to(board[0], {0});  // by length, and then by row
  for (std::size_t row = 0; row < board.size(); ++row) {
    for (std::size_t length = 0; length < board[row]; ++length)
      if_cut_to[length].push_back(if_cut_to[length].back() + share(row, length));
  }

  const std::size_t squares = std::accumulate(board.begin(), board.end(), std::size_t{0});
  values_.reserve(count);
  values_.push_back(static_cast<std::uint16_t>(squares));  // so that to eat all is never a move
  std::vector<std::size_t> seen_at(squares + 1);           // by value
  std::vector<std::size_t> rows(board.size());
  std::vector<std::size_t> before(board.size() + 1);  // the shares of the rows before each
  for (std::size_t number = 1; number < count; ++number) {
    if (number % 4 == 0) budget.spend(1 + squares / 256);
    numbering_.find_rows(number, rows);
    for (std::size_t row = 0; row < rows.size(); ++row)
      before[row + 1] = before[row] + share(row, rows[row]);
    for (std::size_t length = 0, height = rows.size(); length < rows[0]; ++length) {
      while (rows[height - 1] <= length) --height;
      const std::vector<std::size_t>& cut = if_cut_to[length];
      const std::size_t rest = number - before[height] + cut[height];
      for (std::size_t row = 0; row < height; ++row)
        seen_at[values_[rest + before[row] - cut[row]]] = number;
    }
    std::uint16_t value = 0;
    while (seen_at[value] == number) ++value;
    values_.push_back(value);
  }
}

}  // namespace lastmove
