// What a judge's sample input gives if it is read in one way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lastmove/lastmove.hpp"

namespace lastmove::page {

/// `limits` are ranges that each case must keep, and may be empty. The first fault throws an
/// InputError with its line, or OutOfReach.
std::vector<BatchResult> answer_sample(const std::string& sample, const Layout& layout,
                                       std::string_view limits, const Options& options);

}  // namespace lastmove::page
