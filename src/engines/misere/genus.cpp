// Three ways to the exponents of a genus. A tame position has those of a Nim position, by formula.
// A sum of heaps has them in a quotient that includes Nim. Any other needs its whole tree.
#include "engines/misere/genus.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engines/misere/heap_sum.hpp"
#include "engines/misere/quotient.hpp"
#include "model/term.hpp"

namespace lastmove::misere {
namespace {

Integer mex_of(const std::set<Integer>& values) {
  Integer least;
  while (values.contains(least)) ++least;
  return least;
}

// One number for each tame genus, and 0 for all that is wild, so that a period can be sought.
std::uint32_t code_of(const Tameness& tameness) {
  return tameness.is_tame ? 2 * static_cast<std::uint32_t>(tameness.value.integer().small()) +
                                (tameness.is_fickle ? 1 : 2)
                          : 0;
}

// The last two exponents repeat for ever, so one that equals the last but two says nothing new.
template <class List>
List without_repeats(List exponents) {
  while (exponents.size() > 2 && exponents.back() == exponents[exponents.size() - 3])
    exponents.pop_back();
  return exponents;
}

// Exponent k is the misère value of G beside k heaps of 2, and so a mex over the moves of that sum.
// A move in G gives an option's exponent k. A move in a heap of 2 leaves the sum before, alone or
// beside a heap of 1: that is exponent k - 1, or it xor 1.
struct ExponentFold {
  using Summary = std::vector<std::uint32_t>;

  void add(std::span<const Summary* const> option) { options.push_back(option[0]); }

  Summary finish() const {
    if (options.empty()) return {1, 2, 0};
    std::size_t longest = 0;
    for (const Summary* option : options) longest = std::max(longest, option->size());
    Summary exponents;
    // Past `longest` every option alternates. So once an exponent equals the one two before, all
    // the later ones do.
    for (std::size_t k = 0; k <= longest || exponents[k - 1] != exponents[k - 3]; ++k) {
      // The mex is at most the number of moves, which is 2 more than that of the options.
      std::vector<bool> seen(options.size() + 3);
      const auto see = [&](std::uint32_t value) {
        if (value < seen.size()) seen[value] = true;
      };
      for (const Summary* option : options)
        see((*option)[k < option->size() ? k : option->size() - 2 + (k - option->size()) % 2]);
      if (k > 0) {
        see(exponents.back());
        see(exponents.back() ^ 1);
      }
      exponents.push_back(
          static_cast<std::uint32_t>(std::find(seen.begin(), seen.end(), false) - seen.begin()));
    }
    return without_repeats(exponents);
  }

  std::vector<const Summary*> options;
};

// Nothing if some exponent is above `largest`. With Nim heaps in the quotient, an exponent is the
// Nim heap whose element makes the product lose.
std::optional<Exponents> exponents_up_to(const Integer& largest, std::vector<HeapRow> rows,
                                         Context& context) {
  rows.push_back({std::make_shared<NimHeaps>(), {&largest, 1}});
  HeapSum sum(std::move(rows), context);
  for (std::uint64_t work = HeapSum::initial_work; !sum.cover(work);) work *= 2;
  const Candidate& monoid = sum.quotient().monoid();
  const auto nim_heap = [&](const Integer& size) {
    return sum.quotient().element(sum.game_of(sum.rows().size() - 1), size);
  };
  // The powers of the heap of 2 come round, and the exponents with them.
  const auto [tail, cycle] = monoid.powers_of(nim_heap(2));
  Exponents exponents;
  // It begins with the product of all but the Nim heap that was added, which is G.
  for (Element x = sum.others().back()[0]; exponents.size() < tail + cycle + 2;
       x = monoid.times(x, nim_heap(2))) {
    Integer& exponent = exponents.emplace_back();
    while (!monoid.loses[monoid.times(x, nim_heap(exponent))]) {
      if (++exponent > largest) return std::nullopt;
    }
  }
  return without_repeats(exponents);
}

}  // namespace

Tameness& Tameness::operator+=(const Tameness& other) {
  is_tame = is_tame && other.is_tame;
  value ^= other.value;
  is_fickle = is_fickle && other.is_fickle;
  return *this;
}

void TamenessFinder::Fold::add(std::span<const Tameness* const> option) {
  Tameness sum;
  for (const Tameness* part : option) sum += *part;
  is_tame = is_tame && sum.is_tame;
  values.insert(sum.value.integer());
  misere_values.insert(sum.misere_value());
}

// The Grundy and misère values of a Nim position are 0 and 1 in either order, if it is fickle, or
// else equal. A position is tame if its options are, and its values are such a pair.
Tameness TamenessFinder::Fold::finish() const {
  if (values.empty()) return {};
  const Integer value = mex_of(values);
  const Integer misere_value = mex_of(misere_values);
  const bool is_fickle = value + misere_value == 1;
  return {is_tame && (is_fickle || value == misere_value), Nimber(value), is_fickle};
}

Tameness TamenessFinder::of(const HeapRow& row) {
  const auto of_heap = [&](const Integer& size) {
    return of({row.rules, std::array{state_word(size, budget_)}});
  };
  const Integer& largest = *std::ranges::max_element(row.sizes);
  std::optional<Periodicity> period;
  if (may_prove_period(*row.rules) && !row.as_nim(largest)) {
    for (std::vector<std::uint32_t> numbers; !period && numbers.size() <= largest;) {
      numbers.push_back(code_of(of_heap(numbers.size())));
      // A check reads all the numbers, so checks get rarer as the list grows.
      if (numbers.size() % (numbers.size() / 32 + 1) == 0)
        period = proved_period(*row.rules, numbers, budget_);
    }
  }
  Tameness sum;
  for (const Integer& size : row.sizes) {
    const auto nim_heap = row.as_nim(size);
    sum +=
        nim_heap ? Tameness::of_nim_heap(*nim_heap) : of_heap(period ? period->index(size) : size);
  }
  return sum;
}

Tameness TamenessFinder::of(const Term& term, bool takes_shortcuts) {
  if (const auto row = takes_shortcuts ? term.as_heaps() : std::nullopt) return of(*row);
  Tameness sum;
  term.parts(budget_, [&](const Part& part) {
    sum += of(part);
    return true;
  });
  return sum;
}

Exponents exponents_of_tame(const Tameness& tameness) {
  const Integer& value = tameness.value.integer();
  if (tameness.is_fickle) return {value ^ 1, value ^ 2, value};
  return {value, value ^ 2};
}

Exponents exponents_by_quotient(const std::vector<HeapRow>& rows, Context& context) {
  // Each Nim heap may enlarge the quotient, so it begins with few.
  for (Integer largest = 3;; largest = 2 * largest + 1) {
    if (auto exponents = exponents_up_to(largest, rows, context)) return std::move(*exponents);
  }
}

Exponents exponents_by_search(const Part& whole, Budget& budget) {
  TreeFold<ExponentFold> fold(whole.rules, budget);
  const ExponentFold::Summary& exponents = fold.of(whole.state);
  return {exponents.begin(), exponents.end()};
}

std::string genus_text(const Nimber& value, const Exponents& exponents) {
  std::vector<std::string> numbers;
  for (const Integer& exponent : exponents) numbers.push_back(abridged(exponent));
  return fmt::format("{}^{{{}}}", abridged(value.integer()),
                     fmt::join(numbers, *std::ranges::max_element(exponents) > 9 ? "," : ""));
}

}  // namespace lastmove::misere
