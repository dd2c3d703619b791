// Games on two heaps whose order does not matter.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <utility>

#include "model/variant.hpp"

namespace lastmove {

/// A state is the smaller heap, then the larger. `PairTerm` derives from HeapPair.
template <class PairTerm>
class PairRules : public Rules, public Variant {
 public:
  bool is_symmetric() const final { return true; }
  std::string id() const override = 0;
  std::size_t item_count() const final { return 2; }
  TermPtr term(std::vector<Integer> heaps) const final {
    return std::make_shared<PairTerm>(shared(this), std::move(heaps[0]), std::move(heaps[1]));
  }
};

class HeapPair : public Term {
 public:
  HeapPair(RulesPtr rules, Integer first, Integer second)
      : rules_(std::move(rules)), heaps_{std::move(first), std::move(second)} {}

  std::string text() const final {
    return rules_->id() + " " + heaps_[0].to_string() + " " + heaps_[1].to_string();
  }

  bool parts(Budget& budget, Sink<Part> sink) const final {
    return sink({rules_, std::array{state_word(smaller(), budget), state_word(larger(), budget)}});
  }

 protected:
  const RulesPtr& rules() const { return rules_; }
  const Integer& heap(std::size_t index) const { return heaps_[index]; }
  const Integer& smaller() const { return std::min(heaps_[0], heaps_[1]); }
  const Integer& larger() const { return std::max(heaps_[0], heaps_[1]); }

 private:
  RulesPtr rules_;
  std::array<Integer, 2> heaps_;
};

}  // namespace lastmove
