#include "engines/search/transposition_table.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace lastmove::search {

// A vacant slot ends the probe, since the key would have been put there. The acquire pairs with the
// release in `update`: once a slot's data is seen, its whole key is too.
Data FixedWidthTable::find(Key key, std::uint32_t hash) const {
  for (std::size_t index = home(hash);; index = after(index)) {
    for (std::size_t slot = 0; slot < slots(width_); ++slot) {
      const Data data = data_in(bucket(index), slot).load(std::memory_order_acquire);
      if (data == vacant) return vacant;
      if (data != claimed && matches(key_in(bucket(index), slot, width_), key, width_)) return data;
    }
  }
}

// Threads that add the same key probe the same slots, and so meet at the first vacant one. One
// claims it, and the others find the key there and merge. So no key is added twice.
bool FixedWidthTable::update(Key key, Data data, Data (*merge)(Data, Data)) {
  for (std::size_t index = home(hash_of(key));; index = after(index)) {
    for (std::size_t slot = 0; slot < slots(width_); ++slot) {
      const std::atomic_ref<Data> stored = data_in(bucket(index), slot);
      Word* const stored_key = key_in(bucket(index), slot, width_);
      Data old = stored.load(std::memory_order_acquire);
      if (old == vacant) {
        // Room is counted before the slot is claimed, so threads together cannot pass the capacity.
        const bool has_room = size_.fetch_add(1, relaxed) < capacity_;
        if (has_room && stored.compare_exchange_strong(old, claimed)) {
          // Atomic, because `find_short` reads keys without looking at the data first.
          for (std::size_t i = 0; i < key.size(); ++i)
            std::atomic_ref(stored_key[i]).store(key[i], relaxed);
          stored.store(data, std::memory_order_release);
          return true;
        }
        size_.fetch_sub(1, relaxed);
        if (!has_room) return false;
      }
      // Another thread may be writing this very key, so the slot cannot be skipped.
      while (old == claimed) old = stored.load(std::memory_order_acquire);
      if (!matches(stored_key, key, width_)) continue;
      while (!stored.compare_exchange_weak(old, merge(old, data))) {
      }
      return true;
    }
  }
}

// Without the zeros that pad it to the width, which the hash must not see.
Key FixedWidthTable::stored_key(Word* bucket, std::size_t slot) const {
  Key key(key_in(bucket, slot, width_), width_);
  while (key.back() == 0) key = key.first(key.size() - 1);
  return key;
}

// For a key that is not there, while no other thread runs.
void FixedWidthTable::place(Key key, Data data) {
  for (std::size_t index = home(hash_of(key));; index = after(index)) {
    for (std::size_t slot = 0; slot < slots(width_); ++slot) {
      if (data_in(bucket(index), slot).load(relaxed) != vacant) continue;
      data_in(bucket(index), slot).store(data, relaxed);
      std::ranges::copy(key, key_in(bucket(index), slot, width_));
      return;
    }
  }
}

void FixedWidthTable::for_each(FunctionRef<void(Key, Data)> visit, Budget& budget) const {
  for (std::size_t index = 0; index < buckets_; ++index) {
    if (index % 8 == 7) budget.spend(width_);
    for (std::size_t slot = 0; slot < slots(width_); ++slot) {
      const Data data = data_in(bucket(index), slot).load(relaxed);
      if (data != vacant) visit(stored_key(bucket(index), slot), data);
    }
  }
}

bool FixedWidthTable::grow(std::size_t spare_bytes, Budget& budget) {
  const std::size_t bucket_bytes = bytes() / buckets_;
  const std::size_t affordable = std::min<std::size_t>(spare_bytes / bucket_bytes, UINT32_MAX);
  // Small subtables grow faster. One that could not afford to grow again takes all it can now.
  const std::size_t wanted = (bytes() < 1 << 22 ? 4 : 2) * buckets_;
  const std::size_t buckets = affordable / 3 < wanted ? affordable : wanted;
  if (buckets <= buckets_ + buckets_ / 4) return false;

  // A home rises with the hash, so the copy writes the new memory nearly in order. The old memory
  // is untouched until the end, so the budget may stop this at any point.
  FixedWidthTable larger(width_);
  larger.buckets_ = buckets;
  larger.memory_ = host::ZeroedMemory(larger.bytes());
  for_each([&](Key key, Data data) { larger.place(key, data); }, budget);
  memory_ = std::move(larger.memory_);
  buckets_ = buckets;
  capacity_ = buckets * slots(width_) / 3 * 2;
  return true;
}

// Each bucket in turn is emptied, and what is kept is put back. The pass begins after a bucket that
// is not full, which no probe runs past. So a key's home is done no later than its bucket, and the
// key lands among the buckets that are done. The budget may stop it only after another bucket that
// was not full: anywhere else, later keys would be cut off from their homes, and be stored twice.
void FixedWidthTable::keep_only(FunctionRef<bool(Data)> is_kept, Budget& budget) {
  std::size_t index = 0;
  while (data_in(bucket(index), slots(width_) - 1).load() != vacant) ++index;
  std::vector<Word> old(bucket_words(width_));
  std::size_t unpaid = 0;
  for (std::size_t done = 0; done < buckets_; ++done) {
    if (done % 8 == 7) unpaid += width_;
    index = after(index);
    std::memcpy(old.data(), bucket(index), old.size() * sizeof(Word));
    std::memset(bucket(index), 0, old.size() * sizeof(Word));
    std::size_t dropped = 0;
    for (std::size_t slot = 0; slot < slots(width_); ++slot) {
      const Data data = data_in(old.data(), slot).load(relaxed);
      if (data == vacant) break;
      if (is_kept(data)) {
        place(stored_key(old.data(), slot), data);
      } else {
        ++dropped;
      }
    }
    size_.store(size() - dropped, relaxed);
    if (data_in(old.data(), slots(width_) - 1).load(relaxed) == vacant)
      budget.spend(std::exchange(unpaid, 0));
  }
}

FixedWidthTable& TranspositionTable::subtable_for(std::size_t length) {
  for (std::size_t index = subtables_.size(); index <= subtable_index(length); ++index) {
    // The longest key that `subtable_index` maps to this index.
    const std::size_t width = index < 4 ? index + 1 : (3 + index % 2) << (index / 2 - 1);
    subtables_.push_back(std::make_unique<FixedWidthTable>(width));
  }
  return *subtables_[subtable_index(length)];
}

std::size_t TranspositionTable::bytes() const {
  std::size_t bytes = 0;
  for (const auto& subtable : subtables_) bytes += subtable->bytes();
  return bytes;
}

}  // namespace lastmove::search
