// The functions on integers that rules and formulas have, such as `isqrt` and `xor`.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "base/budget.hpp"

namespace lastmove::language {

/// It gets its arguments with each list written out. It is exact, or throws InputError.
struct Helper {
  using Arguments = std::span<const Integer>;
  using GivesNumber = Integer (*)(Arguments);
  using GivesTruth = bool (*)(Arguments);
  using GivesList = std::vector<std::int64_t> (*)(Arguments, Budget&);

  std::string_view name;
  std::size_t arguments;  // 0 for any number of them
  Phrase words;
  std::variant<GivesNumber, GivesTruth, GivesList> function;
};

std::span<const Helper> helpers();
/// Null if there is none.
const Helper* helper_named(std::string_view name);
/// Whether that helper takes any number of arguments.
inline bool is_variadic(std::string_view name) { return helper_named(name)->arguments == 0; }

Integer magnitude(const Integer& n);
/// These throw InputError past limits::step_bits.
Integer within_step_limit(Integer n);
Integer exact_power(const Integer& base, const Integer& exponent);
/// Throws InputError if it is wider than 64 bits.
std::int64_t as_word(const Integer& n);

/// Of a number from 1 up, in rising order.
void list_prime_factors(std::int64_t n, Budget& budget, std::vector<std::int64_t>& factors);
void list_divisors(std::int64_t n, Budget& budget, std::vector<std::int64_t>& divisors);

}  // namespace lastmove::language
