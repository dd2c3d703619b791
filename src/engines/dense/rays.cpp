#include "engines/dense/rays.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace lastmove::dense {
namespace {

using language::Node;
using language::Op;
using language::Tree;
using language::Type;

// It runs the body once, on linear numbers.
class RayFinder {
 public:
  RayFinder(const Node& loop, const Tree& first, std::size_t length) : length_(length) {
    values_[loop.parts[0].get()] = {first, loop.number};
    changing_.insert(loop.parts[0].get());
    loop.parts[3]->each([&](const Node& node) {
      if (node.op != Op::define && node.op != Op::assign) return;
      for (const Tree& target : node.targets()) changing_.insert(target.get());
    });
  }

  // `open` has the conditions under which the statement is reached. If it is sure, no `if` is round
  // it.
  bool follow(const Node& statement, Ray& open, bool is_sure) {
    const std::vector<Tree>& parts = statement.parts;
    switch (statement.op) {
      case Op::sequence:
        return std::ranges::all_of(parts,
                                   [&](const Tree& part) { return follow(*part, open, is_sure); });
      case Op::define:
      case Op::assign: {
        const auto value =
            parts.size() == 2 && parts[0]->op == Op::local ? linear(parts[1]) : std::nullopt;
        if (!value || (statement.op == Op::assign && !is_sure)) return false;
        if (statement.op == Op::define) own_.insert(parts[0].get());
        if (!own_.contains(parts[0].get())) found.assigned.emplace_back(parts[0], *value);
        values_[parts[0].get()] = *value;
        return !has_break_ || found.assigned.empty();
      }
      case Op::branch: return branch(statement, open, is_sure);
      case Op::move: return add_ray(statement, open);
      case Op::text:  // a label
        return std::ranges::all_of(parts, [&](const Tree& part) {
          return part->op == Op::constant || (part->type == Type::number && linear(part));
        });
      default: return false;
    }
  }

  StraightLoop found;

 private:
  // Null unless it is the same in all turns, and has no effect.
  Tree invariant(const Tree& tree) const {
    bool is_invariant = true;
    Tree result = rewrite(tree, [&](const Tree& part) -> Tree {
      const bool is_pure =
          (part->op < Op::sequence || part->op == Op::present || part->op == Op::exact_divide) &&
          part->op != Op::call && part->op != Op::block && part->op != Op::map;
      is_invariant = is_invariant && is_pure;
      if (!changing_.contains(part.get())) return nullptr;
      const auto known = values_.find(part.get());
      is_invariant = is_invariant && known != values_.end() && known->second.slope == 0;
      return is_invariant ? known->second.start : part;
    });
    return is_invariant && result->height < 50 ? result : nullptr;
  }

  std::optional<Linear> linear(const Tree& tree) const {
    constexpr std::int64_t steepest = 1 << 20;
    if (const Tree same = invariant(tree)) return Linear{same, 0};
    if (const auto known = values_.find(tree.get()); known != values_.end()) return known->second;
    if (tree->op == Op::negate)
      return linear(binary(Op::subtract, language::constant(0), tree->parts[0]));
    if (tree->op < Op::add || tree->op > Op::multiply) return std::nullopt;
    const auto left = linear(tree->parts[0]);
    const auto right = left ? linear(tree->parts[1]) : std::nullopt;
    if (!right) return std::nullopt;
    std::optional<std::int64_t> slope;
    if (tree->op != Op::multiply) {
      slope = apply_exactly(tree->op, left->slope, right->slope);
    } else if (const auto [factor, other] =
                   left->slope == 0 ? std::pair(*left, *right) : std::pair(*right, *left);
               factor.slope == 0 && is_number_constant(factor.start)) {
      slope = apply_exactly(Op::multiply, factor.start->number, other.slope);
    }
    if (!slope || *slope > steepest || *slope < -steepest ||
        left->start->height + right->start->height > 50)
      return std::nullopt;
    return Linear{binary(tree->op, left->start, right->start), *slope};
  }

  bool narrow(Ray& open, const Tree& condition) const {
    if (const Tree same = invariant(condition)) {
      open.conditions.push_back(same);
      return true;
    }
    const std::vector<Tree>& parts = condition->parts;
    if (condition->op == Op::both) return narrow(open, parts[0]) && narrow(open, parts[1]);
    if (condition->op < Op::less || condition->op > Op::at_most) return false;
    const bool is_above = condition->op == Op::at_least || condition->op == Op::greater;
    const bool is_strict = condition->op == Op::less || condition->op == Op::greater;
    const auto slack =
        linear(binary(Op::subtract, parts[is_above ? 0 : 1], parts[is_above ? 1 : 0]));
    if (slack) open.limits.push_back({plus(slack->start, is_strict ? -1 : 0), slack->slope});
    return slack.has_value();
  }

  bool branch(const Node& statement, Ray& open, bool is_sure) {
    const std::vector<Tree>& parts = statement.parts;
    // Once such a `break` is due it stays due, so it is a limit on all that follows.
    if (parts.size() == 2 && parts[1]->parts.size() == 1 && parts[1]->parts[0]->op == Op::leave) {
      const std::size_t limits = open.limits.size();
      has_break_ = true;
      return is_sure && found.rays.empty() && found.assigned.empty() &&
             language::is_comparison(parts[0]->op) && narrow(open, negation(parts[0])) &&
             (open.limits.size() == limits || open.limits.back().slope <= 0);
    }
    for (std::size_t i = 1; i < parts.size(); ++i) {
      Ray inner = open;
      if (!narrow(inner, i == 1 ? parts[0] : opposite_of(parts[0])) ||
          !follow(*parts[i], inner, false))
        return false;
    }
    return true;
  }

  static Tree opposite_of(const Tree& condition) {
    return language::is_comparison(condition->op)
               ? negation(condition)
               : operation(Op::negation, Type::condition, {condition});
  }

  bool add_ray(const Node& move, const Ray& open) {
    Ray& ray = found.rays.emplace_back(open);
    for (const Tree& part : move.parts) {
      if (part->op != Op::part || part->parts.size() != length_ + 1 ||
          !is_number_constant(part->parts[0]) || part->parts[0]->number != 1)
        return false;
      ray.parts.emplace_back();
      for (const Tree& item : std::span(part->parts).subspan(1)) {
        const auto number = linear(item);
        if (!number) return false;
        ray.parts.back().push_back(*number);
      }
    }
    return !ray.parts.empty();
  }

  std::size_t length_;
  std::set<const Node*> changing_;  // the locals that the loop gives values to
  std::set<const Node*> own_;
  std::map<const Node*, Linear> values_;  // of those that have had one in this turn
  bool has_break_ = false;
};

}  // namespace

Tree Linear::at(const Tree& turn) const {
  if (slope == 0 || (is_number_constant(turn) && turn->number == 0)) return start;
  const Tree change =
      std::abs(slope) == 1 ? turn : binary(Op::multiply, turn, language::constant(std::abs(slope)));
  return binary(slope > 0 ? Op::add : Op::subtract, start, change);
}

std::optional<StraightLoop> as_rays(const Node& loop, const Tree& first, std::size_t length) {
  RayFinder finder(loop, first, length);
  Ray open;
  if (!finder.follow(*loop.parts[3], open, true) || finder.found.rays.empty()) return std::nullopt;
  return finder.found;
}

}  // namespace lastmove::dense
