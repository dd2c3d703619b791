// The grammar of the search. The order of each list matters too: of two expressions with the same
// cost and the same results, the bank keeps the one that it makes first.

#include "explore/guess/vocabulary.hpp"

#include <array>

namespace lastmove::guess {

std::span<const BinaryFunction> binary_functions() {
  using enum BinaryFunction::Kind;
  static constexpr std::array<BinaryFunction, 14> all{{{Op::add, plain, 1, true},
                                                       {Op::subtract, plain, 1, false},
                                                       {Op::modulo, plain, 1, false},
                                                       {Op::divide, plain, 2, false},
                                                       {Op::multiply, plain, 2, true},
                                                       {Op::subtract, distance, 2, true},
                                                       {Op::bit_xor, plain, 2, true},
                                                       {Op::bit_and, plain, 3, true},
                                                       {Op::bit_or, plain, 3, true},
                                                       {Op::helper, min, 3, true},
                                                       {Op::helper, max, 3, true},
                                                       {Op::shift_right, plain, 3, false},
                                                       {Op::shift_left, plain, 4, false},
                                                       {Op::helper, gcd, 5, true}}};
  return all;
}

// Spells it as a person would: 2 * a for a + a, a constant first in a product and otherwise last if
// the order is free, and min(a, b, c) for min(min(a, b), c).
Tree BinaryFunction::of(const Tree& left, const Tree& right) const {
  if (op == Op::add && to_lua(left) == to_lua(right))
    return binary(Op::multiply, language::constant(2), left);
  const bool swaps = commutes && (op == Op::multiply ? right : left)->op == Op::constant;
  const Tree& a = swaps ? right : left;
  const Tree& b = swaps ? left : right;
  if (kind == Kind::distance) return language::helper("abs", {binary(op, a, b)});
  if (kind == Kind::plain && op != Op::bit_xor) return binary(op, a, b);
  const std::string_view name = kind == Kind::min   ? "min"
                                : kind == Kind::max ? "max"
                                : kind == Kind::gcd ? "gcd"
                                                    : "xor";
  std::vector<Tree> arguments;
  for (const Tree& part : {a, b}) {
    const bool is_nested = part->op == Op::helper && part->name == name;
    for (const Tree& argument : is_nested ? part->parts : std::vector{part})
      arguments.push_back(argument);
  }
  return language::helper(name, std::move(arguments));
}

std::span<const UnaryFunction> functions() {
  // The bank tabulates each function, so this bounds its memory. Counting primes loops up to x, and
  // stops far sooner.
  constexpr std::int32_t usual_limit = 1 << 20;
  static constexpr std::array<UnaryFunction, 14> all{{
      {"x % 2", 2, usual_limit, arithmetic},
      {"trailing_zeros(x)", 3, usual_limit, binary_digits},
      {"popcount(x)", 3, usual_limit, binary_digits},
      {"bit_length(x)", 3, usual_limit, binary_digits},
      {"x & -x", 3, usual_limit, binary_digits, phrase("the lowest bit of {}")},
      {"isqrt(x)", 4, usual_limit, roots},
      {"floor_phi(x)", 4, usual_limit, roots},
      {"#prime_factors(x)", 4, usual_limit, primes, phrase("the number of prime factors of {}")},
      {"#divisors(x)", 5, usual_limit, primes, phrase("the number of divisors of {}")},
      {"prime_factors(x)[1]", 5, usual_limit, primes, phrase("the least prime factor of {}")},
      {"(isqrt(8 * x + 1) - 1) // 2", 5, usual_limit, roots,
       phrase("the largest t for which 1 + 2 + … + t is at most {}")},
      {"(function() local r = x while true do local a, b = 1, 2 while b <= r do a, b = b, a + b "
       "end "
       "if a >= r then return a end r = r - a end end)()",
       6, usual_limit, uncommon, phrase("the least Fibonacci number in the Zeckendorf sum of {}")},
      {"(function() local r, s = x, 0 while r > 0 do r, s = r // 10, s + r % 10 end return s "
       "end)()",
       6, usual_limit, uncommon, phrase("the sum of the digits of {}")},
      {"(function() local c = 0 for p = 2, x do if is_prime(p) then c = c + 1 end end return c "
       "end)()",
       4, 1500, primes, phrase("the number of primes up to {}")},
  }};
  return all;
}

Tree UnaryFunction::of(const Tree& x) const {
  const Tree tree = language::parse(code, {{"x", x}});
  return words == Phrase() ? tree : named(tree, words, {x});
}

std::vector<Leaf> plain_leaves(const Variables& variables) {
  std::vector<Leaf> leaves;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (!variables[i].is_list) leaves.push_back({language::variable(variables, i), 2});
  }
  for (const int number : {1, 2, 3, 4, 0, 5, 6, 7, 8, 9, 10})
    leaves.push_back({language::constant(number), number == 1   ? 1
                                                  : number == 2 ? 2
                                                  : number < 5  ? 3
                                                                : 5});
  return leaves;
}

}  // namespace lastmove::guess
