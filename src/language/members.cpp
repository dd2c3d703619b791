#include "language/members.hpp"

#include <fmt/ranges.h>

namespace lastmove::language {

std::string value_text(const Variable& variable) {
  if (!variable.is_list) return std::to_string(variable.numbers[0]);
  return fmt::format("[{}]", fmt::join(variable.numbers, ","));
}

std::string member_text(const Variables& member) {
  std::string text;
  for (const Variable& variable : member)
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", variable.name, value_text(variable));
  return text;
}

}  // namespace lastmove::language
