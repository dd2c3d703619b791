// Reads Lua into a tree, by recursive descent. parser.cpp has the expressions, and statements.cpp
// the bodies of functions.
#pragma once

#include "explore/formula/tree.hpp"

namespace lastmove::formula {

class Parser {
 public:
  Parser(std::vector<std::string_view> tokens, Names names)
      : tokens_(std::move(tokens)), names_(std::move(names)) {}

  Tree whole();

 private:
  /// Thrown where it is not even clear how the code goes on.
  struct Lost {
    std::string token;
  };

  /// An expression, with its text for messages.
  struct Operand {
    Tree tree;
    std::string_view text;
  };

  /// What is known of the function that is being read.
  struct Function {
    std::size_t first_name = 0;  // the locals before it are out of its reach
    std::size_t first_own = 0;   // and it may not change those before this
    bool is_named = false;       // so that the types of its parameters are only assumed
    bool is_in_loop = false;
    Type result = Type::other;
  };

  std::string_view peek(std::size_t ahead = 0) const {
    return at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : std::string_view();
  }
  bool accept(std::string_view token) { return peek() == token && ++at_ > 0; }
  void require(bool holds) const {
    if (!holds) throw Lost{std::string(peek())};
  }
  void expect(std::string_view token) { require(accept(token)); }
  /// Trees are walked by recursion, so one that is too high is left to Lua.
  static void require_low(int height);
  void descend();
  std::string name();
  std::string_view since(std::size_t start) const;

  Tree expression();
  Tree expression_of(Type type);
  Operand operation(int least_precedence);
  Tree joined(const Operator& joint, const Operand& left, const Operand& right) const;
  Tree unary();
  Tree suffixed();
  Tree primary();
  Tree name_or_call();
  Tree mapped();
  Tree table();
  std::vector<Tree> arguments();
  std::vector<Tree> expressions();
  void refuse_number_as_condition(const Operand& operand, std::string_view word) const;
  void refuse_comparison(const Operand& operand, const Operand& other) const;

  Tree block();
  std::vector<Tree> parameters();
  Tree function_body(Function function);
  Tree sequence(std::vector<Tree> statements = {});
  Tree statement();
  Tree branch();
  Tree for_loop();
  Tree loop_body(std::vector<Tree> statements = {});
  Tree definition();
  Tree named_function();
  Tree assignment();
  Tree bind(const std::string& name, Type type);

  std::vector<std::string_view> tokens_;
  std::size_t at_ = 0;
  Names names_;
  std::size_t given_names_ = names_.size();
  Function function_;
  std::vector<Tree> fixed_;  // locals that may not be assigned to
  int depth_ = 0;
  int open_elseifs_ = 0;
};

}  // namespace lastmove::formula
