// A sum of parts as one game, for play in which values do not add up.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <vector>

#include "core/play.hpp"
#include "search/node_table.hpp"

namespace lastmove::search {

/// A state is the sorted numbers of its parts. Misère play becomes normal play by one more move,
/// open only to a player who has no other, after which the game is over.
class WholeSum : public Rules {
 public:
  WholeSum(Play play, Budget& budget) : play_(play), nodes_(budget), by_number_(&budget) {}

  /// The word that stands for this part in a state.
  std::int64_t word_for(const Part& part) const { return remember(nodes_.intern(part)); }

  std::string id() const override { return play_ == Play::misere ? "misere sum" : "sum"; }
  bool options(State state, Budget& budget, Sink<Option> sink) const override;

 private:
  std::int64_t remember(const Node& node) const;

  Play play_;
  // Numbering a part changes the meaning of no state.
  mutable NodeTable nodes_;
  mutable std::pmr::vector<const Node*> by_number_;
};

}  // namespace lastmove::search
