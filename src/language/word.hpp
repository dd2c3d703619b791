// Every value of a running program is one 64-bit word. A number is itself. Nil, the truth values,
// strings and tables take a block of words that no game is likely to meet, and a program that does
// meet one as a number faults. So numbers need no tag, and cost nothing where their type is known.
#pragma once

#include <tsl/robin_map.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lastmove::language {

using LuaWord = std::int64_t;

namespace word {

/// The upper half of each word that is no number.
inline constexpr std::uint32_t tag = 0xA7C35E91;
inline constexpr LuaWord nil = static_cast<LuaWord>(std::uint64_t{tag} << 32);
inline constexpr LuaWord no = nil + 1;
inline constexpr LuaWord yes = nil + 2;
/// A string whose letters were not worked out. It can serve as a move's label, and no more.
inline constexpr LuaWord some_text = nil + 3;
/// The first of the constant strings.
inline constexpr LuaWord times = nil + 4;
inline constexpr LuaWord first_table = nil + (LuaWord{1} << 31);

constexpr bool is_number(LuaWord value) { return static_cast<std::uint64_t>(value) >> 32 != tag; }
constexpr bool is_true(LuaWord value) { return value != nil && value != no; }
constexpr bool is_text(LuaWord value) { return value >= some_text && value < first_table; }
constexpr bool is_table(LuaWord value) { return !is_number(value) && value >= first_table; }
constexpr std::size_t table_index(LuaWord table) {
  return static_cast<std::size_t>(table - first_table);
}

}  // namespace word

/// A table of Lua.
class LuaTable {
 public:
  const std::vector<LuaWord>& entries() const { return entries_; }
  /// Whether the entries from 1 on have no nil among or after them, so that Lua's length is theirs.
  bool is_sequence() const { return holes_ == 0 && far_entries_ == 0; }
  std::size_t other_keys() const { return others_.size(); }
  std::size_t bytes() const { return 8 * entries_.capacity() + 24 * others_.bucket_count(); }

  LuaWord get(LuaWord key) const;
  void set(LuaWord key, LuaWord value);
  /// Takes the next place even if the value is nil, as a constructor does.
  void append(LuaWord value) {
    holes_ += value == word::nil ? 1 : 0;
    entries_.push_back(value);
  }
  void clear();
  void list_keys(LuaTable& keys) const;

  /// To change a sequence, with values that are not nil.
  std::vector<LuaWord>& sequence() { return entries_; }

 private:
  struct Hash {
    std::size_t operator()(LuaWord key) const {
      return static_cast<std::size_t>(
          static_cast<std::uint64_t>(key ^ key >> 32) * 0x9E3779B97F4A7C15 >> 32);
    }
  };

  std::vector<LuaWord> entries_;  // at the keys from 1 on
  tsl::robin_map<LuaWord, LuaWord, Hash> others_;
  std::size_t holes_ = 0;
  std::size_t far_entries_ = 0;  // the others whose keys are positive numbers
};

/// What a file's set-up code has left, as far as its rules can reach.
struct Constants {
  std::vector<LuaTable> tables;
  std::map<std::string, LuaWord, std::less<>> texts{{"times", word::times}};

  LuaWord text(std::string_view letters) {
    return texts.emplace(letters, word::times + std::ssize(texts)).first->second;
  }
  std::size_t bytes() const;
};

}  // namespace lastmove::language
