// A formula as a typed tree. It is parsed from Lua or built by `guess`, and can then be evaluated,
// and printed as Lua, as C++ or in words.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "base/message.hpp"
#include "lastmove/explore.hpp"

namespace lastmove::formula {

/// `other` is for statements, and for what only Lua can run.
enum class Type : std::uint8_t { number, condition, list, other };

/// The comments name the parts.
enum class Op : std::uint8_t {
  constant,
  variable,  // of the family: `number` is its place
  local,     // a name that the formula binds; it is known by its node, so none can hide another
  list,      // the entries
  index,     // list, place
  length,    // list
  helper,    // the arguments; `number` is its place in lua::helpers()
  map,       // list, local, result
  call,      // local, the arguments
  block,     // a sequence that ends in a result
  named,     // a formula, and then the arguments of `words`
  choice,    // condition, number, number
  negate,
  complement,
  negation,
  // With two parts each.
  add,
  subtract,
  multiply,
  divide,
  modulo,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  unequal,
  less,
  at_least,
  greater,
  at_most,
  both,
  either,
  // Statements.
  sequence,
  define,      // so many locals, and then as many values
  assign,      // likewise; or one index and its value
  branch,      // condition, sequence, and perhaps another
  while_loop,  // condition, sequence
  for_loop,    // local, first, last, sequence; `number` is the step
  leave,
  result,    // value
  function,  // local, the parameters, sequence; `number` is its height
  sort,      // local
  foreign,   // anything else in Lua; `name` is its first token
};

struct Node;
using Tree = std::shared_ptr<const Node>;

struct Node {
  Op op;
  Type type;
  std::vector<Tree> parts;
  std::int64_t number = 0;
  std::string name;
  Phrase words;
  int height = 1;  // set by make()
};

/// A sign between two operands. One with a higher precedence binds more tightly in Lua.
struct Operator {
  Op op;
  std::string_view sign;
  int precedence;
};
std::span<const Operator> operators();

constexpr bool is_binary(Op op) { return op >= Op::add && op <= Op::either; }
constexpr bool is_bitwise(Op op) { return op >= Op::bit_and && op <= Op::shift_right; }
constexpr bool is_comparison(Op op) { return op >= Op::equal && op <= Op::at_most; }

// Building trees.

Tree make(Node node);
Tree constant(std::int64_t number);
Tree truth(bool holds);
/// Of a member, or of the variables with no numbers.
Tree variable(const Variables& variables, std::size_t place);
Tree local(std::string name, Type type = Type::number);
/// The statement that defines a function, from its name, its parameters and its body.
Tree function_of(std::vector<Tree> parts);
Tree list_of(std::span<const std::int64_t> numbers);
Tree binary(Op op, Tree left, Tree right);
/// Without the `+ 0`, and with a minus sign where that reads better.
Tree plus(const Tree& tree, std::int64_t number);
/// Null if there is no helper of that name.
Tree helper(std::string_view name, std::vector<Tree> arguments);
Tree named(Tree tree, Phrase words, std::vector<Tree> arguments);
// These leave out what a constant settles.
Tree negation(const Tree& condition);
Tree both(const Tree& first, const Tree& second);
Tree either(const Tree& first, const Tree& second);
/// Between two numbers, or two conditions.
Tree choice(const Tree& condition, const Tree& then, const Tree& otherwise);

/// Replaces each subtree for which the function gives a tree.
Tree rewrite(const Tree& tree, FunctionRef<Tree(const Tree&)> replacement);
/// Replaces each variable of the family by the tree at its place.
Tree with_variables(const Tree& tree, std::span<const Tree> values);
/// With sums and products of constants worked out.
Tree folded(const Tree& tree);
/// The first subtree that passes the test, or null.
Tree find(const Tree& tree, FunctionRef<bool(const Node&)> is_wanted);
/// What a `named` tree stands for. Any other is itself.
const Tree& unnamed(const Tree& tree);

// Reading Lua.

using Names = std::vector<std::pair<std::string, Tree>>;

/// Where the expression leaves the part of Lua that trees can hold, the tree has a `foreign` node.
/// Throws an InputError that names the mend if it has a habit from C++, takes a number for a
/// condition, or compares things that are never equal.
Tree parse(std::string_view expression, const Names& names);
/// The name of the `foreign` node for a formula that passes limits::formula_height.
inline constexpr std::string_view too_high = "…";
/// Why a formula is refused that passes limits::formula_nesting.
Message nested_too_deeply();
Names names_of(const Variables& variables);
/// The first such node, or null.
Tree foreign_part(const Tree& tree);

// Evaluating, with the results that Lua gives. A condition is 1 or 0.

template <class Value>
struct Evaluated {
  std::optional<Value> value;   // nothing where Lua would meet an error or a nil
  bool has_overflowed = false;  // some step passed 64 bits
};

Evaluated<std::int64_t> evaluate_checked(const Tree& tree, const Variables& member, Budget& budget);
/// For a list, or a number as a list of one.
Evaluated<std::vector<std::int64_t>> evaluate_list(const Tree& tree, const Variables& member,
                                                   Budget& budget);
inline std::optional<std::int64_t> evaluate(const Tree& tree, const Variables& member,
                                            Budget& budget) {
  return evaluate_checked(tree, member, budget).value;
}

constexpr std::int64_t as_number(bool holds) { return holds ? 1 : 0; }

/// Of two numbers, as in Lua. A divisor is not 0.
constexpr std::int64_t apply(Op op, std::int64_t a, std::int64_t b) {
  const auto x = static_cast<std::uint64_t>(a);
  const auto y = static_cast<std::uint64_t>(b);
  const auto wrapped = [](std::uint64_t bits) { return static_cast<std::int64_t>(bits); };
  const auto shifted = [&](std::uint64_t left) {
    return wrapped(left < 64 ? x << left : -left < 64 ? x >> -left : 0);
  };
  const auto was_rounded_up = [&] { return a % b != 0 && (a < 0) != (b < 0); };
  switch (op) {
    case Op::add: return wrapped(x + y);
    case Op::subtract: return wrapped(x - y);
    case Op::multiply: return wrapped(x * y);
    case Op::divide: return b == -1 ? wrapped(-x) : a / b - (was_rounded_up() ? 1 : 0);
    case Op::modulo: return b == -1 ? 0 : a % b + (was_rounded_up() ? b : 0);
    case Op::bit_and: return a & b;
    case Op::bit_or: return a | b;
    case Op::bit_xor: return a ^ b;
    case Op::shift_left: return shifted(y);
    case Op::shift_right: return shifted(-y);
    case Op::equal: return as_number(a == b);
    case Op::unequal: return as_number(a != b);
    case Op::less: return as_number(a < b);
    case Op::at_least: return as_number(a >= b);
    case Op::greater: return as_number(a > b);
    default: return as_number(a <= b);
  }
}

// Printing.

std::string to_lua(const Tree& tree);
/// As statements that end by returning it. No local gets a name that is `taken`.
std::string to_lua_body(const Tree& tree, std::vector<std::string> taken);
Message to_words(const Tree& tree);

}  // namespace lastmove::formula
