#include <gtest/gtest.h>

#include "../../examples/halves.cpp"
#include "engines/solve/engine.hpp"
#include "notation/position_reader.hpp"

namespace lastmove::test {
namespace {

TEST(AddedGame, OfTheContributorsPageIsSolvedFromItsMovesAlone) {
  const std::array games{games::halves()};
  Budget budget;
  Cache cache;
  const Position position =
      notation::Reader(games, Notes()).position(notation::Scanner("halves 5 8"), budget);
  EXPECT_EQ(solve::Engine({budget, cache}, false).result(position, true).value, Nimber(1 ^ 4));
}

}  // namespace
}  // namespace lastmove::test
