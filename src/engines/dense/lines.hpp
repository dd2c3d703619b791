// What a sweep has met on each line of a box, so that a ray along it takes one look.
//
// For outcomes a line keeps the last position on it that is no win, as twice its index plus its
// cell. If that is before a ray, all the ray's options are wins. If it is on the ray, it is the one
// that matters. For values a line keeps a word that says whether any position on it is stuck, and
// then a bit for each value that it has had; for distances, the best that it has had. Those serve a
// ray from the position at hand to the edge of the box.
#pragma once

#include <vector>

#include "engines/dense/box.hpp"
#include "host/memory.hpp"

namespace lastmove::dense {

/// By axis. The first step that is not 0 is positive.
using LineDirection = std::vector<std::int64_t>;

/// All those that go in one direction.
class Lines {
 public:
  /// How many there are, with a few that miss the box.
  static double count(const Box& box, const LineDirection& direction);

  Lines(const Box& box, LineDirection direction, std::size_t bytes_of_each);

  const LineDirection& direction() const { return direction_; }
  std::size_t bytes() const { return bytes_; }
  language::Tree address() const;
  /// The number of the line through the position with these offsets.
  language::Tree through(std::span<const language::Tree> offsets) const;

 private:
  std::vector<std::int64_t> sides_;
  LineDirection direction_;
  std::size_t bytes_;
  host::ZeroedMemory memory_;
};

/// For a program's `load` and `store`.
inline std::int64_t address_of(const void* memory) {
  return static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(memory));
}

// These are for indexes and the like, which cannot overflow.

inline language::Tree sum(language::Tree a, language::Tree b) {
  return wrapping(language::Op::add, std::move(a), std::move(b));
}
inline language::Tree sum(const language::Tree& a, std::int64_t b) {
  return b == 0 ? a : sum(a, language::constant(b));
}
inline language::Tree difference(language::Tree a, language::Tree b) {
  return wrapping(language::Op::subtract, std::move(a), std::move(b));
}
inline language::Tree times(const language::Tree& number, std::int64_t factor) {
  return factor == 1 ? number
                     : wrapping(language::Op::multiply, number, language::constant(factor));
}

}  // namespace lastmove::dense
