// The one hash table of search. It holds whole keys of any length, each with 32 bits of data, so a
// hash collision cannot give a wrong answer.
//
// Keys of about the same length share a subtable. A subtable is a ring of buckets, with linear
// probing: a key goes in the first vacant slot from its home, the bucket that its hash picks. For
// keys of one or two words a bucket is one cache line, so most lookups cost one cache miss at most.
//
// Threads may find and update at once, without locks. A slot goes only from vacant to claimed to
// filled, and its key does not change or move until `grow` or `keep_only`, for which all must have
// stopped. A find may miss a key that is just being added, which costs only repeated work.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "host/memory.hpp"
#include "model/bit_rules.hpp"

namespace lastmove::search {

/// Neither 0 nor all ones, which mark vacant and claimed slots.
using Data = std::uint32_t;

inline std::uint32_t hash_of(Key key) {
  const auto mixed = [](Word bits) { return (bits ^ bits >> 29) * 0xD6E8FEB86659FD93; };
  Word hash = key[0] * 0x9E3779B97F4A7C15;
  for (const Word word : key.subspan(1)) hash = mixed(mixed(hash) ^ word);
  return static_cast<std::uint32_t>(mixed(hash) >> 32);
}

/// The keys that are stored in a certain number of words. A function with the argument `Width` is
/// compiled for that number, or with 0 for any.
class FixedWidthTable {  // NOLINT(clang-analyzer-optin.performance.Padding): see size_
 public:
  explicit FixedWidthTable(std::size_t width) : width_(width) {}

  std::size_t size() const { return size_.load(std::memory_order_relaxed); }
  std::size_t bytes() const { return buckets_ * bucket_words(width_) * sizeof(Word); }

  template <std::size_t Width>
  [[gnu::always_inline]] void prefetch(std::uint32_t hash) const {
    __builtin_prefetch(bucket<Width>(home(hash)));
  }

  Data find(Key key, std::uint32_t hash) const;

  /// The same with hardly a branch, for a key of one or two words, neither of them 0. Each word of
  /// a slot is written just once, so words that all match are that key, however threads interleave.
  template <std::size_t Width>
  [[gnu::always_inline]] Data find_short(const Word* key, std::uint32_t hash) const {
    for (std::size_t index = home(hash);; index = after(index)) {
      Word* const start = bucket<Width>(index);
      const auto holds_key = [&](std::size_t slot) {
        Word* const stored = key_in(start, slot, Width);
        const Word last = std::atomic_ref(stored[Width - 1]).load(relaxed) ^ key[Width - 1];
        return (Width == 1 ? last : last | (std::atomic_ref(*stored).load(relaxed) ^ key[0])) == 0;
      };
      // The slot that matches, by arithmetic that relies on there being at most one. With none it
      // is one past the last slot, whose data is padding and so always vacant.
      const std::size_t slot = [&]<std::size_t... Slot>(std::index_sequence<Slot...>) {
        return (slots(Width) - ... - (holds_key(Slot) * (slots(Width) - Slot)));
      }
      (std::make_index_sequence<slots(Width)>());
      const Data data = data_in(start, slot).load(relaxed);
      // A key can be in a later bucket only if this one is full.
      const bool may_be_later =
          (data == vacant) & (data_in(start, slots(Width) - 1).load(relaxed) != vacant);
      if (!may_be_later) [[likely]]
        return data == claimed ? vacant : data;
    }
  }

  /// Stores the data, or what `merge` makes of it and the old. False if the subtable is full.
  bool update(Key key, Data data, Data (*merge)(Data, Data));

  /// Returns false if it cannot grow by much within so many more bytes.
  bool grow(std::size_t spare_bytes, Budget& budget);
  /// Drops the other keys in place, since it is called when memory is short.
  void keep_only(FunctionRef<bool(Data)> is_kept, Budget& budget);
  void for_each(FunctionRef<void(Key, Data)> visit, Budget& budget) const;

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;
  static constexpr Data vacant = 0;
  static constexpr Data claimed = ~Data{0};  // while its key is being written

  // A bucket is the data of its slots, and then their keys. Its slots fill in order.
  static constexpr std::size_t slots(std::size_t width) { return width == 1 ? 5 : 3; }
  static constexpr std::size_t data_words(std::size_t width) { return (slots(width) + 1) / 2; }
  static constexpr std::size_t bucket_words(std::size_t width) {
    return data_words(width) + slots(width) * width;
  }
  static std::atomic_ref<Data> data_in(Word* bucket, std::size_t slot) {
    return std::atomic_ref(reinterpret_cast<Data*>(bucket)[slot]);
  }
  static Word* key_in(Word* bucket, std::size_t slot, std::size_t width) {
    return bucket + data_words(width) + slot * width;
  }
  static bool matches(const Word* stored, Key key, std::size_t width) {
    for (std::size_t i = 0; i < width; ++i) {
      if (stored[i] != (i < key.size() ? key[i] : 0)) return false;
    }
    return true;
  }

  template <std::size_t Width = 0>
  Word* bucket(std::size_t index) const {
    return static_cast<Word*>(memory_.data()) + index * bucket_words(Width == 0 ? width_ : Width);
  }
  // Scales the hash to the number of buckets, which needs no division and no power of two.
  std::size_t home(std::uint32_t hash) const {
    return static_cast<std::size_t>(std::uint64_t{hash} * buckets_ >> 32);
  }
  std::size_t after(std::size_t index) const { return index + 1 == buckets_ ? 0 : index + 1; }
  Key stored_key(Word* bucket, std::size_t slot) const;
  void place(Key key, Data data);

  std::size_t width_;
  std::size_t buckets_ = 1;
  std::size_t capacity_ = 0;  // at most two thirds of the slots, so every probe ends
  host::ZeroedMemory memory_{bytes()};
  alignas(64) std::atomic<std::size_t> size_ = 0;  // on its own cache line: every thread writes it
};

class TranspositionTable {
 public:
  TranspositionTable() { subtable_for(2); }

  /// 0 if the key is not there.
  [[gnu::always_inline]] Data find(Key key, std::uint32_t hash) const {
    if (key.size() == 1) return subtables_[0]->find_short<1>(key.data(), hash);
    if (key.size() == 2 && key[0] != 0) return subtables_[1]->find_short<2>(key.data(), hash);
    const std::size_t index = subtable_index(key.size());
    return index < subtables_.size() ? subtables_[index]->find(key, hash) : 0;
  }
  Data find(Key key) const { return find(key, hash_of(key)); }

  /// Lets the memory fetch a key's bucket while other work goes on.
  [[gnu::always_inline]] void prefetch(std::size_t length, std::uint32_t hash) const {
    if (length <= 2) subtables_[length - 1]->prefetch<1>(hash);  // their buckets are of one size
  }
  [[gnu::always_inline]] void prefetch(Key key) const { prefetch(key.size(), hash_of(key)); }

  /// As FixedWidthTable::update.
  bool update(Key key, Data data, Data (*merge)(Data, Data)) {
    const std::size_t index = subtable_index(key.size());
    return index < subtables_.size() && subtables_[index]->update(key, data, merge);
  }

  /// For keys of so many words. All threads must have stopped.
  FixedWidthTable& subtable_for(std::size_t length);

  std::size_t bytes() const;

 private:
  // The widths are 1, 2, 3, 4, 6, 8, 12, 16 and so on: few subtables, and under a third of a stored
  // key is padding.
  static std::size_t subtable_index(std::size_t length) {
    if (length <= 4) return length - 1;
    const auto shift = static_cast<std::size_t>(std::bit_width(length - 1)) - 2;
    return 2 * shift + ((length - 1) >> shift);
  }

  std::vector<std::unique_ptr<FixedWidthTable>> subtables_;
};

}  // namespace lastmove::search
