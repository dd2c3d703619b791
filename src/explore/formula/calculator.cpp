#include "explore/formula/calculator.hpp"

#include "base/text.hpp"
#include "notation/templates.hpp"

namespace lastmove::formula {

Message Expression::overflow_at(const Variables& member) const {
  return msg("in '{}', at {}: a step passes 64 bits, where Lua's numbers wrap round; take "
             "remainders earlier",
             printable(to_lua(tree_), 100), notation::member_text(member))
      .due_to(Cause::limit);
}

template <class Value>
std::optional<Value> Expression::exact(Evaluated<Value> result, const Variables& member) const {
  if (result.value && result.has_overflowed) throw BadInput(overflow_at(member));
  return std::move(result.value);
}

// A condition may wrap on purpose, as a hash does.
bool Expression::truth(const Variables& member) const {
  if (type_ != Type::condition) return in_lua_.truth(member);
  const auto [result, has_overflowed] = evaluate_checked(tree_, member, *budget_);
  if (result && has_overflowed && !std::exchange(has_warned_, true))
    notes_.say(overflow_at(member));
  return result ? *result != 0 : in_lua_.truth(member);
}

std::int64_t Expression::integer(const Variables& member) const {
  const auto result = type_ == Type::number
                          ? exact(evaluate_checked(tree_, member, *budget_), member)
                          : std::nullopt;
  return result ? *result : in_lua_.integer(member);
}

std::vector<std::int64_t> Expression::numbers(const Variables& member) const {
  auto result = type_ == Type::number || type_ == Type::list
                    ? exact(evaluate_list(tree_, member, *budget_), member)
                    : std::nullopt;
  return result ? std::move(*result) : in_lua_.numbers(member);
}

Expression Calculator::compile(std::string_view text) {
  check_names();
  const auto fault = [&](const Message& reason) {
    return BadInput(msg("in '{}': {}", printable(text, 100), reason)
                        .due_to(reason.cause().value_or(Cause::rules)));
  };
  Tree tree;
  try {
    tree = parse(text, names_);
  } catch (const InputError& error) {
    throw fault(why(error));
  }
  try {
    return {tree, in_lua_.compile(text), budget_, notes_};
  } catch (const InputError& error) {
    // In what no tree can hold, it is Lua that meets the nesting.
    if (!std::string_view(error.what()).ends_with("C stack overflow")) throw;
    throw fault(nested_too_deeply());
  }
}

}  // namespace lastmove::formula
