#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "base/budget.hpp"
#include "language/tree.hpp"

namespace lastmove::dense {

/// Where a loop's whole body is under a condition on its variable alone, as in "if is_prime(t)",
/// the numbers that pass are listed once. The loop then goes through that list.
class Amounts {
 public:
  /// The same program with such loops, for numbers up to `most`, or as far as so much work gets. It
  /// borrows this object.
  language::Tree listed_in(const language::TypedProgram& program, std::int64_t most,
                           std::uint64_t work, Budget& budget);

  std::size_t bytes() const;

 private:
  std::deque<std::vector<std::uint32_t>> lists_;
};

}  // namespace lastmove::dense
