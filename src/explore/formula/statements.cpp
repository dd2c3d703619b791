// The statements that a tree can hold are those that mean the same in C++. So a local keeps its
// type, no list has two names, and a function returns on every path.
#include <algorithm>

#include "explore/formula/parser.hpp"
#include "lua/tokens.hpp"

namespace lastmove::formula {
namespace {

Tree statement_of(Op op, std::vector<Tree> parts, std::int64_t number = 0) {
  return make({op, Type::other, std::move(parts), number});
}

bool always_returns(const Tree& statement) {
  const std::vector<Tree>& parts = statement->parts;
  switch (statement->op) {
    case Op::result: return true;
    case Op::sequence: return !parts.empty() && always_returns(parts.back());
    case Op::branch:
      return parts.size() == 3 && always_returns(parts[1]) && always_returns(parts[2]);
    case Op::while_loop:
      return parts[0]->op == Op::constant && parts[0]->number != 0 &&
             !find(parts[1], [](const Node& node) { return node.op == Op::leave; });
    default: return false;
  }
}

bool can_be_kept(const Tree& value) {
  const bool has_name =
      value->op == Op::local || value->op == Op::variable || value->op == Op::block;
  return value->type != Type::other && !(value->type == Type::list && has_name);
}

}  // namespace

// (function(x) ... end)(argument)
Tree Parser::block() {
  const std::size_t outer_names = names_.size();
  expect("(");
  expect("function");
  std::vector<Tree> parts = parameters();
  Node body =
      *function_body({function_.first_name, outer_names, function_.is_named || !parts.empty()});
  names_.resize(outer_names);
  expect(")");
  const std::vector<Tree> given = arguments();
  require(given.size() == parts.size());
  for (const Tree& argument : given) {
    require(argument->type == Type::number);
    parts.push_back(argument);
  }
  if (!parts.empty()) body.parts.insert(body.parts.begin(), statement_of(Op::define, parts));
  return make({Op::block, body.type, {make(body)}});
}

std::vector<Tree> Parser::parameters() {
  std::vector<Tree> locals;
  expect("(");
  while (!accept(")")) {
    if (!locals.empty()) expect(",");
    locals.push_back(bind(name(), Type::number));
  }
  return locals;
}

// The sequence has the type of what it returns.
Tree Parser::function_body(Function function) {
  std::swap(function_, function);
  Node body = *sequence();
  std::swap(function_, function);
  body.type = function.result;
  Tree tree = make(std::move(body));
  require(always_returns(tree));
  expect("end");
  return tree;
}

Tree Parser::sequence(std::vector<Tree> statements) {
  const std::size_t outer_names = names_.size();
  descend();
  while (!lua::is_among(peek(), {"end", "else", "elseif"})) {
    if (!accept(";")) statements.push_back(statement());
  }
  --depth_;
  names_.resize(outer_names);
  return statement_of(Op::sequence, std::move(statements));
}

Tree Parser::statement() {
  if (accept("if")) return branch();
  if (accept("for")) return for_loop();
  if (accept("while")) {
    const Tree condition = expression_of(Type::condition);
    return statement_of(Op::while_loop, {condition, loop_body()});
  }
  if (function_.is_in_loop && accept("break")) return statement_of(Op::leave, {});
  if (accept("local")) return accept("function") ? named_function() : definition();
  if (accept("return")) {
    const Tree value =
        function_.result == Type::other ? expression() : expression_of(function_.result);
    function_.result = value->type;
    return statement_of(Op::result, {value});
  }
  if (peek() != "table" || peek(2) != "sort") return assignment();
  at_ += 3;
  const std::vector<Tree> list = arguments();
  require(list.size() == 1 && list[0]->op == Op::local && list[0]->type == Type::list);
  return statement_of(Op::sort, list);
}

Tree Parser::branch() {
  std::vector<Tree> parts{expression_of(Type::condition)};
  expect("then");
  parts.push_back(sequence());
  if (accept("elseif")) {
    require_low(2 * ++open_elseifs_);
    parts.push_back(statement_of(Op::sequence, {branch()}));
    --open_elseifs_;
  } else {
    if (accept("else")) parts.push_back(sequence());
    expect("end");
  }
  return statement_of(Op::branch, std::move(parts));
}

Tree Parser::for_loop() {
  const std::size_t outer_names = names_.size();
  const std::string counter = name();
  std::vector<Tree> parts{local(counter == "_" ? "i" : counter), constant(1)};
  std::vector<Tree> start;
  std::int64_t step = 1;
  if (accept(",")) {
    const std::string entry = name();
    expect("in");
    expect("ipairs");
    const std::vector<Tree> list = arguments();
    require(list.size() == 1 && list[0]->op == Op::variable && list[0]->type == Type::list);
    parts.push_back(make({Op::length, Type::number, list}));
    names_.emplace_back(counter, parts[0]);
    start.push_back(statement_of(
        Op::define,
        {bind(entry, Type::number), make({Op::index, Type::number, {list[0], parts[0]}})}));
  } else {
    expect("=");
    parts[1] = expression_of(Type::number);
    expect(",");
    parts.push_back(expression_of(Type::number));
    const Tree by = accept(",") ? expression() : constant(1);
    require(by->op == Op::constant && by->type == Type::number && by->number != 0);
    step = by->number;
    names_.emplace_back(counter, parts[0]);
  }
  fixed_.push_back(parts[0]);
  parts.push_back(loop_body(std::move(start)));
  names_.resize(outer_names);
  return statement_of(Op::for_loop, std::move(parts), step);
}

Tree Parser::loop_body(std::vector<Tree> statements) {
  expect("do");
  const bool was_in_loop = std::exchange(function_.is_in_loop, true);
  Tree body = sequence(std::move(statements));
  function_.is_in_loop = was_in_loop;
  expect("end");
  return body;
}

Tree Parser::definition() {
  std::vector<std::string> names{name()};
  while (accept(",")) names.push_back(name());
  expect("=");
  const std::vector<Tree> values = expressions();
  require(values.size() == names.size() && std::ranges::all_of(values, can_be_kept));
  std::vector<Tree> parts;
  for (std::size_t i = 0; i < names.size(); ++i) parts.push_back(bind(names[i], values[i]->type));
  parts.insert(parts.end(), values.begin(), values.end());
  return statement_of(Op::define, std::move(parts));
}

// It may call itself before it is clear what it returns, so that is tried both ways. Its local
// holds the number of its parameters.
Tree Parser::named_function() {
  const std::string called = name();
  std::int64_t count = 0;
  while (!lua::is_among(peek(static_cast<std::size_t>(2 * count)), {")", ""})) ++count;
  require(count > 0 && !function_.is_named);
  const auto read_as = [&](Type type) {
    std::vector<Tree> parts{make({Op::local, type, {}, count, called})};
    names_.emplace_back(called, parts[0]);
    const std::size_t first_name = names_.size();
    for (const Tree& parameter : parameters()) parts.push_back(parameter);
    parts.push_back(function_body(
        {.first_name = first_name, .first_own = first_name, .is_named = true, .result = type}));
    names_.resize(first_name);
    return function_of(parts);
  };
  const Parser before = *this;
  try {
    if (Tree function = read_as(Type::number); !foreign_part(function)) return function;
  } catch (const Lost&) {
    // as where it keeps its own result in a local
  }
  *this = before;
  return read_as(Type::condition);
}

Tree Parser::assignment() {
  std::vector<Tree> parts{suffixed()};
  while (accept(",")) parts.push_back(suffixed());
  expect("=");
  const std::vector<Tree> values = expressions();
  require(values.size() == parts.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Tree& changed =
        parts[i]->op == Op::index && values.size() == 1 ? parts[i]->parts[0] : parts[i];
    const bool is_own = std::ranges::count(std::span(names_).subspan(function_.first_own), changed,
                                           &Names::value_type::second) > 0;
    require(is_own && std::ranges::count(fixed_, changed) == 0 &&
            values[i]->type == parts[i]->type && can_be_kept(values[i]));
  }
  parts.insert(parts.end(), values.begin(), values.end());
  return statement_of(Op::assign, std::move(parts));
}

Tree Parser::bind(const std::string& name, Type type) {
  return names_.emplace_back(name, local(name, type)).second;
}

}  // namespace lastmove::formula
