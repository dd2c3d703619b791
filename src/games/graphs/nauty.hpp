// The calls of nauty (McKay and Piperno, "Practical graph isomorphism, II", 2014). Its header
// defines many short names, so it is compiled apart.
#pragma once

#include <optional>

#include "games/graphs/symmetry.hpp"

namespace lastmove {

/// They generate the automorphisms that keep each vertex's colour: all of them, or only some if
/// that would take more than a fraction of a second.
std::vector<Permutation> generating_automorphisms(const VertexSets& neighbours,
                                                  std::span<const std::size_t> colours,
                                                  Budget& budget);

/// For each place, the vertex to put there, so that all graphs that are the same but for their
/// numbering become equal. The vertices stay in the order of their colours. Nothing if that would
/// take as long.
std::optional<Permutation> canonical_order(const VertexSets& neighbours,
                                           std::span<const std::size_t> colours, Budget& budget);

}  // namespace lastmove
