// What printing a tree as Lua and as C++ have in common: brackets, and the names of locals.
#pragma once

#include "language/tree.hpp"

namespace lastmove::language {

class Printer {
 public:
  /// Precedences beside those of `operators()`.
  static constexpr int choosing = 0;
  static constexpr int prefixed = 11;
  static constexpr int atomic = 12;

  struct Text {
    std::string code;
    int precedence = atomic;
  };

  /// No local gets a name that is `taken`, or that a variable in the tree has.
  Printer(const Tree& whole, std::vector<std::string> taken);
  virtual ~Printer() = default;

  /// In brackets if it binds less tightly than that.
  std::string print(const Tree& tree, int precedence = choosing);

 protected:
  /// While it lives, the locals that are named keep their names.
  class Scope {
   public:
    explicit Scope(Printer& printer) : printer_(printer), size_(printer.locals_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { printer_.locals_.resize(size_); }

   private:
    Printer& printer_;
    std::size_t size_;
  };

  virtual Text text_of(const Node& node) = 0;

  Text infix(const Node& node, std::string_view sign);
  Text prefix(std::string_view sign, const Tree& operand);
  std::string with_commas(std::span<const Tree> trees);
  /// Gives it a name that no other in reach has.
  std::string name_of(const Node& local);

 private:
  std::vector<std::string> taken_;
  std::vector<std::pair<const Node*, std::string>> locals_;
};

}  // namespace lastmove::language
