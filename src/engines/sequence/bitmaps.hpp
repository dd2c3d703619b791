// For each group of eight values, a byte for each recent heap, with a bit for the value that it
// has. With a byte to a heap, a stretch can start at any heap and still be loaded with no shift.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engines/sequence/kernels.hpp"

namespace lastmove::sequence {

/// Renumbers values, keeping xor, so that the eight of a group are all rare or all common: the
/// lowest masked bit is dropped, and the parity of the masked bits is put on top. A value's new
/// number is its slot, and slot / 8 is its group. Unless rarity alternates, the rare heaps then
/// need overlays for only half of the groups.
class Slots {
 public:
  Slots() = default;
  Slots(Value mask, Value value_limit)
      : mask_(mask), dropped_(dropped_bit(mask)), top_(value_limit / 2) {}

  /// It must be below the limit.
  static Value dropped_bit(Value mask) { return mask & (0 - mask); }

  Value slot(Value value) const {
    if (mask_ == 0) return value;
    const Value below = dropped_ - 1;
    return (value & below) | (value / 2 & ~below) | (is_odd(value) ? top_ : 0);
  }
  Value value(std::size_t slot) const {
    const auto bits = static_cast<Value>(slot);
    if (mask_ == 0) return bits;
    const Value below = dropped_ - 1;
    const Value others = (bits & below) | (bits & ~top_ & ~below) * 2;
    return is_odd(others) == ((bits & top_) != 0) ? others : others | dropped_;
  }

 private:
  bool is_odd(Value value) const { return __builtin_parity(value & mask_) != 0; }

  Value mask_ = 0;
  Value dropped_ = 0;
  Value top_ = 0;
};

/// Splits whose small parts have one value.
struct Run {
  Value slot;
  /// Each is a small part plus a take: how far before a heap its other part lies. They rise.
  std::span<const std::uint32_t> distances;
};

class Bitmaps {
 public:
  /// Keeps at least the last `history` heaps. All values must be below `value_limit`.
  Bitmaps(std::span<const Narrow> known, std::size_t history, Slots slots, Value value_limit,
          const Kernels& kernels);

  /// Whether a value of the group may occur among so many of the last heaps.
  bool occurs(std::size_t group, std::uint64_t heaps = UINT64_MAX) const {
    return !groups_[group].bytes.empty() && recorded_ - groups_[group].seen_by < heaps;
  }

  /// Lays the group's bytes, which must occur, over tiles for the block that starts `ahead` heaps
  /// after those that are recorded. No distance may lead past them.
  void overlay(std::size_t group, std::span<const Overlay> overlays, std::ptrdiff_t ahead,
               Tile* tiles) const {
    kernels_.overlay(groups_[group].bytes.data() + end_ + ahead, overlays, tiles);
  }

  /// At most a block.
  void record(std::span<const Narrow> values);

 private:
  struct Group {
    std::vector<std::uint8_t> bytes;  // none while its values do not occur
    std::uint64_t seen_by = 0;        // `recorded_`, after the last block that had one
  };

  void slide();

  const Kernels& kernels_;
  std::vector<Narrow> slot_of_;
  std::size_t history_;
  std::size_t length_;  // of a group's bytes, with room for new heaps before they must slide
  std::vector<Group> groups_;
  std::size_t end_;  // the next heap's byte
  std::uint64_t recorded_ = 0;
};

}  // namespace lastmove::sequence
