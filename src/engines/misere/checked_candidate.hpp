// Checks a candidate for all positions, one heap size after another (Plambeck and Siegel, "Misère
// quotients for impartial games", 2008). By induction it is right if no move joins two lost
// positions, and every other position with a move has one to a lost position.
//
// A move that joins two lost positions is a conflict. A move changes one heap, so it is enough to
// try each heap beside each element. Sets of elements are rows of bits, so that tries 64 at once.
//
// The second condition is about infinitely many positions, so each is summed up by its element and
// its gaps: the elements z such that, beside a position of element z, it is claimed to be won but
// has no winning move of its own. A sum has the gaps that both its parts leave open, and the claim
// fails just when the identity is a gap. A position is dominated if an earlier one has its element
// and all its gaps. It need not be kept, and that leaves few.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engines/misere/candidate.hpp"
#include "model/take_and_break.hpp"

namespace lastmove::misere {

// Sets of elements, as rows of bits.

using Bits = std::span<std::uint64_t>;
using ConstBits = std::span<const std::uint64_t>;

inline bool contains(ConstBits set, std::size_t x) { return (set[x / 64] >> x % 64 & 1) != 0; }
/// Without a branch, which would be mispredicted half the time.
inline void insert_if(bool wanted, Bits set, std::size_t x) {
  set[x / 64] |= static_cast<std::uint64_t>(wanted) << x % 64;
}

inline bool is_subset(ConstBits part, ConstBits whole) {
  for (std::size_t i = 0; i < part.size(); ++i) {
    if ((part[i] & ~whole[i]) != 0) return false;
  }
  return true;
}

/// Many sets of one monoid's elements, side by side.
class SetList {
 public:
  explicit SetList(std::size_t order = 1, std::size_t size = 0)
      : words_((order + 63) / 64), bits_(size * words_) {}

  std::size_t words() const { return words_; }
  std::size_t size() const { return bits_.size() / words_; }
  Bits operator[](std::size_t index) { return {&bits_[index * words_], words_}; }
  ConstBits operator[](std::size_t index) const { return {&bits_[index * words_], words_}; }

  /// The set may not be one of these.
  void push(ConstBits set) { bits_.insert(bits_.end(), set.begin(), set.end()); }
  void resize(std::size_t size) { bits_.resize(size * words_); }

 private:
  std::size_t words_;
  std::vector<std::uint64_t> bits_;
};

// The elements that a heap's options have.

/// In a take-and-break game, the splits of each number of stones are worked out once for all takes.
/// So every call must be about the same monoid, and the same elements for earlier heaps.
class OptionElements {
 public:
  /// Each element once. The list is valid until the next call.
  const std::vector<Element>& of(HeapNumber heap, const HeapList& list, const Candidate& candidate,
                                 Budget& budget);

 private:
  struct Game {
    std::vector<Element> by_size;
    std::vector<std::vector<Element>> pairs;  // by stones: the elements of their splits in two
  };

  void take_and_break(std::size_t size, const TakeAndBreak& rules, Game& game,
                      const Candidate& candidate, Budget& budget);
  void gather(std::vector<Element>& elements);

  std::vector<Game> games_;
  std::vector<std::uint16_t> seen_;  // not bytes, which the compiler must assume to alias the table
  std::vector<Element> found_;
};

class CheckedCandidate {
 public:
  /// No heap is checked yet.
  CheckedCandidate(Candidate candidate, Budget& budget);

  const Candidate& candidate() const { return candidate_; }

  /// About the memory that it takes, with its list of heaps and room to grow.
  std::size_t bytes() const;

  /// Checks all the heaps. Returns the earliest position whose outcome the candidate gets wrong.
  std::optional<Heaps> first_failure(const HeapList& list, Budget& budget);

  /// Once they have passed: gives the list's newest heap an element, if one will do.
  bool assign_element(const HeapList& list, Budget& budget);

  /// Whether a heap has a winning move beside a position of this element.
  bool wins_beside(HeapNumber heap, Element others) const { return contains(wins_[heap], others); }

 private:
  // A position that is kept: the one at the index `rest`, plus `heap`.
  struct KeptPosition {
    Element element;
    std::uint32_t rest;
    HeapNumber heap;
  };
  static constexpr std::uint32_t none = UINT32_MAX;

  bool find_wins(HeapNumber heap, const HeapList& list, Budget& budget);
  std::optional<Element> first_conflict(HeapNumber heap, Element x) const;
  std::vector<std::uint64_t> gaps_of(HeapNumber heap, Element x) const;
  bool is_dominated(Element x, ConstBits gaps, Budget& budget) const;
  std::optional<Heaps> check_sums(HeapNumber heap, Element x, Budget& budget);
  void keep(const KeptPosition& position, ConstBits gaps, Budget& budget);
  void roll_back_to(std::size_t count);

  Candidate candidate_;
  OptionElements options_;
  SetList loses_beside_;  // by element: the z with which its product loses
  SetList wins_;          // by heap: the z beside which it has a winning move
  // Earliest first. None is dominated, or has the identity as a gap.
  std::vector<KeptPosition> kept_;
  SetList gaps_;                          // as kept_
  std::vector<SetList> gaps_by_element_;  // the same sets again, side by side for `is_dominated`
  std::size_t committed_ = 0;             // how many of kept_ belong to heaps that have passed
};

}  // namespace lastmove::misere
