// What an exported formula may need. `export` copies only the paragraphs whose functions are used,
// and makes Int a `long long` where that is wide enough.
#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

__extension__ using Int = __int128;
using List = std::vector<Int>;

Int floor_div(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

Int floor_mod(Int a, Int b) { return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0); }

unsigned long long bits(Int n) { return static_cast<unsigned long long>(n); }

// What a loop works out has no known bound. Sooner than give a wrong answer, the program stops.
Int checked(Int n) {
  if (n > Int(1) << 124 || n < -(Int(1) << 124)) std::abort();
  return n;
}

Int checked_product(Int a, Int b) {
  Int product = 0;
  if (__builtin_mul_overflow(a, b, &product)) std::abort();
  return checked(product);
}

Int word(Int n) {
  if (n != static_cast<long long>(n)) std::abort();
  return n;
}

// For masks of bits, these two wrap round at the highest bit of a word.
Int negated_word(Int n) { return n == -9223372036854775807 - 1 ? n : -n; }

Int word_less_one(Int n) { return n == -9223372036854775807 - 1 ? ~n : n - 1; }

std::string decimal(Int n) {
  if (n < 0) return '-' + decimal(-n);
  return (n < 10 ? "" : decimal(n / 10)) + static_cast<char>('0' + n % 10);
}

Int shift_left(Int n, Int by) {
  if (by <= -64 || by >= 64) return 0;
  return static_cast<long long>(by < 0 ? bits(n) >> -by : bits(n) << by);
}

Int shift_right(Int n, Int by) { return shift_left(n, -by); }

// A negative number stands for its 64 bits.
Int popcount(Int n) {
  if (n < 0) return 64 - popcount(~n);
  Int count = 0;
  for (; n != 0; n &= n - 1) ++count;
  return count;
}

Int trailing_zeros(Int n) {
  Int count = n == 0 ? 64 : 0;
  for (; n != 0 && n % 2 == 0; n /= 2) ++count;
  return count;
}

Int bit_length(Int n) {
  Int length = n < 0 ? 64 : 0;
  for (; n > 0; n /= 2) ++length;
  return length;
}

Int size_of(Int n) { return n < 0 ? -n : n; }

Int power(Int base, Int exponent) {
  if (exponent < 0) std::abort();
  if (exponent == 0) return 1;
  const Int root = power(base, exponent / 2);
  return root * root * (exponent % 2 == 1 ? base : 1);
}

Int checked_power(Int base, Int exponent) {
  if (exponent < 0) std::abort();
  if (exponent == 0) return 1;
  const Int root = checked_power(base, exponent / 2);
  return checked_product(checked_product(root, root), exponent % 2 == 1 ? base : 1);
}

Int isqrt(Int n) {
  Int root = 1;
  while (root <= n / 4 / root) root *= 2;
  for (Int step = root / 2; step > 0; step /= 2) {
    if (root + step <= n / (root + step)) root += step;
  }
  return n == 0 ? 0 : root;
}

Int floor_phi(Int n) { return (n + isqrt(5 * n * n)) / 2; }

// Miller and Rabin's test, which is exact below 2^64 with these bases.
bool is_prime(Int n) {
  if (n < 2) return false;
  for (const Int base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
    if (n % base == 0) return n == base;
    Int odd = n - 1;
    while (odd % 2 == 0) odd /= 2;
    Int x = 1;
    for (Int rest = odd, square = base; rest > 0; rest /= 2, square = square * square % n) {
      if (rest % 2 == 1) x = x * square % n;
    }
    if (x == 1) continue;
    for (; x != n - 1 && 2 * odd < n - 1; odd *= 2) x = x * x % n;
    if (x != n - 1) return false;
  }
  return true;
}

// By trial division, which takes seconds if two factors are near 10^9.
List prime_factors(Int n) {
  List factors;
  for (Int p = 2; n > 1; n /= p) {
    if (is_prime(n)) p = n;
    while (bits(n) % bits(p) != 0) p = (p + 1) | 1;
    factors.push_back(p);
  }
  return factors;
}

List divisors(Int n) {
  List all{1};
  for (const Int p : prime_factors(n)) {
    for (const Int divisor : List(all)) all.push_back(divisor * p);
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
  }
  return all;
}

Int nim_product(Int a, Int b, int width = 64) {
  if (bits(a) < 2 || bits(b) < 2) return a * b;
  const int half = width / 2;
  const Int mask = (1LL << half) - 1;
  const Int low = nim_product(a & mask, b & mask, half);
  const Int high = nim_product(a >> half & mask, b >> half & mask, half);
  const Int mixed = nim_product((a >> half ^ a) & mask, (b >> half ^ b) & mask, half);
  return shift_left(mixed ^ low, half) ^ low ^ nim_product(high, 1LL << (half - 1), half);
}

Int length(const List& list) { return static_cast<Int>(list.size()); }

void put(List& list, Int place, Int entry) {
  if (place < 1 || place > length(list) + 1) std::abort();
  if (place > length(list)) list.emplace_back();
  list[bits(place - 1)] = entry;
}

template <class Function>
List mapped(List list, Function function) {
  for (Int& entry : list) entry = function(entry);
  return list;
}

Int xor_of(const List& list) {
  Int result = 0;
  for (const Int entry : list) result ^= entry;
  return result;
}

Int sum_of(const List& list) {
  Int result = 0;
  for (const Int entry : list) result += entry;
  return result;
}

Int checked_sum_of(const List& list) {
  Int result = 0;
  for (const Int entry : list) result = checked(result + entry);
  return result;
}

Int min_of(const List& list) {
  return list.empty() ? 0x7FFFFFFFFFFFFFFF : *std::min_element(list.begin(), list.end());
}

Int max_of(const List& list) {
  return list.empty() ? -0x7FFFFFFFFFFFFFFF : *std::max_element(list.begin(), list.end());
}

Int gcd_of(const List& list) {
  Int result = 0;
  for (Int entry : list) {
    while (entry != 0) std::swap(result %= entry, entry);
  }
  return size_of(result);
}
