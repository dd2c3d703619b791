#include "language/calculator.hpp"

#include "base/text.hpp"
#include "language/read/habits.hpp"
#include "language/read/tokens.hpp"

namespace lastmove::language {

bool Expression::truth(const Variables& member) const {
  const auto result =
      tree_->type == Type::condition ? (*compiled_)(member, *budget_) : std::nullopt;
  return result ? *result != 0 : in_lua_.truth(member);
}

Integer Expression::integer(const Variables& member) const {
  const auto result = tree_->type == Type::number ? (*compiled_)(member, *budget_) : std::nullopt;
  return result ? *result : in_lua_.integer(member);
}

std::vector<std::int64_t> Expression::numbers(const Variables& member) const {
  auto result = compiled_->list(member, *budget_);
  return result ? std::move(*result) : in_lua_.numbers(member);
}

bool Expression::passes(std::size_t bits, const Variables& member) const {
  return !(*compiled_)(member, *budget_) && compiled_->has_overflowed() &&
         !in_lua_.stays_within(bits, member);
}

Expression Calculator::compile(std::string_view text) {
  check_names();
  try {
    const std::string plain = with_plain_characters(text);
    refuse_habits(plain);
    LuaExpression in_lua = in_lua_.compile(plain);
    return {parse(plain, names_), std::move(in_lua), budget_};
  } catch (const InputError& error) {
    // Past its own limit, it is Lua that meets the nesting.
    const bool is_deep =
        std::string_view(error.what()).find("C stack overflow") != std::string_view::npos;
    const Message reason = is_deep ? nested_too_deeply() : why(error);
    throw BadInput(msg("in '{}': {}", printable(text, 100), reason)
                       .due_to(reason.cause().value_or(Cause::rules)));
  }
}

}  // namespace lastmove::language
