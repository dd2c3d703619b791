#include "games/heaps/rule_texts.hpp"

#include <fmt/ranges.h>

namespace lastmove::rule_texts {
namespace {

// "x1, x2, x3"
std::string numbered(char letter, std::size_t count) {
  std::vector<std::string> names;
  for (std::size_t i = 1; i <= count; ++i) names.push_back(fmt::format("{}{}", letter, i));
  return fmt::to_string(fmt::join(names, ", "));
}

// The ways to leave the `rest`. A heap of 0 must have no move, for it to stand for none.
std::string leaving(Digit digit, bool splits_unequally) {
  std::string code;
  if (digit.leaves(0)) code += "    if rest == 0 then move(0) end\n";
  if (digit.leaves(1)) code += "    if rest > 0 then move(rest) end\n";
  if (digit.leaves(2)) {
    code += fmt::format("    for a = 1, (rest - {}) // 2 do split({{a}}, {{rest - a}}) end\n",
                        splits_unequally ? 1 : 0);
  }
  if (digit.leaves(3)) {
    code +=
        "    for a = 1, rest do for b = a, (rest - a) // 2 do split({a}, {b}, {rest - a - b}) end "
        "end\n";
  }
  return code;
}

}  // namespace

std::optional<RuleText> take_and_break(const TakeAndBreak& rules) {
  constexpr std::size_t most_loops = 200;
  if (rules.set() || rules.runs().size() + rules.tail().size() > most_loops) return std::nullopt;
  std::string code = "function moves(n)\n";
  const auto add = [&](std::uint64_t first, const std::string& last, std::size_t step,
                       Digit digit) {
    code += fmt::format("  for take = {}, {}, {} do\n    local rest = n - take\n{}  end\n", first,
                        last, step, leaving(digit, rules.splits_unequally()));
  };
  for (const auto& [first, last, digit] : rules.runs())
    add(first, fmt::format("min(n, {})", last), 1, digit);
  for (std::uint64_t first = rules.tail_start(); const Digit digit : rules.tail())
    add(first++, "n", rules.tail().size(), digit);
  return RuleText{code + "end\n"};
}

RuleText bash(const Integer& most) {
  return {R"(function moves(n)
  for take = 1, min(n, params[1]) do move(n - take) end
end
)",
          {most},
          true};
}

RuleText wythoff(const Integer& k) {
  return {R"(function moves(a, b)
  for x = 1, a do move(a - x, b) end
  for y = 1, b do move(a, b - y) end
  for more = 1 - min(a, params[1]), min(b, params[1]) - 1 do
    for x = max(1, 1 - more), min(a, b - more) do move(a - x, b - x - more) end
  end
end
)",
          {k},
          true};
}

RuleText fibonacci(const Integer& k) {
  return {R"(function moves(n, last)  -- the last take is 0 before the first move
  for take = 1, last == 0 and n - 1 or min(n, params[1] * last) do move(n - take, take) end
end
)",
          {k},
          true,
          {"0"}};
}

RuleText moore(const std::optional<Integer>& most_heaps, std::size_t heaps) {
  std::string loops;
  std::string lowered = "0";
  std::string ends;
  for (std::size_t i = 1; i <= heaps; ++i) {
    loops += fmt::format("  for y{0} = x{0}, 0, -1 do\n", i);
    lowered += fmt::format(" + (y{0} < x{0} and 1 or 0)", i);
    ends += "  end\n";
  }
  return {fmt::format("function moves({})\n{}    local lowered = {}\n"
                      "    if lowered >= 1 and lowered <= params[1] then move({}) end\n{}end\n",
                      numbered('x', heaps), loops, lowered, numbered('y', heaps), ends),
          {most_heaps.value_or(heaps)},
          true};
}

RuleText staircase() {
  return {R"(function moves(...)
  local stairs = {...}
  for i = 1, #stairs do
    for take = 1, stairs[i] do
      local after = {...}
      after[i] = stairs[i] - take
      if i > 1 then after[i - 1] = stairs[i - 1] + take end
      move(after)
    end
  end
end
)"};
}

}  // namespace lastmove::rule_texts
