// The winning moves that a period gives are those that trying every legal move gives.
#include <gtest/gtest.h>

#include "engines/sequence/values_of.hpp"
#include "games/heaps/moves_to_value.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;
using MoveParts = std::vector<Integer>;  // the take, then the heaps left

MoveParts parts_of(const HeapMove& move) {
  MoveParts parts{move.take};
  std::ranges::copy_if(move.leaves, std::back_inserter(parts),
                       [](const Integer& n) { return n > 0; });
  return parts;
}

void expect_moves_to_every_value(const TakeAndBreak& rules) {
  Budget budget({.seconds = 0});
  const auto game = game_of(rules);
  const auto shared = std::make_shared<sequence::ValueTable>(game);
  sequence::ValueTable& table = *shared;
  table.extend(1000, budget);
  ASSERT_TRUE(table.period()) << rules.text();
  const MovesToValue finder(rules, shared, budget);
  for (const std::size_t heap :
       {std::size_t{2}, std::size_t{21}, table.values().size() + 13, table.values().size() + 70}) {
    std::map<Integer, std::vector<MoveParts>> by_change;
    for (int change = 0; change < 8; ++change) by_change[change];
    game->moves(heap, budget, [&](const HeapMove& move) {
      Integer change = table.value(heap);
      for (const Integer& part : move.leaves) change ^= table.value(part);
      by_change[change].push_back(parts_of(move));
      return true;
    });
    for (const auto& [change, expected] : by_change) {
      const HeapMoves moves = finder.changing_by(Nimber(change));
      std::vector<MoveParts> found;
      moves.each(heap,
                 [&](const HeapMove& move) { return !found.emplace_back(parts_of(move)).empty(); });
      ASSERT_TRUE(found == expected) << rules.text() << " " << heap << " by " << change.small();
      ASSERT_TRUE(!moves.count || moves.count(heap) == expected.size()) << rules.text();
    }
  }
}

TEST(MovesToValue, AreThoseOfTheLegalMoves) {
  for (const char* code :
       {"0.77", "0.137", "4.722", "0.123", "0.[30]", "0.1[03]", "0.[70]", "0.[50]", "0.85", "0.B3",
        "0.[B1]", "0.[3]", "0.0[3]", "4.[3]", "0.[7]", "0.[6]", "0.17[3]", "0.[73]", "4.[37]"}) {
    expect_moves_to_every_value(TakeAndBreak::from_code(code));
  }
  expect_moves_to_every_value(TakeAndBreak::subtraction(NamedSet::powers));
}

// Some values are reached only by a take of nearly all the heap, whose two parts do not repeat yet.
TEST(MovesToValue, IncludeTheTakesThatLeaveLittle) {
  for (const char* code : {"0.3[50]", "0.4[12]", "0.[141]", "0.[161]", "0.[360]", "0.[125]"}) {
    expect_moves_to_every_value(TakeAndBreak::from_code(code));
  }
}

TEST(MovesToValue, ComeAtOnceFromHugeHeaps) {
  for (const char* position :
       {"0.77 10^100", "dawson 10^100+1 7", "0.156 10^100 10^99", "subtract:1,3,4 10^100+1",
        "subtract:powers 10^100", "4.[3] 10^100 3^100", "0.[30] 10^100+1", "0.[7] 10^100 3^100",
        "0.B 10^100+1", "0.0[3] 10^100 + nim 5"}) {
    Solver solver;
    const Answer answer = solver.solve(position);
    ASSERT_EQ(answer.stopped, std::nullopt) << position;
    EXPECT_EQ(answer.method, Method::period) << position;
    ASSERT_FALSE(answer.moves.empty()) << position;
    for (const Answer::Move& move : answer.moves) {
      EXPECT_EQ(solver.solve(move.to).outcome, Outcome::lose) << move.to;
    }
  }
  EXPECT_EQ(Solver().solve("0.77 10^100 3^90").value, Solver().solve("kayles 10^100 3^90").value);
}

TEST(TakeAndBreakGames, WithoutAProofAreComputedOrUnknown) {
  EXPECT_EQ(Solver().solve("grundy 1222").outcome, Outcome::lose);
  EXPECT_THAT(Solver().solve("grundy 10^100").reason, HasSubstr("no period"));
  const Answer officers = Solver().solve("officers 10^100", {.limits = test::stop_after_looks(20)});
  EXPECT_EQ(officers.outcome, Outcome::unknown);
  EXPECT_THAT(officers.reason, HasSubstr("values are known"));
}

TEST(TakeAndBreakGames, ListTheirLosingHeaps) {
  for (const char* game : {"subtract:2,5,7", "dawson", "subtract:squares", "4.[3]"}) {
    std::array<std::vector<std::string>, 2> lists;
    for (const bool search : {false, true}) {
      const auto add = [&](const LosingStart& start) {
        return !lists.at(search ? 1 : 0).emplace_back(start.position).empty();
      };
      Solver().losing(game, "220", add, {.search = search});
    }
    EXPECT_EQ(lists[0], lists[1]);
  }
}

TEST(TakeAndBreakGames, AreReadHoweverSpelt) {
  for (const auto& [typed, printed] : std::vector<std::pair<std::string, std::string>>{
           {".77 3", "0.77 3"},
           {"OCTAL:0.3f 3 + 4. 2+.[3] 1", "0.3F 3 + 4.0 2 + 0.[3] 1"},
           {"misere c.1[2] [3, 4]", "misere C.1[2] 3 4"},
           {"０．７７　３", "0.77 3"},
           {"subtract:4,1..3,9,8 5", "subtract:1..4,8,9 5"},
           {"subtract:Squares 5", "subtract:squares 5"}}) {
    EXPECT_EQ(Solver().solve(typed).position, printed);
  }
  for (const auto& [typed, cause] : std::vector<std::pair<std::string, std::string>>{
           {"nim 1 + 0.7G 3", "column 9: '0.7G' is not a code"},
           {"1.5 3", "before the point"},
           {"0.[3 3", "in brackets"},
           {"octal 0.77 3", "after a colon"},
           {"0.77", "a number must follow"},
           {"subtract:0,1 3", "at least 1"},
           {"subtract:10^19 3", "at most 10^18"},
           {"subtract:cubes 3", "squares, primes"}}) {
    EXPECT_THAT(error_of([&, text = typed] { Solver().solve(text); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace lastmove::test
