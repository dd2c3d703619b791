// The vector loops. They keep sets of values as bits in registers, where the plain loop stores a
// mark in memory for every option, which vectors do badly. kernels.hpp says what each one computes.
//
// Highway compiles this file once for each target, by including it again.

#include "engines/sequence/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/sequence/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lastmove::sequence::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<Narrow> narrows;
constexpr hn::ScalableTag<std::uint32_t> halves;
constexpr hn::ScalableTag<std::uint64_t> words;
using WordVector = hn::Vec<decltype(words)>;

// The splits of some stones into a and the rest, for a from 1 to `most`, with `first` xored in.
struct Splits {
  const Narrow* values;
  std::size_t stones;
  std::size_t most;
  Narrow first;

  // The split's bit among the 64 values from `first`, or 0 if its value is not one of them.
  HWY_INLINE std::uint64_t bit_of(std::size_t a) const {
    const unsigned place = values[a] ^ values[stones - a] ^ first;
    return static_cast<std::uint64_t>(place < 64) << place % 64;
  }

  HWY_INLINE std::uint64_t strike_singly(std::uint64_t wanted) const {
    for (std::size_t a = 1; a <= most && wanted != 0; ++a) wanted &= ~bit_of(a);
    return wanted;
  }

#if HWY_TARGET != HWY_SCALAR
  static constexpr std::size_t lanes = hn::MaxLanes(narrows);
  static constexpr std::size_t step = 4 * lanes;

  // The values of a vector of splits. One part rises as the other falls, so the small parts are
  // reversed: lane i has the part a + lanes - 1 - i.
  HWY_INLINE auto from(std::size_t a) const {
    const auto small = hn::Reverse(narrows, hn::LoadU(narrows, values + a));
    const auto large = hn::LoadU(narrows, values + (stones - a - (lanes - 1)));
    return hn::Xor(hn::Xor(small, hn::Set(narrows, first)), large);
  }

  // Where the next step begins, or 0 at the end. Steps overlap a little, to keep within bounds and
  // to load the small parts aligned. Seeing a split twice does no harm.
  HWY_INLINE std::size_t after(std::size_t a) const {
    const std::size_t excess =
        reinterpret_cast<std::uintptr_t>(values + a) / sizeof(Narrow) % lanes;
    return a + step > most ? 0 : HWY_MIN(a + step - excess, most + 1 - step);
  }

  // Whether a split from a on has this one value. A match xors to 0, which survives the minimum, so
  // four vectors need only one test.
  HWY_INLINE bool contain(Narrow place, std::size_t a) const {
    for (; a != 0; a = after(a)) {
      auto least = hn::Xor(from(a), hn::Set(narrows, place));
      HWY_UNROLL(3)
      for (std::size_t i = lanes; i < step; i += lanes) {
        least = hn::Min(least, hn::Xor(from(a + i), hn::Set(narrows, place)));
      }
      if (!hn::AllFalse(narrows, hn::Eq(least, hn::Zero(narrows)))) return true;
    }
    return false;
  }

  // A table of sixteen bytes, the first eight from `low`, in every block of a vector.
  HWY_INLINE static auto table(std::uint64_t low) {
    return hn::BitCast(narrows, hn::InterleaveLower(words, hn::Set(words, low), hn::Zero(words)));
  }

  // Looks up two vectors of splits in a set of values, by byte shuffles: one in the low byte of
  // each lane, and one in the high. One shuffle fetches byte v / 8 of the set, and another bit v %
  // 8. Larger values are capped at 64, whose byte is 0.
  HWY_INLINE auto members(std::size_t a, std::uint64_t set) const {
    const auto limit = hn::Set(narrows, 64);
    const auto places =
        hn::Or(hn::Min(from(a), limit), hn::ShiftLeft<8>(hn::Min(from(a + lanes), limit)));
    const auto bytes = hn::TableLookupBytes(
        table(set), hn::And(hn::ShiftRight<3>(places), hn::Set(narrows, 0x0F0F)));
    const auto bits = hn::TableLookupBytes(table(0x8040'2010'0804'0201),
                                           hn::And(places, hn::Set(narrows, 0x0707)));
    return hn::And(bytes, bits);
  }

  // Vectors only detect which lanes have a wanted value, and scalar code strikes those out. A value
  // is struck only once, so a long search spends nearly all its steps with no hit.
  HWY_INLINE std::uint64_t strike(std::uint64_t wanted) const {
    for (std::size_t a = 1; a != 0 && wanted != 0; a = after(a)) {
      if (hwy::PopCount(wanted) == 1) {
        const auto place = static_cast<Narrow>(hwy::Num0BitsBelowLS1Bit_Nonzero64(wanted));
        return contain(place, a) ? 0 : wanted;
      }
      const auto any = hn::Or(members(a, wanted), members(a + 2 * lanes, wanted));
      std::uint64_t hits = 0;
      hn::StoreMaskBits(narrows, hn::Ne(any, hn::Zero(narrows)),
                        reinterpret_cast<std::uint8_t*>(&hits));
      for (; hits != 0; hits &= hits - 1) {
        const std::size_t part = a + lanes - 1 - hwy::Num0BitsBelowLS1Bit_Nonzero64(hits);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < step; i += lanes) wanted &= ~bit_of(part + i);
      }
    }
    return wanted;
  }
#endif
};

std::uint64_t strike_splits(const Narrow* values, std::size_t stones, std::size_t most,
                            Narrow first, std::uint64_t wanted) {
  const Splits splits{values, stones, most, first};
#if HWY_TARGET != HWY_SCALAR
  if (most >= Splits::step) return splits.strike(wanted);
#endif
  return splits.strike_singly(wanted);
}

// Moves bit v of each byte to bit v ^ bit_xor, which xors each value of a set with that number.
#if HWY_TARGET == HWY_SCALAR
struct BitShuffle {
  HWY_INLINE WordVector operator()(WordVector bytes) const {
    std::uint64_t bits = bytes.raw;
    // Each bit of the xor swaps neighbouring fields of its width. `low` is 0x55..., 0x33...,
    // 0x0F...
    for (std::uint32_t width = 1; width < 8; width *= 2) {
      const std::uint64_t low = UINT64_MAX / ((1U << width) + 1);
      if ((bit_xor & width) != 0) bits = ((bits >> width) & low) | (bits & low) << width;
    }
    return hn::Set(words, bits);
  }

  std::uint32_t bit_xor;
};
#else
constexpr hn::ScalableTag<std::uint8_t> octets;

// For each bit_xor, what becomes of the low four bits of a byte.
alignas(16) constexpr auto shuffled_nibbles = [] {
  std::array<std::array<std::uint8_t, 16>, 8> tables{};
  for (std::size_t i = 0; i < std::size_t{8} * 16 * 4; ++i) {
    const std::size_t bit_xor = i / 64;
    const std::size_t nibble = i / 4 % 16;
    const std::size_t bit = i % 4;
    tables[bit_xor][nibble] |= static_cast<std::uint8_t>(((nibble >> bit) & 1) << (bit ^ bit_xor));
  }
  return tables;
}();

struct BitShuffle {
  HWY_INLINE WordVector operator()(WordVector bytes) const {
    const auto look_up = [](std::uint32_t table, WordVector nibbles) HWY_ATTR {
      return hn::TableLookupBytes(hn::LoadDup128(octets, shuffled_nibbles[table].data()),
                                  hn::And(nibbles, hn::Set(words, 0x0F0F'0F0F'0F0F'0F0F)));
    };
    // Bit v of the high nibble is bit v ^ 4 of the byte, so the same tables serve for it.
    return hn::Or(look_up(bit_xor, bytes), look_up(bit_xor ^ 4, hn::ShiftRight<4>(bytes)));
  }

  std::uint32_t bit_xor;
};
#endif

HWY_INLINE WordVector load_bytes(const std::uint8_t* bytes) {
  return hn::LoadU(words, reinterpret_cast<const std::uint64_t*>(bytes));
}

// The sieve's inner loop. It does eight vectors' worth of heaps, which is as many as the registers
// hold. A distance costs only a load and an or for each vector: the shuffle distributes over or, so
// it is done once, at the end.
HWY_INLINE void overlay_stretch(const std::uint8_t* next, const Overlay& overlay,
                                std::uint8_t* target) {
  const BitShuffle shuffled{overlay.bit_xor};
  WordVector sums[8];  // NOLINT(modernize-avoid-c-arrays): on Arm a std::array cannot hold vectors
  HWY_UNROLL(8)
  for (WordVector& sum : sums) sum = hn::Zero(words);
  for (const std::uint32_t distance : overlay.distances) {
    const std::uint8_t* bytes = next - distance;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < 8; ++i) {
      sums[i] = hn::Or(sums[i], load_bytes(bytes + i * sizeof(WordVector)));
    }
  }
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < 8; ++i, target += sizeof(WordVector)) {
    const WordVector sum = hn::Or(shuffled(sums[i]), load_bytes(target));
    hn::Store(sum, words, reinterpret_cast<std::uint64_t*>(target));
  }
}

void overlay(const std::uint8_t* next, std::span<const Overlay> overlays, Tile* tiles) {
  for (const Overlay& each : overlays) {
    for (std::size_t heap = 0; heap < block_heaps; heap += 8 * sizeof(WordVector)) {
      overlay_stretch(next + heap, each, &tiles[each.tile].bytes[heap]);
    }
  }
}

// One bit of each of 64 bytes.
HWY_INLINE std::uint64_t gather_bit(const std::uint8_t* bytes, std::size_t bit) {
  std::uint64_t all = 0;
  HWY_UNROLL(8)
  for (std::size_t i = 0; i < 64; i += sizeof(WordVector)) {
    std::uint64_t some = 0;
#if HWY_TARGET == HWY_SCALAR
    // The product moves bit 0 of byte k to bit 56 + k, and no two of its terms meet.
    some =
        ((load_bytes(bytes + i).raw >> bit) & 0x0101'0101'0101'0101) * 0x0102'0408'1020'4080 >> 56;
#else
    const auto set = hn::TestBit(hn::Load(octets, bytes + i),
                                 hn::Set(octets, static_cast<std::uint8_t>(1 << bit)));
    hn::StoreMaskBits(octets, set, reinterpret_cast<std::uint8_t*>(&some));
#endif
    all |= some << i;
  }
  return all;
}

std::array<Line, 8> unpack(const Tile& tile) {
  std::array<Line, 8> lines;
  for (std::size_t bit = 0; bit < 8; ++bit) {
    HWY_UNROLL(8)
    for (std::size_t word = 0; word < 8; ++word) {
      lines[bit].words[word] = gather_bit(&tile.bytes[64 * word], bit);
    }
  }
  return lines;
}

Line count_clear(std::span<const Tile> tiles) {
  Line counts;
  for (std::size_t bit = 0; bit < 8; ++bit) {
    for (const Tile& tile : tiles) {
      counts.words[bit] += block_heaps;
      HWY_UNROLL(8)
      for (std::size_t heap = 0; heap < block_heaps; heap += 64) {
        counts.words[bit] -= hwy::PopCount(gather_bit(&tile.bytes[heap], bit));
      }
    }
  }
  return counts;
}

// Transposes eight 64 by 64 matrices of bits at once, in six passes: it swaps the off-diagonal
// squares of side 32, then 16, and so on. `low` has the low half of each field of 2 * side bits.
void transpose(Line* lines) {
  std::uint64_t low = UINT32_MAX;
  for (int side = 32; side > 0; side /= 2, low ^= low << side) {
    for (int r = 0; r < 64; r = (r + side + 1) & ~side) {
      for (std::size_t word = 0; word < 8; word += hn::Lanes(words)) {
        std::uint64_t* upper = &lines[r].words[word];
        std::uint64_t* lower = &lines[r + side].words[word];
        const WordVector a = hn::Load(words, upper);
        const WordVector b = hn::Load(words, lower);
        const WordVector change =
            hn::And(hn::Xor(hn::ShiftRightSame(a, side), b), hn::Set(words, low));
        hn::Store(hn::Xor(a, hn::ShiftLeftSame(change, side)), words, upper);
        hn::Store(hn::Xor(b, change), words, lower);
      }
    }
  }
}

// Bit value % 32, in the lanes where value / 32 is the plane.
template <class Halves>
HWY_INLINE Halves bit_in_plane(Halves value, std::uint32_t plane) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  // Here a shift by 32 or more gives 0.
  return hn::Shl(hn::Set(halves, 1), hn::Xor(value, hn::Set(halves, 32 * plane)));
#else
  return hn::IfThenElseZero(hn::Eq(hn::ShiftRight<5>(value), hn::Set(halves, plane)),
                            hn::Shl(hn::Set(halves, 1), hn::And(value, hn::Set(halves, 31))));
#endif
}

// Each lane is a heap, so one load gives an option's value at all of them. `count` is a constant so
// that the sets can stay in registers through the loop over the options.
template <std::uint32_t count>
void collect_planes(const Narrow* next, std::span<const FixedOption> options, Planes& planes) {
  const hn::Rebind<Narrow, decltype(halves)> source;
  for (std::size_t i = 0; i < batch_heaps; i += hn::Lanes(halves)) {
    hn::Vec<decltype(halves)> sets[count];  // NOLINT(modernize-avoid-c-arrays): as above
    HWY_UNROLL(12)
    for (std::uint32_t p = 0; p < count; ++p) sets[p] = hn::Zero(halves);
    for (const FixedOption& option : options) {
      const auto part = hn::PromoteTo(halves, hn::LoadU(source, next + i - option.distance));
      const auto value = hn::Xor(part, hn::Set(halves, option.value));
#if HWY_TARGET == HWY_SCALAR
      if (value.raw / 32 < count) sets[value.raw / 32].raw |= 1U << value.raw % 32;
#else
      HWY_UNROLL(12)
      for (std::uint32_t p = 0; p < count; ++p) sets[p] = hn::Or(sets[p], bit_in_plane(value, p));
#endif
    }
    HWY_UNROLL(12)
    for (std::uint32_t p = 0; p < count; ++p) hn::StoreU(sets[p], halves, &planes[p][i]);
  }
}

// Turns `count` into that constant.
template <std::uint32_t most>
void collect(const Narrow* next, std::span<const FixedOption> options, std::size_t count,
             Planes& planes) {
  if constexpr (most > 1) {
    if (count < most) return collect<most - 1>(next, options, count, planes);
  }
  collect_planes<most>(next, options, planes);
}

constexpr Kernels kernels{
    hn::MaxLanes(narrows), strike_splits, overlay, unpack, count_clear, transpose,
    collect<most_planes>};

}  // namespace lastmove::sequence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lastmove::sequence {

const Kernels& kernels_for(host::VectorUnit unit) { return *LASTMOVE_FOR_UNIT(unit, kernels); }

}  // namespace lastmove::sequence
#endif
