#include "language/tree.hpp"

#include <algorithm>
#include <array>

#include "language/helpers.hpp"

namespace lastmove::language {

std::span<const Operator> operators() {
  static constexpr std::array<Operator, 18> all{{{Op::either, "or", 1},
                                                 {Op::both, "and", 2},
                                                 {Op::equal, "==", 3},
                                                 {Op::unequal, "~=", 3},
                                                 {Op::less, "<", 3},
                                                 {Op::at_least, ">=", 3},
                                                 {Op::greater, ">", 3},
                                                 {Op::at_most, "<=", 3},
                                                 {Op::bit_or, "|", 4},
                                                 {Op::bit_xor, "~", 5},
                                                 {Op::bit_and, "&", 6},
                                                 {Op::shift_left, "<<", 7},
                                                 {Op::shift_right, ">>", 7},
                                                 {Op::add, "+", 9},
                                                 {Op::subtract, "-", 9},
                                                 {Op::multiply, "*", 10},
                                                 {Op::divide, "//", 10},
                                                 {Op::modulo, "%", 10}}};
  return all;
}

void Node::each(FunctionRef<void(const Node&)> visit) const {
  visit(*this);
  for (const Tree& part : parts) part->each(visit);
}

Tree make(Node node) {
  node.height = 1;
  for (const Tree& part : node.parts) node.height = std::max(node.height, part->height + 1);
  return std::make_shared<const Node>(std::move(node));
}

Tree constant(std::int64_t number) { return make({Op::constant, Type::number, {}, number}); }

Tree truth(bool holds) { return make({Op::constant, Type::condition, {}, holds ? 1 : 0}); }

Tree variable(const Variables& variables, std::size_t place) {
  return make({Op::variable,
               variables[place].is_list ? Type::list : Type::number,
               {},
               static_cast<std::int64_t>(place),
               variables[place].name});
}

Tree function_of(std::vector<Tree> parts) { return statement(Op::function, std::move(parts)); }

Tree any_constant(LuaWord value) { return make({Op::constant, Type::other, {}, value}); }

Tree operation(Op op, Type type, std::vector<Tree> parts, std::int64_t number) {
  return make({op, type, std::move(parts), number});
}

Tree block_of(std::vector<Tree> statements, Tree value) {
  const Type type = value->type;
  statements.push_back(statement(Op::result, {std::move(value)}));
  return operation(Op::block, type, {sequence(std::move(statements))});
}

std::optional<std::int64_t> apply_exactly(Op op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  const bool faults = (op == Op::add && __builtin_add_overflow(a, b, &result)) ||
                      (op == Op::subtract && __builtin_sub_overflow(a, b, &result)) ||
                      (op == Op::multiply && __builtin_mul_overflow(a, b, &result)) ||
                      (op == Op::divide && a == INT64_MIN && b == -1) ||
                      ((op == Op::divide || op == Op::modulo) && b == 0);
  return faults ? std::nullopt : std::optional(apply(op, a, b));
}

Tree local(std::string name, Type type) { return make({Op::local, type, {}, 0, std::move(name)}); }

Tree list_of(std::span<const std::int64_t> numbers) {
  Node list{Op::list, Type::list};
  for (const std::int64_t number : numbers) list.parts.push_back(constant(number));
  return make(std::move(list));
}

Tree binary(Op op, Tree left, Tree right) {
  return make(
      {op, op >= Op::equal ? Type::condition : Type::number, {std::move(left), std::move(right)}});
}

Tree plus(const Tree& tree, std::int64_t number) {
  if (number == 0) return tree;
  if (tree->op == Op::constant) {
    if (const auto sum = apply_exactly(Op::add, tree->number, number)) return constant(*sum);
  }
  if ((tree->op == Op::add || tree->op == Op::subtract) && tree->parts[1]->op == Op::constant) {
    if (const auto sum = apply_exactly(tree->op, number, tree->parts[1]->number))
      return plus(tree->parts[0], *sum);
  }
  return number > 0 || number == INT64_MIN ? binary(Op::add, tree, constant(number))
                                           : binary(Op::subtract, tree, constant(-number));
}

Tree helper(std::string_view name, std::vector<Tree> arguments) {
  const Helper* found = helper_named(name);
  if (found == nullptr) return nullptr;
  constexpr std::array types{Type::number, Type::condition, Type::list};
  return make({Op::helper, types.at(found->function.index()), std::move(arguments), 0,
               std::string(name), found->words});
}

Tree named(Tree tree, Phrase words, std::vector<Tree> arguments) {
  const Type type = tree->type;
  arguments.insert(arguments.begin(), std::move(tree));
  return make({.op = Op::named, .type = type, .parts = std::move(arguments), .words = words});
}

Tree negation(const Tree& condition) {
  const std::vector<Tree>& parts = condition->parts;
  switch (condition->op) {
    case Op::constant: return truth(condition->number == 0);
    case Op::negation: return parts[0];
    case Op::equal: return binary(Op::unequal, parts[0], parts[1]);
    case Op::unequal: return binary(Op::equal, parts[0], parts[1]);
    case Op::less: return binary(Op::at_least, parts[0], parts[1]);
    case Op::at_least: return binary(Op::less, parts[0], parts[1]);
    case Op::greater: return binary(Op::at_most, parts[0], parts[1]);
    case Op::at_most: return binary(Op::greater, parts[0], parts[1]);
    default: return make({Op::negation, Type::condition, {condition}});
  }
}

Tree both(const Tree& first, const Tree& second) {
  if (first->op == Op::constant) return first->number != 0 ? second : first;
  if (second->op == Op::constant) return second->number != 0 ? first : second;
  return binary(Op::both, first, second);
}

Tree either(const Tree& first, const Tree& second) {
  if (first->op == Op::constant) return first->number != 0 ? first : second;
  if (second->op == Op::constant) return second->number != 0 ? second : first;
  return binary(Op::either, first, second);
}

Tree choice(const Tree& condition, const Tree& then, const Tree& otherwise) {
  if (then->type == Type::number)
    return make({Op::choice, Type::number, {condition, then, otherwise}});
  if (then->op == Op::constant && then->number != 0) return either(condition, otherwise);
  if (otherwise->op == Op::constant && otherwise->number != 0)
    return either(negation(condition), then);
  return either(both(condition, then), both(negation(condition), otherwise));
}

Tree rewrite(const Tree& tree, FunctionRef<Tree(const Tree&)> replacement) {
  if (Tree other = replacement(tree)) return other;
  if (tree->parts.empty()) return tree;
  Node node = *tree;
  for (Tree& part : node.parts) part = rewrite(part, replacement);
  return make(std::move(node));
}

Tree with_variables(const Tree& tree, std::span<const Tree> values) {
  return rewrite(tree, [&](const Tree& part) {
    return part->op == Op::variable ? values[static_cast<std::size_t>(part->number)] : nullptr;
  });
}

Tree folded(const Tree& tree) {
  return rewrite(tree, [](const Tree& part) -> Tree {
    if (part->op < Op::add || part->op > Op::multiply) return nullptr;
    const Tree left = folded(part->parts[0]);
    const Tree right = folded(part->parts[1]);
    if (right->op == Op::constant && left->op == Op::constant) {
      const auto result = apply_exactly(part->op, left->number, right->number);
      return result ? constant(*result) : binary(part->op, left, right);
    }
    if (right->op == Op::constant && part->op != Op::multiply)
      return plus(left, apply(part->op, 0, right->number));
    const bool is_trivial = left->op == Op::constant && part->op == Op::multiply &&
                            (left->number == 0 || left->number == 1);
    return !is_trivial ? binary(part->op, left, right) : left->number == 0 ? left : right;
  });
}

Tree find(const Tree& tree, FunctionRef<bool(const Node&)> is_wanted) {
  if (is_wanted(*tree)) return tree;
  for (const Tree& part : tree->parts) {
    if (Tree found = find(part, is_wanted)) return found;
  }
  return nullptr;
}

const Tree& unnamed(const Tree& tree) {
  return tree->op == Op::named ? unnamed(tree->parts[0]) : tree;
}

Names names_of(const Variables& variables) {
  Names names;
  for (std::size_t i = 0; i < variables.size(); ++i)
    names.emplace_back(variables[i].name, variable(variables, i));
  return names;
}

bool may_assign(const Tree& tree) {
  return find(tree, [](const Node& node) {
           return node.op == Op::block || node.op == Op::call || node.op == Op::remove ||
                  node.op == Op::move;
         }) != nullptr;
}

bool has(const Tree& tree, Op op) {
  return find(tree, [&](const Node& node) { return node.op == op; }) != nullptr;
}

}  // namespace lastmove::language
