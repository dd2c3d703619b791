#include "explore/guess/parts.hpp"

#include <algorithm>
#include <map>

namespace lastmove::guess {
namespace {

constexpr std::size_t always_kept = 20'000;
constexpr std::size_t most_parts = 300'000;
constexpr std::int32_t unknown_target = -1;
constexpr int cost_of_a_call = 4;

/// What a term makes of a call g: factor * g + constant.
struct Change {
  std::int32_t factor;
  std::int32_t constant;
  int cost;
};
constexpr std::array<Change, 6> changes{
    {{1, 0, 0}, {-1, 1, 2}, {1, 1, 2}, {2, 0, 4}, {2, 1, 6}, {2, -1, 6}}};

std::vector<Variables> members_of(std::span<const Sample* const> samples) {
  std::vector<Variables> members;
  for (const Sample* sample : samples) members.push_back(sample->member);
  return members;
}

std::int32_t lane_for(std::int64_t target) {
  return static_cast<std::int32_t>(std::min<std::int64_t>(target, 1 << 29));
}

// For each member, the targets of those that differ from it in just that variable.
auto targets_along(std::size_t variable, std::span<const Variables> members,
                   const Evidence& evidence) {
  constexpr std::int64_t most = 1 << 20;
  const auto others = [&](const Variables& member) {
    std::vector<std::int64_t> numbers;
    for (const Variable& each : member)
      numbers.push_back(&each == &member[variable] ? 0 : each.numbers[0]);
    return numbers;
  };
  std::map<std::vector<std::int64_t>, std::shared_ptr<std::vector<std::int32_t>>> lines;
  std::vector<std::shared_ptr<const std::vector<std::int32_t>>> by_member;
  for (const Variables& member : members)
    by_member.push_back(
        lines.try_emplace(others(member), std::make_shared<std::vector<std::int32_t>>())
            .first->second);
  for (const Sample& sample : evidence.samples()) {
    const auto line = lines.find(others(sample.member));
    const std::int64_t x = sample.member[variable].numbers[0];
    if (line == lines.end() || x < 0 || x > most) continue;
    if (x >= std::ssize(*line->second))
      line->second->resize(static_cast<std::size_t>(x) + 1, unknown_target);
    (*line->second)[static_cast<std::size_t>(x)] = lane_for(sample.target);
  }
  return by_member;
}

}  // namespace

Parts::Parts(const Evidence& evidence, std::span<const Sample* const> samples,
             const std::vector<Leaf>& leaves, std::optional<Recursion> recursion, Budget& budget)
    : evidence_(evidence),
      is_of_values_(evidence.target() == Target::value),
      members_(members_of(samples)),
      recursion_(std::move(recursion)),
      budget_(budget),
      bank_(members_, leaves, budget) {
  std::map<std::int32_t, int> counts;
  for (std::size_t i = 0; i < lane_count; ++i) {
    ++counts[targets_[i] = lane_for(samples[i]->target)];
    if_losing_[i] = targets_[i] == (is_of_values_ ? 0 : 1) ? -1 : 0;
  }
  const std::int32_t commonest =
      is_of_values_
          ? std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
                ->first
          : 1;
  commonest_ = LaneSet::where([&](std::size_t i) { return targets_[i] == commonest; });
  for (std::int32_t number = 0; number < (is_of_values_ ? 4 : 2); ++number) {
    add_term(LaneSet::where([&](std::size_t i) { return targets_[i] == number; }),
             is_of_values_ ? 1 : 0, {.kind = Source::Kind::constant, .number = number});
  }
  if (recursion_) smaller_ = targets_along(recursion_->variable, members_, evidence);
}

void Parts::grow(std::size_t most_tried) {
  bank_.grow(most_tried, [&](const Expression& expression) { look_at(expression); });
  compare_pairs(bank_.level() + 1, most_tried);
}

LaneSet Parts::where_right(const Lanes& lanes) const {
  return LaneSet::where([&](std::size_t i) { return lanes[i] == targets_[i]; });
}

void Parts::look_at(const Expression& expression) {
  constexpr int most_cost_in_a_test = 7;
  const Lanes& lanes = expression.lanes;
  const int cost = bank_.level();
  if (is_of_values_)
    add_term(where_right(lanes) & expression.defined, cost,
             {.kind = Source::Kind::expression, .left = expression.id});
  if (expression.is_constant()) return;
  for (const std::int32_t number : {0, 1}) {
    if (number < expression.least || number > expression.most) continue;
    add_condition(LaneSet::where([&](std::size_t i) { return lanes[i] == number; }),
                  expression.defined, cost + 1,
                  {.kind = Source::Kind::comparison, .number = number, .left = expression.id});
  }
  if (cost <= most_cost_in_a_test) {
    add_condition(LaneSet::where([&](std::size_t i) { return is_prime(Integer(lanes[i])); }),
                  expression.defined, cost + 4,
                  {.kind = Source::Kind::prime, .left = expression.id});
  }
  if (recursion_) return add_calls(expression);
  if (!is_of_values_) match_on_losses(expression);
  note_if_deciding(expression);
}

// Two expressions that agree on every loss make an equation, which is found at the cost of one
// side.
void Parts::match_on_losses(const Expression& expression) {
  const std::uint64_t hash = hash_of(expression.lanes, if_losing_);
  const auto earlier = by_losing_lanes_.find(hash);
  if (earlier == by_losing_lanes_.end()) {
    const auto& kept = bank_.of_cost(bank_.level());
    if (!kept.empty() && kept.back().id == expression.id)
      by_losing_lanes_.emplace(hash, &kept.back());
    return;
  }
  const Expression& other = *earlier->second;
  add_condition(
      LaneSet::where([&](std::size_t i) { return expression.lanes[i] == other.lanes[i]; }),
      expression.defined & other.defined,
      bank_.level() + bank_.cost(other.id) + 1 +
          (std::popcount(unsigned{expression.subjects} | other.subjects) > 1 ? surcharge : 0),
      {.kind = Source::Kind::comparison, .left = expression.id, .right = other.id});
}

void Parts::note_if_deciding(const Expression& expression) {
  constexpr std::size_t most_noted = 6;
  constexpr std::size_t slots = 512;
  if (deciding_.size() == most_noted || expression.defined != LaneSet::all()) return;
  std::array<std::uint8_t, slots> first{};  // the lane in which a result came up, from 1
  std::size_t repeats = 0;
  for (std::size_t i = 0; i + 1 < lane_count; ++i) {
    std::uint8_t& slot = first[static_cast<std::uint32_t>(expression.lanes[i]) % slots];
    if (slot == 0) {
      slot = static_cast<std::uint8_t>(i + 1);
    } else if (expression.lanes[slot - 1U] == expression.lanes[i]) {
      if (targets_[slot - 1U] != targets_[i]) return;
      repeats += members_[slot - 1U] != members_[i] ? 1U : 0U;
    }
  }
  if (repeats >= lane_count / 3) deciding_.push_back({bank_.tree(expression.id), bank_.level()});
}

std::vector<Leaf> Parts::take_deciding() { return std::exchange(deciding_, {}); }

// A recurrence that goes down by small steps would only restate the rules.
bool Parts::falls_fast(const Expression& argument) const {
  constexpr std::int64_t huge = std::int64_t{1} << 40;
  const Tree tree = bank_.tree(argument.id);
  if (find(tree, [](const language::Node& node) { return node.op == Op::block; })) return false;
  Variables member = evidence_.samples().back().member;
  Evaluator next(tree);
  for (const std::int64_t x : {huge, huge + 12345, 3 * huge - 1}) {
    member[recursion_->variable].numbers[0] = x;
    if (next(member, budget_).value_or(x) > x - x / 1000) return false;
  }
  return true;
}

void Parts::add_calls(const Expression& argument) {
  constexpr int most_cost_in_a_test = 7;
  Lanes results;
  for (std::size_t i = 0, unknown = 0; i < lane_count; ++i) {
    const std::int32_t x = argument.lanes[i];
    const bool is_smaller =
        x >= 0 && x < members_[i][recursion_->variable].numbers[0] && x < std::ssize(*smaller_[i]);
    results[i] = is_smaller ? (*smaller_[i])[static_cast<std::size_t>(x)] : unknown_target;
    if (results[i] == unknown_target && ++unknown > 8 + i / 4) return;
  }
  const LaneSet defined = argument.defined & LaneSet::where([&](std::size_t i) {
                            return results[i] != unknown_target;
                          });
  const int cost = bank_.level() + cost_of_a_call;
  const bool is_cheap = bank_.level() <= most_cost_in_a_test;
  std::optional<bool> is_fast;
  const auto may_call = [&] { return is_fast ? *is_fast : *(is_fast = falls_fast(argument)); };
  for (std::int32_t number = 0; const auto [factor, constant, more] :
                                std::span(changes).first(is_of_values_ ? changes.size() : 2)) {
    Lanes changed;
    for (std::size_t i = 0; i < lane_count; ++i) changed[i] = factor * results[i] + constant;
    const LaneSet right = where_right(changed) & defined;
    if ((is_cheap || right.size() > static_cast<int>(lane_count) * (is_of_values_ ? 3 : 6) / 8) &&
        may_call())
      add_term(right, cost + more,
               {.kind = Source::Kind::call, .op = Op::call, .number = number, .left = argument.id});
    ++number;
  }
  for (std::int32_t number = 0; is_cheap && number < (is_of_values_ ? 3 : 1) && may_call();
       ++number) {
    add_condition(LaneSet::where([&](std::size_t i) { return results[i] == number; }), defined,
                  cost + 1, {.kind = Source::Kind::call, .number = number, .left = argument.id});
  }
}

void Parts::compare_pairs(int cost, std::size_t most_pairs) {
  for (int costlier = cost - 1; 2 * costlier >= cost; --costlier) {
    for (const Expression& right : bank_.of_cost(cost - costlier)) {
      for (const Expression& left : bank_.of_cost(costlier)) {
        if (most_pairs-- == 0) return;
        if (left.is_constant() || left.most < right.least || right.most < left.least) continue;
        budget_.spend();
        const bool is_odd = std::popcount(unsigned{left.subjects} | right.subjects) > 1;
        const LaneSet less =
            LaneSet::where([&](std::size_t i) { return left.lanes[i] < right.lanes[i]; });
        const LaneSet equal =
            LaneSet::where([&](std::size_t i) { return left.lanes[i] == right.lanes[i]; });
        for (const auto& [op, holds] :
             {std::pair(Op::equal, equal), {Op::less, less}, {Op::at_most, less | equal}}) {
          add_condition(
              holds, left.defined & right.defined, cost + 1 + (is_odd ? surcharge : 0),
              {.kind = Source::Kind::comparison, .op = op, .left = left.id, .right = right.id});
        }
      }
    }
  }
}

// One more step than the bank has taken. Nearly every pair fails in its first lanes, so this gets
// through a hundred times as many.
void Parts::look_ahead(std::size_t most_pairs) {
  constexpr std::size_t least = 12;
  const auto may_fit = [&](Op op, const Expression& left, const Expression& right) {
    for (std::size_t i = 0; i < least; ++i) {
      if (right.lanes[i] == 0 && (op == Op::divide || op == Op::modulo)) return false;
      const std::int64_t result = language::apply(op, left.lanes[i], right.lanes[i]);
      if (is_of_values_ ? result != targets_[i] : (result == 0) != (targets_[i] == 1)) return false;
    }
    return true;
  };
  Expression made{};
  for (int operands = bank_.level() - 2; operands <= 2 * bank_.level(); ++operands) {
    for (int cost = std::max(1, operands - bank_.level()); cost < operands && cost <= bank_.level();
         ++cost) {
      for (const Expression& left : bank_.of_cost(cost)) {
        const auto& rights = bank_.of_cost(operands - cost);
        if (rights.size() > most_pairs || operands + 2 >= cheapest_whole_) return;
        most_pairs -= rights.size();
        budget_.spend(rights.size() / 16);
        for (const Expression& right : rights) {
          for (std::uint8_t which = 0; which < binary_functions().size(); ++which) {
            const BinaryFunction& binary = binary_functions()[which];
            if (binary.kind != BinaryFunction::Kind::plain || !may_fit(binary.op, left, right) ||
                !Bank::join(binary, left, right, made))
              continue;
            const LaneSet right_lanes = is_of_values_
                                            ? where_right(made.lanes)
                                            : ~(commonest_ ^ LaneSet::where([&](std::size_t i) {
                                                  return made.lanes[i] == 0;
                                                }));
            if ((right_lanes & made.defined) == LaneSet::all())
              add_term(
                  right_lanes,
                  operands + binary.cost + 1 + (Bank::is_odd(binary, left, right) ? surcharge : 0),
                  {.kind = Source::Kind::binary,
                   .binary = which,
                   .left = left.id,
                   .right = right.id});
          }
        }
      }
    }
  }
}

// Whether it leans one way among the lanes of the commonest target, by a chi-squared test.
bool Parts::tells_something(const LaneSet& holds) const {
  constexpr std::int64_t all = lane_count;
  const std::int64_t common = commonest_.size();
  const std::int64_t count = holds.size();
  const std::int64_t excess = all * (holds & commonest_).size() - common * count;
  return all * excess * excess > 14 * common * (all - common) * count * (all - count);
}

void Parts::add_condition(const LaneSet& holds, const LaneSet& defined, int cost, Source source) {
  const LaneSet where = holds & defined;
  const LaneSet where_not = ~holds & defined;
  if (where == LaneSet() || where_not == LaneSet()) return;
  const bool is_answer =
      !is_of_values_ && cost < cheapest_whole_ && (where == commonest_ || where_not == commonest_);
  if (!is_answer && conditions_.size() >= always_kept &&
      (conditions_.size() >= most_parts || !tells_something(where)))
    return;
  if (!seen_conditions_.insert(where.hash() + where_not.hash()).second && !is_answer) return;
  memory_.grow(2 * (sizeof(Condition) + sizeof source) + 64);
  conditions_.push_back({where, defined, cost, static_cast<std::uint32_t>(sources_.size())});
  sources_.push_back(source);
  if (is_of_values_) return;
  const LaneSet wrong = holds ^ commonest_;
  add_term(~wrong & defined, cost, source);
  source.is_negated = true;
  add_term(wrong & defined, cost, source);
}

void Parts::add_term(const LaneSet& right, int cost, const Source& source) {
  const int count = right.size();
  const int by_chance =
      is_of_values_ ? commonest_.size() / 2 + 32 : static_cast<int>(lane_count) * 5 / 8;
  if (right == LaneSet::all()) {
    if (cost >= cheapest_whole_) return;
    cheapest_whole_ = cost;
  } else {
    const bool is_wanted =
        terms_.size() < always_kept ? count > 0 : terms_.size() < most_parts && count > by_chance;
    if (!is_wanted || !seen_terms_.insert(right.hash()).second) return;
  }
  memory_.grow(2 * (sizeof(FormulaTerm) + sizeof source) + 64);
  terms_.push_back({right, cost, static_cast<std::uint32_t>(sources_.size())});
  sources_.push_back(source);
}

Tree Parts::tree_of(const Source& source) const {
  if (source.kind == Source::Kind::constant) return constant_for(evidence_.target(), source.number);
  const Tree left = bank_.tree(source.left);
  const Tree right = source.right ? bank_.tree(*source.right) : language::constant(source.number);
  Tree tree = left;
  if (source.kind == Source::Kind::comparison) tree = binary(source.op, left, right);
  if (source.kind == Source::Kind::prime) tree = language::helper("is_prime", {left});
  if (source.kind == Source::Kind::binary) {
    tree = binary_functions()[source.binary].of(left, right);
    if (!is_of_values_) tree = binary(Op::equal, tree, language::constant(0));
  }
  if (source.kind == Source::Kind::call) {
    tree = language::make({Op::call, recursion_->function->type, {recursion_->function, left}});
    const auto [factor, constant, cost] = changes[static_cast<std::size_t>(source.number)];
    if (!is_of_values_) {
      if (source.op == Op::equal || factor < 0) tree = negation(tree);
    } else if (source.op == Op::equal) {
      tree = binary(Op::equal, tree, right);
    } else {
      tree = factor < 0
                 ? binary(Op::subtract, language::constant(constant), tree)
                 : plus(factor == 1 ? tree : binary(Op::multiply, language::constant(factor), tree),
                        constant);
    }
  }
  return source.is_negated ? negation(tree) : tree;
}

std::optional<Hypothesis> Parts::best_formula(int most_cost) {
  if (!recursion_) look_ahead(8 * bank_.tried());
  const Cases found = find_cases(conditions_, terms_, most_cost, budget_);
  if (found.cases.empty()) return std::nullopt;
  Tree tree;
  for (auto each = found.cases.rbegin(); each != found.cases.rend(); ++each) {
    const Tree term = tree_of(sources_[each->term->source]);
    const Tree condition = each->condition ? tree_of(sources_[each->condition->source]) : nullptr;
    tree = condition ? choice(each->holds ? condition : negation(condition), term, tree) : term;
  }
  const bool recurs =
      recursion_ && find(tree, [](const language::Node& node) { return node.op == Op::call; });
  return Hypothesis{
      .body = tree, .cost = found.cost, .recursion = recurs ? recursion_ : std::nullopt};
}

}  // namespace lastmove::guess
