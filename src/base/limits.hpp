// The largest input that lastmove accepts. docs/limits.md states each of these.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lastmove::limits {

inline constexpr std::size_t digits = 100'000;
inline constexpr std::int64_t heaps = 10'000'000;
inline constexpr std::int64_t digits_in_all = 200'000'000;
inline constexpr std::size_t terms = 100'000;
inline constexpr std::int64_t card = 1'000'000'000'000'000'000;
inline constexpr std::int64_t copies_of_a_card = card;
inline constexpr std::int64_t different_cards = 100'000'000;
inline constexpr std::size_t edges = 15'000'000;
inline constexpr std::size_t vertices = 20'000'000;
inline constexpr std::size_t cells = 10'000'000;
inline constexpr std::size_t games_in_a_survey = 5'000'000;
inline constexpr std::size_t games_for_the_longest = std::size_t{1} << 30;
inline constexpr std::size_t threads = 1024;
inline constexpr std::size_t tests = 10'000;
inline constexpr std::size_t cases_in_a_test = 1'000'000;
inline constexpr std::size_t variables = 100;
inline constexpr std::size_t list_length = 1'000'000;
inline constexpr std::int64_t counted_length = card;
inline constexpr int formula_nesting = 150;  // Lua itself gives up near 200
inline constexpr int formula_height = 1000;
inline constexpr std::size_t step_bits = 4096;
inline constexpr std::size_t template_bytes = 100'000;
inline constexpr std::size_t guessed = 1'000'000;
inline constexpr std::size_t line_bytes = 250'000'000;
inline constexpr std::size_t position_bytes = line_bytes;
inline constexpr std::size_t graph_line_bytes = 1'000'000;

}  // namespace lastmove::limits
