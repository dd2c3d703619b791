#include "model/result.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace lastmove {
namespace {

Message count_of_moves(std::size_t count) {
  return {count == 1 ? phrase("{} move") : phrase("{} moves"), count};
}

}  // namespace

Message result_text(const Result& result) {
  if (!result.distance) return msg("draw");
  return {result.outcome == Outcome::win ? phrase("win in {}") : phrase("lose in {}"),
          count_of_moves(*result.distance)};
}

Message result_reason(const Result& result) {
  if (!result.distance) {
    return msg("Neither player can force a win, so best play goes on for ever.");
  }
  if (result.distance == 0) {
    return {result.outcome == Outcome::win ? phrase("There is no move, which wins in misère play.")
                                           : phrase("There is no move.")};
  }
  return {
      result.outcome == Outcome::win
          ? phrase("Working back from the end shows a forced win within {}.")
          : phrase("Working back from the end shows that the opponent can force a win within {}."),
      count_of_moves(*result.distance)};
}

void show_binary_columns(std::span<const Integer> numbers, std::size_t modulus, Budget& budget,
                         Working& working) {
  constexpr std::size_t most_rows = 32;
  constexpr std::size_t most_columns = 64;
  const auto column_sum = [&](std::size_t column) {
    budget.spend(numbers.size() / 64 + 1);
    const auto ones =
        std::ranges::count_if(numbers, [&](const Integer& n) { return has_bit(n, column); });
    return static_cast<std::size_t>(ones) % modulus;
  };

  const std::size_t columns =
      std::max<std::size_t>(1, bit_length(*std::ranges::max_element(numbers)));
  std::size_t top = columns;
  while (top > most_columns && column_sum(top - 1) == 0) --top;
  const std::size_t bottom = top - std::min(top, most_columns);
  if (top - bottom < columns) {
    working.push_back(
        msg("These are the binary columns {} down to {}, of {}; any above are balanced.", top - 1,
            bottom, columns));
  }

  const auto shown = numbers.first(std::min(numbers.size(), most_rows));
  const std::size_t cell = modulus <= 10 ? 1 : std::to_string(modulus - 1).size() + 1;
  const std::string sum_label = modulus == 2 ? "xor" : fmt::format("mod {}", modulus);
  std::size_t margin = sum_label.size();
  for (const Integer& n : shown) margin = std::max(margin, abridged(n).size());
  const auto add_row = [&](const std::string& label, const auto& digit) {
    std::string row = fmt::format("  {:>{}}  ", label, margin);
    for (std::size_t column = top; column-- > bottom;)
      row += fmt::format("{:>{}}", digit(column), cell);
    working.push_back(verbatim(row));
  };
  for (const Integer& n : shown) {
    add_row(abridged(n), [&](std::size_t column) { return has_bit(n, column) ? 1 : 0; });
  }
  if (shown.size() < numbers.size()) {
    working.push_back(msg("  … and {} more", numbers.size() - shown.size()));
  }
  add_row(sum_label, column_sum);
}

void show_pairs(std::size_t count, FunctionRef<std::string(std::size_t)> pair_at,
                Working& working) {
  constexpr std::size_t most_shown = 1000;
  std::string line;
  for (std::size_t i = 0; i < std::min(count, most_shown); ++i) {
    line += "  " + pair_at(i);
    if (line.size() > 72) working.push_back(verbatim(std::exchange(line, "")));
  }
  if (!line.empty()) working.push_back(verbatim(line));
  if (count == 0) working.push_back(msg("  (no pairs: there is no reply)"));
  if (count > most_shown) working.push_back(msg("  … and {} more", count - most_shown));
}

}  // namespace lastmove
