// Guesses a larger candidate (after Plambeck and Siegel 2008). Some heaps are taken out of the old
// monoid, and each gets a counter of its own; every element of the result then gets the outcome
// that the options of its earliest position give. A wrong guess costs only time, as every candidate
// is checked.
//
// The guess may be far larger than the quotient, so it has no table of products. It keeps only the
// products with its generators, and a table is made once equivalent elements are merged.
#pragma once

#include <cstdint>
#include <vector>

#include "engines/misere/candidate.hpp"
#include "engines/misere/checked_candidate.hpp"

namespace lastmove::misere {

/// Counts copies of a heap: exactly up to `tail`, and from there round a cycle.
struct Counter {
  HeapNumber heap;
  std::uint32_t tail;
  std::uint32_t cycle;
};

class Expansion {
 public:
  /// It borrows its arguments. Heaps without a counter keep their element of `base`.
  Expansion(const Candidate& base, const HeapList& list, std::vector<Counter> counters,
            Budget& budget);

  bool loses(const Heaps& position) const { return loses_[number_[product(position)]]; }

  /// The same guess, with elements merged that no position tells apart.
  Candidate reduced() const;

 private:
  // An element of the base, times `counter_states_`, plus a number with one digit for each counter,
  // in mixed radix.
  using Code = std::uint32_t;
  static constexpr std::uint32_t none = UINT32_MAX;

  // A code that some position has.
  struct Member {
    Code code;
    std::uint32_t rest;       // its earliest position is that of this member,
    std::uint32_t generator;  // plus the heap of this generator
  };
  // A heap whose code is not a product of earlier heaps.
  struct Generator {
    HeapNumber heap;
    std::vector<std::uint32_t> action;  // by member: its product with this heap
    std::vector<Code> options;
  };

  Code times(Code a, Code b) const;
  Code product(std::span<const HeapNumber> heaps) const;
  void generate();
  void find_outcomes();
  std::vector<std::uint32_t> classes() const;

  const Candidate& base_;
  const HeapList& list_;
  std::vector<Counter> counters_;
  Budget& budget_;
  std::uint32_t counter_states_ = 1;
  std::vector<Code> of_heap_;
  std::vector<Member> members_;        // in the order of their earliest positions
  std::vector<std::uint32_t> number_;  // by code: the member, or none
  std::vector<Generator> generators_;
  std::vector<bool> loses_;  // by member
};

// Finds the quotient for a heap that fits no element of the old one: guess, check, and repair the
// earliest failure, until there is none. It does not end if that quotient is infinite.

/// `old` is right for all but the list's newest heap.
CheckedCandidate grow(const Candidate& old, const HeapList& list, Budget& budget);

}  // namespace lastmove::misere
