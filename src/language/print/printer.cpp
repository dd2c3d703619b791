#include "language/print/printer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/helpers.hpp"

namespace lastmove::language {
namespace {

const Operator& operator_for(Op op) { return *std::ranges::find(operators(), op, &Operator::op); }

class LuaPrinter final : public Printer {
 public:
  using Printer::Printer;

  std::string statement(const Node& node) {
    const std::span<const Tree> parts = node.parts;
    switch (node.op) {
      case Op::sequence: {
        const Scope scope(*this);
        std::string code;
        for (const Tree& part : parts) (code += code.empty() ? "" : " ") += statement(*part);
        return code;
      }
      case Op::define:
      case Op::assign: {
        const std::string values = with_commas(node.values());
        return fmt::format("{}{} = {}", node.op == Op::define ? "local " : "",
                           with_commas(node.targets()), values);
      }
      case Op::branch:
        return fmt::format("if {} then {}{} end", print(parts[0]), statement(*parts[1]),
                           parts.size() == 3 ? " else " + statement(*parts[2]) : "");
      case Op::while_loop:
        return fmt::format("while {} do {} end", print(parts[0]), statement(*parts[1]));
      case Op::for_loop: {
        const Scope scope(*this);
        const std::string counter = print(parts[0]);
        return fmt::format("for {} = {}{} do {} end", counter, with_commas(parts.subspan(1, 2)),
                           node.number == 1 ? "" : fmt::format(", {}", node.number),
                           statement(*parts[3]));
      }
      case Op::leave: return "break";
      case Op::result: return "return " + print(parts[0]);
      case Op::function: {
        const std::string name = print(parts[0]);
        const Scope scope(*this);
        const std::string parameters = with_commas(parts.subspan(1, parts.size() - 2));
        return fmt::format("local function {}({}) {} end", name, parameters,
                           statement(*parts.back()));
      }
      default: return fmt::format("table.sort({})", print(parts[0]));
    }
  }

  std::string body(const Tree& tree) {
    const Tree& inner = unnamed(tree);
    return inner->op == Op::block ? statement(*inner->parts[0]) : "return " + print(tree);
  }

 private:
  Text text_of(const Node& node) override {
    const std::span<const Tree> parts = node.parts;
    switch (node.op) {
      case Op::constant:
        if (node.type == Type::condition) return {node.number != 0 ? "true" : "false"};
        if (node.number == INT64_MIN) return {"math.mininteger"};
        return {std::to_string(node.number), node.number < 0 ? prefixed : atomic};
      case Op::variable:
      case Op::foreign: return {node.name};
      case Op::local: return {name_of(node)};
      case Op::list: return {'{' + with_commas(parts) + '}', prefixed};
      case Op::index: return {fmt::format("{}[{}]", print(parts[0], atomic), print(parts[1]))};
      case Op::length: return prefix("#", parts[0]);
      case Op::helper: return {fmt::format("{}({})", node.name, with_commas(parts))};
      case Op::map: {
        const std::string list = print(parts[0]);
        const Scope scope(*this);
        const std::string each = print(parts[1]);
        return {fmt::format("map({}, function({}) {} end)", list, each, body(parts[2]))};
      }
      case Op::call: return {fmt::format("{}({})", print(parts[0]), with_commas(parts.subspan(1)))};
      case Op::block: return {fmt::format("(function() {} end)()", statement(*parts[0]))};
      case Op::choice:
        return {fmt::format("{} and {} or {}", print(parts[0], operator_for(Op::both).precedence),
                            print(parts[1], choosing + 1), print(parts[2])),
                choosing};
      case Op::negate: return prefix("-", parts[0]);
      case Op::complement: return prefix("~", parts[0]);
      case Op::negation: return prefix("not ", parts[0]);
      default: return infix(node, operator_for(node.op).sign);
    }
  }
};

}  // namespace

Printer::Printer(const Tree& whole, std::vector<std::string> taken) : taken_(std::move(taken)) {
  for (const Helper& helper : helpers()) taken_.emplace_back(helper.name);
  whole->each([&](const Node& node) {
    if (node.op == Op::variable) taken_.push_back(node.name);
  });
}

std::string Printer::print(const Tree& tree, int precedence) {
  const Text text = text_of(*unnamed(tree));
  return text.precedence < precedence ? '(' + text.code + ')' : text.code;
}

// Few people know how tightly the operators on bits bind, and Lua and C++ disagree. So those get
// brackets wherever they meet another operator.
Printer::Text Printer::infix(const Node& node, std::string_view sign) {
  const int own = operator_for(node.op).precedence;
  const bool is_chain = node.op == Op::both || node.op == Op::either;
  const auto operand = [&](std::size_t side) {
    const Op inner = unnamed(node.parts[side])->op;
    const bool chains = inner == node.op && side == 0 && node.op < Op::shift_left;
    if ((is_bitwise(node.op) || is_bitwise(inner)) && !chains)
      return print(node.parts[side], prefixed);
    return print(node.parts[side],
                 is_chain || (side == 0 && !is_comparison(node.op)) ? own : own + 1);
  };
  const std::string left = operand(0);
  return {fmt::format("{} {} {}", left, sign, operand(1)), own};
}

Printer::Text Printer::prefix(std::string_view sign, const Tree& operand) {
  return {std::string(sign) + print(operand, atomic), prefixed};
}

std::string Printer::with_commas(std::span<const Tree> trees) {
  std::string code;
  for (const Tree& tree : trees) (code += code.empty() ? "" : ", ") += print(tree);
  return code;
}

std::string Printer::name_of(const Node& local) {
  using Entry = std::pair<const Node*, std::string>;
  const auto known = std::ranges::find(locals_, &local, &Entry::first);
  if (known != locals_.end()) return known->second;
  std::string name = local.name;
  for (int suffix = 2;
       std::ranges::count(taken_, name) + std::ranges::count(locals_, name, &Entry::second) > 0;
       ++suffix)
    name = local.name + std::to_string(suffix);
  return locals_.emplace_back(&local, name).second;
}

std::string to_lua(const Tree& tree) { return LuaPrinter(tree, {}).print(tree); }

std::string to_lua_body(const Tree& tree, std::vector<std::string> taken) {
  return LuaPrinter(tree, std::move(taken)).body(tree);
}

}  // namespace lastmove::language
