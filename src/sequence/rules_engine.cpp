// Any game on single heaps, through its list of options. A smaller heap is looked up in the values
// so far, and any other state is left to search.

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "search/value_search.hpp"
#include "sequence/engine.hpp"

namespace lastmove::sequence {
namespace {

class RulesEngine final : public Engine {
 public:
  explicit RulesEngine(RulesPtr rules) : rules_(std::move(rules)) {}

  bool extend(Values& values, std::size_t count, Budget& budget) override {
    std::optional<search::ValueSearch> searcher;
    const auto value_of = [&](State state) {
      if (state.size() == 1 && static_cast<std::size_t>(state[0]) < values.size()) {
        return std::size_t{values[static_cast<std::size_t>(state[0])]};
      }
      if (!searcher) searcher.emplace(budget);
      search::Node* const node = &searcher->intern({rules_, state});
      return searcher->value({&node, 1}).integer().index();
    };
    std::pmr::vector<std::size_t> seen(&budget);
    while (values.size() < count) {
      const auto heap = static_cast<std::int64_t>(values.size());
      seen.clear();
      budget.spend();
      rules_->options(State(&heap, 1), budget, [&](Option option) {
        std::size_t sum = 0;
        for (const State state : option) sum ^= value_of(state);
        seen.push_back(sum);
        budget.spend();
        return true;
      });
      values.push_back(least_missing(seen), budget);
    }
    return true;
  }

 private:
  Value least_missing(std::span<const std::size_t> seen) {
    marks_.assign(seen.size() + 1, 0);
    for (const std::size_t value : seen) marks_[std::min(value, seen.size())] = 1;
    return static_cast<Value>(std::find(marks_.begin(), marks_.end() - 1, 0) - marks_.begin());
  }

  RulesPtr rules_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace

std::unique_ptr<Engine> rules_engine(RulesPtr rules) {
  return std::make_unique<RulesEngine>(std::move(rules));
}

}  // namespace lastmove::sequence
