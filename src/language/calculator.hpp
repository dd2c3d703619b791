// Users' expressions over the variables of a family. The usual ones are compiled. Lua runs all
// others, and any member for which the program faults: that gives a wide result, or Lua's own
// error.
#pragma once

#include "language/lua/expression.hpp"
#include "language/run/evaluator.hpp"

namespace lastmove::language {

/// A mistake throws an InputError that quotes the expression, and names the member at hand.
class Expression {
 public:
  Expression(Tree tree, LuaExpression in_lua, Budget& budget)
      : tree_(std::move(tree)),
        compiled_(std::make_shared<Evaluator>(tree_)),
        in_lua_(std::move(in_lua)),
        budget_(&budget) {}

  const Tree& tree() const { return tree_; }

  bool truth(const Variables& member) const;
  Integer integer(const Variables& member) const;
  /// An integer of 64 bits, or a list of them.
  std::vector<std::int64_t> numbers(const Variables& member) const;
  /// Whether some step is wider than so many bits, or too wide for its operation.
  bool passes(std::size_t bits, const Variables& member) const;

 private:
  Tree tree_;
  std::shared_ptr<Evaluator> compiled_;
  LuaExpression in_lua_;
  Budget* budget_;
};

class Calculator {
 public:
  /// Of the variables it keeps the names, and which are lists.
  Calculator(const Variables& variables, Budget& budget, Notes notes, bool may_run)
      : names_(names_of(variables)),
        budget_(budget),
        in_lua_(variables, budget, std::move(notes), may_run) {}

  /// Throws InputError if a variable has a name that Lua needs.
  void check_names() { in_lua_.start(); }

  Expression compile(std::string_view text);

 private:
  Names names_;
  Budget& budget_;
  LuaCalculator in_lua_;
};

}  // namespace lastmove::language
