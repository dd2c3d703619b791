#include "engines/misere/heap_racers.hpp"

#include <array>

#include "engines/misere/forms.hpp"
#include "engines/misere/genus.hpp"
#include "engines/misere/quotient.hpp"
#include "engines/search/whole_sum.hpp"

namespace lastmove::misere {
namespace {

using Found = std::optional<std::uint32_t>;
using QuotientPtr = std::shared_ptr<GrowingQuotient>;  // of the game, and then Nim

Racer by_tameness(Budget& budget) {
  return {[finder = std::make_shared<TamenessFinder>(budget)](const Part& heap) -> Found {
            const Tameness found = finder->of(heap);
            if (!found.is_tame) return std::nullopt;
            return static_cast<std::uint32_t>(found.misere_value().small());
          },
          2};
}

// The value is the Nim heap whose element makes the product lose. Nothing if that is past `most`.
Racer by_quotient(const QuotientPtr& quotient, std::uint32_t most, Budget& budget) {
  return {[quotient, most, &budget](const Part& heap) -> Found {
            for (std::uint32_t nim = 0; nim <= most; ++nim) {
              if (!quotient->covers(0, heap.state[0]) || !quotient->covers(1, nim))
                quotient->extend(std::array<Integer, 2>{heap.state[0], nim}, budget);
              const Candidate& monoid = quotient->monoid();
              if (monoid.loses[monoid.times(quotient->element(0, heap.state[0]),
                                            quotient->element(1, nim))])
                return nim;
            }
            return std::nullopt;
          },
          8};
}

// A quotient is exact for the heaps that it covers, even if it is partial.
Outcome outcome_in(const GrowingQuotient& quotient, std::span<const Part> heaps) {
  Element product = identity;
  for (const Part& heap : heaps) {
    const std::size_t game = heap.rules == quotient.heaps().games()[0] ? 0 : 1;
    if (!quotient.covers(game, heap.state[0])) return Outcome::unknown;
    product = quotient.monoid().times(product, quotient.element(game, heap.state[0]));
  }
  return lose_if(quotient.monoid().loses[product]);
}

// It asks whether the heap loses beside each Nim heap in turn, and goes no further where a quotient
// can tell.
Racer by_search(const RulesPtr& rules, const RulesPtr& nim,
                const std::vector<QuotientPtr>& quotients, const Context& context) {
  const auto with_nim = [rules, nim](std::int64_t heap, std::int64_t beside) {
    return std::array{search::OwnedPart({rules, {&heap, 1}}),
                      search::OwnedPart({nim, {&beside, 1}})};
  };
  const auto oracle = [quotients = std::vector<std::weak_ptr<GrowingQuotient>>(
                           quotients.begin(), quotients.end())](std::span<const Part> heaps) {
    for (const auto& each : quotients) {
      const QuotientPtr quotient = each.lock();  // unless its racer has dropped out
      if (const Outcome known = quotient ? outcome_in(*quotient, heaps) : Outcome::unknown;
          known != Outcome::unknown)
        return known;
    }
    return Outcome::unknown;
  };
  const auto sum = search::WholeSum(Play::misere, with_nim(0, 0)).with_oracle(oracle);
  return {[sum, with_nim,
           searcher = std::make_shared<search::Searcher>(context)](const Part& heap) -> Found {
    for (std::uint32_t beside = 0;; ++beside) {
      const std::array whole{
          search::OwnedPart({sum, *sum->state_of(with_nim(heap.state[0], beside))})};
      if (searcher->has_value(whole, Nimber())) return beside;
    }
  }};
}

// For rules under which each option is one state.
struct MisereMex {
  using Summary = std::uint32_t;

  void add(std::span<const Summary* const> option) { values.push_back(*option[0]); }
  Summary finish() const { return misere_mex(values); }

  std::vector<Summary> values;
};

// It values every sum that play can reach, once for all Nim heaps.
Racer by_all_sums(const RulesPtr& rules, Budget& budget) {
  const auto whole = std::make_shared<search::WholeSum>(
      Play::normal, std::array{search::OwnedPart({rules, std::array<std::int64_t, 1>{}})});
  return {[whole,
           sums = std::make_shared<TreeFold<MisereMex>>(whole, budget)](const Part& heap) -> Found {
    return sums->of(*whole->state_of(std::array{search::OwnedPart(heap)}));
  }};
}

}  // namespace

// Nim heaps up to 3 seldom enlarge a quotient, but one more may make it infinite, as it seems to in
// Kayles. So there is a quotient with just those, and one with as many as are needed.
std::vector<Racer> racers_for(const RulesPtr& rules, const Context& context) {
  std::vector racers{by_tameness(context.budget), by_all_sums(rules, context.budget)};
  if (rules->take_and_break() == nullptr) return racers;
  const RulesPtr nim = std::make_shared<NimHeaps>();
  std::vector<QuotientPtr> quotients;
  for (const std::uint32_t most : {3U, UINT32_MAX}) {
    quotients.push_back(std::make_shared<GrowingQuotient>(std::vector{rules, nim}, context.budget));
    racers.push_back(by_quotient(quotients.back(), most, context.budget));
  }
  racers.push_back(by_search(rules, nim, quotients, context));
  return racers;
}

}  // namespace lastmove::misere
