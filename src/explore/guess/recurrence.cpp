// Fits a linear recurrence to the losing numbers, as in Fibonacci Nim. Such numbers grow
// exponentially, so a range holds only a few: too few to solve for the factors and still have terms
// left to check them. Instead it tries a fixed list of recurrences with small factors. Only the
// added constant is taken from the terms, and a wrong recurrence nearly always fails at the next
// one.

#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "explore/guess/series.hpp"

namespace lastmove::guess {
namespace {

using Factors = std::vector<std::int64_t>;  // of the terms before, the latest first

// Simplest first. The last kind is what limits on the take give (Schwenk 1970).
std::vector<Factors> recurrences_to_try() {
  std::vector<Factors> all;
  for (std::int64_t a = 2; a <= 10; ++a) all.push_back({a});
  for (std::int64_t b = 5; b <= 100; ++b) all.push_back({0, b});
  for (std::int64_t a = 0; a <= 6; ++a) {
    for (const std::int64_t b : {1, -1, 2, -2, 3, 4}) all.push_back({a, b});
  }
  for (std::int64_t a = 0; a <= 3; ++a) {
    for (const std::int64_t b : {0, 1, -1, 2}) {
      for (const std::int64_t c : {1, -1}) all.push_back({a, b, c});
    }
  }
  // a(i) = a(i-1) + a(i-order)
  for (std::size_t order = 4; order <= 16; ++order) {
    Factors& factors = all.emplace_back(order);
    factors.front() = factors.back() = 1;
  }
  return all;
}

// What the recurrence gives at this index, without its constant. An Integer cannot overflow.
Integer weighted_sum(std::span<const std::int64_t> terms, std::size_t index,
                     const Factors& factors) {
  Integer sum;
  for (std::size_t back = 0; back < factors.size(); ++back)
    sum += Integer(factors[back]) * terms[index - 1 - back];
  return sum;
}

// The constant that it adds, if the recurrence gives these terms and then none up to `last`.
std::optional<std::int64_t> constant_of(std::span<const std::int64_t> terms, const Factors& factors,
                                        std::int64_t last) {
  const std::size_t order = factors.size();
  // `order` terms start it, and one fixes the constant. The rest confirm it, and a recurrence with
  // one factor needs fewer of those.
  const std::size_t confirmations =
      order - static_cast<std::size_t>(std::ranges::count(factors, 0)) == 1 ? 2 : 3;
  if (terms.size() < order + 1 + confirmations) return std::nullopt;
  const Integer constant = terms[order] - weighted_sum(terms, order, factors);
  for (std::size_t i = order + 1; i < terms.size(); ++i) {
    if (weighted_sum(terms, i, factors) + constant != terms[i]) return std::nullopt;
  }
  if (constant > 9 || constant < -9 ||
      weighted_sum(terms, terms.size(), factors) + constant <= last)
    return std::nullopt;
  return constant.small();
}

// `before` gives the term that is so many places back.
Tree next_term(const Factors& factors, std::int64_t constant,
               FunctionRef<Tree(std::int64_t)> before) {
  std::vector<std::pair<std::int64_t, Tree>> sum;
  for (const std::int64_t factor : factors) sum.emplace_back(factor, before(std::ssize(sum) + 1));
  return linear(sum, constant);
}

struct Recurrence {
  std::span<const std::int64_t> earlier;  // terms that it leaves out
  std::span<const std::int64_t> start;
  Factors factors;
  std::int64_t constant;

  /// A block that goes up the terms t[i] until one is at least x, and then returns `test`.
  Tree loop_up_to(const Tree& x, std::string_view test) const {
    const Tree terms = language::local("t", language::Type::list);
    const Tree place = language::local("i");
    const auto order = std::ssize(factors);
    const Tree step = next_term(factors, constant, [&](std::int64_t back) {
      return language::make(
          {Op::index, language::Type::number, {terms, plus(place, order - back)}});
    });
    return language::parse(fmt::format("(function() local t, i = {{{}}}, 1 while t[i] < x do t[i + "
                                       "{}] = {} i = i + 1 end return {} end)()",
                                       fmt::join(start, ", "), order, to_lua(step), test),
                           {{"x", x}});
  }

  Message words() const {
    const auto name = [](std::int64_t back) {
      return language::local(fmt::format("a(i-{})", back));
    };
    return msg("a(i) = {}, from {} on", to_lua(next_term(factors, constant, name)),
               fmt::to_string(fmt::join(start, ", ")));
  }

  int cost() const { return 7 + static_cast<int>(std::min<std::size_t>(factors.size(), 3)); }
};

// There is no other term up to `last`.
std::optional<Recurrence> recurrence_of(std::span<const std::int64_t> terms, std::int64_t last) {
  // Gaps that do not grow are a period's.
  if (terms.size() < 4 || terms.back() - terms[terms.size() - 3] <= 2 * (terms[2] - terms[0]))
    return std::nullopt;
  for (const Factors& factors : recurrences_to_try()) {
    // The first terms may be irregular, but fewer than half of them.
    for (std::size_t skipped = 0; 2 * skipped < std::min<std::size_t>(terms.size(), 32);
         ++skipped) {
      if (const auto constant = constant_of(terms.subspan(skipped), factors, last))
        return Recurrence{terms.first(skipped), terms.subspan(skipped, factors.size()), factors,
                          *constant};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hypothesis> fit_recurrence(const Series& series) {
  if (series.target != Target::loses) return std::nullopt;
  std::vector<std::int64_t> losing;
  std::vector<std::int64_t> ends;
  for (std::size_t i = 0; i < series.terms.size(); ++i) {
    const std::int64_t x = series.first + static_cast<std::int64_t>(i);
    if (series.terms[i] != 0) losing.push_back(x);
    if (i + 1 < series.terms.size() && series.terms[i] != series.terms[i + 1]) ends.push_back(x);
  }
  const std::int64_t last = series.first + (std::ssize(series.terms) - 1);
  if (const auto found = recurrence_of(losing, last)) {
    return Hypothesis{language::either(one_of(series.x, found->earlier),
                                       found->loop_up_to(series.x, "t[i] == x")),
                      found->cost(),
                      msg("the losing {} follow {}", to_lua(series.x), found->words())};
  }
  // Whether a run ends at the last term is not known.
  const auto found = recurrence_of(ends, last - 1);
  if (!found) return std::nullopt;
  const bool loses_first =
      series.terms[static_cast<std::size_t>(found->start[0] - series.first)] != 0;
  return Hypothesis{found->loop_up_to(series.x, loses_first ? "i % 2 == 1" : "i % 2 == 0"),
                    found->cost() + 2,
                    msg("runs of wins and losses take turns, and end where {} follows {}",
                        to_lua(series.x), found->words())};
}

}  // namespace lastmove::guess
