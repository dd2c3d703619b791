// The games with the longest proved period, among the first so many of a survey.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "explore/survey/log.hpp"
#include "lastmove/sequence.hpp"

namespace lastmove::survey {

struct Leaders {
  void add(Period period) {
    ++progress.games;
    if (period.stopped && !cut_short) cut_short = period;
    if (!period.proved) return;
    ++progress.proved;
    challenge(std::move(period));
  }

  void challenge(Period period) {
    const std::uint64_t longest = periods.empty() ? 0 : periods[0].proved->period;
    if (period.proved->period > longest) periods.clear();
    if (period.proved->period >= longest) periods.push_back(std::move(period));
  }

  Progress progress;
  std::vector<Period> periods{};      // equally long, in the order of their matches
  std::optional<Period> cut_short{};  // the first game that a limit stopped
};

/// Joins the chunks of a survey, which may end in any order.
class Race {
 public:
  /// The chunk's matches begin at `first`.
  void add(std::uint64_t first, Leaders chunk) {
    early_.emplace(first, std::move(chunk));
    Progress& progress = so_far.progress;
    while (auto next = early_.extract(progress.matches)) {
      auto& [more, periods, cut_short] = next.mapped();
      if (cut_short && !so_far.cut_short) {
        before_a_stop_ = so_far;
        so_far.cut_short = std::move(cut_short);
      }
      progress = {more.matches, progress.games + more.games, progress.proved + more.proved};
      for (Period& period : periods) so_far.challenge(std::move(period));
    }
  }

  /// What a later run need not do again.
  const Leaders& settled() const { return so_far.cut_short ? before_a_stop_ : so_far; }

  Leaders so_far;

 private:
  Leaders before_a_stop_;
  std::map<std::uint64_t, Leaders> early_;
};

}  // namespace lastmove::survey
