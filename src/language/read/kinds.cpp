#include "language/read/kinds.hpp"

#include <algorithm>

#include "language/helpers.hpp"
#include "language/read/tokens.hpp"

namespace lastmove::language {
namespace {

Kinds kinds_of_type(Type type) {
  constexpr std::array all{kind::number, kind::truth, kind::list, kind::anything};
  return all.at(static_cast<std::size_t>(type));
}

bool fits_a_list(Kinds kinds) { return (kinds & ~(kind::number | kind::missing)) == 0; }

bool breaks_out(const Syntax& syntax) {
  const bool is_loop = syntax.form >= Form::while_loop && syntax.form <= Form::each_loop;
  return syntax.form == Form::leave || syntax.form == Form::jump ||
         (!is_loop && std::ranges::any_of(syntax.parts, breaks_out));
}

bool always_returns(const Syntax& statement) {
  const std::vector<Syntax>& parts = statement.parts;
  switch (statement.form) {
    case Form::result: return true;
    case Form::block: return !parts.empty() && always_returns(parts.back());
    case Form::branch:
      return parts.size() % 2 == 1 && std::ranges::all_of(parts, [](const Syntax& part) {
               return part.form != Form::block || always_returns(part);
             });
    case Form::while_loop: return parts[0].text == "true" && !breaks_out(parts[1]);
    default: return false;
  }
}

}  // namespace

KindsOf::KindsOf(const Chunk& chunk, const Bindings& bindings, std::span<const std::size_t> roots)
    : chunk_(chunk),
      bindings_(bindings),
      names_(chunk.names.size()),
      results_(chunk.functions.size()),
      returns_many_(chunk.functions.size()) {
  for (std::size_t id = 0; id < names_.size(); ++id) {
    const Name& name = chunk.names[id];
    if (name.is_global) names_[id] = name.assigners.empty() ? kind::anything : kind::missing;
    if (name.is_global && name.text == "params") names_[id] = kind::list;
  }
  for (const std::size_t root : roots) {
    for (const Syntax& parameter : chunk.functions[root].parameters())
      give(parameter, kind::number);
    chunk.functions[root].body().each([&](const Syntax& syntax) {
      if (syntax.form == Form::dots) dots_[&syntax] = kind::number | kind::missing;
    });
  }
  // Usually three rounds settle it. Past many, it is simplest to know nothing.
  constexpr int most_rounds = 50;
  for (int round = 0; round == 0 || std::exchange(has_grown_, false); ++round) {
    if (round == most_rounds) {
      std::ranges::fill(names_, kind::anything);
      std::ranges::fill(results_, kind::anything);
    }
    visit(chunk.root, 0);
  }
}

// As from `insert` to `table.insert`, after `local insert = table.insert`.
const Syntax& KindsOf::followed(const Syntax& expression) const {
  const Syntax* at = &expression.bare();
  for (int steps = 0; steps < 4 && at->form == Form::name && !bindings_.contains(at->id); ++steps) {
    const Syntax* definition = chunk_.names[at->id].definition;
    if (definition == nullptr) break;
    at = &definition->bare();
  }
  return *at;
}

const Syntax* KindsOf::function_in(const Syntax& expression) const {
  const Syntax& meant = followed(expression);
  if (meant.form == Form::function) return &meant;
  const auto bound = meant.form == Form::name ? bindings_.find(meant.id) : bindings_.end();
  return bound == bindings_.end() ? nullptr : bound->second.function;
}

std::string_view KindsOf::builtin_in(const Syntax& expression) const {
  const Syntax& meant = followed(expression);
  if (meant.form != Form::name) return {};
  if (const auto bound = bindings_.find(meant.id); bound != bindings_.end())
    return bound->second.builtin;
  const Name& name = chunk_.names[meant.id];
  return name.is_global && name.assigners.empty() ? std::string_view(name.text) : "";
}

bool KindsOf::gives_many(const Syntax& expression) const {
  if (expression.form != Form::call) return expression.form == Form::dots;
  if (const Syntax* function = function_in(expression.parts[0])) return returns_many(*function);
  const std::string_view builtin = builtin_called(expression);
  return builtin == "table.unpack" || (builtin == "select" && expression.parts.size() > 1 &&
                                       expression.parts[1].form != Form::string);
}

Kinds KindsOf::operator()(const Syntax& expression) const {
  const std::vector<Syntax>& parts = expression.parts;
  switch (expression.form) {
    case Form::nil: return kind::nil;
    case Form::truth: return expression.text == "true" ? kind::yes : kind::no;
    case Form::number: return kind::number;
    case Form::string: return kind::text;
    case Form::function: return kind::function;
    case Form::dots: return dots_.contains(&expression) ? dots_.at(&expression) : kind::anything;
    case Form::name: {
      const auto bound = bindings_.find(expression.id);
      if (bound == bindings_.end()) return names_[expression.id];
      const Tree& value = bound->second.value;
      if (!value) return kind::function;
      if (value->op == Op::constant && value->type == Type::other && word::is_text(value->number))
        return kind::text;
      return kinds_of_type(value->type);
    }
    case Form::index: return entry_of(parts[0]);
    case Form::call: return of_call(expression);
    case Form::method:
      return is_among(expression.word, {"format", "rep", "sub"}) && (*this)(parts[0]) == kind::text
                 ? kind::text
                 : kind::anything;
    case Form::table: {
      const auto is_number = [&](const Syntax& field) {
        return field.form != Form::keyed && fits_a_list((*this)(field));
      };
      return std::ranges::all_of(parts, is_number) ? kind::list : kind::table;
    }
    case Form::bracket: return (*this)(parts[0]);
    case Form::unary: return expression.word == "not" ? kind::truth : kind::number;
    case Form::chain: return of_chain(expression);
    default: return kind::anything;
  }
}

Kinds KindsOf::entry_of(const Syntax& table) const {
  const Kinds kinds = (*this)(table) & ~kind::missing;
  return kinds == 0 ? 0 : kinds == kind::list ? kind::number | kind::missing : kind::anything;
}

Kinds KindsOf::of_chain(const Syntax& chain) const {
  const std::string_view sign = chain.first_sign();
  if (sign == "..") return kind::text;
  if (is_among(sign, {"==", "~=", "<", "<=", ">", ">="})) return kind::truth;
  if (sign != "and" && sign != "or") return kind::number;
  Kinds kinds = 0;
  for (const Syntax& operand : chain.parts)
    kinds = (kinds & (sign == "and" ? kind::falsy : ~kind::falsy)) | (*this)(operand);
  return kinds;
}

Kinds KindsOf::of_call(const Syntax& call) const {
  if (const Syntax* function = function_in(call.parts[0])) return result_of(*function);
  const std::string_view builtin = builtin_called(call);
  if (const Helper* helper = helper_named(builtin))
    return kinds_of_type(static_cast<Type>(helper->function.index()));
  if (is_among(builtin,
               {"math.abs", "math.min", "math.max", "math.floor", "math.ceil", "math.sqrt"}))
    return kind::number;
  if (is_among(builtin, {"tostring", "string.format", "table.concat"})) return kind::text;
  if (is_among(builtin, {"move", "split"})) return kind::nil;
  if (builtin == "select" && !gives_many(call)) return kind::number;
  if (builtin == "table.unpack" && call.parts.size() > 1) return entry_of(call.parts[1]);
  if (builtin != "map" || call.parts.size() != 3) return kind::anything;
  const Syntax* function = function_in(call.parts[2]);
  const Helper* helper = helper_named(builtin_in(call.parts[2]));
  const bool gives_numbers = function != nullptr
                                 ? fits_a_list(result_of(*function))
                                 : helper != nullptr && helper->function.index() == 0;
  return gives_numbers ? kind::list : kind::table;
}

// Past the values, a last one that is a call may give more.
Kinds KindsOf::value_at(std::span<const Syntax> values, std::size_t place) const {
  if (place < values.size()) return (*this)(values[place]);
  if (values.empty()) return kind::nil;
  const Syntax& last = values.back();
  if (last.form == Form::dots || builtin_called(last) == "table.unpack") return (*this)(last);
  return last.form == Form::call || last.form == Form::method ? kind::anything : kind::nil;
}

void KindsOf::widen(Kinds& kinds, Kinds more) {
  has_grown_ = has_grown_ || (more & ~kinds) != 0;
  kinds |= more;
}

void KindsOf::give(const Syntax& target, Kinds kinds) {
  if (target.form == Form::name) return widen(names_[target.id], kinds);
  const Syntax& table = target.parts[0];
  if (table.form == Form::name && !fits_a_list(kinds)) widen(names_[table.id], kind::table);
}

void KindsOf::give_to_parameters(const Syntax& function, FunctionRef<Kinds(std::size_t)> kinds_at) {
  for (std::size_t i = 0; const Syntax& parameter : function.parts[0].parts)
    give(parameter, kinds_at(i++));
}

void KindsOf::visit(const Syntax& syntax, std::size_t function) {
  const std::vector<Syntax>& parts = syntax.parts;
  switch (syntax.form) {
    case Form::local:
    case Form::assign: return visit_assignment(syntax, function);
    case Form::call: return visit_call(syntax, function);
    case Form::name:
    case Form::function:
      // It is used as a value, so anyone may call it.
      if (const Syntax* escaped = function_in(syntax))
        give_to_parameters(*escaped, [](std::size_t) { return kind::anything; });
      return syntax.form == Form::function ? visit(parts[1], syntax.id) : void();
    case Form::block:
      if (&syntax == &chunk_.functions[function].body() && !always_returns(syntax))
        widen(results_[function], kind::nil);
      break;
    case Form::count_loop: give(parts[0], kind::number); break;
    case Form::each_loop: {
      const Syntax& source = parts[1].parts[0];
      const bool counts = builtin_called(source) == "ipairs" && source.parts.size() == 2;
      for (std::size_t i = 0; const Syntax& name : parts[0].parts) {
        give(name, !counts || i > 1 ? kind::anything
                   : i == 0         ? kind::number
                                    : entry_of(source.parts[1]));
        ++i;
      }
      break;
    }
    case Form::result:
      widen(results_[function], value_at(parts, 0));
      if (!returns_many_[function] &&
          (parts.size() > 1 || (!parts.empty() && gives_many(parts[0]))))
        has_grown_ = returns_many_[function] = true;
      break;
    default: break;
  }
  for (const Syntax& part : parts) visit(part, function);
}

void KindsOf::visit_assignment(const Syntax& assignment, std::size_t function) {
  const std::vector<Syntax>& targets = assignment.parts[0].parts;
  const std::vector<Syntax>& values = assignment.parts[1].parts;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    give(targets[i], value_at(values, i));
    if (targets[i].form != Form::name) visit(targets[i], function);
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool is_named = values[i].form == Form::function && i < targets.size() &&
                          targets[i].form == Form::name && function_in(targets[i]) == &values[i];
    is_named ? visit(values[i].parts[1], values[i].id) : visit(values[i], function);
  }
}

void KindsOf::visit_call(const Syntax& call, std::size_t function) {
  const auto arguments = std::span(call.parts).subspan(1);
  const std::string_view builtin = builtin_called(call);
  const bool takes_function = is_among(builtin, {"map", "table.sort"}) && arguments.size() == 2;
  const Syntax& called = takes_function ? arguments[1] : call.parts[0];
  const Syntax* known = function_in(called);
  if (known != nullptr)
    give_to_parameters(*known, [&](std::size_t i) {
      return !takes_function              ? value_at(arguments, i)
             : i == 0 || builtin != "map" ? entry_of(arguments[0])
                                          : kind::nil;
    });
  if (builtin == "table.insert" && !arguments.empty() && arguments[0].form == Form::name &&
      !fits_a_list((*this)(arguments.back())))
    widen(names_[arguments[0].id], kind::table);
  for (const Syntax& part : call.parts) {
    if (&part != &called || known == nullptr) {
      visit(part, function);
    } else if (known == &part.bare()) {
      visit(known->parts[1], known->id);
    }
  }
}

}  // namespace lastmove::language
