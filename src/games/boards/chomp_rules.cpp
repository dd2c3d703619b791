#include "games/boards/chomp_rules.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/bit_set.hpp"
#include "model/bit_rules.hpp"

namespace lastmove {
namespace {

using BoardNumbers = std::vector<std::int64_t>;

BoardNumbers outline_of(State rows) {
  BoardNumbers outline((static_cast<std::size_t>(rows[0]) + rows.size() + 63) / 64);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t bit = static_cast<std::size_t>(rows[i]) + rows.size() - 1 - i;
    outline[bit / 64] |= std::int64_t{1} << bit % 64;
  }
  return outline;
}

BoardNumbers rows_of(State outline) {
  BoardNumbers rows;
  for_each_bit(as_key(outline), [&](std::size_t bit) {
    rows.push_back(static_cast<std::int64_t>(bit) - std::ssize(rows));
  });
  std::ranges::reverse(rows);
  return rows;
}

BoardNumbers columns_of(State rows) {
  BoardNumbers columns;
  for (std::size_t height = rows.size(); height > 0; --height) {
    columns.resize(static_cast<std::size_t>(rows[height - 1]), static_cast<std::int64_t>(height));
  }
  return columns;
}

std::uint64_t low_bits(int count) { return (std::uint64_t{1} << count) - 1; }

// The same as ChompRules::offer, for an outline of one word that may begin with empty rows.
bool offer_outline(std::uint64_t outline, int height, Sink<Option> sink) {
  height -= std::countr_one(outline);
  outline >>= std::countr_one(outline);
  const int length = static_cast<int>(std::bit_width(outline));
  if (height > 1 && length - height > 1 && (outline & low_bits(length - 1)) == low_bits(height) - 1)
    return ChompRules::offer(rows_of(std::array{static_cast<std::int64_t>(outline)}), sink);
  if (2 * height >= length) {
    std::uint64_t turned = ~outline;
    turned = (turned & 0x5555555555555555) << 1 | (turned >> 1 & 0x5555555555555555);
    turned = (turned & 0x3333333333333333) << 2 | (turned >> 2 & 0x3333333333333333);
    turned = (turned & 0x0F0F0F0F0F0F0F0F) << 4 | (turned >> 4 & 0x0F0F0F0F0F0F0F0F);
    turned = __builtin_bswap64(turned) >> (64 - length);
    outline = 2 * height > length ? turned : std::min(outline, turned);
  }
  return leave(sink, std::array{static_cast<std::int64_t>(outline)});
}

// A square is a step right and a later step up. Eating it puts the steps up between them first.
bool offer_bites(std::uint64_t outline, Sink<Option> sink) {
  const int height = std::popcount(outline);
  int rows_to_here = height;
  for (std::uint64_t rows = outline; rows != 0; --rows_to_here) {
    const int row = static_cast<int>(std::bit_width(rows)) - 1;
    int kept = 0;
    for (std::uint64_t columns = ~outline & low_bits(row); columns != 0;
         columns &= columns - 1, ++kept) {
      if (kept == 0 && rows == outline) continue;
      const int column = std::countr_zero(columns);
      const std::uint64_t others = outline & (~low_bits(row + 1) | low_bits(column));
      if (!offer_outline(others | low_bits(rows_to_here - (column - kept)) << column, height, sink))
        return false;
    }
    rows &= low_bits(row);
  }
  return true;
}

}  // namespace

bool ChompRules::offer(std::span<const std::int64_t> rows, Sink<Option> sink) {
  const std::int64_t height = std::ssize(rows);
  if (height > 1 && rows[0] > 1 && rows[1] == 1) {
    const auto [shorter, longer] = std::minmax(rows[0], height);
    const std::array arms{outline_of({&shorter, 1}), outline_of({&longer, 1})};
    return sink(std::array{State(arms[0]), State(arms[1])});
  }
  if (height < rows[0]) return leave(sink, outline_of(rows));
  const BoardNumbers transposed = outline_of(columns_of(rows));
  return leave(sink, height > rows[0] ? transposed : std::min(transposed, outline_of(rows)));
}

bool ChompRules::options(State state, Budget& budget, Sink<Option> sink) const {
  if (state.size() == 1 && state[0] > 0)
    return offer_bites(static_cast<std::uint64_t>(state[0]), sink);
  const BoardNumbers rows = rows_of(state);
  BoardNumbers next;
  // Large bites come first, as small boards are soon settled.
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::int64_t kept = row == 0 ? 1 : 0; kept < rows[row]; ++kept) {
      budget.spend(rows.size() / 64);
      next = rows;
      for (std::size_t i = row; i < rows.size(); ++i) next[i] = std::min(rows[i], kept);
      if (!offer(State(next).first(kept == 0 ? row : rows.size()), sink)) return false;
    }
  }
  return true;
}

}  // namespace lastmove
