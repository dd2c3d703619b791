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
    found->second.last_use = ++clock_;
    return found->second.result;
  }
  if (const auto missed = dropped_.extract(hash_of_entry(key)))
    missed_bytes_ = std::min(missed_bytes_ + missed.mapped(), SIZE_MAX / 4);
  return nullptr;
}

// Returns how many of the bytes are left.
std::size_t Cache::drop_idle(std::size_t bytes, std::size_t most_kept) {
  constexpr std::size_t most_remembered = 1024;
  std::vector<decltype(entries_)::iterator> idle;
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    if (entry->second.result.use_count() == 1) idle.push_back(entry);
  }
  std::ranges::sort(idle, {}, [](const auto& entry) { return entry->second.last_use; });
  for (const auto& entry : idle) {
    if (bytes <= most_kept) break;
    const std::size_t own = overhead_of_an_entry + entry->second.bytes(entry->second.result.get());
    if (dropped_.size() == most_remembered) dropped_.clear();
    dropped_[hash_of_entry(entry->first)] = own;
    bytes -= std::min(bytes, own);
    entries_.erase(entry);
  }
  return bytes;
}

Budget::Reservation Cache::make_room(const void* growing, Budget& budget) {
  constexpr std::size_t usual_idle_bytes = std::size_t{64} << 20;
  // Thousands of entries are small ones, and to measure them at each call would be quadratic.
  if (++calls_since_measuring_ < entries_.size() / 256) return {budget, 0};
  calls_since_measuring_ = 0;
  std::size_t bytes = 0;
  for (const auto& [key, entry] : entries_) {
    if (entry.result.get() != growing)
      bytes += overhead_of_an_entry + entry.bytes(entry.result.get());
  }
  const std::size_t left = budget.memory_left();
  const std::size_t usual = std::min(left / 8, usual_idle_bytes);
  const std::size_t most = std::min(usual + missed_bytes_, left / 3 * 2);
  // It goes some way below the bound, so that the next call need not sort them again.
  return {budget, bytes > most ? drop_idle(bytes, most - usual / 2) : bytes};
}

}  // namespace lastmove
