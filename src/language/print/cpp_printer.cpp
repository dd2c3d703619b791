#include "language/print/cpp_printer.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "language/helpers.hpp"
#include "language/print/printer.hpp"

namespace lastmove::language {
namespace {

std::string_view cpp_type(Type type) {
  return type == Type::list ? "List" : type == Type::condition ? "bool" : "Int";
}

// C++ would work it out as an int.
bool is_narrow(const Tree& tree) {
  const Node& node = *unnamed(tree);
  if (node.op == Op::choice) return is_narrow(node.parts[1]) && is_narrow(node.parts[2]);
  if (node.op == Op::shift_left || node.op == Op::shift_right) return is_narrow(node.parts[0]);
  return (node.op == Op::constant || node.op >= Op::negate) &&
         std::ranges::all_of(node.parts, is_narrow);
}

std::string indented(const std::string& lines) {
  std::string text = "  ";
  for (const char c : lines) (text += c) += c == '\n' ? "  " : "";
  return text;
}

std::string braced(const std::string& lines) { return "{\n" + indented(lines) + "\n}"; }

class CppPrinter final : public Printer {
 public:
  CppPrinter(const Tree& whole, const BoundsOf& bounds) : Printer(whole, {}), bounds_(bounds) {
    whole->each([&](const Node& node) {  // they all become members, so no two may share a name
      if (node.op == Op::function) name_of(*node.parts[0]);
    });
  }

  std::string members(const Tree& tree, std::string_view name) {
    members_.push_back(fmt::format("{} {}() const {}", cpp_type(tree->type), name, body(tree)));
    return indented(fmt::to_string(fmt::join(members_, "\n")));
  }

 private:
  std::string body(const Tree& tree) {
    const Tree& inner = unnamed(tree);
    if (inner->op == Op::block) return braced(statement(*inner->parts[0]));
    const std::string code = print(tree);
    return code.size() < 60 ? "{ return " + code + "; }" : braced("return " + code + ';');
  }

  std::string declared(std::span<const Tree> locals) {
    std::vector<std::string> each;
    for (const Tree& local : locals)
      each.push_back(fmt::format("{} {}", cpp_type(local->type), print(local)));
    return fmt::to_string(fmt::join(each, ", "));
  }

  std::string nested(const Tree& sequence) {
    const std::string code = statement(*sequence);
    const bool is_short = sequence->parts.size() == 1 && sequence->parts[0]->op >= Op::assign &&
                          sequence->parts[0]->op != Op::branch && !code.empty() &&
                          code.find('\n') == std::string::npos &&
                          code.find("if (") == std::string::npos;
    return is_short ? code : braced(code);
  }

  std::string assignment(std::span<const Tree> targets, std::span<const Tree> values) {
    if (targets[0]->op == Op::index)
      return fmt::format("put({}, {});", with_commas(targets[0]->parts), print(values[0]));
    if (targets.size() == 1) return fmt::format("{} = {};", print(targets[0]), print(values[0]));
    return fmt::format("std::tie({}) = std::tuple({});", with_commas(targets), with_commas(values));
  }

  std::string for_loop(const Node& node) {
    const Scope scope(*this);
    const std::string counter = print(node.parts[0]);
    const bool may_change = has(node.parts[2], Op::local);
    const Tree last = may_change ? local("last") : node.parts[2];
    const std::string kept =
        may_change ? fmt::format(", {} = {}", print(last), print(node.parts[2])) : "";
    const std::string test =
        print(binary(node.number > 0 ? Op::at_most : Op::at_least, node.parts[0], last));
    const std::string step =
        node.number == 1 ? "++" + counter : fmt::format("{} += {}", counter, node.number);
    return fmt::format("for (Int {} = {}{}; {}; {}) {}", counter, print(node.parts[1]), kept, test,
                       step, nested(node.parts[3]));
  }

  std::string statement(const Node& node) {
    const std::span<const Tree> parts = node.parts;
    const std::size_t half = parts.size() / 2;
    std::vector<std::string> lines;
    switch (node.op) {
      case Op::sequence: {
        const Scope scope(*this);
        for (const Tree& part : parts) lines.push_back(statement(*part));
        std::erase(lines, "");
        return fmt::to_string(fmt::join(lines, "\n"));
      }
      case Op::define:
        for (std::size_t i = 0; i < half; ++i) {
          const std::string start = declared(parts.subspan(i, 1));
          lines.push_back(fmt::format("{} = {};", start, print(parts[half + i])));
        }
        return fmt::to_string(fmt::join(lines, "\n"));
      case Op::assign: return assignment(node.targets(), node.values());
      case Op::branch:
        return fmt::format("if ({}) {}{}", print(parts[0]), nested(parts[1]),
                           parts.size() == 3 ? "\nelse " + nested(parts[2]) : "");
      case Op::while_loop: return fmt::format("while ({}) {}", print(parts[0]), nested(parts[1]));
      case Op::for_loop: return for_loop(node);
      case Op::leave: return "break;";
      case Op::result: return "return " + print(parts[0]) + ';';
      case Op::function: {
        const Scope scope(*this);
        const std::string head = fmt::format("{}({})", declared(parts.first(1)),
                                             declared(parts.subspan(1, parts.size() - 2)));
        const std::string code = braced(statement(*parts.back()));
        members_.push_back(head + " const " + code);
        return "";
      }
      default: return fmt::format("std::sort({0}.begin(), {0}.end());", print(parts[0]));
    }
  }

  Text call(std::string_view function, std::span<const Tree> arguments) {
    return {fmt::format("{}({})", function, with_commas(arguments))};
  }

  // Of a mask such as `x & -x`, at the highest bit.
  bool may_wrap(const Node& node) const {
    return node.number == 1 && bounds_(node.parts[0]).least <= -BoundsOf::largest_word;
  }

  // For an operation on words.
  Text call_on_words(std::string_view function, std::span<const Tree> arguments) {
    std::vector<std::string> each;
    for (const Tree& argument : arguments)
      each.push_back(bounds_(argument).is_followed ? print(argument)
                                                   : call("word", {&argument, 1}).code);
    return {fmt::format("{}({})", function, fmt::join(each, ", "))};
  }

  Text helper_call(const Node& node) {
    if (is_variadic(node.name)) return fold(node);
    if (takes_words(node)) return call_on_words(node.name, node.parts);
    if (node.name == "floor_phi" && bounds_.needs_check(node))
      return {fmt::format("floor_phi(word(4 * {}) / 4)", print(node.parts[0], atomic))};
    if (node.name == "pow")
      return call(bounds_.needs_check(node) ? "checked_power" : "power", node.parts);
    return call(node.name == "abs" ? "size_of" : node.name, node.parts);
  }

  Text fold(const Node& node) {
    const std::string name =
        (node.name == "sum" && bounds_.needs_check(node) ? "checked_sum" : node.name) + "_of";
    const auto operand = [&](const Tree& part, int precedence) {
      return part->type == Type::list ? call(name, {&part, 1}).code : print(part, precedence);
    };
    if (node.parts.size() == 1 && node.parts[0]->type == Type::list)
      return {operand(node.parts[0], choosing)};
    std::vector<std::string> each;
    for (const Tree& part : node.parts) each.push_back(operand(part, choosing));
    return {fmt::format("{}({{{}}})", name, fmt::join(each, ", "))};
  }

  Text entry(const Tree& list, const Tree& place) {
    const bool is_table =
        list->op == Op::list &&
        std::ranges::all_of(list->parts, [](const Tree& part) { return part->op == Op::constant; });
    std::string name = print(list, atomic);
    if (is_table) {
      const std::string entries = std::exchange(name, fmt::format("table{}", ++tables_));
      members_.push_back(fmt::format("static inline const List {} = {};", name, entries.substr(4)));
    }
    const bool is_shifted =
        place->op == Op::constant || (place->op == Op::add && place->parts[1]->op == Op::constant);
    const std::string index =
        print(is_shifted ? plus(place, -1) : binary(Op::subtract, place, constant(1)));
    // Two brackets would open an attribute.
    return {index.starts_with('[') ? fmt::format("{}[({})]", name, index)
                                   : fmt::format("{}[{}]", name, index)};
  }

  Text operation(const Node& node) {
    const Tree& left = node.parts[0];
    const Tree& right = node.parts[1];
    const auto is_plain = [&] { return bounds_(left).least >= 0 && bounds_(right).least >= 0; };
    if (may_wrap(node)) return call("word_less_one", {&left, 1});
    if (bounds_.needs_check(node) && node.op == Op::multiply)
      return call("checked_product", node.parts);
    if (bounds_.needs_check(node) && node.op <= Op::subtract)
      return {fmt::format("checked({})", infix(node, node.op == Op::add ? "+" : "-").code)};
    switch (node.op) {
      case Op::divide: return is_plain() ? infix(node, "/") : call("floor_div", node.parts);
      case Op::modulo: return is_plain() ? infix(node, "%") : call("floor_mod", node.parts);
      case Op::shift_left:
        if (is_plain() && bounds_(right).most < 63 &&
            bounds_(left).most * std::exp2(bounds_(right).most) < BoundsOf::largest_word)
          return {fmt::format("(Int({}) << {})", print(left), print(right, atomic))};
        return call_on_words("shift_left", node.parts);
      case Op::shift_right:
        return is_plain() && bounds_(right).most < 32 ? infix(node, ">>")
                                                      : call_on_words("shift_right", node.parts);
      case Op::bit_xor: return infix(node, "^");
      case Op::unequal: return infix(node, "!=");
      case Op::both: return infix(node, "&&");
      case Op::either: {
        const auto clause = [&](const Tree& part) {
          return print(part, unnamed(part)->op == Op::both ? atomic : 1);
        };
        return {clause(left) + " || " + clause(right), 1};
      }
      default: break;
    }
    const Operator& operation = *std::ranges::find(operators(), node.op, &Operator::op);
    if (node.type == Type::number && is_narrow(left) && is_narrow(right))
      return {fmt::format("Int({}) {} {}", print(left), operation.sign, print(right, atomic)),
              operation.precedence};
    return infix(node, operation.sign);
  }

  Text text_of(const Node& node) override {
    const std::span<const Tree> parts = node.parts;
    switch (node.op) {
      case Op::constant:
        if (node.type == Type::condition) return {node.number != 0 ? "true" : "false"};
        if (node.number == INT64_MIN) return {"(-9223372036854775807 - 1)"};
        return {std::to_string(node.number), node.number < 0 ? prefixed : atomic};
      case Op::variable: return {cpp_name(node.name)};
      case Op::local: return {cpp_name(name_of(node))};
      case Op::list: return {"List{" + with_commas(parts) + '}'};
      case Op::index: return entry(parts[0], parts[1]);
      case Op::length: return call("length", parts);
      case Op::helper: return helper_call(node);
      case Op::map: {
        const std::string list = print(parts[0]);
        const Scope scope(*this);
        const std::string each = declared(parts.subspan(1, 1));
        return {fmt::format("mapped({}, [&]({}) -> Int {})", list, each, body(parts[2]))};
      }
      case Op::call: return call(print(parts[0]), parts.subspan(1));
      case Op::block:
        return {fmt::format("[&]() -> {} {}()", cpp_type(node.type), braced(statement(*parts[0])))};
      case Op::choice:
        return {
            fmt::format("{} ? {} : {}", print(parts[0], 1), print(parts[1], 1), print(parts[2])),
            choosing};
      case Op::negate: return may_wrap(node) ? call("negated_word", parts) : prefix("-", parts[0]);
      case Op::complement: return prefix("~", parts[0]);
      case Op::negation: return prefix("!", parts[0]);
      default: return operation(node);
    }
  }

  const BoundsOf& bounds_;
  std::vector<std::string> members_;
  int tables_ = 0;
};

}  // namespace

std::string cpp_name(const std::string& name) {
  return name.find_first_not_of("0123456789", 1) == std::string::npos ? name : name + '_';
}

std::string to_cpp(const Tree& tree, std::string_view name, const BoundsOf& bounds) {
  return CppPrinter(tree, bounds).members(tree, name);
}

}  // namespace lastmove::language
