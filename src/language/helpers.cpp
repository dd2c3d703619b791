#include "language/helpers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "base/limits.hpp"
#include "math/theory/nim_product.hpp"
#include "math/theory/wythoff.hpp"

namespace lastmove::language {
namespace {

using Arguments = Helper::Arguments;

BadInput too_many_bits() {
  return BadInput(msg("a step passes {} bits: take remainders earlier", limits::step_bits)
                      .due_to(Cause::limit));
}

const Integer& not_below(int least, const Integer& n) {
  if (n < least) throw BadInput(msg("{} is less than {}", abridged(n), least));
  return n;
}

const Integer& only(Arguments numbers) {
  if (numbers.size() != 1) throw BadInput(msg("it takes one number"));
  return numbers[0];
}

Arguments not_empty(Arguments numbers) {
  if (numbers.empty()) throw BadInput(msg("it takes at least one number"));
  return numbers;
}

Integer power_of(Arguments numbers) {
  if (numbers.size() != 2) throw BadInput(msg("it takes a base and an exponent"));
  return exact_power(numbers[0], numbers[1]);
}

Integer common_divisor(Arguments numbers) {
  Integer divisor;
  for (const Integer& n : numbers) {
    for (Integer other = magnitude(n); other != 0;) std::swap(divisor %= other, other);
  }
  return divisor;
}

Integer product_of_nimbers(Arguments numbers) {
  if (numbers.size() != 2) throw BadInput(msg("it takes two numbers"));
  return static_cast<std::int64_t>(
      theory::nim_product(static_cast<std::uint64_t>(as_word(numbers[0])),
                          static_cast<std::uint64_t>(as_word(numbers[1]))));
}

// A negative number stands for the 64 bits of its word.
Integer bits_of(Arguments numbers) {
  return only(numbers) < 0 ? Integer(static_cast<std::uint64_t>(as_word(numbers[0]))) : numbers[0];
}

Integer count_ones(Arguments numbers) {
  const Integer n = bits_of(numbers);
  if (n.is_small()) return std::popcount(n.word());
  int ones = 0;
  for (std::size_t bit = bit_length(n); bit-- > 0;) ones += has_bit(n, bit) ? 1 : 0;
  return ones;
}

Integer count_trailing_zeros(Arguments numbers) {
  const Integer& n = only(numbers);
  if (n.is_small()) return std::countr_zero(n.word());
  std::size_t zeros = 0;
  while (!has_bit(n, zeros)) ++zeros;
  return zeros;
}

template <auto list>
std::vector<std::int64_t> listed(Arguments numbers, Budget& budget) {
  std::vector<std::int64_t> all;
  list(as_word(not_below(1, only(numbers))), budget, all);
  return all;
}

constexpr std::array<Helper, 16> all_helpers{{
    {"abs", 1, phrase("the size of {}"), +[](Arguments n) { return magnitude(only(n)); }},
    {"isqrt", 1, phrase("the square root of {}, rounded down"),
     +[](Arguments n) { return isqrt(not_below(0, only(n))); }},
    {"floor_phi", 1, phrase("the golden ratio times {}, rounded down"),
     +[](Arguments n) { return theory::floor_times_phi<Integer>(not_below(0, only(n))); }},
    {"pow", 2, phrase("{} to the power {}"), power_of},
    {"nim_product", 2, phrase("the nim product of {} and {}"), product_of_nimbers},
    {"is_prime", 1, phrase("{} is prime"),
     +[](Arguments n) { return only(n) > 0 && is_prime(as_word(n[0])); }},
    {"divisors", 1, phrase("the divisors of {}"), listed<list_divisors>},
    {"prime_factors", 1, phrase("the prime factors of {}"), listed<list_prime_factors>},
    {"popcount", 1, phrase("the number of ones of {} in binary"), count_ones},
    {"trailing_zeros", 1, phrase("the number of trailing zeros of {} in binary"),
     count_trailing_zeros},
    {"bit_length", 1, phrase("the length of {} in binary"),
     +[](Arguments n) { return Integer(bit_length(bits_of(n))); }},
    {"xor", 0, phrase("the xor of {}"),
     +[](Arguments n) { return std::accumulate(n.begin(), n.end(), Integer(), std::bit_xor()); }},
    {"sum", 0, phrase("the sum of {}"),
     +[](Arguments n) { return std::accumulate(n.begin(), n.end(), Integer()); }},
    {"min", 0, phrase("the least of {}"),
     +[](Arguments n) { return std::ranges::min(not_empty(n)); }},
    {"max", 0, phrase("the largest of {}"),
     +[](Arguments n) { return std::ranges::max(not_empty(n)); }},
    {"gcd", 0, phrase("the greatest common divisor of {}"), common_divisor},
}};

}  // namespace

std::span<const Helper> helpers() { return all_helpers; }

const Helper* helper_named(std::string_view name) {
  const auto found = std::ranges::find(all_helpers, name, &Helper::name);
  return found == all_helpers.end() ? nullptr : &*found;
}

Integer magnitude(const Integer& n) { return n < 0 ? 0 - n : n; }

Integer within_step_limit(Integer n) {
  if (!n.is_small() && bit_length(magnitude(n)) > limits::step_bits) throw too_many_bits();
  return n;
}

Integer exact_power(const Integer& base, const Integer& exponent) {
  not_below(0, exponent);
  // Of 0, 1 and -1 only the exponent's parity matters.
  if (magnitude(base) <= 1)
    return Integer::power(base, exponent == 0 ? 0 : 2 + (exponent % 2).index());
  if (exponent * (bit_length(magnitude(base)) - 1) > limits::step_bits) throw too_many_bits();
  return within_step_limit(Integer::power(base, exponent.index()));
}

std::int64_t as_word(const Integer& n) {
  if (!n.is_small())
    throw BadInput(msg("{} does not fit 64 bits", abridged(n)).due_to(Cause::limit));
  return n.small();
}

void list_prime_factors(std::int64_t n, Budget& budget, std::vector<std::int64_t>& factors) {
  constexpr std::int64_t worth_a_test = 1 << 24;
  for (std::int64_t p = 2; n > 1; n /= p) {
    if (n > worth_a_test && is_prime(n)) p = n;
    while (n % p != 0) {
      if (p % 64 == 1) budget.spend();
      p = p > n / p ? n : (p + 1) | 1;
    }
    factors.push_back(p);
  }
}

void list_divisors(std::int64_t n, Budget& budget, std::vector<std::int64_t>& divisors) {
  list_prime_factors(n, budget, divisors);
  std::array<std::int64_t, 64> factors{};
  std::ranges::copy(divisors, factors.begin());
  const std::span primes = std::span(factors).first(divisors.size());
  divisors.assign(1, 1);
  std::size_t coprime = 0;  // how many of them the present prime does not divide
  for (std::int64_t last = 1; const std::int64_t p : primes) {
    if (std::exchange(last, p) != p) coprime = divisors.size();
    const std::size_t end = divisors.size();
    for (std::size_t i = end - coprime; i < end; ++i) divisors.push_back(divisors[i] * p);
  }
  std::ranges::sort(divisors);
}

}  // namespace lastmove::language
