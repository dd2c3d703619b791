// A solution that has been proved, and the questions that it answers at any size.
#pragma once

#include "engines/prove/move_finder.hpp"
#include "engines/prove/recogniser.hpp"

namespace lastmove::prove {

class SolvedGame {
 public:
  SolvedGame(std::shared_ptr<Relations> relations, const Automaton& domain, Automaton solution,
             std::vector<std::string> rank, Budget& budget);

  const Problem& problem() const { return relations_->problem(); }
  /// These two have the position's numbers in order, and the second then any value.
  const Automaton& domain() const { return domain_.set(); }
  const Automaton& solution() const { return lookup_.set(); }
  const std::vector<std::string>& rank() const { return rank_; }
  bool has_values() const { return problem().value.has_value(); }
  std::size_t bytes() const { return relations_->translate.bytes(); }

  // Of one position. The others may be asked only if it is covered.

  bool covers(Numbers position);
  bool loses(Numbers position) { return lookup_.accepts(position); }
  Integer value(Numbers position) { return lookup_.value_at(position).value(); }
  MoveFinder& moves_to_value() { return to_value_; }

  // Of the members. For `total`, each range must have an end.

  bool has_members(Budget& budget);
  struct Total {
    Integer members;
    Integer sum;
  };
  /// The summand may be empty. Throws an Obstacle if it is not linear.
  Total total(bool of_losses, std::string_view summand, Budget& budget);
  /// Its numbers, in dictionary order, within a box.
  bool each_loss(const std::vector<Bounds>& box, Budget& budget, Sink<std::vector<Integer>> sink);
  /// Reads the variables in order, and then the value if the statement is of those.
  Recogniser of_members(Budget& budget);
  /// Whether a formula says the same of every member. False too if that cannot be told.
  bool agrees_with(std::string_view formula, Budget& budget);

 private:
  const Automaton& losing_members(Budget& budget);

  std::shared_ptr<Relations> relations_;
  Automaton solution_;
  Recogniser domain_;
  Recogniser lookup_;
  std::vector<std::string> rank_;
  MoveFinder to_value_;
  std::optional<Automaton> losing_members_;
};

}  // namespace lastmove::prove
