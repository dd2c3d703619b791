// Coin turning, on one row or on a product of rows. In a product a move makes a turn in each row,
// and turns over every coin whose coordinates are all in those. A head is then worth the nim
// product of what its coordinates are worth (Winning Ways, chapter 14).
#pragma once

#include <array>

#include "games/coins/coin_rows.hpp"
#include "model/variant.hpp"

namespace lastmove::games {

inline constexpr std::size_t most_coin_rows = 6;
inline constexpr std::int64_t furthest_coin = 1'000'000'000'000'000'000;

using Coin = std::array<CoinRow::Place, most_coin_rows>;
using CoinTurns = std::array<CoinRow::Turn, most_coin_rows>;

// Where heads give way to tails, or tails to heads, along the last coordinate; in order. So a run
// of any length is two entries.
using Changes = std::vector<Coin>;

class CoinRules final : public Rules, public Variant {
 public:
  explicit CoinRules(std::vector<CoinRow> rows) : rows_(std::move(rows)) {}

  const std::vector<CoinRow>& rows() const { return rows_; }

  std::string id() const override {
    std::string id = "coins";
    for (const CoinRow& row : rows_) id += (&row == rows_.data() ? ':' : ',') + row.name();
    return id;
  }

  /// Null if a coin is given twice.
  TermPtr with_runs(Changes ends) const;
  TermPtr term(std::vector<Integer> items) const override;
  /// A state is the coordinates of the heads, in order.
  bool options(State state, Budget& budget, Sink<Option> sink) const override;

 private:
  std::vector<CoinRow> rows_;
};

}  // namespace lastmove::games
