#include "language/run/compiler.hpp"

#include <algorithm>
#include <array>

#include "language/helpers.hpp"

namespace lastmove::language {
namespace {

bool is_dynamic(Type type) { return type == Type::list || type == Type::other; }

bool is_written_out(const Node& list) {
  return list.op == Op::list && std::ranges::all_of(list.parts, [](const Tree& part) {
           return is_number_constant(part) && word::is_number(part->number);
         });
}

// The two enumerations list these in the same order.
constexpr Opcode counterpart(Op op, Op first, Opcode first_opcode) {
  return static_cast<Opcode>(static_cast<int>(first_opcode) + static_cast<int>(op) -
                             static_cast<int>(first));
}

static_assert(counterpart(Op::shift_right, Op::add, Opcode::add) == Opcode::shift_right);
static_assert(counterpart(Op::at_most, Op::equal, Opcode::if_equal) == Opcode::if_at_most);

Opcode opcode_of_helper(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, Opcode>, 15> all{
      {{"isqrt", Opcode::isqrt},
       {"floor_phi", Opcode::floor_phi},
       {"pow", Opcode::power},
       {"nim_product", Opcode::nim_product},
       {"is_prime", Opcode::is_prime},
       {"divisors", Opcode::divisors},
       {"prime_factors", Opcode::prime_factors},
       {"popcount", Opcode::popcount},
       {"trailing_zeros", Opcode::trailing_zeros},
       {"bit_length", Opcode::bit_length},
       {"xor", Opcode::bit_xor},
       {"sum", Opcode::add},
       {"min", Opcode::min},
       {"max", Opcode::max},
       {"gcd", Opcode::gcd}}};
  return std::ranges::find(all, name, &std::pair<std::string_view, Opcode>::first)->second;
}

}  // namespace

std::shared_ptr<const Code> compile(const TypedProgram& program) {
  return std::make_shared<const Code>(Compiler(program).take_code());
}

Compiler::Compiler(const TypedProgram& program) {
  code_.constants = program.constants;
  Register most_arguments = 0;
  program.tree->each([&](const Node& node) {
    if (node.op == Op::variable)
      code_.variables = std::max(code_.variables, static_cast<Register>(node.number) + 1);
    if (node.op == Op::function)
      most_arguments = std::max(most_arguments, static_cast<Register>(node.parts.size()));
  });
  code_.has_calls = most_arguments > 0;
  arguments_ = slot::first_variable + code_.variables;
  highest_ = top_ = arguments_ + most_arguments;
  value_into(slot::result, *program.tree, program.tree->type);
  emit(Opcode::finish);
  code_.registers = highest_;
  for (Instruction& each : code_.instructions) {
    if (is_jump(each.op)) each.a = places_[static_cast<std::size_t>(each.a)];
  }
}

void Compiler::emit(Opcode op, Register a, Register b, Register c, std::int64_t detail) {
  code_.instructions.push_back({op, static_cast<std::uint8_t>(detail), a, b, c});
  code_.lines.push_back(line_);
}

Compiler::Label Compiler::new_label() {
  places_.push_back(0);
  return static_cast<Label>(places_.size() - 1);
}

void Compiler::place(Label label) {
  places_[static_cast<std::size_t>(label)] = static_cast<Register>(code_.instructions.size());
}

Register Compiler::fresh() {
  highest_ = std::max(highest_, top_ + 1);
  return top_++;
}

Register Compiler::number(LuaWord value) {
  const auto [known, is_new] = numbers_.emplace(value, -1 - static_cast<Register>(numbers_.size()));
  if (is_new) code_.numbers.push_back(value);
  return known->second;
}

Register Compiler::fail() {
  emit(Opcode::fault);
  return number(0);
}

Register Compiler::value(const Node& node, Type wanted, Hint hint) {
  if (node.op == Op::named) return value(*node.parts[0], wanted, hint);
  if (wanted == Type::condition && node.type != Type::condition)
    return by_branches(kept(choice(Tree(Tree(), &node), constant(1), constant(0))));
  const Register top = top_;
  const Register found = compute(node, hint);
  if (node.type == Type::condition && wanted != Type::condition) {
    if (wanted == Type::number) return fail();
    top_ = top;
    const Register boxed = fresh();
    emit(Opcode::add, boxed, found, number(word::no), 1);
    return boxed;
  }
  // An index gives any word, whatever its type says.
  const bool must_be_number = is_dynamic(node.type) != is_dynamic(wanted) ||
                              (node.op == Op::index && node.type == Type::number);
  if (must_be_number && (found >= 0 || !word::is_number(code_.constant_at(found))))
    emit(Opcode::require_number, 0, found);
  return found;
}

void Compiler::value_into(Register target, const Node& node, Type wanted) {
  const auto scope = register_scope();
  const Register found = value(node, wanted, target);
  if (found != target) emit(Opcode::copy, target, found);
}

Register Compiler::value_in_fresh(const Node& node, Type wanted) {
  const Register own = fresh();
  value_into(own, node, wanted);
  return own;
}

Register Compiler::value_before(std::span<const Tree> later, const Node& node, Type wanted) {
  const bool is_safe = node.op == Op::constant || std::ranges::none_of(later, may_assign);
  return is_safe ? value(node, wanted) : value_in_fresh(node, wanted);
}

std::vector<Register> Compiler::values(std::span<const Tree> parts,
                                       FunctionRef<Type(std::size_t)> wanted) {
  const auto last = std::find_if(parts.rbegin(), parts.rend(), may_assign).base();
  std::vector<Register> found;
  for (auto part = parts.begin(); part != parts.end(); ++part)
    found.push_back(value_before(part + 1 < last ? std::span(last - 1, last) : parts.first(0),
                                 **part, wanted(found.size())));
  return found;
}

// One instruction, on the node's one or two parts.
Register Compiler::instruction(Opcode op, const Node& node, Type operands, Hint hint,
                               std::int64_t detail) {
  const Register top = top_;
  const std::span<const Tree> parts = node.parts;
  const Register b = value_before(parts.subspan(1), *parts[0], operands);
  const Register c = parts.size() > 1 ? value(*parts[1], operands) : number(word::nil);
  top_ = top;
  const Register a = hint ? *hint : fresh();
  emit(op, a, b, c, detail);
  return a;
}

Register Compiler::compute(const Node& node, Hint hint) {
  const std::span<const Tree> parts = node.parts;
  const auto instead = [&](Tree tree) { return value(kept(std::move(tree)), node.type, hint); };
  switch (node.op) {
    case Op::constant: return number(node.number);
    case Op::variable: return slot::first_variable + static_cast<Register>(node.number);
    case Op::local: return locals_.contains(&node) ? locals_[&node] : fail();
    case Op::list: return table(node);
    case Op::index:
      return instruction(
          Opcode::get,
          is_written_out(*parts[0]) ? kept(entry_at(as_constant(*parts[0]), parts[1])) : node,
          Type::other, hint);
    case Op::length: return instruction(Opcode::length, node, Type::other, hint);
    case Op::helper: return helper_call(node, hint);
    case Op::call: return call(node);
    case Op::block: return block(node);
    case Op::map: {
      const Tree list = local("list", Type::other);
      locals_[&kept(list)] = value_in_fresh(*parts[0], Type::other);
      return filled(constant(1), length_of(list), [&](const Tree& place) {
        return std::vector{language::define(parts[1], entry_at(list, place)), parts[2]};
      });
    }
    case Op::slice: {
      const Tree list = local("list", Type::other);
      locals_[&kept(list)] = value_in_fresh(*parts[0], Type::other);
      return filled(parts[1], parts[2],
                    [&](const Tree& place) { return std::vector{entry_at(list, place)}; });
    }
    case Op::negate:
      return instead(operation(Op::subtract, Type::number, {constant(0), parts[0]}, node.number));
    case Op::complement: return instead(binary(Op::bit_xor, parts[0], constant(-1)));
    case Op::extent: return number(INT64_MAX);

    case Op::load: return instruction(Opcode::load, node, Type::number, hint, node.number);
    case Op::remove:
      return instruction(Opcode::remove, node, Type::other, hint, parts.size() == 1 ? 1 : 0);
    case Op::keys: return instruction(Opcode::keys, node, Type::other, hint);
    case Op::copies: return instruction(Opcode::copies, node, Type::other, hint);
    case Op::as_parts: return instruction(Opcode::as_parts, node, Type::other, hint, node.number);
    case Op::present: {
      const Register found = value(*parts[0], Type::other);
      run(kept(fault_if(binary(Op::equal, parts[0], any_constant(word::nil)))));
      return found;
    }
    case Op::exact_divide: {
      const Tree a = local("a");
      const Tree b = local("b");
      return instead(
          block_of({statement(Op::define, {a, b, parts[0], parts[1]}),
                    fault_if(binary(Op::unequal, binary(Op::modulo, a, b), constant(0)))},
                   binary(Op::divide, a, b)));
    }
    case Op::text:
      for (const Tree& part : parts) {
        const auto scope = register_scope();
        const bool is_spread = part->op == Op::spread;
        const Type type = part->type == Type::number ? Type::number : Type::other;
        const Register piece = value(is_spread ? *part->parts[0] : *part, type);
        if (type != Type::number && (piece >= 0 || !word::is_text(code_.constant_at(piece))))
          emit(Opcode::require_text, 0, piece, 0, is_spread ? 1 : 0);
      }
      return number(word::some_text);
    case Op::choice:
    case Op::negation:
    case Op::is_number:
    case Op::below: return by_branches(node);
    default: break;
  }
  if (node.op >= Op::add && node.op <= Op::shift_right)
    return instruction(counterpart(node.op, Op::add, Opcode::add), node, Type::number, hint,
                       node.number);
  if (is_binary(node.op)) return by_branches(node);
  run(node);
  return number(word::nil);
}

Register Compiler::by_branches(const Node& node) {
  const Register result = fresh();
  const Label otherwise = new_label();
  const Label end = new_label();
  if (node.type == Type::other) {  // `and` or `or`, which give an operand
    value_into(result, *node.parts[0], Type::other);
    emit(node.op == Op::both ? Opcode::if_false : Opcode::if_true, end, result);
    value_into(result, *node.parts[1], Type::other);
  } else {
    const bool chooses = node.op == Op::choice;
    jump_if(chooses ? *node.parts[0] : node, false, otherwise);
    chooses ? value_into(result, *node.parts[1], Type::number)
            : emit(Opcode::copy, result, number(1));
    emit(Opcode::jump, end);
    place(otherwise);
    chooses ? value_into(result, *node.parts[2], Type::number)
            : emit(Opcode::copy, result, number(0));
  }
  place(end);
  return result;
}

Register Compiler::table(const Node& list) {
  const Register made = fresh();
  emit(Opcode::new_table, made);
  for (const Tree& part : list.parts) {
    const auto scope = register_scope();
    const bool is_spread = part->op == Op::spread;
    emit(is_spread ? Opcode::append_all : Opcode::append, 0, made,
         value(is_spread ? *part->parts[0] : *part, Type::other), 1);
  }
  return made;
}

// So that a long list which is only looked into is not made again for each look.
Tree Compiler::as_constant(const Node& list) {
  LuaTable& made = code_.own_tables.emplace_back();
  for (const Tree& part : list.parts) made.append(part->number);
  return any_constant(word::first_table + static_cast<LuaWord>(code_.constant_tables()) - 1);
}

// A new table, with an entry for each place: the last of the trees, after the statements before it.
Register Compiler::filled(const Tree& first, const Tree& last,
                          FunctionRef<std::vector<Tree>(const Tree& place)> entry) {
  const Tree list = local("list", Type::other);
  const Tree place = local("place");
  const Register made = locals_[&kept(list)] = fresh();
  emit(Opcode::new_table, made);
  std::vector<Tree> body = entry(place);
  body.back() = statement(Op::append, {list, body.back()}, 1);
  run(kept(for_loop(place, first, last, std::move(body))));
  return made;
}

Register Compiler::block(const Node& node) {
  const Exit exit{new_label(), fresh(), node.type};
  exits_.push_back(exit);
  run(*node.parts[0]);
  value_into(exit.value, kept(any_constant(word::nil)), node.type);
  exits_.pop_back();
  place(exit.label);
  return exit.value;
}

Register Compiler::call(const Node& node) {
  const auto callee = callees_.find(node.parts[0].get());
  if (callee == callees_.end()) return fail();
  const Register result = fresh();
  const auto scope = register_scope();
  const auto type_at = [&](std::size_t i) { return callee->second.definition->parts[i + 1]->type; };
  for (Register next = arguments_;
       const Register each : values(std::span(node.parts).subspan(1), type_at))
    emit(Opcode::copy, next++, each);
  emit(Opcode::call, callee->second.label);
  emit(Opcode::copy, result, arguments_);
  return result;
}

Register Compiler::helper_call(const Node& node, Hint hint) {
  if (node.name == "abs") {
    const Register size = fresh();
    const auto scope = register_scope();
    const Register given = value(*node.parts[0], Type::number);
    emit(Opcode::subtract, size, number(0), given);
    emit(Opcode::max, size, size, given);
    return size;
  }
  const Opcode op = opcode_of_helper(node.name);
  return is_variadic(node.name) ? fold(node, op, hint) : instruction(op, node, Type::number, hint);
}

Register Compiler::fold(const Node& node, Opcode op, Hint hint) {
  const auto is_number = [](const Tree& part) { return part->type == Type::number; };
  if (node.parts.size() == 2 && std::ranges::all_of(node.parts, is_number))
    return instruction(op, node, Type::number, hint);
  const Register result = fresh();
  const auto scope = register_scope();
  const auto type_at = [&](std::size_t i) {
    return is_number(node.parts[i]) ? Type::number : Type::other;
  };
  const std::vector<Register> given = values(node.parts, type_at);
  const Register reduced = fresh();
  for (std::size_t i = 0; i < given.size(); ++i) {
    Register each = given[i];
    if (type_at(i) != Type::number) {
      const Label done = new_label();
      emit(Opcode::copy, reduced, std::exchange(each, reduced));
      emit(Opcode::if_number, done, reduced);
      emit(Opcode::reduce, reduced, reduced, 0, static_cast<std::int64_t>(op));
      place(done);
    }
    emit(i > 0 || op == Opcode::gcd ? op : Opcode::copy, result, each, i > 0 ? result : number(0));
  }
  return result;
}

void Compiler::jump_if(const Node& condition, bool holds, Label target) {
  const auto scope = register_scope();
  const std::span<const Tree> parts = condition.parts;
  if (condition.op == Op::named) return jump_if(*parts[0], holds, target);
  if (condition.op == Op::negation) return jump_if(*parts[0], !holds, target);
  if (is_comparison(condition.op) || condition.op == Op::below)
    return compare(condition, holds, target);
  if (condition.op == Op::is_number) {
    const Label end = new_label();
    emit(Opcode::if_number, holds ? target : end, value(*parts[0], Type::other));
    if (!holds) emit(Opcode::jump, target);
    return place(end);
  }
  if (condition.op == Op::both || condition.op == Op::either) {
    const bool settles = condition.op == Op::either;  // what the first part settles it by being
    const Label end = new_label();
    jump_if(*parts[0], settles, settles == holds ? target : end);
    jump_if(*parts[1], holds, target);
    return place(end);
  }
  const Register found = value(condition, condition.type);
  if (condition.type == Type::number || (found < 0 && condition.type == Type::condition)) {
    if (holds == (condition.type == Type::number || code_.constant_at(found) != 0))
      emit(Opcode::jump, target);
  } else if (condition.type == Type::condition) {
    emit(holds ? Opcode::if_unequal : Opcode::if_equal, target, found, number(0));
  } else {
    emit(holds ? Opcode::if_true : Opcode::if_false, target, found);
  }
}

void Compiler::compare(const Node& comparison, bool holds, Label target) {
  const std::span<const Tree> parts = comparison.parts;
  Type type = Type::number;
  if (comparison.op == Op::equal || comparison.op == Op::unequal)
    type = parts[0]->type == parts[1]->type ? parts[0]->type : Type::other;
  const Register left = value_before(parts.subspan(1), *parts[0], type);
  const Register right = value(*parts[1], type);
  const auto may_be_text = [](const Tree& part) {
    return is_dynamic(part->type) && (part->op != Op::constant || word::is_text(part->number));
  };
  for (const Register each : {left, right}) {
    if (!std::ranges::all_of(parts, may_be_text)) break;
    const Label is_known = new_label();
    emit(Opcode::if_unequal, is_known, each, number(word::some_text));
    fail();
    place(is_known);
  }
  // Each of these opcodes has its opposite beside it.
  const auto own = static_cast<int>(comparison.op == Op::below
                                        ? Opcode::if_below
                                        : counterpart(comparison.op, Op::equal, Opcode::if_equal));
  emit(static_cast<Opcode>(holds ? own : own % 2 == 1 ? own + 1 : own - 1), target, left, right);
}

}  // namespace lastmove::language
