// The trees that can be printed are those that mean the same in C++. So every value has a plain
// type, no list that changes has two names, and a function keeps to its own locals.
#include <algorithm>
#include <set>

#include "language/helpers.hpp"
#include "language/tree.hpp"

namespace lastmove::language {
namespace {

bool are_all(std::span<const Tree> trees, Type type) {
  return std::ranges::all_of(trees, [&](const Tree& tree) { return tree->type == type; });
}

// The locals and lists that the statement itself changes.
std::vector<const Node*> changed_by(const Node& node) {
  if (node.op == Op::sort) return {node.parts[0].get()};
  if (node.op != Op::assign) return {};
  std::vector<const Node*> changed;
  for (const Tree& target : node.targets())
    changed.push_back((target->op == Op::index ? target->parts[0] : target).get());
  return changed;
}

// Those that are defined within it.
std::set<const Node*> locals_of(const Node& whole) {
  std::set<const Node*> own;
  whole.each([&](const Node& node) {
    const std::span<const Tree> parts = node.parts;
    for (const Tree& each : node.op == Op::define     ? node.targets()
                            : node.op == Op::function ? parts.first(parts.size() - 1)
                            : node.op == Op::for_loop ? parts.first(1)
                            : node.op == Op::map      ? parts.subspan(1, 1)
                                                      : parts.first(0))
      own.insert(each.get());
  });
  return own;
}

class PrintCheck {
 public:
  explicit PrintCheck(const Tree& whole) {
    whole->each([&](const Node& node) {
      if (node.op == Op::map) parameters_.emplace(node.parts[2].get(), node.parts[1].get());
      changes_lists_ = changes_lists_ || node.op == Op::sort ||
                       (node.op == Op::assign && has(node.parts[0], Op::index));
    });
  }

  // The innermost part is to blame, and a local by the statement that it is in.
  Tree first_fault(const Tree& tree) const {
    for (const Tree& part : tree->parts) {
      if (Tree fault = first_fault(part))
        return fault->name.empty() || fault->op == Op::local ? tree : fault;
    }
    const bool is_statement = tree->op >= Op::sequence;
    return tree->op < Op::label && (is_statement || tree->type != Type::other) && fits(*tree)
               ? nullptr
               : tree;
  }

 private:
  bool fits(const Node& node) const {
    const std::span<const Tree> parts = node.parts;
    switch (node.op) {
      case Op::named: return true;
      case Op::index: return parts[0]->type == Type::list && parts[1]->type == Type::number;
      case Op::length:
      case Op::map: return parts[0]->type == Type::list;
      case Op::sort: return parts[0]->type == Type::list && parts[0]->op == Op::local;
      case Op::helper:
        return std::ranges::all_of(parts, [&](const Tree& part) {
          return part->type == Type::number || (part->type == Type::list && is_variadic(node.name));
        });
      case Op::call: return are_all(parts.subspan(1), Type::number);
      case Op::choice:
      case Op::branch:
      case Op::while_loop: return parts[0]->type == Type::condition;
      case Op::negation:
      case Op::both:
      case Op::either: return are_all(parts, Type::condition);
      case Op::equal:
      case Op::unequal: return are_all(parts, Type::number) || are_all(parts, Type::condition);
      case Op::for_loop: return are_all(parts.first(3), Type::number);
      case Op::define:
      case Op::assign: return sets_plainly(node);
      case Op::block:
      case Op::function: return keeps_to_itself(node);
      case Op::sequence:
        return std::ranges::all_of(parts, [&](const Tree& part) {
          return part->op > Op::sequence && (part->op != Op::result || part == parts.back());
        });
      case Op::result: return true;
      default: return are_all(parts, Type::number);
    }
  }

  bool sets_plainly(const Node& node) const {
    const std::size_t count = node.parts.size() / 2;
    for (std::size_t i = 0; i < count; ++i) {
      const Node& target = *node.parts[i];
      const Node& value = *unnamed(node.parts[count + i]);
      const bool is_new = value.op == Op::list || value.op == Op::map || value.op == Op::helper;
      if (target.type != value.type || std::ranges::count(node.targets(), node.parts[i]) > 1 ||
          (value.type == Type::list && changes_lists_ && !is_new) ||
          (target.op == Op::index && (count > 1 || target.parts[0]->op != Op::local)))
        return false;
    }
    return true;
  }

  // C++ works out the parts of an expression in any order, and its functions see no locals.
  bool keeps_to_itself(const Node& node) const {
    const std::set<const Node*> own = locals_of(node);
    const bool is_function = node.op == Op::function;
    std::set<const Node*> called;
    return !find(node.parts.back(), [&](const Node& part) {
      if (part.op == Op::call) called.insert(part.parts[0].get());
      if (is_function && part.op == Op::local)
        return !own.contains(&part) && !called.contains(&part);
      return std::ranges::any_of(changed_by(part), [&](const Node* changed) {
        return !own.contains(changed) && !parameters_.contains({&node, changed});
      });
    });
  }

  // Each function of a `map`, with its parameter.
  std::set<std::pair<const Node*, const Node*>> parameters_;
  bool changes_lists_ = false;
};

}  // namespace

Tree unprintable_part(const Tree& tree) { return PrintCheck(tree).first_fault(tree); }

}  // namespace lastmove::language
