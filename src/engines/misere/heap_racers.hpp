// The ways to the misère value of a heap that may split: the formula for a tame heap, quotients
// that include Nim heaps, and search.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/rules.hpp"

namespace lastmove::misere {

/// It keeps what it has learnt when its turn is cut short.
struct Racer {
  /// Nothing if it does not apply to this heap.
  std::function<std::optional<std::uint32_t>(const Part& heap)> value_of;
  std::uint64_t cost = 1;   // of a unit of its work, in time and memory
  std::uint64_t spent = 0;  // on all heaps so far
};

/// The rules must have no cycles. They borrow the context.
std::vector<Racer> racers_for(const RulesPtr& rules, const Context& context);

}  // namespace lastmove::misere
