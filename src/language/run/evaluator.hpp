// A formula, ready to be worked out for the members of a family.
#pragma once

#include "language/run/machine.hpp"

namespace lastmove::language {

class Evaluator {
 public:
  explicit Evaluator(const Tree& tree) : type_(tree->type), machine_(compile({tree})) {}

  /// Of a number, or 1 or 0 for a condition. Nothing where the tree faults, or is of neither type.
  std::optional<std::int64_t> operator()(const Variables& member, Budget& budget);
  /// Of a list, or of a number as a list of one.
  std::optional<std::vector<std::int64_t>> list(const Variables& member, Budget& budget);

  /// Whether the last fault was a step past 64 bits.
  bool has_overflowed() const { return machine_.has_overflowed(); }

 private:
  bool run(const Variables& member, Budget& budget);

  Type type_;
  Machine machine_;
};

}  // namespace lastmove::language
