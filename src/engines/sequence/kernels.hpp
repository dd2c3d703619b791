// The inner loops, compiled once for each kind of processor.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engines/sequence/values.hpp"
#include "host/vectors.hpp"

namespace lastmove::sequence {

/// Eight words that fill a cache line.
struct alignas(64) Line {
  std::array<std::uint64_t, 8> words{};
};

inline constexpr std::size_t block_heaps = 512;

/// A byte for each heap of a block, with a bit for each of eight values.
struct alignas(64) Tile {
  std::array<std::uint8_t, block_heaps> bytes{};
};

/// For each distance, the block that starts so far back is ored into a tile, with bit v of each
/// byte going to bit v ^ bit_xor.
struct Overlay {
  std::span<const std::uint32_t> distances;
  std::uint32_t tile;
  std::uint32_t bit_xor;
};

/// An option of every heap: the heap `distance` smaller, beside something worth `value`.
struct FixedOption {
  std::size_t distance;
  Value value;

  friend bool operator==(const FixedOption&, const FixedOption&) = default;
};

/// A set of values for each heap of a batch: [v / 32][heap] holds bit v % 32.
inline constexpr std::size_t batch_heaps = 16;
inline constexpr std::uint32_t most_planes = 10;
using Planes = std::array<std::array<std::uint32_t, batch_heaps>, most_planes>;

struct Kernels {
  /// How many splits one instruction compares.
  std::size_t lanes;

  /// Bit i of `wanted` stands for the value first + i, where `first` is a multiple of 64. Returns
  /// those bits whose value is not values[a] ^ values[stones - a] for any a from 1 to `most`.
  std::uint64_t (*strike_splits)(const Narrow* values, std::size_t stones, std::size_t most,
                                 Narrow first, std::uint64_t wanted);

  /// Bytes like a tile's run up to `next`. Lays them over the tiles as each overlay says.
  void (*overlay)(const std::uint8_t* next, std::span<const Overlay> overlays, Tile* tiles);

  /// For each of the eight values, a line with its bit of every heap.
  std::array<Line, 8> (*unpack)(const Tile& tile);

  /// For each of the eight values, how many bits of the tiles are clear.
  Line (*count_clear)(std::span<const Tile> tiles);

  /// Of 64 lines, swaps bit b of word w of line r with bit r of word w of line b.
  void (*transpose)(Line* lines);

  /// Fills the first `count` planes with the values of those options, for the batch of heaps at
  /// `next`. No distance is below batch_heaps.
  void (*collect)(const Narrow* next, std::span<const FixedOption> options, std::size_t count,
                  Planes& planes);
};

const Kernels& kernels_for(host::VectorUnit unit = host::chosen_vector_unit());

}  // namespace lastmove::sequence
