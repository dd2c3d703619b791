#include <algorithm>

#include "language/helpers.hpp"
#include "language/read/tokens.hpp"
#include "language/read/typer.hpp"

namespace lastmove::language {
namespace {

Tree is_nil(const Tree& value) { return binary(Op::equal, value, any_constant(word::nil)); }

}  // namespace

Tree Typer::bind(const Syntax& name) {
  return locals_[name.id] =
             local(name.text == "_" ? "i" : std::string(name.text), type_for(kinds_(name)));
}

// `until` is the condition of a `repeat`.
Tree Typer::block(const Syntax& syntax, Trees statements, const Syntax* until) {
  const std::size_t outer_labels = frame_.labels.size();
  const std::size_t outer_functions = inner_functions_.size();
  for (const Syntax& part : syntax.parts) {
    if (part.form == Form::label) frame_.labels.emplace_back(part.word, local("label"));
  }
  for (const Syntax& part : syntax.parts) {
    const std::size_t first = statements.size();
    add_statement(part, statements);
    for (Tree& added : std::span(statements).subspan(first)) added = with_source(added, part);
  }
  if (until != nullptr) statements.push_back(leave_if(value(*until)));
  frame_.labels.resize(outer_labels);
  inner_functions_.resize(outer_functions);
  return within_height(sequence(std::move(statements)), syntax);
}

void Typer::add_statement(const Syntax& syntax, Trees& statements) {
  const std::vector<Syntax>& parts = syntax.parts;
  const auto add = [&](Tree tree) { statements.push_back(std::move(tree)); };
  switch (syntax.form) {
    case Form::local:
    case Form::assign: return add_assignment(syntax, statements);
    case Form::block: return add(block(syntax));
    case Form::branch: return add(branch(syntax));
    case Form::while_loop:
      return add(statement(Op::while_loop, {value(parts[0]), block(parts[1])}));
    case Form::repeat_loop:
      return add(statement(Op::while_loop, {truth(true), block(parts[0], {}, &parts[1])}));
    case Form::count_loop: return add(count_loop(syntax));
    case Form::each_loop: return add(each_loop(syntax));
    case Form::leave: return add(statement(Op::leave));
    case Form::result: return add(result(syntax));
    case Form::call: return add(call(syntax));
    case Form::jump:
    case Form::label: {
      const auto label = std::find_if(frame_.labels.rbegin(), frame_.labels.rend(),
                                      [&](const auto& each) { return each.first == syntax.word; });
      require(label != frame_.labels.rend(), syntax);
      return add(statement(syntax.form == Form::jump ? Op::jump : Op::label, {label->second}));
    }
    default: give_up(syntax, syntax.word);
  }
}

void Typer::add_assignment(const Syntax& syntax, Trees& statements) {
  const Values targets = syntax.parts[0].parts;
  const Values given = syntax.parts[1].parts;
  const bool is_one_name =
      targets.size() == 1 && targets[0].form == Form::name && given.size() <= 1;
  if (const Syntax* function = is_one_name ? kinds_.function_in(targets[0]) : nullptr) {
    if (given.empty()) return;  // as in `local f`, before it is set
    // A function that is set for others to call could outlive the locals that it uses.
    const Name& name = chunk_.names[targets[0].id];
    const bool is_own = name.is_global ? frame_.function->id == root_ && !is_reading_outer_
                                       : name.owner == frame_.function->id;
    require(is_own && function == given.data(), targets[0]);
    const Tree made = local(name.text, result_type(*function));
    inner_functions_.emplace_back(function, made);
    return statements.push_back(function_statement(*function, made));
  }
  const bool is_alias =
      is_one_name && syntax.form == Form::local && !kinds_.builtin_in(targets[0]).empty();
  if (is_alias && !kinds_.builtin_in(targets[0]).ends_with("integer")) return;
  Trees parts;
  for (const Syntax& each : syntax.form == Form::assign ? targets : Values())
    parts.push_back(target(each));
  for (const Syntax& each : targets) {
    for (const Syntax& operand : each.parts) require_plain_order(operand, syntax);
  }
  const std::size_t before = statements.size();
  const Trees trees = exactly(targets.size(), given, statements);
  // The tables and keys of the targets would be worked out too late.
  require(
      statements.size() == before ||
          std::ranges::all_of(targets, [](const Syntax& each) { return each.form == Form::name; }),
      syntax);
  for (const Syntax& each : syntax.form == Form::local ? targets : Values())
    parts.push_back(bind(each));
  parts.insert(parts.end(), trees.begin(), trees.end());
  statements.push_back(statement(syntax.form == Form::local ? Op::define : Op::assign, parts));
}

Tree Typer::target(const Syntax& syntax) {
  if (syntax.form == Form::index)
    return operation(Op::index, type_for(kinds_(syntax)),
                     {mutable_table(syntax.parts[0]), value(syntax.parts[1])});
  if (const auto own = locals_.find(syntax.id); own != locals_.end()) return own->second;
  const Name& name = chunk_.names[syntax.id];
  require(role_ != Usage::expression && !bindings_.contains(syntax.id) && !name.assigners.empty() &&
              name.text.find('.') == std::string::npos,
          syntax);
  return scratch_.emplace(syntax.id, local(name.text, Type::other)).first->second;
}

Tree Typer::branch(const Syntax& syntax) {
  Trees parts;
  for (const Syntax& part : syntax.parts)
    parts.push_back(part.form == Form::block ? block(part) : value(part));
  Tree rest = parts.size() % 2 == 1 ? parts.back() : nullptr;
  for (std::size_t i = parts.size() / 2 * 2; i > 0; i -= 2) {
    Trees own{parts[i - 2], parts[i - 1]};
    if (rest) own.push_back(rest->op == Op::branch ? sequence({rest}) : rest);
    rest = within_height(statement(Op::branch, std::move(own)), syntax);
  }
  return rest;
}

// To assign to a loop's variable changes only a copy.
Tree Typer::counter_for(const Syntax& name, Trees& body) {
  Tree own = bind(name);
  if (chunk_.names[name.id].assigners.empty() && own->type == Type::number) return own;
  Tree counter = local("i");
  body.push_back(define(own, counter));
  return counter;
}

Tree Typer::count_loop(const Syntax& syntax) {
  const Values given = syntax.parts[1].parts;
  const Tree first = value(given[0]);
  const Tree step = given.size() == 3 ? value(given[2]) : constant(1);
  const bool is_fixed = is_number_constant(step) && step->number != 0;
  const Tree last = !is_fixed || step->number < 0                           ? value(given[1])
                    : role_ == Usage::moves && given[1].text == "math.huge" ? constant(INT64_MAX)
                                                                            : floored(given[1]);
  Trees body;
  if (is_fixed) {
    const Tree counter = counter_for(syntax.parts[0], body);
    return statement(Op::for_loop, {counter, first, last, block(syntax.parts[2], body)},
                     step->number);
  }
  const Trees kept{local("first"), local("last"), local("step")};
  const Tree turn = local("turn");
  body.push_back(
      define(bind(syntax.parts[0]), binary(Op::add, kept[0], binary(Op::multiply, turn, kept[2]))));
  const Tree last_turn = binary(Op::divide, binary(Op::subtract, kept[1], kept[0]), kept[2]);
  return sequence(
      {statement(Op::define, {kept[0], kept[1], kept[2], first, last, step}),
       statement(Op::for_loop, {turn, constant(0), last_turn, block(syntax.parts[2], body)}, 1)});
}

// Lua promises no order for `pairs`, so the keys may come in ours.
Tree Typer::each_loop(const Syntax& syntax) {
  const Values names = syntax.parts[0].parts;
  const Syntax& source = syntax.parts[1].parts[0];
  const std::string_view builtin = kinds_.builtin_called(source);
  require(is_among(builtin, {"ipairs", "pairs"}) && source.parts.size() == 2 &&
              syntax.parts[1].parts.size() == 1 && names.size() <= 2,
          source);
  const Tree given = value(source.parts[1]);
  const Tree entry = names.size() == 2 ? bind(names[1]) : local("entry", Type::other);
  Trees body;
  if (builtin == "ipairs" && given->type == Type::list && names.size() == 2 &&
      keeps_length_of(source.parts[1], syntax.parts[2])) {
    const Tree counter = counter_for(names[0], body);
    body.push_back(define(entry, operation(Op::index, Type::number, {given, counter})));
    return statement(Op::for_loop,
                     {counter, constant(1), length_of(given), block(syntax.parts[2], body)}, 1);
  }
  const Tree table = local("table", Type::other);
  const Tree found = local("found", Type::other);
  if (builtin == "ipairs") {
    const Tree counter = counter_for(names[0], body);
    body.insert(body.end(), {define(found, entry_at(table, counter)), leave_if(is_nil(found)),
                             define(entry, found)});
    const Tree last = operation(Op::extent, Type::number, {table});
    return sequence(
        {define(table, given),
         statement(Op::for_loop, {counter, constant(1), last, block(syntax.parts[2], body)}, 1)});
  }
  const Tree keys = local("keys", Type::other);
  const Tree counter = local("i");
  const Tree key = bind(names[0]);
  return sequence(
      {define(table, given), define(keys, statement(Op::keys, {table})),
       for_loop(
           counter, constant(1), length_of(keys),
           {define(key, entry_at(keys, counter)), define(found, entry_at(table, key)),
            when(negation(is_nil(found)), {block(syntax.parts[2], {define(entry, found)})})})});
}

// Whether the body surely leaves the list alone. Then the loop can be printed as a count.
bool Typer::keeps_length_of(const Syntax& list, const Syntax& body) const {
  if (list.form != Form::name || !chunk_.names[list.id].assigners.empty()) return false;
  const auto is_another = [&](const Syntax& table) {
    const Syntax* made = table.form == Form::name && table.id != list.id
                             ? chunk_.names[table.id].definition
                             : nullptr;
    const Syntax* own = chunk_.names[list.id].definition;
    const auto is_new = [&](const Syntax* each) {
      return each != nullptr &&
             (each->form == Form::table || kinds_.builtin_called(*each) == "map");
    };
    return is_new(made) && (is_new(own) || bindings_.contains(list.id));
  };
  bool keeps = true;
  body.each([&](const Syntax& part) {
    if (part.form == Form::call)
      keeps = keeps && (helper_named(kinds_.builtin_called(part)) != nullptr ||
                        kinds_.builtin_called(part).starts_with("math."));
    for (const Syntax& each : part.form == Form::assign ? Values(part.parts[0].parts) : Values())
      keeps = keeps && (each.form == Form::name || is_another(each.parts[0]));
  });
  return keeps;
}

Tree Typer::result(const Syntax& syntax) {
  const Values given = syntax.parts;
  // For `moves` to return a number or a list is a mistake, which Lua will word.
  if (role_ == Usage::moves && frame_.function->id == root_ && !given.empty())
    require((kinds_(given[0]) & ~(kind::nil | kind::truth)) == 0, syntax);
  if (kinds_.returns_many(*frame_.function))
    return statement(Op::result, {statement(Op::list, values(given))});
  return statement(Op::result, {given.empty() ? any_constant(word::nil) : value(given[0])});
}

}  // namespace lastmove::language
