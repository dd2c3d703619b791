// Tells quickly that no move at a head of a product changes the value by a given amount. Without
// it, each of many heads would have all its turns tried.
#pragma once

#include <map>
#include <span>
#include <utility>
#include <vector>

#include "games/coins/coin_rows.hpp"

namespace lastmove::games {

class HeadFilter {
 public:
  /// Borrows the rows.
  HeadFilter(std::span<const CoinRow> rows, CoinRow::Value change) : rows_(rows), change_(change) {}

  bool may_have_move(std::span<const CoinRow::Place> head, Budget& budget);

 private:
  /// The ways to write the change as a nim product of two numbers of so many bits.
  struct Factors {
    std::vector<std::pair<CoinRow::Value, CoinRow::Value>> found;  // the shorter first
    CoinRow::Value next = 1;                                       // to try as the shorter
  };

  std::span<const CoinRow> rows_;
  CoinRow::Value change_;
  std::map<std::pair<unsigned, unsigned>, Factors> factors_;  // by their bits
};

}  // namespace lastmove::games
