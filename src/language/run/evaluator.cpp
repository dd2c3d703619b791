#include "language/run/evaluator.hpp"

namespace lastmove::language {

bool Evaluator::run(const Variables& member, Budget& budget) {
  budget.spend();
  for (std::size_t place = 0; place < member.size(); ++place) {
    if (member[place].is_list) {
      machine_.give_list(place, member[place].numbers);
    } else {
      machine_.variable(place) = member[place].numbers[0];
    }
  }
  return machine_.run(budget);
}

std::optional<std::int64_t> Evaluator::operator()(const Variables& member, Budget& budget) {
  const bool has_result = type_ <= Type::condition && run(member, budget);
  return has_result ? std::optional(machine_.result()) : std::nullopt;
}

std::optional<std::vector<std::int64_t>> Evaluator::list(const Variables& member, Budget& budget) {
  if (type_ == Type::condition || !run(member, budget)) return std::nullopt;
  return type_ == Type::number ? std::vector{machine_.result()} : machine_.result_list();
}

}  // namespace lastmove::language
