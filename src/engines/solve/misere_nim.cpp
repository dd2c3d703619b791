#include "engines/solve/misere_nim.hpp"

#include <algorithm>
#include <memory>

#include "engines/misere/genus.hpp"
#include "math/theory/nim.hpp"

namespace lastmove::solve {
namespace {

using misere::Tameness;

// Nothing unless the term is only Nim heaps.
std::optional<std::vector<Integer>> nim_heaps_of(const Term& term) {
  const auto row = term.as_heaps();
  if (!row) return std::nullopt;
  std::vector<Integer> sizes;
  for (const Integer& heap : row->sizes) {
    const auto size = row->as_nim(heap);
    if (!size) return std::nullopt;
    sizes.push_back(*size);
  }
  return sizes;
}

// A tame game counts as Nim heaps of its genus: 0 or 1 if it is fickle, and else 2, 2 and its
// value.
void count_as_nim(const Tameness& tameness, theory::NimTally<Integer>& tally) {
  tally.add(tameness.value.integer());
  for (int i = 0; i < (tameness.is_fickle ? 0 : 2); ++i) tally.add(2);
}

std::optional<Solution> solve_if_tame(const Position& position, Engine& engine) {
  Budget& budget = engine.budget();
  const auto tameness_finder = std::make_shared<misere::TamenessFinder>(budget);
  theory::NimTally<Integer> tally;
  bool is_tame = false;
  budget.if_cheap([&] {
    is_tame = std::ranges::all_of(position.terms, [&](const TermPtr& term) {
      if (const auto sizes = nim_heaps_of(*term)) {
        for (const Integer& size : *sizes) tally.add(size);
        return true;
      }
      const Tameness tameness = tameness_finder->of(*term, true);
      count_as_nim(tameness, tally);
      return tameness.is_tame;
    });
  });
  if (!is_tame) return std::nullopt;
  engine.set_method(Method::search);
  const auto winning = [&position, &engine, tameness_finder, tally](std::size_t index) {
    const Term& term = *position.terms[index];
    if (nim_heaps_of(term)) {
      return term.as_heaps()->moves_to_nim(
          [tally](const Integer& size) { return tally.winning_size(size, true); }, engine.budget());
    }
    // A large heap remains, so the values must xor to 0.
    const Nimber target = Nimber(tally.sum()) ^ tameness_finder->of(term, true).value;
    return engine.moves_where(term, [tameness_finder, target](const TermPtr& after) {
      return tameness_finder->of(*after, true).value == target;
    });
  };
  return Solution{{lose_if(tally.loses(true))},
                  msg("Every term is tame, so the sum plays like misère Nim. The values xor to {}, "
                      "and 0 loses.",
                      abridged(tally.sum())),
                  winning};
}

// Any game is lost in misère play beside just one Nim heap: that of its misère Grundy value.
Solution solve_beside_one_heap(const Position& position, std::size_t heap_term, Engine& engine) {
  Position rest = position;
  rest.terms.erase(rest.terms.begin() + static_cast<std::ptrdiff_t>(heap_term));
  const auto parts = parts_of(rest, engine.budget());
  const auto whole = std::make_shared<search::WholeSum>(Play::misere, parts);
  const Integer value = engine.searcher().value({whole, *whole->state_of(parts)})->integer();
  const Integer size = nim_heaps_of(*position.terms[heap_term])->front();
  const auto winning = [&position, &engine, heap_term, value](std::size_t term) {
    if (term != heap_term) return engine.try_each_move(position, term);
    return position.terms[term]->as_heaps()->moves_to_nim(
        [left = value](const Integer&) { return left; }, engine.budget());
  };
  return {{lose_if(size == value)},
          msg("Search shows that the other terms are lost only beside a Nim heap of {}, and term "
              "{} plays like one of {}.",
              value, heap_term + 1, abridged(size)),
          winning};
}

}  // namespace

std::optional<Solution> solve_as_misere_nim(const std::vector<HeapRow>& rows, Budget& budget) {
  theory::NimTally<Integer> tally;
  for (const HeapRow& row : rows) {
    for (const Integer& heap : row.sizes) {
      budget.spend(word_count(heap));
      const auto size = row.as_nim(heap);
      if (!size) return std::nullopt;
      tally.add(*size);
    }
  }
  const Message reason(tally.only_ones() ? phrase("Each heap plays like a Nim heap of 0 or 1. They "
                                                  "xor to {}, and in misère play 1 loses.")
                                         : phrase("Each heap plays like a Nim heap, one of them "
                                                  "larger than 1. They xor to {}, and 0 loses."),
                       abridged(tally.sum()));
  const auto winning = [rows, tally, &budget](std::size_t row) {
    return rows[row].moves_to_nim(
        [tally](const Integer& size) { return tally.winning_size(size, true); }, budget);
  };
  const auto explain = [rows, reason, &budget](Working& working) {
    std::vector<Integer> sizes;
    for (const HeapRow& row : rows) {
      for (const Integer& heap : row.sizes) sizes.push_back(*row.as_nim(heap));
    }
    working.push_back(reason);
    show_binary_columns(sizes, 2, budget, working);
  };
  return Solution{{lose_if(tally.loses(true))}, reason, winning, explain};
}

std::optional<Solution> solve_beside_large_heaps(const Position& position, Engine& engine) {
  constexpr int large = 64;
  std::vector<std::size_t> large_terms;
  bool is_one_heap = true;
  for (std::size_t i = 0; i < position.terms.size(); ++i) {
    const auto sizes = nim_heaps_of(*position.terms[i]);
    if (!sizes || std::ranges::max(*sizes) < large) continue;
    is_one_heap = large_terms.empty() && sizes->size() == 1;
    large_terms.push_back(i);
  }
  if (large_terms.empty()) return std::nullopt;
  if (auto solution = solve_if_tame(position, engine)) return solution;
  if (!is_one_heap) return std::nullopt;
  return solve_beside_one_heap(position, large_terms[0], engine);
}

}  // namespace lastmove::solve
