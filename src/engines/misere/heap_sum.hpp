// A misère sum of heaps, of one game or several, seen through their common quotient.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/cache.hpp"
#include "engines/misere/quotient.hpp"
#include "model/term.hpp"

namespace lastmove::misere {

class HeapSum {
 public:
  /// Enough work for most quotients that are finite, and a few hundredths of a second.
  static constexpr std::uint64_t initial_work = 1 << 18;

  /// The quotient is the cache's, and is shared by all sums of the same games.
  HeapSum(std::vector<HeapRow> rows, Context& context);

  /// Works towards a quotient that covers every heap, and says whether it has one. It does no work
  /// if as much has been tried in vain before. Throws OutOfReach if more work would not help.
  bool cover(std::uint64_t work);

  const GrowingQuotient& quotient() const { return shared_->quotient; }
  const std::vector<HeapRow>& rows() const { return rows_; }
  std::size_t game_of(std::size_t row) const { return game_of_row_[row]; }

  /// The product of all the heaps, once they are covered.
  Element element() const;

  /// For each row and heap, the product of all the other heaps.
  std::vector<std::vector<Element>> others() const;

  /// Who wins any sum of these games' heaps, or `unknown` if one of them is not covered.
  Outcome outcome(std::span<const Part> heaps) const;

 private:
  struct Shared {
    GrowingQuotient quotient;
    std::uint64_t failed_work = 0;  // the most work that has failed to extend it

    std::size_t bytes() const { return quotient.bytes(); }
  };

  void restart(std::vector<RulesPtr> games);
  bool extend(std::uint64_t work);

  std::vector<HeapRow> rows_;
  Budget& budget_;
  Cache& cache_;
  std::string key_;
  std::vector<std::size_t> game_of_row_;
  std::vector<Integer> largest_;  // by game
  std::shared_ptr<Shared> shared_;
};

}  // namespace lastmove::misere
