// The misère value of a heap, from the genus of every sum of heaps that play can reach.
//
// Small heaps make up most of those sums, and are often equal to Nim heaps of 1, 2 or 3. In misère
// play too, 1 + 1 = 0 and 3 = 2 + 1; and a genus tells the value beside any number of heaps of 2.
// So a sum is kept without such heaps, which leaves a few dozen times fewer (Conway 1976).
#pragma once

#include <memory_resource>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "engines/search/state_index.hpp"

namespace lastmove::misere {

class SumGenera {
 public:
  /// A state of the rules is one heap, and they have no cycles.
  SumGenera(RulesPtr rules, Budget& budget) : rules_(std::move(rules)), budget_(budget) {}

  /// After OutOfReach it can be asked again.
  std::uint32_t misere_value(std::int64_t heap);

 private:
  /// Nim heaps: twice the number of those of 2, plus 1 for a heap of 1.
  using SmallHeaps = std::uint32_t;
  /// What a move in one heap leaves.
  struct Leaves {
    std::vector<std::int64_t> heaps;  // in order
    SmallHeaps small = 0;

    auto key() const { return std::tie(heaps, small); }
  };
  struct Move {
    std::uint32_t sum;
    SmallHeaps small;
  };
  struct Frame {
    std::uint32_t sum;
    std::size_t first_move;  // in `moves_`
    std::size_t next_move;
  };

  const std::vector<Leaves>& moves_in(std::int64_t heap);
  void note_if_small(std::int64_t heap);
  std::uint32_t number(State heaps);
  void open(std::uint32_t sum);
  void close();
  bool is_solved(std::uint32_t sum) const { return genera_[sum].second != 0; }
  std::uint32_t exponent(std::uint32_t sum, std::size_t twos) const;

  RulesPtr rules_;
  Budget& budget_;
  Budget::Reservation memory_{budget_, 0};
  std::unordered_map<std::int64_t, std::vector<Leaves>> moves_by_heap_;
  std::vector<std::optional<SmallHeaps>> as_small_;  // by heap, from 0
  search::StateIndex sums_{budget_};
  std::pmr::vector<std::pair<std::size_t, std::size_t>> genera_{&budget_};  // start and length
  std::pmr::vector<std::uint32_t> exponents_{&budget_};
  std::pmr::vector<Frame> frames_{&budget_};
  std::pmr::vector<Move> moves_{&budget_};
  std::vector<std::int64_t> heaps_;  // these keep their memory from call to call
  std::vector<std::int64_t> left_;
  std::vector<std::uint8_t> is_seen_;
};

}  // namespace lastmove::misere
