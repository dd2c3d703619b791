#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "engines/search/transposition_table.hpp"

namespace lastmove::search {

/// Numbers states in the order of their arrival, for work that must keep all that it meets.
class StateIndex {
 public:
  explicit StateIndex(Budget& budget) : budget_(budget) {}

  std::uint32_t number(State state);
  std::size_t size() const { return begins_.size() - 1; }

  /// Good until the next call of this function.
  State state(std::size_t number);

 private:
  Budget& budget_;
  TranspositionTable table_;  // each state's number plus 1, since 0 means "not there"
  Budget::Reservation memory_{budget_, 0};
  // Key n is from begins_[n] to begins_[n + 1]. Past the last is scratch space.
  std::pmr::vector<Word> keys_{&budget_};
  std::pmr::vector<std::size_t> begins_ = std::pmr::vector<std::size_t>(1, &budget_);
  std::pmr::vector<std::int64_t> state_{&budget_};
};

}  // namespace lastmove::search
