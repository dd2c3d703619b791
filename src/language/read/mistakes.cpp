#include "language/read/mistakes.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "language/helpers.hpp"
#include "language/read/habits.hpp"
#include "language/read/tokens.hpp"

namespace lastmove::language {
namespace {

[[noreturn]] void refuse(const Syntax& where, const Message& why) {
  throw BadInput(why.due_to(Cause::rules), where.line);
}

std::string shown(const Syntax& syntax) { return printable(syntax.text, 60); }

class MistakeFinder {
 public:
  MistakeFinder(const Chunk& chunk, const KindsOf& kinds) : chunk_(chunk), kinds_(kinds) {
    chunk.root.each([&](const Syntax& syntax) {
      if (syntax.form != Form::assign) return;
      sets_entry_zero_ =
          sets_entry_zero_ || std::ranges::any_of(syntax.parts[0].parts, is_entry_zero);
    });
  }

  void look_at(const Syntax& syntax) {
    const std::vector<Syntax>& parts = syntax.parts;
    switch (syntax.form) {
      case Form::branch:
        for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
          gives_a_default(parts[i], parts[i + 1]) ? void(defaults_.insert(&parts[i]))
                                                  : require_condition(parts[i], "if");
        }
        break;
      case Form::while_loop:
        return parts[0].integer() > 0 ? void() : require_condition(parts[0], "while");
      case Form::repeat_loop: return require_condition(parts[1], "until");
      case Form::unary:
        return syntax.word == "not" && !defaults_.contains(&syntax)
                   ? require_condition(parts[0], "not")
                   : void();
      case Form::chain: return look_at_chain(syntax);
      case Form::call:
        for (std::size_t i = 1;
             i + 1 < parts.size() && is_among(kinds_.builtin_called(syntax), {"move", "split"});
             ++i) {
          if (kinds_.gives_many(parts[i]) && !gives_a_list(parts[i], 0) &&
              kinds_.builtin_called(parts[i]).empty())
            refuse(parts[i], msg("before other values, '{0}' gives only its first: write {{{0}}} "
                                 "for all, or ({0}) for the first",
                                 shown(parts[i])));
        }
        return refuse_dropped_values(std::span(parts).subspan(1));
      case Form::table:
      case Form::result: return refuse_dropped_values(parts);
      case Form::index:
        if (is_entry_zero(syntax) && !sets_entry_zero_ && starts_at_one(parts[0]))
          refuse(syntax, index_advice());
        break;
      case Form::number:
        if (syntax.text.find_first_of("xX") == 1 &&
            syntax.text.find_first_of(".pP") == std::string_view::npos && !syntax.integer())
          refuse(syntax, msg("{} does not fit 64 bits", shown(syntax)));
        break;
      default: break;
    }
  }

 private:
  static bool is_entry_zero(const Syntax& syntax) {
    return syntax.form == Form::index && syntax.parts[1].integer() == 0;
  }

  // As in `if not k then k = 1 end`.
  static bool gives_a_default(const Syntax& condition, const Syntax& then) {
    return condition.word == "not" && then.parts.size() == 1 &&
           then.parts[0].form == Form::assign &&
           then.parts[0].parts[0].text == condition.parts[0].text;
  }

  // Whether it is a list that lastmove has made.
  bool starts_at_one(const Syntax& table) const {
    if (table.form != Form::name || kinds_(table) != kind::list) return false;
    const Name& name = chunk_.names[table.id];
    const Syntax* made = name.definition;
    return made == nullptr ? name.is_global && name.assigners.empty()
                           : made->form == Form::table && !made->parts.empty() &&
                                 made->parts.back().form == Form::dots;
  }

  void require_condition(const Syntax& condition, std::string_view word) const {
    const Syntax& bare = condition.bare();
    if (kinds_(bare) == kind::number)
      refuse(condition,
             msg("'{0}' is a number where '{1}' wants a condition, and Lua takes even 0 as true: "
                 "compare it, as in {2}({0} ~= 0)",
                 shown(condition), word, word == "not" ? "not " : ""));
    if (!is_among(bare.first_sign(), {"and", "or"})) return;
    for (const Syntax& operand : bare.parts) require_condition(operand, bare.first_sign());
  }

  void look_at_chain(const Syntax& chain) const {
    for (std::size_t i = 1; i < chain.parts.size(); ++i) {
      const Syntax& left = chain.parts[i - 1];
      const Syntax& right = chain.parts[i];
      // `n or 0` and `c and n or 0` do no harm where the 0 is never needed.
      const bool is_tested =
          right.sign == "and" ||
          (right.sign == "or" && left.form != Form::name && left.bare().first_sign() != "and");
      if (is_tested && kinds_(left) == kind::number) require_condition(left, right.sign);
      if (right.sign == "^" && !is_a_power(left, right)) refuse(right, caret_advice());
      if (i > 1 && is_among(right.sign, {"==", "~=", "<", "<=", ">", ">="}) &&
          kinds_(right) == kind::number)
        refuse(chain,
               msg("'{}' compares true or false with a number: join two comparisons with 'and'",
                   shown(chain)));
      if (i > 1 || (right.sign != "==" && right.sign != "~=")) continue;
      refuse_comparison(left, right);
      refuse_comparison(right, left);
    }
  }

  // Nobody raises to the power 1, or 255, but people do flip those bits.
  static bool is_a_power(const Syntax& base, const Syntax& exponent) {
    const auto is_plain = [](const Syntax& syntax) {
      return syntax.form == Form::number && syntax.text.find_first_of("xX") != 1 &&
             syntax.integer().value_or(2) > 1;
    };
    return is_plain(base) || (is_plain(exponent) && exponent.integer() < 63);
  }

  // Lua finds things of different kinds unequal, and says nothing.
  void refuse_comparison(const Syntax& operand, const Syntax& other) const {
    const Kinds kinds = kinds_(operand);
    const bool is_number = kinds_(other) == kind::number ||
                           (other.form == Form::index && starts_at_one(other.parts[0]));
    const bool is_function = kinds == kind::function || kinds_.function_in(operand) != nullptr ||
                             helper_named(kinds_.builtin_in(operand)) != nullptr;
    if (is_function && is_number)
      refuse(operand, msg("'{}' is no variable; a function needs arguments, as in xor(a, b)",
                          shown(operand)));
    if (is_surely(kinds, kind::list | kind::table) &&
        (is_number || other.bare().form == Form::table ||
         (starts_at_one(operand) && starts_at_one(other))))
      refuse(operand,
             msg("'{}' is a list, which == cannot compare: compare its numbers", shown(operand)));
    if (!is_surely(kinds, kind::truth) || !is_number) return;
    if (operand.form == Form::unary)
      refuse(operand, msg("'not' binds more tightly than ==: write not (a == b)"));
    if (operand.form == Form::truth)
      refuse(other, msg("'{0}' is a number, and so is never {1}: compare it, as in {0} ~= 0",
                        shown(other), operand.text));
    refuse(operand, msg("'{0}' is true or false, and so never equals a number: use it as it is, or "
                        "write ({0} and 1 or 0)",
                        shown(operand)));
  }

  void refuse_dropped_values(std::span<const Syntax> values) const {
    for (std::size_t i = 0; i + 1 < values.size(); ++i) {
      if (gives_a_list(values[i], 0))
        refuse(values[i],
               msg("before other values, '{}' gives only its first: put it last, or hand "
                   "move or split the list itself",
                   shown(values[i])));
    }
  }

  // A function that returns a fixed few may well be wanted for its first, and so may `select`.
  bool gives_a_list(const Syntax& value, int depth) const {
    if (value.form == Form::dots || kinds_.builtin_called(value) == "table.unpack") return true;
    const Syntax* function =
        value.form == Form::call && depth < 2 ? kinds_.function_in(value.parts[0]) : nullptr;
    if (function == nullptr || function->parts[1].parts.empty()) return false;
    const Syntax& last = function->parts[1].parts.back();
    return last.form == Form::result && !last.parts.empty() &&
           gives_a_list(last.parts.back(), depth + 1);
  }

  const Chunk& chunk_;
  const KindsOf& kinds_;
  bool sets_entry_zero_ = false;
  std::set<const Syntax*> defaults_;
};

}  // namespace

void refuse_mistakes(const Chunk& chunk, const KindsOf& kinds) {
  MistakeFinder finder(chunk, kinds);
  chunk.root.each([&](const Syntax& syntax) { finder.look_at(syntax); });
}

// `unpack or table.unpack` and `x == nil` ask whether a name is set, which is no mistake.
void refuse_unset_names(const Chunk& chunk, FunctionRef<bool(const std::string&)> is_in_library) {
  if (std::ranges::count(chunk.names, "_ENV", &Name::text) > 0) return;  // which can set any
  std::set<const Syntax*> asked_about;
  chunk.root.each([&](const Syntax& syntax) {
    const bool is_assignment = syntax.form == Form::local || syntax.form == Form::assign;
    for (const Syntax& value :
         is_assignment ? std::span(syntax.parts[1].parts) : std::span<const Syntax>()) {
      if (value.first_sign() != "or") continue;
      for (const Syntax& operand : value.parts) {
        const bool is_fallback =
            &operand == &value.parts.back() && value.parts[0].form != Form::name;
        if (!is_fallback) asked_about.insert(&operand);
      }
    }
    if (is_among(syntax.first_sign(), {"==", "~="}) && syntax.parts[1].form == Form::nil)
      asked_about.insert(syntax.parts.data());
    if (syntax.form != Form::name || asked_about.contains(&syntax)) return;
    const Name& name = chunk.names[syntax.id];
    if (!name.is_global || !name.assigners.empty() || is_in_library(name.text)) return;
    const Message fault = msg("'{}' is never set", printable(name.text));
    refuse(syntax, syntax.sign == "//"
                       ? msg("{}; {}", fault, msg("a comment in Lua begins with --"))
                       : with_advice_on(name.text, fault));
  });
}

void refuse_idle_rules(const Chunk& chunk) {
  const std::vector<std::string_view> tokens = tokens_of(chunk.code);
  const auto count = [&](std::string_view token) { return std::ranges::count(tokens, token); };
  if (count("moves") > 1 && count("move") == 0 && count("split") == 0)
    throw BadInput(
        msg("the rules never call move, so no position has a move: inside moves, write move(...)")
            .due_to(Cause::rules));
  if (count("misere") != 1) return;
  for (const Syntax& statement : chunk.functions[0].body().parts) {
    if (statement.form == Form::assign && statement.parts[0].text == "misere" &&
        statement.parts[1].text == "true")
      refuse(statement,
             msg("rules cannot ask for misère play: put 'misere' before the position, or "
                 "say that the last move loses (--misere)"));
  }
}

}  // namespace lastmove::language
