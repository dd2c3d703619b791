// Nim multiplication, under which the numbers below 2^64 form a field with xor as its sum (Conway,
// On Numbers and Games, chapter 6).
//
// If F is 2 to a power of two, F times anything smaller is the ordinary product, and F times F is
// 3F/2. So a product follows from three products of halves, as in Karatsuba's method.
#pragma once

#include <array>
#include <cstdint>

namespace lastmove::theory {

/// For numbers of so many bits, where `half` multiplies those of half as many.
template <class Multiply>
std::uint64_t nim_product_by_halves(std::uint64_t a, std::uint64_t b, unsigned bits,
                                    const Multiply& half) {
  const unsigned shift = bits / 2;
  const std::uint64_t mask = (std::uint64_t{1} << shift) - 1;
  const std::uint64_t low = half(a & mask, b & mask);
  const std::uint64_t mixed = half((a >> shift) ^ (a & mask), (b >> shift) ^ (b & mask));
  const std::uint64_t high = half(a >> shift, b >> shift);
  return (mixed ^ low) << shift ^ low ^ half(high, std::uint64_t{1} << (shift - 1));
}

template <unsigned Bits>
std::uint64_t plain_nim_product(std::uint64_t a, std::uint64_t b) {
  if constexpr (Bits == 1) {
    return a & b;
  } else {
    return nim_product_by_halves(a, b, Bits, plain_nim_product<Bits / 2>);
  }
}

/// Cost: at most 64 looks into a table of the products of bytes.
template <unsigned Bits = 64>
std::uint64_t nim_product(std::uint64_t a, std::uint64_t b) {
  if constexpr (Bits == 8) {
    static const auto products = [] {
      std::array<std::array<std::uint8_t, 256>, 256> table{};
      for (unsigned x = 0; x < 256; ++x) {
        for (unsigned y = 1; y < 256; ++y) {
          const unsigned rest = y & (y - 1);
          table[x][y] = static_cast<std::uint8_t>(rest == 0 ? plain_nim_product<8>(x, y)
                                                            : table[x][rest] ^ table[x][y ^ rest]);
        }
      }
      return table;
    }();
    return products[static_cast<std::uint8_t>(a)][static_cast<std::uint8_t>(b)];
  } else {
    return nim_product_by_halves(
        a, b, Bits, [](std::uint64_t x, std::uint64_t y) { return nim_product<Bits / 2>(x, y); });
  }
}

/// Of a number that is not 0. For halves h and l, (hF + l)(hF + h + l) has only half as many bits.
template <unsigned Bits = 64>
std::uint64_t nim_inverse(std::uint64_t a) {
  if constexpr (Bits == 1) {
    return a;
  } else {
    constexpr unsigned shift = Bits / 2;
    const std::uint64_t high = a >> shift;
    if (high == 0) return nim_inverse<shift>(a);
    constexpr unsigned width = Bits < 8 ? 8 : Bits;
    const std::uint64_t partner = a ^ high;
    return nim_product<width>(partner, nim_inverse<shift>(nim_product<width>(a, partner)));
  }
}

/// The divisor is not 0.
inline std::uint64_t nim_quotient(std::uint64_t dividend, std::uint64_t divisor) {
  return nim_product(dividend, nim_inverse(divisor));
}

}  // namespace lastmove::theory
