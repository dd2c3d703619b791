// The genus of a position G is its Grundy value, with a list of exponents: for G, G + 2, G + 2 + 2
// and so on, the Nim heap beside which it is lost in misère play (Conway 1976). The list ends where
// its last two start to repeat for ever.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "engines/misere/tree_fold.hpp"
#include "model/term.hpp"

namespace lastmove::misere {

// Whether a position is tame: whether it, and every position that can be reached from it, has the
// genus of some Nim position. A sum of tame games is tame, and is played as Nim is (Conway 1976).

struct Tameness {
  bool is_tame = true;
  // For a tame position:
  Nimber value;
  bool is_fickle = true;  // like heaps of at most 1, whose outcome misère play reverses

  static Tameness of_nim_heap(const Integer& size) { return {true, Nimber(size), size <= 1}; }

  Integer misere_value() const { return is_fickle ? value.integer() ^ 1 : value.integer(); }
  Tameness& operator+=(const Tameness& other);
};

class TamenessFinder {
 public:
  explicit TamenessFinder(Budget& budget) : budget_(budget) {}

  Tameness of(const Part& part) {
    return folds_.try_emplace(part.rules, part.rules, budget_).first->second.of(part.state);
  }

  /// These add up as elements of a quotient do, so a period serves for heaps of any size.
  Tameness of(const HeapRow& row);

  Tameness of(const Term& term, bool takes_shortcuts);

 private:
  struct Fold {
    using Summary = Tameness;

    void add(std::span<const Tameness* const> option);
    Tameness finish() const;

    bool is_tame = true;
    std::set<Integer> values;
    std::set<Integer> misere_values;
  };

  Budget& budget_;
  std::map<RulesPtr, TreeFold<Fold>> folds_;
};

/// Nim, for a quotient in which a position can be set beside its heaps.
class NimHeaps final : public Rules {
 public:
  std::string id() const override { return "nim"; }

  bool options(State state, Budget& /*budget*/, Sink<Option> sink) const override {
    for (std::int64_t rest = 0; rest < state[0]; ++rest) {
      if (!(rest == 0 ? sink({}) : leave(sink, {&rest, 1}))) return false;
    }
    return true;
  }
};

using Exponents = std::vector<Integer>;

Exponents exponents_of_tame(const Tameness& tameness);

/// From the quotient of the heaps' games together with Nim.
Exponents exponents_by_quotient(const std::vector<HeapRow>& rows, Context& context);

/// `whole` is one state whose options are single states.
Exponents exponents_by_search(const Part& whole, Budget& budget);

/// Such as "2^{1520}", or "12^{12,14}".
std::string genus_text(const Nimber& value, const Exponents& exponents);

}  // namespace lastmove::misere
