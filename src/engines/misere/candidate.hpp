// The parts of a misère quotient (Plambeck 2005). Each heap has an element of a commutative monoid,
// a position has the product of its heaps' elements, and that product says who wins. So a position
// of any size costs one lookup for each heap. A candidate is such a monoid that may yet be wrong.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/rules.hpp"

namespace lastmove::misere {

using HeapNumber = std::uint32_t;

/// A position, with its latest heap first. Positions are ordered as these lists are: then every
/// move leads to an earlier one, and adding a heap to two positions keeps their order.
using Heaps = std::vector<HeapNumber>;

/// The heaps that a quotient covers, of one game or several. They are numbered so that a move
/// leaves only earlier ones.
class HeapList {
 public:
  struct Heap {
    std::size_t game;
    std::size_t size;
  };

  explicit HeapList(std::vector<RulesPtr> games)
      : games_(std::move(games)), numbers_(games_.size()) {}

  const std::vector<RulesPtr>& games() const { return games_; }
  HeapNumber count() const { return static_cast<HeapNumber>(heaps_.size()); }
  const Heap& operator[](HeapNumber number) const { return heaps_[number]; }

  /// The numbers of a game's heaps, by size from 0.
  const std::vector<HeapNumber>& of_game(std::size_t game) const { return numbers_[game]; }

  /// Adds the game's next size, or takes back the last addition.
  void push(std::size_t game);
  void pop();

  /// Throws OutOfReach if a move leaves anything but smaller heaps.
  void for_each_option(HeapNumber heap, Budget& budget,
                       FunctionRef<void(std::span<const HeapNumber>)> visit) const;

 private:
  std::vector<RulesPtr> games_;
  std::vector<std::vector<HeapNumber>> numbers_;
  std::vector<Heap> heaps_;
};

using Element = std::uint16_t;
inline constexpr Element identity = 0;

/// A commutative monoid, with the claim that a position is lost exactly when the product of its
/// heaps' elements is a losing one. Elements are numbered in the order of their earliest positions.
struct Candidate {
  /// The earliest position of an element is that of `rest`, plus `heap`.
  struct Origin {
    Element rest;
    HeapNumber heap;
  };

  std::vector<Element> table{identity};  // the products, row by row
  std::vector<Origin> origins{{}};       // by element
  std::vector<bool> loses{false};        // by element; the empty position is won
  std::vector<Element> of_heap;          // by heap number

  std::size_t order() const { return origins.size(); }
  std::span<const Element> row(Element x) const { return {&table[x * order()], order()}; }
  Element times(Element x, Element y) const { return table[x * order() + y]; }

  Element product(std::span<const HeapNumber> heaps) const {
    Element x = identity;
    for (const HeapNumber heap : heaps) x = times(x, of_heap[heap]);
    return x;
  }

  /// The powers of x from the 0th on: how many never return, and the length of the cycle after
  /// them.
  std::pair<std::uint32_t, std::uint32_t> powers_of(Element x) const {
    std::vector<Element> powers;
    for (Element power = identity;; power = times(power, x)) {
      const auto first = std::ranges::find(powers, power);
      if (first != powers.end()) return {first - powers.begin(), powers.end() - first};
      powers.push_back(power);
    }
  }

  Heaps earliest(Element x) const {
    Heaps heaps;
    for (; x != identity; x = origins[x].rest) heaps.push_back(origins[x].heap);
    return heaps;
  }
};

// A quotient in words. The heaps that bring new elements are lettered in order, and an element is
// named by its earliest position, as in "ab^2".

class Presentation {
 public:
  /// It borrows the monoid.
  explicit Presentation(const Candidate& monoid);

  std::string name(Element x) const { return word(monoid_.earliest(x)); }

  /// Such as "<a, b | a^2 = 1, b^3 = b>". Putting right sides for left ones, for as long as one
  /// can, turns any product into its name.
  std::string text() const;

  /// Such as "a, b^2".
  std::string losing_names() const;

 private:
  std::string word(const Heaps& heaps) const;
  bool is_name(const Heaps& heaps) const {
    return monoid_.earliest(monoid_.product(heaps)) == heaps;
  }

  const Candidate& monoid_;
  Heaps generators_;
};

}  // namespace lastmove::misere
