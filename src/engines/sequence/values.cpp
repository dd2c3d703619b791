#include "engines/sequence/values.hpp"

#include <cstring>

namespace lastmove::sequence {

void Values::reserve(std::size_t count, const Budget& budget) {
  if (count > capacity_) reallocate(count, is_wide() ? sizeof(Value) : sizeof(Narrow), budget);
}

void Values::cut_out(std::size_t first, std::size_t count, std::size_t room, const Budget& budget) {
  std::copy(data<Narrow>() + first + count, end(), data<Narrow>() + first);
  size_ -= count;
  if (room != capacity_) reallocate(room, sizeof(Narrow), budget);
}

// Unlike a vector, realloc moves the pages of a large block and never holds two copies of it.
void Values::reallocate(std::size_t count, std::size_t width, const Budget& budget) {
  budget.require_memory(static_cast<double>(count) * static_cast<double>(width));
  void* old_block = block_.release();
  void* block = std::realloc(old_block, count * width);
  block_.reset(block ? block : old_block);
  if (!block) budget.give_up(msg("the machine has no more memory").due_to(Cause::memory));
  capacity_ = count;
}

void Values::widen(const Budget& budget) {
  reallocate(capacity_, sizeof(Value), budget);
  // In place, from the last back, so that no narrow value is overwritten before it is read.
  for (std::size_t heap = size_; heap-- > 0;) {
    const Value value = data<Narrow>()[heap];
    std::memcpy(data<Value>() + heap, &value, sizeof value);
  }
}

}  // namespace lastmove::sequence
