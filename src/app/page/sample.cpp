#include "app/page/sample.hpp"

#include <fmt/format.h>

#include <sstream>

#include "base/error.hpp"
#include "explore/family/space.hpp"

namespace lastmove::page {
namespace {

std::vector<BatchResult> cases_of(const std::string& sample, const Layout& layout,
                                  const Options& options) {
  std::istringstream input(sample);
  std::vector<BatchResult> cases;
  const auto report = [&](const BatchResult& result) {
    if (result.error) throw InputError(*result.error);
    if (result.answer.stopped) throw OutOfReach(verbatim(*result.answer.stopped));
    cases.push_back(result);
  };
  Solver().batch(input, layout, report, options);
  return cases;
}

// The same template reads each case into a heap of Nim, which is empty just if it keeps the limit.
void require_within(const explore::Range& limit, const std::string& sample, Layout layout,
                    Options options) {
  const std::string length =
      limit.is_list ? fmt::format(" and #{} <= {}", limit.name, limit.longest) : "";
  layout.game =
      fmt::format("nim (min({0}, {1}) == {1} and max({0}, {2}) == {2}{3} and 0 or 1)", limit.name,
                  limit.least(), limit.most(), limit.leader.empty() ? length : "");
  options.misere = false;
  for (const BatchResult& result : cases_of(sample, layout, options)) {
    if (result.answer.outcome == Outcome::win)
      throw BadInput(msg("this case is outside the limit {}", limit.text()), result.line);
  }
}

}  // namespace

std::vector<BatchResult> answer_sample(const std::string& sample, const Layout& layout,
                                       std::string_view limits, const Options& options) {
  std::vector<BatchResult> cases = cases_of(sample, layout, options);
  std::vector<explore::Range> ranges;
  explore::read_ranges(limits, ranges);
  for (const explore::Range& limit : ranges) require_within(limit, sample, layout, options);
  return cases;
}

}  // namespace lastmove::page
