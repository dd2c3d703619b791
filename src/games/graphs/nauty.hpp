// The one call of nauty (McKay and Piperno, "Practical graph isomorphism, II", 2014). Its header
// defines many short names, so it is compiled apart.
#pragma once

#include "games/graphs/symmetry.hpp"

namespace lastmove {

/// They generate the automorphisms that keep each vertex's colour: all of them, or only some if
/// that would take more than a fraction of a second.
std::vector<Permutation> generating_automorphisms(const VertexSets& neighbours,
                                                  std::span<const std::size_t> colours,
                                                  Budget& budget);

}  // namespace lastmove
