#include <algorithm>

#include "language/run/compiler.hpp"

namespace lastmove::language {
namespace {

bool is_short_and_straight(const Tree& body) {
  int nodes = 0;
  return !find(body, [&](const Node& node) {
    return ++nodes > 100 || node.op == Op::for_loop || node.op == Op::while_loop ||
           node.op == Op::map || node.op == Op::call || node.op == Op::function ||
           node.op == Op::move || node.op == Op::list;
  });
}

}  // namespace

void Compiler::run(const Node& node) {
  if (node.line != 0) line_ = node.line;
  if (node.op == Op::define) return define(node);
  const auto scope = register_scope();
  const std::span<const Tree> parts = node.parts;
  const auto any = [](std::size_t) { return Type::other; };
  switch (node.op) {
    case Op::sequence: return run_sequence(node);
    case Op::assign: return assign(node);
    case Op::branch: return branch(node);
    case Op::while_loop:
    case Op::for_loop: return loop(node);
    case Op::function: return function(node);
    case Op::move: return move(node);
    case Op::leave:
      return loop_ends_.empty() ? emit(Opcode::fault) : emit(Opcode::jump, loop_ends_.back());
    case Op::result:
      value_into(exits_.back().value, *parts[0], exits_.back().type);
      return emit(Opcode::jump, exits_.back().label);
    case Op::jump: return emit(Opcode::jump, locals_.at(parts[0].get()));
    case Op::label:
      place(locals_.at(parts[0].get()));
      if (node.number == 0) return emit(Opcode::tick, 0, 0, 0, 1);  // a user's jump may go back
      // An engine's jump may come from deep within calls.
      if (code_.has_calls && !is_in_function_)
        emit(Opcode::copy, slot::stack_top, slot::stack_start);
      return;
    case Op::forget_tables: return emit(Opcode::copy, slot::tables, slot::constant_tables);
    case Op::sort: return emit(Opcode::sort, 0, value(*parts[0], Type::other));
    case Op::append: {
      const std::vector<Register> given = values(parts, any);
      return emit(Opcode::append, 0, given[0], given[1], node.number);
    }
    case Op::insert:
    case Op::store: {
      const bool stores = node.op == Op::store;
      const std::vector<Register> given =
          values(parts, [&](std::size_t) { return stores ? Type::number : Type::other; });
      return emit(stores ? Opcode::store : Opcode::insert, given[2], given[0], given[1],
                  node.number);
    }
    case Op::fault:
    case Op::spread:
    case Op::part:
    case Op::parts:
    case Op::foreign: return emit(Opcode::fault);
    default: value(node, node.type);
  }
}

void Compiler::run_sequence(const Node& node) {
  for (const Tree& part : node.parts) {
    if (part->op == Op::label) locals_[part->parts[0].get()] = new_label();
    if (part->op == Op::function) callees_[part->parts[0].get()] = {new_label(), part.get()};
  }
  for (const Tree& part : node.parts) run(*part);
}

// All the values are found before any is named.
void Compiler::define(const Node& node) {
  const std::size_t count = node.parts.size() / 2;
  const Register first = top_;
  for (std::size_t i = 0; i < count; ++i)
    value_into(fresh(), *node.parts[count + i], node.parts[i]->type);
  for (std::size_t i = 0; i < count; ++i)
    locals_[node.parts[i].get()] = first + static_cast<Register>(i);
}

// As in Lua, the last target is set first.
void Compiler::assign(const Node& node) {
  const std::size_t count = node.parts.size() / 2;
  const std::span<const Tree> targets = node.targets();
  const std::span<const Tree> given = node.values();
  const auto register_of = [&](const Node& target) {
    const Register own = compute(target, {});
    return own < 0 ? fresh() : own;
  };
  if (count == 1 && targets[0]->op != Op::index)
    return value_into(register_of(*targets[0]), *given[0], targets[0]->type);
  const auto saved = [&](const Node& part, Type type) {
    return count == 1 ? value_before(node.parts, part, type) : value_in_fresh(part, type);
  };
  std::vector<Instruction> settings;
  for (const Tree& target : targets) {
    if (target->op != Op::index) {
      settings.push_back({Opcode::copy, 0, register_of(*target), 0, 0});
      continue;
    }
    const Register table = saved(*target->parts[0], Type::other);
    const std::uint8_t is_list = target->parts[0]->type == Type::list ? 1 : 0;
    settings.push_back({Opcode::set, is_list, 0, table, saved(*target->parts[1], Type::other)});
  }
  for (std::size_t i = 0; i < count; ++i) {
    const bool sets = settings[i].op == Opcode::set;
    (sets ? settings[i].a : settings[i].b) =
        saved(*given[i], sets ? Type::other : targets[i]->type);
  }
  for (; !settings.empty(); settings.pop_back())
    emit(settings.back().op, settings.back().a, settings.back().b, settings.back().c,
         settings.back().detail);
}

void Compiler::branch(const Node& node) {
  const std::vector<Tree>& then = node.parts[1]->parts;
  if (node.parts.size() == 2 && then.size() == 1 && then[0]->op == Op::jump)
    return jump_if(*node.parts[0], true, locals_.at(then[0]->parts[0].get()));
  if (node.parts.size() == 2 && then.size() == 1 && then[0]->op == Op::leave && !loop_ends_.empty())
    return jump_if(*node.parts[0], true, loop_ends_.back());
  const Label otherwise = new_label();
  jump_if(*node.parts[0], false, otherwise);
  run(*node.parts[1]);
  if (node.parts.size() == 2) return place(otherwise);
  const Label end = new_label();
  emit(Opcode::jump, end);
  place(otherwise);
  run(*node.parts[2]);
  place(end);
}

// The test comes once before the loop and then at its end, so that a turn takes one jump.
void Compiler::loop(const Node& node) {
  const std::span<const Tree> parts = node.parts;
  const Label start = new_label();
  const Label end = new_label();
  const bool counts = node.op == Op::for_loop;
  const bool rises = node.number > 0;
  const Register counter = counts ? fresh() : 0;
  Register last = 0;
  // It would take centuries to count so far.
  const bool is_endless = counts && node.number == 1 && parts[1]->op == Op::constant &&
                          parts[1]->number < INT32_MAX &&
                          (parts[2]->op == Op::extent ||
                           (parts[2]->op == Op::constant && parts[2]->number == INT64_MAX));
  if (counts) {
    value_into(counter, *parts[1], Type::number);
    const bool is_fixed = parts[2]->op == Op::constant || parts[2]->op == Op::extent;
    last = is_fixed ? value(*parts[2], Type::number) : value_in_fresh(*parts[2], Type::number);
    locals_[parts[0].get()] = counter;
    emit(rises ? Opcode::if_greater : Opcode::if_less, end, counter, last);
    // If the last step does not overflow, none does.
    const auto scope = register_scope();
    if (!is_endless) emit(Opcode::add, fresh(), last, number(node.number));
  }
  // A long condition is not written twice, lest loops within it double the code again and again.
  const bool repeats_test = !counts && !has(parts[0], Op::block);
  if (repeats_test) jump_if(*parts[0], false, end);
  place(start);
  if (!counts && !repeats_test) jump_if(*parts[0], false, end);
  // A short body is written four times, to share one tick and one jump back.
  const int turns = counts && is_short_and_straight(parts.back()) ? 4 : 1;
  for (int turn = 1; turn <= turns; ++turn) {
    loop_ends_.push_back(end);
    run(*parts.back());
    loop_ends_.pop_back();
    if (counts) emit(Opcode::add, counter, counter, number(node.number), 1);
    if (turn < turns && !is_endless)
      emit(rises ? Opcode::if_greater : Opcode::if_less, end, counter, last);
  }
  emit(Opcode::tick, 0, 0, 0, turns);
  if (counts) {
    emit(is_endless ? Opcode::jump
         : rises    ? Opcode::if_at_most
                    : Opcode::if_at_least,
         start, counter, last);
  } else {
    repeats_test ? jump_if(*parts[0], true, start) : emit(Opcode::jump, start);
  }
  place(end);
}

void Compiler::function(const Node& node) {
  const auto callee = callees_.find(node.parts[0].get());
  if (callee == callees_.end()) return emit(Opcode::fault);
  const Label after = new_label();
  emit(Opcode::jump, after);
  place(callee->second.label);
  const Register first = top_;
  const Register outer_highest = std::exchange(highest_, top_);
  const Restored<bool> in_function(is_in_function_, true);
  const std::size_t entry = code_.instructions.size();
  emit(Opcode::enter, first);
  for (Register next = arguments_;
       const Tree& parameter : std::span(node.parts).subspan(1, node.parts.size() - 2))
    emit(Opcode::copy, locals_[parameter.get()] = fresh(), next++);
  emit(Opcode::tick, 0, 0, 0, 1);
  value_into(arguments_, kept(operation(Op::block, node.parts[0]->type, {node.parts.back()})),
             node.parts[0]->type);
  code_.instructions[entry].b = highest_;
  emit(Opcode::go_back, first, highest_);
  highest_ = std::max(highest_, outer_highest);
  place(after);
}

// Everything is worked out before the first number is put, since that work may make moves too.
void Compiler::move(const Node& node) {
  std::vector<Tree> items;
  for (const Tree& part : node.parts) {
    if (part->op == Op::parts) items.push_back(statement(Op::as_parts, part->parts, part->number));
    if (part->op == Op::part) items.insert(items.end(), part->parts.begin(), part->parts.end());
  }
  const auto type_at = [&](std::size_t i) {
    return items[i]->type == Type::number ? Type::number : Type::other;
  };
  const std::vector<Register> found = values(items, type_at);
  for (std::size_t next = 0; const Tree& part : node.parts) {
    const std::size_t first = next;
    next += part->parts.size();
    if (part->op == Op::part) {
      for (std::size_t i = first + 1; i < next; ++i)
        emit(type_at(i) == Type::number ? Opcode::put : Opcode::put_any, 0, found[i], 0,
             i + 1 == next ? part->number : 0);
      if (type_at(first) != Type::number) emit(Opcode::require_number, 0, found[first]);
      emit(Opcode::end_part, 0, found[first]);
    } else {
      emit(Opcode::put_parts, 0, found[first]);
    }
  }
  emit(Opcode::end_move);
}

}  // namespace lastmove::language
