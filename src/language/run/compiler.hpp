// From a tree to instructions. compiler.cpp has the expressions, and compiler_statements.cpp the
// statements.
#pragma once

#include <map>
#include <optional>

#include "base/restored.hpp"
#include "language/run/code.hpp"

namespace lastmove::language {

class Compiler {
 public:
  explicit Compiler(const TypedProgram& program);

  Code take_code() { return std::move(code_); }

 private:
  using Label = Register;
  /// Where a result may be put, to spare a copy.
  using Hint = std::optional<Register>;

  /// Where a `result` goes.
  struct Exit {
    Label label;
    Register value;
    Type type;
  };

  struct Callee {
    Label label;
    const Node* definition;
  };

  /// While the result lives, new registers stay in use.
  Restored<Register> register_scope() { return {top_, top_}; }

  void emit(Opcode op, Register a = 0, Register b = 0, Register c = 0, std::int64_t detail = 0);
  Label new_label();
  void place(Label label);
  Register fresh();
  Register number(LuaWord value);
  Register fail();
  /// For a tree that is made on the way, since locals are known by their addresses.
  const Node& kept(Tree tree) { return *made_.emplace_back(std::move(tree)); }

  Register value(const Node& node, Type wanted, Hint hint = {});
  void value_into(Register target, const Node& node, Type wanted);
  Register value_in_fresh(const Node& node, Type wanted);
  /// As `value`, but safe from whatever the later trees change.
  Register value_before(std::span<const Tree> later, const Node& node, Type wanted);
  std::vector<Register> values(std::span<const Tree> parts, FunctionRef<Type(std::size_t)> wanted);
  Register compute(const Node& node, Hint hint);
  Register instruction(Opcode op, const Node& node, Type operands, Hint hint,
                       std::int64_t detail = 0);
  Register by_branches(const Node& node);
  Register table(const Node& list);
  Tree as_constant(const Node& list);
  Register block(const Node& node);
  Register call(const Node& node);
  Register helper_call(const Node& node, Hint hint);
  Register fold(const Node& node, Opcode op, Hint hint);
  Register filled(const Tree& first, const Tree& last,
                  FunctionRef<std::vector<Tree>(const Tree& place)> entry);
  void jump_if(const Node& condition, bool holds, Label target);
  void compare(const Node& comparison, bool holds, Label target);

  void run(const Node& node);
  void run_sequence(const Node& node);
  void define(const Node& node);
  void assign(const Node& node);
  void branch(const Node& node);
  void loop(const Node& node);
  void function(const Node& node);
  void move(const Node& node);

  Code code_;
  Register arguments_ = 0;  // the first of the registers in which calls pass them
  Register top_ = 0;
  Register highest_ = 0;
  std::size_t line_ = 0;
  bool is_in_function_ = false;
  std::vector<Register> places_;  // of the labels
  std::map<LuaWord, Register> numbers_;
  std::map<const Node*, Register> locals_;  // and labels
  std::map<const Node*, Callee> callees_;
  std::vector<Label> loop_ends_;
  std::vector<Exit> exits_;
  std::vector<Tree> made_;
};

}  // namespace lastmove::language
