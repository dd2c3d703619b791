#pragma once

#include "app/api/call.hpp"

#include "engines/dense/lookup.hpp"
#include "notation/case_reader.hpp"

namespace lastmove::api {

/// What a formula gives, or the dense tables of earlier cases have found.
class KnownOutcomes {
 public:
  KnownOutcomes(const Call& call, Cache& cache)
      : budget_(Limits{0, call.options().limits.megabytes}), cache_(cache) {}

  /// `unknown` unless they have it.
  Outcome of(const VariantPtr& variant, State items, Play play);

 private:
  Budget budget_;  // for reading the rules as a program, which runs none of their code
  Cache& cache_;
  dense::Lookup lookup_;
};

/// What is wrong with the case is in the result, and is not thrown.
BatchResult answer_case(const notation::Case& next, FunctionRef<Position(Budget&)> read,
                        bool has_columns, const Layout& layout, Call& call, Cache& cache);

/// As Solver::batch, for a layout with a template.
void batch_by_template(std::istream& input, const Layout& layout,
                       const std::function<void(const BatchResult&)>& report, Call& call,
                       Cache& cache);

}  // namespace lastmove::api
