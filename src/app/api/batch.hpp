#pragma once

#include "app/api/call.hpp"
#include "app/api/settings.hpp"
#include "notation/case_reader.hpp"

namespace lastmove::api {

/// From words between commas, such as `cases,counted`. Throws InputError for any other word.
Layout read_layout(const Given& words);

/// What is wrong with the case is in the result, and is not thrown.
BatchResult answer_case(const notation::Case& next, FunctionRef<Position(Budget&)> read,
                        bool has_columns, const Layout& layout, Call& call, Cache& cache);

/// As Solver::batch, for a layout with a template.
void batch_by_template(std::istream& input, const Layout& layout,
                       const std::function<void(const BatchResult&)>& report, Call& call,
                       Cache& cache);

}  // namespace lastmove::api
