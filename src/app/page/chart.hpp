// A `table` of a family with one or two variables, as the cells of a picture.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lastmove/lastmove.hpp"

namespace lastmove::page {

/// The most that an axis goes past its first number.
inline constexpr std::int64_t longest_sequence = 20'000;
inline constexpr std::int64_t longest_side = 200;

struct Chart {
  /// It goes through every number from the least of a range, as far as there is room.
  struct Axis {
    std::string name;
    std::size_t range;  // its place among the family's
    std::int64_t first;
    std::size_t count;
    bool is_cut;
  };

  /// The longer comes first. There are none if the family cannot be drawn.
  std::vector<Axis> axes;
  /// The position, with the name of each axis in braces. If it has an expression, each cell has its
  /// own instead.
  std::optional<std::string> outline;
  std::vector<std::string> positions;
  /// A value or an outcome, or nothing for a member that is no position. The first axis runs
  /// fastest.
  std::vector<std::optional<std::string>> cells;
  Coverage coverage;
};

/// The small letters that stand for numbers in a position. Throws InputError for an expression.
std::vector<std::string> letters_in(std::string_view position);

Chart chart_of(const PositionFamily& family, const Options& options);

}  // namespace lastmove::page
