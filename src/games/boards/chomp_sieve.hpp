// Who wins each position inside a Chomp board, with one bit for each. Going up by their numbers,
// one that nothing has marked is lost, and marks all that can move to it. Under 1% are lost, so
// this is far less work than trying moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/budget.hpp"
#include "games/boards/chomp_numbering.hpp"
#include "host/memory.hpp"

namespace lastmove {

class ChompSieve {
 public:
  using Rows = ChompNumbering::Rows;
  static constexpr double bytes_of_a_position = 1.0 / 8;

  ChompSieve(Rows board, Budget& budget);

  const ChompNumbering& numbering() const { return numbering_; }
  /// That must cover them.
  bool loses(Rows rows) const;

  std::size_t bytes() const { return 8 * words_ + numbering_.bytes(); }

 private:
  std::uint64_t* marks() const { return static_cast<std::uint64_t*>(memory_->data()); }
  void mark_parents(Rows rows, std::uint64_t number);
  void mark_regrown(std::size_t row, std::size_t end, std::size_t least, std::size_t most,
                    std::uint64_t number);

  ChompNumbering numbering_;
  std::size_t words_ = 0;
  std::optional<host::ZeroedMemory> memory_;
  std::size_t bitten_ = 0;  // the length that the rows being regrown were left with
  std::uint64_t work_ = 0;
};

}  // namespace lastmove
