#pragma once

#include <algorithm>
#include <cstddef>

namespace lastmove {

/// A guess at how hard a piece of a graph is to search: the square of its size, but less if it has
/// a narrow neck near its middle, since it will soon break there. The weights were chosen by trial.
class PieceCost {
 public:
  /// Each edge through a neck makes it so many 64ths less likely to break.
  PieceCost(std::size_t size, int edge_weight)
      : size_(static_cast<int>(size)), edge_weight_(edge_weight) {}

  /// Passes the next vertex, which has so many more edges to later vertices than to earlier ones.
  void pass(int more_edges) {
    neck_ += more_edges;
    ++passed_;
    saving_ =
        std::max(saving_, passed_ * (size_ - passed_) * std::max(64 - edge_weight_ * neck_, 0));
  }

  /// Forgets the vertices that were passed, but not the best neck.
  void start_again() { neck_ = passed_ = 0; }

  std::size_t total() const {
    return static_cast<std::size_t>(64 * size_ * size_ - saving_ / 2 * 3);
  }

 private:
  int size_;
  int edge_weight_;
  int passed_ = 0;
  int neck_ = 0;
  int saving_ = 0;
};

}  // namespace lastmove
