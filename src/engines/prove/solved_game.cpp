#include "engines/prove/solved_game.hpp"

#include <algorithm>

namespace lastmove::prove {

SolvedGame::SolvedGame(std::shared_ptr<Relations> relations, const Automaton& domain,
                       Automaton solution, std::vector<std::string> rank, Budget& budget)
    : relations_(std::move(relations)),
      solution_(std::move(solution)),
      domain_(Automata(domain.numeration, budget).in_order(domain, problem().position)),
      lookup_(Automata(domain.numeration, budget).in_order(solution_, relations_->tracks())),
      rank_(std::move(rank)),
      to_value_(relations_, solution_) {}

bool SolvedGame::covers(Numbers position) {
  return position.size() == problem().position.size() && std::ranges::min(position) >= 0 &&
         domain_.accepts(position);
}

const Automaton& SolvedGame::losing_members(Budget& budget) {
  if (!losing_members_)
    losing_members_ = relations_->members_in(relations_->losses_in(solution_, budget), budget);
  return *losing_members_;
}

bool SolvedGame::has_members(Budget& budget) {
  const Automaton everywhere = Automata(relations_->numeration(), budget).everything();
  return relations_->has_any(relations_->members_in(everywhere, budget), budget);
}

// The summand gets a track: one where it is positive, and one where it is negative.
SolvedGame::Total SolvedGame::total(bool of_losses, std::string_view summand, Budget& budget) {
  Problem& own = relations_->problem();
  const Automata automata(relations_->numeration(), budget);
  const Automaton members =
      of_losses ? losing_members(budget) : relations_->members_in(automata.everything(), budget);
  Total total{Slice(members, relations_->ranges(), budget).count()};
  if (summand.empty()) return total;
  std::vector<relate::Fault> faults;
  const relate::Value value = own.of_variables(summand, faults, budget);
  if (!faults.empty() || !std::ranges::all_of(value, &relate::Case::is_number))
    throw Obstacle{faults.empty() ? msg("a number is missing") : faults[0].why};
  const Unknown size = own.logic.fresh();
  for (const int sign : {1, -1}) {
    const Condition has_size =
        own.compare(language::Op::equal, value, {{own.logic.truth(true), Linear::of(size) * sign}});
    const Automaton sized = automata.both(relations_->translate.narrowed(members, has_size, budget),
                                          automata.everything({size}));
    total.sum += Slice(sized, relations_->ranges(), budget).sum_of(size) * sign;
  }
  return total;
}

bool SolvedGame::each_loss(const std::vector<Bounds>& box, Budget& budget,
                           Sink<std::vector<Integer>> sink) {
  Box bounds = relations_->ranges();  // which the conditions may have narrowed
  Order order;
  for (const Unknown variable : problem().variables) {
    const Bounds& asked = box.at(order.size());
    Bounds& both = bounds.try_emplace(variable, asked).first->second;
    both.least = std::max(both.least, asked.least);
    if (asked.most) both.most = std::min(both.most.value_or(*asked.most), *asked.most);
    if (both.most && *both.most < both.least) return true;
    order.emplace_back(variable, false);
  }
  return Slice(losing_members(budget), std::move(bounds), budget)
      .each(order, [&](const Point& point) {
        std::vector<Integer> numbers;
        for (const auto& each : order) numbers.push_back(point.at(each.first));
        return sink(numbers);
      });
}

Recogniser SolvedGame::of_members(Budget& budget) {
  const Automata automata(relations_->numeration(), budget);
  Unknowns order = problem().variables;
  if (!problem().statement.is_of_values)
    return Recogniser(automata.in_order(losing_members(budget), order));
  order.push_back(*problem().value);
  return Recogniser(automata.in_order(relations_->members_in(solution_, budget), order));
}

bool SolvedGame::agrees_with(std::string_view formula, Budget& budget) try {
  std::vector<relate::Fault> faults;
  const Condition claim = relations_->problem().as_claim(formula, faults, budget);
  const auto happens = [&](const relate::Fault& fault) {
    return !relations_->translate(fault.when, budget).is_empty();
  };
  const Automaton everywhere = Automata(relations_->numeration(), budget).everything();
  return std::ranges::none_of(faults, happens) &&
         !relations_->has_any(relations_->against(claim, solution_, everywhere, budget), budget);
} catch (const Obstacle&) {
  return false;
}

}  // namespace lastmove::prove
