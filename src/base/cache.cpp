#include "base/cache.hpp"

#include <algorithm>
#include <vector>

namespace lastmove {
namespace {

constexpr std::size_t overhead_of_an_entry = 4096;

std::size_t hash_of_entry(const std::pair<std::type_index, std::string>& key) {
  return key.first.hash_code() ^ std::hash<std::string>()(key.second);
}

}  // namespace

std::shared_ptr<void> Cache::look_up(const Key& key) {
  if (const auto found = entries_.find(key); found != entries_.end()) {
    lend(found->second);
    return found->second.result;
  }
  if (const auto missed = dropped_.extract(hash_of_entry(key)))
    missed_bytes_ = std::min(missed_bytes_ + missed.mapped(), SIZE_MAX / 4);
  return nullptr;
}

void Cache::store(const Key& key, Entry made) {
  Entry& entry = entries_[key];
  entry.result = std::move(made.result);
  entry.measure = made.measure;
  lend(entry);
}

void Cache::lend(Entry& entry) {
  entry.last_use = ++clock_;
  if (!entry.is_lent) lent_.push_back(&entry);
  entry.is_lent = true;
}

void Cache::drop_idle(std::size_t most_kept) {
  constexpr std::size_t most_remembered = 1024;
  std::vector<decltype(entries_)::iterator> idle;
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    if (!entry->second.is_lent) idle.push_back(entry);
  }
  std::ranges::sort(idle, {}, [](const auto& entry) { return entry->second.last_use; });
  for (const auto& entry : idle) {
    if (bytes_ <= most_kept) break;
    if (dropped_.size() == most_remembered) dropped_.clear();
    dropped_[hash_of_entry(entry->first)] = entry->second.bytes;
    bytes_ -= entry->second.bytes;
    entries_.erase(entry);
  }
}

Budget::Reservation Cache::make_room(const void* growing, Budget& budget) {
  constexpr std::size_t usual_idle_bytes = std::size_t{64} << 20;
  // Thousands that are in use are small ones, and to measure them at each call would be quadratic.
  if (++calls_since_measuring_ < lent_.size() / 256) return {budget, 0};
  calls_since_measuring_ = 0;
  std::size_t own = 0;
  std::erase_if(lent_, [&](Entry* entry) {
    bytes_ -= entry->bytes;
    bytes_ += entry->bytes = overhead_of_an_entry + entry->measure(entry->result.get());
    if (entry->result.get() == growing) own = entry->bytes;
    entry->is_lent = entry->result.use_count() > 1;
    return !entry->is_lent;
  });
  const std::size_t left = budget.memory_left();
  const std::size_t usual = std::min(left / 8, usual_idle_bytes);
  const std::size_t most = std::min(usual + missed_bytes_, left / 3 * 2);
  // It goes some way below the bound, so that the next call need not sort them again.
  if (bytes_ - own > most) drop_idle(own + most - usual / 2);
  return {budget, bytes_ - std::min(bytes_, own)};
}

}  // namespace lastmove
