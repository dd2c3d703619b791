#include "explore/formula/parser.hpp"

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "lua/helpers.hpp"
#include "lua/tokens.hpp"
#include "notation/templates.hpp"

namespace lastmove::formula {
namespace {

using lua::is_among;

constexpr int comparing = 3;  // its precedence

Tree foreign(std::string_view token, Type type = Type::other) {
  return make({Op::foreign, type, {}, 0, std::string(token)});
}

// `sign` is to blame, unless an operand is.
Tree misfit(std::string_view sign, std::span<const Tree> operands, Type type = Type::other) {
  for (const Tree& operand : operands) {
    if (const Tree part = foreign_part(operand)) return foreign(part->name, type);
  }
  return foreign(sign, type);
}

bool are_all(std::span<const Tree> trees, Type type) {
  return std::ranges::all_of(trees, [&](const Tree& tree) { return tree->type == type; });
}

// As in `c and 1`, which an `or` must complete.
bool is_half_a_choice(const Tree& tree) {
  return tree->op == Op::foreign && tree->parts.size() == 2;
}

void refuse_habits(std::span<const std::string_view> tokens) {
  const auto has = [&](std::string_view token) { return std::ranges::count(tokens, token) > 0; };
  if (const auto mend = lua::mend_for(tokens)) throw BadInput(msg("this is Lua: {}", *mend));
  if (has("^")) throw BadInput(msg("^ in Lua is a power in floats: write xor(a, b), or pow(a, b)"));
  if (has("=") && !has("function") && !has("{")) throw BadInput(msg("write == to compare"));
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    if (tokens[i] == "xor" && !is_among(tokens[i + 1], {"(", "{", ")", ",", "==", "~="}))
      throw BadInput(msg("write xor(a, b) for a xor b"));
  }
}

}  // namespace

Tree parse(std::string_view expression, const Names& names) {
  const std::string plain = lua::with_plain_characters(expression);
  std::vector<std::string_view> tokens = lua::tokens_of(plain);
  refuse_habits(tokens);
  return Parser(std::move(tokens), names).whole();
}

Message nested_too_deeply() {
  return msg("a formula may be nested at most {} levels deep", limits::formula_nesting)
      .due_to(Cause::limit);
}

void Parser::descend() {
  if (depth_++ > limits::formula_nesting) throw BadInput(nested_too_deeply());
}

void Parser::require_low(int height) {
  if (height > limits::formula_height) throw Lost{std::string(too_high)};
}

Tree Parser::whole() {
  try {
    Tree tree = expression();
    require(at_ == tokens_.size());
    return tree;
  } catch (const Lost& lost) {
    return foreign(lost.token);
  }
}

std::string Parser::name() {
  require(!notation::leading_name(peek()).empty() &&
          !is_among(peek(), {"and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
                             "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
                             "repeat",   "return", "then", "true", "until",  "while"}));
  return std::string(tokens_[at_++]);
}

std::string_view Parser::since(std::size_t start) const {
  return {tokens_[start].begin(), tokens_[at_ - 1].end()};
}

// `a and 1 or b and 2 or 3` is one choice within another.
Tree Parser::expression() {
  std::vector<Operand> operands{operation(2)};
  while (accept("or")) {
    refuse_number_as_condition(operands.back(), "or");
    descend();
    operands.push_back(operation(2));
    --depth_;
  }
  Tree tree = operands.back().tree;
  for (operands.pop_back(); !operands.empty(); operands.pop_back()) {
    const std::array pair{operands.back().tree, tree};
    if (is_half_a_choice(pair[0]) && tree->type == Type::number) {
      tree = choice(pair[0]->parts[0], pair[0]->parts[1], tree);
    } else {
      tree =
          are_all(pair, Type::condition) ? binary(Op::either, pair[0], tree) : misfit("or", pair);
    }
    require_low(tree->height);
  }
  return tree;
}

Tree Parser::expression_of(Type type) {
  Tree tree = expression();
  return tree->type == type ? tree : misfit(tokens_[at_ - 1], {&tree, 1}, type);
}

Parser::Operand Parser::operation(int least_precedence) {
  const std::size_t start = at_;
  Operand left{unary(), since(start)};
  for (;;) {
    const bool is_foreign = is_among(peek(), {"/", ".."});
    const Operator other{Op::foreign, peek(), peek() == "/" ? 10 : 8};
    const auto known = std::ranges::find(operators(), peek(), &Operator::sign);
    if (!is_foreign && known == operators().end()) break;
    const Operator& joint = is_foreign ? other : *known;
    if (joint.precedence < least_precedence) break;
    ++at_;
    descend();
    const Operand right = operation(joint.precedence + 1);
    --depth_;
    left = {joined(joint, left, right), since(start)};
    require_low(left.tree->height);
  }
  return left;
}

Tree Parser::joined(const Operator& joint, const Operand& left, const Operand& right) const {
  const std::array pair{left.tree, right.tree};
  const bool tests_equality = joint.op == Op::equal || joint.op == Op::unequal;
  if (tests_equality) {
    refuse_comparison(left, right);
    refuse_comparison(right, left);
  }
  if (joint.op == Op::both) {
    refuse_number_as_condition(left, "and");
    if (is_half_a_choice(left.tree))
      refuse_number_as_condition({left.tree->parts[1], left.text}, "and");
    if (left.tree->type == Type::condition && right.tree->type == Type::number)
      return make({Op::foreign, Type::other, {left.tree, right.tree}, 0, "and"});
    return are_all(pair, Type::condition) ? binary(Op::both, pair[0], pair[1])
                                          : misfit("and", pair);
  }
  const bool fits =
      are_all(pair, Type::number) || (tests_equality && are_all(pair, Type::condition));
  if (fits && joint.op != Op::foreign) return binary(joint.op, pair[0], pair[1]);
  const Type type = joint.precedence == comparing ? Type::condition
                    : fits && joint.sign == "/"   ? Type::number
                                                  : Type::other;
  return misfit(joint.sign, pair, type);
}

Tree Parser::unary() {
  const std::string_view sign = peek();
  descend();
  if (!is_among(sign, {"not", "-", "~", "#"})) {
    Tree tree = suffixed();
    --depth_;
    return tree;
  }
  const std::size_t start = ++at_;
  const Tree operand = unary();
  --depth_;
  if (sign == "not") {
    refuse_number_as_condition({operand, since(start)}, sign);
    if (operand->type != Type::condition) return misfit(sign, {&operand, 1}, Type::condition);
    return make({Op::negation, Type::condition, {operand}});
  }
  if (operand->type != (sign == "#" ? Type::list : Type::number))
    return misfit(sign, {&operand, 1});
  if (sign == "-" && operand->op == Op::constant)
    return constant(apply(Op::subtract, 0, operand->number));
  return make({sign == "#"   ? Op::length
               : sign == "-" ? Op::negate
                             : Op::complement,
               Type::number,
               {operand}});
}

Tree Parser::suffixed() {
  const bool is_prefix = peek() != "{";
  Tree tree = primary();
  while (is_prefix && accept("[")) {
    const std::array pair{tree, expression()};
    expect("]");
    if (tree->op == Op::variable && pair[1]->op == Op::constant && pair[1]->number == 0)
      throw BadInput(msg("lists start at 1 in Lua: write [1] for the first"));
    const bool fits = tree->type == Type::list && pair[1]->type == Type::number;
    tree = fits ? make({Op::index, Type::number, {pair[0], pair[1]}}) : misfit("[", pair);
  }
  return tree;
}

Tree Parser::primary() {
  const std::string_view token = peek();
  require(!token.empty());
  if (token == "(" && peek(1) == "function") return block();
  if (accept("(")) {
    Tree tree = expression();
    expect(")");
    return tree;
  }
  if (token == "{") return table();
  if (accept("true") || accept("false")) return truth(token == "true");
  if (token == "nil" || is_among(token.substr(0, 1), {"'", "\""})) return foreign(tokens_[at_++]);
  if (token[0] < '0' || token[0] > '9') return name_or_call();

  const bool is_hexadecimal = token.starts_with("0x") || token.starts_with("0X");
  const char* const end = token.data() + token.size();
  std::int64_t number = 0;
  const auto read = std::from_chars(token.data() + (is_hexadecimal ? 2 : 0), end, number,
                                    is_hexadecimal ? 16 : 10);
  require(read.ec == std::errc{} && read.ptr == end);
  ++at_;
  return constant(number);
}

Tree Parser::name_or_call() {
  std::string called = name();
  const auto bound = std::find_if(names_.rbegin(), names_.rend(),
                                  [&](const auto& entry) { return entry.first == called; });
  if (bound != names_.rend()) {
    const auto place = static_cast<std::size_t>(names_.rend() - bound) - 1;
    Tree tree = bound->second;
    if (place < given_names_) return tree;
    const auto parameters = static_cast<std::size_t>(tree->number);
    require(parameters > 0 || place >= function_.first_name);
    if (parameters == 0) return tree;
    std::vector<Tree> parts = arguments();
    require(parts.size() == parameters && are_all(parts, Type::number));
    parts.insert(parts.begin(), tree);
    return make({Op::call, tree->type, std::move(parts)});
  }
  if (called == "map" && peek() == "(") return mapped();
  if (accept(".")) called += '.' + name();
  if (!is_among(peek(), {"(", "{"})) return make({Op::foreign, Type::other, {}, 1, called});

  const std::vector<Tree> given = arguments();
  const bool is_alias =
      is_among(called, {"math.abs", "math.min", "math.max"}) && are_all(given, Type::number);
  const Tree tree = helper(is_alias ? called.substr(5) : called, given);
  if (!tree) return foreign(called);
  const std::size_t wanted = lua::helpers()[static_cast<std::size_t>(tree->number)].arguments;
  const auto is_numbers = [](const Tree& part) {
    return part->type == Type::number || part->type == Type::list;
  };
  const bool fits = wanted == 0 ? !given.empty() && std::ranges::all_of(given, is_numbers)
                                : given.size() == wanted && are_all(given, Type::number);
  return fits ? tree : misfit(called, given, tree->type);
}

Tree Parser::mapped() {
  expect("(");
  const Tree list = expression_of(Type::list);
  expect(",");
  const std::size_t outer_names = names_.size();
  Tree result;
  Tree each;
  if (accept("function")) {
    const std::vector<Tree> locals = parameters();
    require(locals.size() == 1);
    each = locals[0];
    const Tree body = function_body({function_.first_name, outer_names, function_.is_named});
    result = body->parts.size() == 1 && body->parts[0]->op == Op::result
                 ? body->parts[0]->parts[0]
                 : make({Op::block, body->type, {body}});
  } else {
    each = local("x");
    result = helper(name(), {each});
  }
  require(result && result->type == Type::number);
  names_.resize(outer_names);
  expect(")");
  return make({Op::map, Type::list, {list, each, result}});
}

Tree Parser::table() {
  expect("{");
  std::vector<Tree> entries = peek() == "}" ? std::vector<Tree>() : expressions();
  expect("}");
  if (!are_all(entries, Type::number)) return misfit("{", entries, Type::list);
  return make({Op::list, Type::list, std::move(entries)});
}

std::vector<Tree> Parser::arguments() {
  if (peek() == "{") return {table()};
  expect("(");
  std::vector<Tree> given = peek() == ")" ? std::vector<Tree>() : expressions();
  expect(")");
  return given;
}

std::vector<Tree> Parser::expressions() {
  std::vector<Tree> trees{expression()};
  while (accept(",")) trees.push_back(expression());
  return trees;
}

// A local may come to hold something else, and an entry may be missing, as in `d[3] or 0`.
void Parser::refuse_number_as_condition(const Operand& operand, std::string_view word) const {
  const Op op = operand.tree->op;
  if (operand.tree->type != Type::number || op == Op::local || op == Op::index ||
      function_.is_named)
    return;
  throw BadInput(
      msg("'{0}' is a number where '{1}' wants a condition, and Lua takes even 0 as true: compare "
          "it, as in {2}({0} ~= 0)",
          operand.text, word, word == "not" ? "not " : ""));
}

// Lua finds things of different kinds unequal, and says nothing.
void Parser::refuse_comparison(const Operand& operand, const Operand& other) const {
  const Node& node = *operand.tree;
  if (function_.is_named || node.op == Op::local || other.tree->op == Op::local) return;
  const bool is_lone_name = node.op == Op::foreign && node.number == 1;
  if (is_lone_name && names_.size() == given_names_ && node.name.find('.') == std::string::npos) {
    throw BadInput(
        msg("'{}' is no variable; a function needs arguments, as in xor(a, b)", operand.text));
  }
  if (node.type == Type::list && other.tree->type != Type::other)
    throw BadInput(
        msg("'{}' is a list, which == cannot compare: compare its numbers", operand.text));
  if (node.type != Type::condition || other.tree->type != Type::number) return;
  if (operand.text.starts_with("not ") || operand.text.starts_with("not("))
    throw BadInput(msg("'not' binds more tightly than ==: write not (a == b)"));
  throw BadInput(msg(
      "'{0}' is true or false, and so never equals a number: use it as it is, or write ({0} and "
      "1 or 0)",
      operand.text));
}

}  // namespace lastmove::formula
