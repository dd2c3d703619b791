// Where no one formula fits, a few may, each under its condition (Alur, Radhakrishna and Udupa,
// "Scaling enumerative program synthesis via divide and conquer", TACAS 2017).
//
// The cases are chosen one by one. Each is right wherever its condition holds, and either covers as
// many lanes as it can, or as many as it can of those that a nearly right term gets wrong.
#pragma once

#include <cstdint>
#include <vector>

#include "base/budget.hpp"
#include "explore/guess/lanes.hpp"

namespace lastmove::guess {

/// `source` tells whoever made it how to spell it out.
struct Condition {
  LaneSet holds;
  LaneSet defined;
  int cost;
  std::uint32_t source;
};

struct FormulaTerm {
  LaneSet right;  // where it gives the target
  int cost;
  std::uint32_t source;
};

struct FormulaCase {
  const Condition* condition;  // null in the last
  bool holds;                  // or else it is negated
  const FormulaTerm* term;
};

struct Cases {
  std::vector<FormulaCase> cases;
  int cost = 0;
};

/// The cheapest that it finds to cover every lane, or no cases. Both lists are roughly cheapest
/// first.
Cases find_cases(const std::vector<Condition>& conditions, const std::vector<FormulaTerm>& terms,
                 int most_cost, Budget& budget);

}  // namespace lastmove::guess
