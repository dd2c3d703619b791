#include "games/graphs/symmetry.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/bit_set.hpp"
#include "games/graphs/nauty.hpp"

namespace lastmove {

VertexSets later_twins(const VertexSets& neighbours, Budget& budget) {
  VertexSets twins(neighbours.size(), neighbours.words());
  for (const bool are_joined : {false, true}) {
    std::map<std::vector<Word>, std::vector<Word>> classes;  // by their neighbours
    for (std::size_t v = neighbours.size(); v-- > 0;) {
      budget.spend();
      std::vector<Word> near(neighbours[v].begin(), neighbours[v].end());
      if (are_joined) set_bit(near, v);
      std::vector<Word>& later = classes.try_emplace(near, near.size()).first->second;
      for_each_bit(later, [&](std::size_t twin) { set_bit(twins[v], twin); });
      set_bit(later, v);
    }
  }
  return twins;
}

std::vector<Permutation> automorphisms(const VertexSets& neighbours, const VertexSets& twins,
                                       std::size_t most, Budget& budget) {
  std::vector<std::size_t> ranks(neighbours.size());
  for (std::size_t v = 0; v < ranks.size(); ++v)
    for_each_bit(twins[v], [&](std::size_t) { ++ranks[v]; });
  const std::vector<Permutation> generators = generating_automorphisms(neighbours, ranks, budget);

  std::vector<Permutation> found{Permutation(neighbours.size())};
  std::iota(found[0].begin(), found[0].end(), 0);
  std::set seen{found[0]};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const Permutation& generator : generators) {
      if (found.size() == most) return found;
      budget.spend(1 + generator.size() / 64);
      Permutation product = found[next];
      for (std::uint16_t& image : product) image = generator[image];
      if (seen.insert(product).second) found.push_back(std::move(product));
    }
  }
  return found;
}

// For each d the vertices are taken in turn, and one is blocked if it is joined differently to
// those that came before it and are not.
VertexSets blocked_slides(const VertexSets& neighbours, Budget& budget) {
  const std::size_t size = neighbours.size();
  VertexSets blocked(size, neighbours.words());
  for (std::size_t d = 1; d < 64 * neighbours.words(); ++d) {
    std::vector<std::size_t> sliding;
    for (std::size_t v = 0; v < size; ++v) {
      const auto keeps_its_edge = [&](std::size_t other) {
        return has_bit(neighbours[v], other) == has_bit(neighbours[v - d], other - d);
      };
      if (v >= d && std::all_of(sliding.rbegin(), sliding.rend(), keeps_its_edge)) {
        sliding.push_back(v);
      } else {
        set_bit(blocked[v], d);
      }
    }
    budget.spend(1 + sliding.size() * sliding.size() / 512);
  }
  return blocked;
}

}  // namespace lastmove
