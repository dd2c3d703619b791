// The names of a graph's vertices, which are numbered in the order that moves are listed in: whole
// numbers from the least, then other names as they first appear.
#pragma once

#include <tsl/robin_map.h>

#include <bit>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "math/matching/adjacency_graph.hpp"

namespace lastmove {

using matching::Edge;
using matching::Vertex;

/// Whether a name is a whole number, written with no leading zero.
bool is_numeral(std::string_view name);

/// Names are added, then settled once, and then looked up.
class VertexNames {
 public:
  /// Numbers below this are kept as bits, which is many times as fast as hashing them.
  static constexpr Vertex small = 100'000'000;

  /// These return a stand-in for the vertex, which `settle` replaces.
  Vertex add(std::string_view name);
  Vertex add_small(Vertex number) {
    if (number / 64 >= small_.size()) small_.resize(number / 64 + 1);
    size_ += static_cast<std::size_t>(~small_[number / 64] >> number % 64 & 1);
    small_[number / 64] |= std::uint64_t{1} << number % 64;
    return number;
  }

  /// Counts these names, which were added late, as the first to appear.
  void put_first(std::span<const std::string> names);

  std::optional<Vertex> stand_in(std::string_view name) const;
  bool contains(std::string_view name) const { return stand_in(name).has_value(); }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return bytes_ + 8 * size_; }

  /// Of the small numbers, or 0.
  std::size_t largest_number() const {
    return small_.empty()
               ? 0
               : 64 * small_.size() - 1 - static_cast<std::size_t>(std::countl_zero(small_.back()));
  }

  /// The names that are not small numbers, in the order in which they were added.
  const std::deque<std::string>& words() const { return words_; }

  void settle(std::span<Edge> edges, Budget& budget);

  /// From now on the number 0 is called r1c1, and so on, row by row.
  void name_as_cells(Vertex columns) { columns_ = columns; }

  std::optional<Vertex> find(std::string_view name) const;
  std::string name(Vertex v) const;

 private:
  Vertex vertex_for(Vertex stand_in) const;

  std::vector<std::uint64_t> small_;
  std::deque<std::string> words_;
  tsl::robin_map<std::string_view, Vertex> index_of_word_;
  std::vector<Vertex> first_words_;
  std::size_t size_ = 0;
  std::size_t bytes_ = 0;
  Vertex columns_ = 0;  // if the names are cells

  std::vector<Vertex> small_before_;  // how many, for each word of small_
  std::vector<Vertex> vertex_of_word_;
  std::vector<Vertex> stand_ins_;  // by vertex
};

}  // namespace lastmove
