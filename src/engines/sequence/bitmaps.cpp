// Invariant: in each group that has bytes, the `history_` bytes before `end_` are those of the
// latest heaps, and all from `end_` on are 0. So recording a heap writes one byte, in one group.
// The bytes are no ring buffer, since an overlay must read a block in one piece.

#include "engines/sequence/bitmaps.hpp"

#include <algorithm>
#include <utility>

namespace lastmove::sequence {

Bitmaps::Bitmaps(std::span<const Narrow> known, std::size_t history, Slots slots, Value value_limit,
                 const Kernels& kernels)
    : kernels_(kernels),
      slot_of_(value_limit),
      history_(history),
      length_(history + std::max(history / 4, 16 * block_heaps)),
      groups_(value_limit / 8),
      end_(history - std::min(history, known.size())) {
  for (Value value = 0; value < value_limit; ++value) {
    slot_of_[value] = static_cast<Narrow>(slots.slot(value));
  }
  for (auto rest = known.last(history - end_); !rest.empty();) {
    const auto block = rest.first(std::min(rest.size(), block_heaps));
    record(block);
    rest = rest.subspan(block.size());
  }
}

void Bitmaps::record(std::span<const Narrow> values) {
  // A store through a byte pointer may alias any member, so the loop works on local copies.
  const Narrow* slot_of = slot_of_.data();
  Group* groups = groups_.data();
  const std::uint64_t recorded = recorded_ += values.size();
  std::size_t place = std::exchange(end_, end_ + values.size());
  for (const Narrow value : values) {
    const std::size_t slot = slot_of[value];
    Group& group = groups[slot / 8];
    if (group.bytes.empty()) [[unlikely]]
      group.bytes.resize(length_);
    group.bytes[place++] = static_cast<std::uint8_t>(1 << slot % 8);
    group.seen_by = recorded;
  }
  if (end_ + 2 * block_heaps > length_) slide();
}

// Moves the history back to the start, and frees the groups that no longer occur in it. The spare
// room is at least a quarter of the history, so the copying comes to a few bytes a heap in each
// group.
void Bitmaps::slide() {
  const std::size_t shift = end_ - history_;
  for (Group& group : groups_) {
    if (group.seen_by + history_ < recorded_) group.bytes = std::vector<std::uint8_t>();
    if (group.bytes.empty()) continue;
    std::uint8_t* bytes = group.bytes.data();
    std::copy(bytes + shift, bytes + end_, bytes);
    std::fill_n(bytes + history_, shift, 0);
  }
  end_ = history_;
}

}  // namespace lastmove::sequence
