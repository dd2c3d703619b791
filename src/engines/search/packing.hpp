// A state of any numbers as a key, by variable-length coding. Each number takes a byte for each
// seven bits that it needs, so most states fit in one word. The top bit of a byte says that more
// follow. A byte of 1 marks the end, so the last word is never 0, even if the state ends in zeros.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "model/bit_rules.hpp"

namespace lastmove::search {

template <class Words>
[[gnu::always_inline]] inline void append_key(State state, Words& words) {
  Word word = 0;
  unsigned filled = 0;
  const auto put = [&](Word byte) {
    word |= byte << filled;
    if ((filled += 8) < 64) return;
    words.push_back(word);
    word = filled = 0;
  };
  for (const std::int64_t number : state) {
    // Zigzag coding: the sign goes to the lowest bit, so small negative numbers stay short.
    Word bits = static_cast<Word>(number) << 1 ^ static_cast<Word>(number >> 63);
    for (; bits >= 128; bits >>= 7) put((bits & 127) | 128);
    put(bits);
  }
  words.push_back(word | Word{1} << filled);
}

inline void unpack(Key key, std::pmr::vector<std::int64_t>& state) {
  state.clear();
  Word bits = 0;
  unsigned filled = 0;
  // A 1 is the end mark only if it is in the last word, with nothing above it.
  for (std::size_t i = 0; i < 8 * (key.size() - 1) || key.back() >> i % 8 * 8 != 1; ++i) {
    const Word byte = key[i / 8] >> i % 8 * 8 & 255;
    bits |= (byte & 127) << filled;
    filled += 7;
    if (byte >= 128) continue;
    state.push_back(static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1))));
    bits = filled = 0;
  }
}

}  // namespace lastmove::search
