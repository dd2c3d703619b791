// How large the numbers in a formula can get, by interval arithmetic.
//
// What a loop or a recursion works out is not followed. Instead the C++ checks it as it runs, which
// keeps it within `checked_bits`.
#pragma once

#include <map>
#include <set>

#include "language/tree.hpp"

namespace lastmove::language {

struct Bounds {
  double least = 0;
  double most = 0;
  bool is_followed = true;
};

class BoundsOf {
 public:
  static constexpr double largest_word = 0x1p63;
  static constexpr std::size_t checked_bits = 124;

  /// For variables from their `least` up to 10^18. The tree can be printed.
  BoundsOf(const Tree& whole, std::vector<std::int64_t> least);

  /// Of a part of the whole; for a list, of its entries.
  Bounds operator()(const Tree& part) const { return known_.at(part.get()); }

  /// Whether the step may pass `checked_bits`, though only by way of what is not followed.
  bool needs_check(const Node& step) const { return checked_.contains(&step); }
  bool follows_all() const { return follows_all_; }
  bool fits_64_bits() const { return follows_all_ && largest_ < largest_word; }
  /// Of the steps that are followed: one that may pass 128 bits, or that may give more than 64 to
  /// an operation on words. Null if there is none.
  const Tree& too_wide() const { return too_wide_; }

 private:
  void note(const Node* node, Bounds bounds);
  void bind(const Tree& local, Bounds first);
  Bounds visit(const Tree& tree);
  Bounds of_step(const Node& node, std::span<const Bounds> parts);

  std::vector<std::int64_t> least_;
  std::set<const Node*> changed_;  // the locals that are assigned to
  std::map<const Node*, Bounds> known_;
  std::set<const Node*> checked_;
  double largest_ = 0;
  bool follows_all_ = true;
  Tree too_wide_;
};

/// Whether it is an error to give it more than 64 bits.
bool takes_words(const Node& step);

}  // namespace lastmove::language
