// The same games as map.cpp has, as rules for the library. Prints Grundy values, one a line.
#include <algorithm>
#include <cstdio>
#include <lastmove/lastmove.hpp>

namespace {

void squares(lastmove::Numbers position, lastmove::Moves& moves) {
  const std::int64_t n = position[0];
  for (std::int64_t k = 1; k * k <= n; ++k) moves.move({n - k * k});
}

void wythoff(lastmove::Numbers position, lastmove::Moves& moves) {
  const std::int64_t a = position[0];
  const std::int64_t b = position[1];
  for (std::int64_t k = 1; k <= a; ++k) moves.move({a - k, b});
  for (std::int64_t k = 1; k <= b; ++k) moves.move({a, b - k});
  for (std::int64_t k = 1; k <= std::min(a, b); ++k) moves.move({a - k, b - k});
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::string range = std::string("=0..") + argv[2];
  const auto family = std::string(argv[1]) == "squares"
                          ? lastmove::PositionFamily{"squares n", {"n" + range}}
                          : lastmove::PositionFamily{"queen a b", {"a" + range, "b" + range}};
  lastmove::Solver().table(
      family, [](const lastmove::Row& row) { return std::puts(row.value->c_str()) >= 0; },
      {.value = true, .games = {{"squares", squares}, {"queen", wythoff, 2}}});
}
