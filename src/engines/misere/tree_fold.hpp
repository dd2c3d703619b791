// Depth-first search with a memo, on a stack of its own. A state's options are made at most twice:
// once to find those that must come first, and once to sum it up. That spares storing them.
#pragma once

#include <deque>
#include <memory_resource>
#include <optional>
#include <vector>

#include "engines/search/state_index.hpp"

namespace lastmove::misere {

/// Sums up each state from the summaries of all its options, for what is more than a Grundy value.
/// A Fold starts empty, is given each option as `add(span of const Summary*)`, and ends with
/// `Summary finish()`. The rules must have no cycles.
template <class Fold>
class TreeFold {
 public:
  using Summary = typename Fold::Summary;

  TreeFold(RulesPtr rules, Budget& budget, Fold empty = {})
      : rules_(std::move(rules)), budget_(budget), empty_(std::move(empty)) {}

  const Summary& of(State state) {
    const std::uint32_t root = number(state);
    for (waiting_ = {root}; !waiting_.empty();) {
      if (summaries_[waiting_.back()]) {
        waiting_.pop_back();
      } else {
        visit(waiting_.back());
      }
    }
    return *summaries_[root];
  }

 private:
  std::uint32_t number(State state) {
    const std::uint32_t number = states_.number(state);
    summaries_.resize(states_.size());
    return number;
  }

  // Sums the state up, unless some options must come first.
  void visit(std::uint32_t state) {
    Fold fold = empty_;
    std::vector<const Summary*> parts;
    rules_->options(states_.state(state), budget_, [&](Option option) {
      parts.clear();
      for (const State part : option) {
        if (const std::uint32_t next = number(part); summaries_[next]) {
          parts.push_back(&*summaries_[next]);
        } else {
          waiting_.push_back(next);
        }
      }
      // The state is still on top only if no part so far has had to wait.
      if (waiting_.back() == state) fold.add(parts);
      return true;
    });
    if (waiting_.back() == state) summaries_[state] = fold.finish();
  }

  RulesPtr rules_;
  Budget& budget_;
  Fold empty_;
  search::StateIndex states_{budget_};
  std::pmr::vector<std::uint32_t> waiting_{&budget_};
  std::pmr::deque<std::optional<Summary>> summaries_{&budget_};  // a deque, so they never move
};

}  // namespace lastmove::misere
