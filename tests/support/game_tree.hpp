// The reference that everything is compared with: the whole tree of a position, solved from the
// definitions. It uses only Term::moves, while the product's search uses only Rules::options.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/term.hpp"

namespace lastmove::test {

class GameTree {
 public:
  struct Node {
    std::vector<std::string> successors;  // in the order of the moves
    Outcome outcome = Outcome::draw;
    bool has_cycles = true;
    std::size_t value = 0;     // for normal play, where there are no cycles
    std::size_t distance = 0;  // to the end, if the winner hurries and the loser delays
  };

  explicit GameTree(const std::string& position);

  /// By the text of the position.
  const std::map<std::string, Node>& nodes() const { return nodes_; }

 private:
  std::string add(const Position& position);
  bool settle_outcomes(std::size_t distance);
  bool settle_values();

  Play play_;
  std::map<std::string, Node> nodes_;
};

/// Expects outcome, value, distance, moves and count to be those of the tree, with shortcuts and
/// without.
void expect_agreement_everywhere(const std::string& position);

/// The same at the start, and at about `count` other positions of a tree that is large.
void expect_agreement_on_a_sample(const std::string& position, std::size_t count);

}  // namespace lastmove::test
