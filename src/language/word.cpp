#include "language/word.hpp"

namespace lastmove::language {

LuaWord LuaTable::get(LuaWord key) const {
  if (key > 0 && key <= std::ssize(entries_)) return entries_[static_cast<std::size_t>(key - 1)];
  const auto found = others_.find(key);
  return found == others_.end() ? word::nil : found->second;
}

// The words that are no numbers are all negative.
void LuaTable::set(LuaWord key, LuaWord value) {
  const bool erases = value == word::nil;
  if (key > 0 && key <= std::ssize(entries_)) {
    LuaWord& entry = entries_[static_cast<std::size_t>(key - 1)];
    holes_ = holes_ + (erases ? 1 : 0) - (entry == word::nil ? 1 : 0);
    entry = value;
    for (; !entries_.empty() && entries_.back() == word::nil; --holes_) entries_.pop_back();
  } else if (key == std::ssize(entries_) + 1 && !erases) {
    if (far_entries_ > 0) far_entries_ -= others_.erase(key);
    entries_.push_back(value);
    while (far_entries_ > 0 && others_.contains(++key)) {
      entries_.push_back(others_.at(key));
      far_entries_ -= others_.erase(key);
    }
  } else {
    const std::size_t before = others_.size();
    if (erases) {
      others_.erase(key);
    } else {
      others_[key] = value;
    }
    if (key > 0) far_entries_ = far_entries_ + others_.size() - before;
  }
}

void LuaTable::clear() {
  entries_.clear();
  if (!others_.empty()) others_.clear();
  holes_ = far_entries_ = 0;
}

void LuaTable::list_keys(LuaTable& keys) const {
  for (LuaWord key = 1; key <= std::ssize(entries_); ++key) keys.append(key);
  for (const auto& [key, value] : others_) keys.append(key);
}

std::size_t Constants::bytes() const {
  std::size_t bytes = sizeof(LuaTable) * tables.capacity() + 96 * texts.size();
  for (const LuaTable& table : tables) bytes += table.bytes();
  return bytes;
}

}  // namespace lastmove::language
