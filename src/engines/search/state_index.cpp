#include "engines/search/state_index.hpp"

#include "engines/search/packing.hpp"

namespace lastmove::search {

std::uint32_t StateIndex::number(State state) {
  budget_.spend(1 + state.size() / 64);
  // The key is packed where it will stay if it is new, which saves a copy.
  keys_.resize(begins_.back());
  append_key(state, keys_);
  const Key key = Key(keys_).subspan(begins_.back());
  if (const Data found = table_.find(key)) return found - 1;

  if (size() >= UINT32_MAX - 1) budget_.give_up(msg("search holds at most 2^32 positions"));
  // Allocate now, so that nothing can throw between adding to the table and to `begins_`.
  if (begins_.size() == begins_.capacity()) begins_.reserve(2 * begins_.size());
  const auto number = static_cast<std::uint32_t>(size());
  while (!table_.update(key, number + 1, [](Data old, Data) { return old; })) {
    if (!table_.subtable_for(key.size()).grow(budget_.memory_left() / 2, budget_))
      budget_.give_up(budget_.allowance().too_little_memory());
    memory_.grow(table_.bytes() - memory_.bytes());
  }
  begins_.push_back(keys_.size());
  return number;
}

State StateIndex::state(std::size_t number) {
  unpack(Key(keys_).subspan(begins_[number], begins_[number + 1] - begins_[number]), state_);
  return state_;
}

}  // namespace lastmove::search
