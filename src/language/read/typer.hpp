// Turns syntax into a typed tree. typer.cpp has the expressions, typer_statements.cpp the
// statements, and typer_calls.cpp the calls.
//
// A tree has no functions as values: each call names the one that it means. And it keeps nothing
// from one run to the next, so a run may stop at any move, and runs may share threads. Code that
// needs more becomes one `foreign` node.
#pragma once

#include <map>

#include "language/read/kinds.hpp"

namespace lastmove::language {

enum class Usage : std::uint8_t {
  expression,  // where each entry of a list is taken to be a number, so that it can be printed
  formula,
  moves,  // where floats are read too, as long as they are whole
};

class Typer {
 public:
  /// Borrows all. `function` is the one to read, and the bindings have what it takes from outside.
  /// Its parameters become the variables, and its `...` one more, which is a list.
  static Tree read(const Chunk& chunk, std::size_t function, const Bindings& bindings,
                   Constants* constants, Usage role);

 private:
  /// Thrown for what trees cannot hold.
  struct Unsupported {
    std::string word;
    std::size_t line;
  };

  /// The function that is being read.
  struct Frame {
    const Syntax* function;
    Tree dots;
    std::vector<std::pair<std::string_view, Tree>> labels;
  };

  using Trees = std::vector<Tree>;
  using Values = std::span<const Syntax>;

  Typer(const Chunk& chunk, std::size_t root, const Bindings& bindings, Constants* constants,
        Usage role);

  [[noreturn]] static void give_up(const Syntax& where, std::string_view word = {});
  static void require(bool holds, const Syntax& where, std::string_view word = {}) {
    if (!holds) give_up(where, word);
  }
  /// Trees are walked by recursion, so one that is too high is left to Lua.
  static Tree within_height(Tree tree, const Syntax& where);
  /// Notes what a message about it should quote.
  static Tree with_source(const Tree& tree, const Syntax& source);
  Type type_for(Kinds kinds) const;
  Tree whole();

  Tree value(const Syntax& syntax);
  Tree numeral(const Syntax& syntax) const;
  Tree string(const Syntax& syntax);
  Tree named_value(const Syntax& name);
  Tree table(const Syntax& syntax);
  Tree unary(const Syntax& syntax);
  Tree chain(const Syntax& syntax, std::size_t operands);
  Tree alternatives(const Syntax& syntax);
  Tree operand_of_mask(const Syntax& syntax);
  Tree floored(const Syntax& syntax);
  /// A table of all its values.
  Tree many(const Syntax& syntax);
  /// The last may be a spread, unless more values follow these.
  Trees values(Values all, bool are_last = true);
  /// So many, after the statements that it adds.
  Trees exactly(std::size_t count, Values all, Trees& statements);
  void require_plain_order(const Syntax& operand, const Syntax& whole) const;

  Tree bind(const Syntax& name);
  Tree block(const Syntax& syntax, Trees statements = {}, const Syntax* until = nullptr);
  void add_statement(const Syntax& syntax, Trees& statements);
  void add_assignment(const Syntax& syntax, Trees& statements);
  Tree target(const Syntax& syntax);
  Tree branch(const Syntax& syntax);
  Tree counter_for(const Syntax& name, Trees& body);
  Tree count_loop(const Syntax& syntax);
  Tree each_loop(const Syntax& syntax);
  bool keeps_length_of(const Syntax& list, const Syntax& body) const;
  Tree result(const Syntax& syntax);

  Type result_type(const Syntax& function) const;
  Trees parameters(const Syntax& function);
  Tree body_of(const Syntax& function, const Trees& parameters);
  Tree function_statement(const Syntax& function, const Tree& name);
  Tree name_for(const Syntax& function, const Syntax& called);
  Trees arguments_for(const Syntax& function, Values given, Trees& statements);
  Tree call(const Syntax& syntax);
  Tree call_with(const Syntax& called, const Syntax& function, Trees arguments);
  Tree applied(const Syntax& called, Trees arguments);
  Tree builtin_call(std::string_view builtin, const Syntax& call);
  Tree table_call(std::string_view builtin, const Syntax& call);
  Tree mutable_table(const Syntax& table);
  Tree mapped(const Syntax& call);
  Tree sorted_by(const Tree& list, const Syntax& less);
  Tree move(const Syntax& call, bool splits);
  Tree part(const Syntax& given, bool is_last);

  const Chunk& chunk_;
  std::size_t root_;
  const Bindings& bindings_;
  Constants* constants_;
  Usage role_;
  KindsOf kinds_;
  Frame frame_{};
  std::map<std::size_t, Tree> locals_;   // by the name's place
  std::map<std::size_t, Tree> scratch_;  // names from outside that the functions assign to
  std::vector<std::pair<const Syntax*, Tree>> inner_functions_;  // that are in reach
  std::vector<std::pair<const Syntax*, Tree>> outer_functions_;  // that have been called
  bool is_reading_outer_ = false;
};

}  // namespace lastmove::language
