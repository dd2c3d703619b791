#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(DenseThreads, GiveWhatOneGives) {
  const ScratchFolder folder;
  // Rays, splits with values past a byte, a fault, and a move that goes forward only late.
  for (const char* moves :
       {"for t = 1, a do move(a - t, b) end for t = 1, min(a, b) do move(a - t, b - t) end for t = "
        "1, b do if t % 3 == a % 3 then move(a, b - t) end end",
        "for t = 1, a do move(a - t, b) end for t = 1, b // 9 do split({a, b - t}, {a // 2, t - "
        "1}) end",
        "for t = 1, b do if (a ~ t) % 5 == 0 then move(a, b - t) end end if a == 399 and b == 300 "
        "and a / 2 > 0 then move(0, 0) end",
        "for t = 1, b do if (a ~ t) % 5 == 0 then move(a, b - t) end end if a > 300 and b < 600 "
        "then move(a - 1, b + 1) end"}) {
    const PositionFamily family{
        folder.write("rules.lua", std::string("function moves(a, b) ") + moves + " end") + " a b",
        {"a=0..399 b=0..600"}};
    const auto sum_on = [&](std::size_t threads) {
      return Solver().count(family, {.sum = "a * 1000 + b"}, {.threads = threads}).sums->lose;
    };
    EXPECT_EQ(sum_on(3), sum_on(1)) << moves;
  }
}

}  // namespace
}  // namespace lastmove::test
