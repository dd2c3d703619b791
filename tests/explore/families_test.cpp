// Families, and `table` and `count` on them.
#include <gtest/gtest.h>

#include <algorithm>

#include "explore/family/space.hpp"
#include "language/members.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> positions_of(const PositionFamily& family) {
  std::vector<std::string> positions;
  Solver().table(family, [&](const Row& row) {
    positions.push_back(row.position);
    return true;
  });
  return positions;
}

TEST(Families, FillInVariablesWhereverANumberMayStand) {
  EXPECT_THAT(positions_of({"bash:k n", {"k=2,1", "n=10^3..1001"}}),
              ElementsAre("bash:1 1000", "bash:1 1001", "bash:2 1000", "bash:2 1001"));
  EXPECT_THAT(positions_of({"fibonacci 5 max=max", {"max=3"}}), ElementsAre("fibonacci 5 max=3"));
  EXPECT_THAT(positions_of({"bash：k (k + 2)", {"k=3"}}), ElementsAre("bash:3 5"));
  EXPECT_THAT(positions_of({"chomp rxc + nim 1..c rx2", {"r=2 c=3"}}),
              ElementsAre("chomp 3 3 + nim 1 2 3 2 2"));
  EXPECT_THAT(positions_of({"subtract:d d", {"d=[1..2]x2"}, "d[1] < d[2]"}),
              ElementsAre("subtract:1,2 1 2"));
  EXPECT_THAT(positions_of({"examples/rules/half.lua half", {"half=-1"}}),
              ElementsAre("examples/rules/half.lua -1"));
  EXPECT_THAT(positions_of({"nim a b", {"a=0..1", "b=0..1"}, {}, true}),
              ElementsAre("nim 0 0", "nim 0 1", "nim 1 1"));
}

TEST(Families, SkipAndCountWhatIsNoPosition) {
  const Counts counts = Solver().count({"cards d pick=p", {"d=[1..2]x1", "p=1..3"}});
  EXPECT_EQ(counts.win, "2");
  EXPECT_EQ(counts.skipped, "4");
}

TEST(Families, NameEachSlip) {
  const auto error = [](const PositionFamily& family) {
    return error_of([&] { positions_of(family); });
  };
  EXPECT_THAT(error({"nim a b", {"a=0..10^18"}}), HasSubstr("'b' is not a number"));
  EXPECT_THAT(error({"nim a", {"a=0..1", "b=0..1"}}), HasSubstr("does not use the variable b"));
  EXPECT_THAT(error({"nim 2a", {"a=1"}}), HasSubstr("(2*a)"));
  EXPECT_THAT(error({"nim a", {"a=9..2"}}), HasSubstr("backwards"));
  EXPECT_THAT(error({"nim a", {"a=1..1,000"}}), HasSubstr("thousands"));
  EXPECT_THAT(error({"nim a", {"a=[1..2]"}}), HasSubstr("lengths"));
  EXPECT_THAT(error({"nim", {"a", "a=1"}}), HasSubstr("one argument"));
  EXPECT_THAT(error({"nim (a / 2)", {"a=4"}}),
              HasSubstr("at a=4: an integer is wanted, not the float 2.0"));
  for (const auto& [condition, fix] :
       std::vector<std::array<std::string, 2>>{{"a ^ 1 == 0", "xor(a, b)"},
                                               {"a != 1", "~="},
                                               {"a > 0 && a < 2", "'and'"},
                                               {"a = 1", "=="},
                                               {"a % 2", "condition is wanted"},
                                               {"a % 2 and a > 0", "'a % 2' is a number"},
                                               {"not (a & 1)", "is a number"},
                                               {"b > 0", "'b' is neither"},
                                               {"xor == 0", "'xor' is no variable"},
                                               {"(a == 1) == 1", "'(a == 1)' is true or false"},
                                               {"0 ~= (a > 0 or a < 2)", "is true or false"},
                                               {"a == a == a", "compares true or false"},
                                               {"is_prime(a) == 1", "is true or false"},
                                               {"not a == 1", "write not (a == b)"},
                                               {"divisors(a) == 1", "is a list"}}) {
    EXPECT_THAT(error({"nim a", {"a=1"}, condition}), HasSubstr(fix)) << condition;
  }
  EXPECT_EQ(error({"nim a", {"a=1"}, "(a > 0 and 1 or 0) == 1 and not is_prime(a) and '^' ~= ''"}),
            "no error");
  EXPECT_THAT(error({"nim d", {"d=[1]x2"}, "d == {1, 1}"}), HasSubstr("'d' is a list"));
  EXPECT_THAT(error({"nim d", {"d=[1]x2"}, "(#d > 1) == d[1]"}), HasSubstr("true or false"));
  for (const char* sound :
       {"(d[1] > 0) == (d[2] > 0)", "(d[3] or 0) == 0", "d[3] == nil", "xor{1, 2} == 3",
        "is_prime(d[1]) == false", "sum(map(d, function(d) return d == 1 and 1 or 0 end)) == 2"}) {
    EXPECT_EQ(error({"nim d", {"d=[1]x2"}, sound}), "no error") << sound;
  }
}

TEST(Families, RefuseAVariableThatWouldHideAWordOfLua) {
  for (const std::string name : {"min", "xor", "table", "end", "true"}) {
    const PositionFamily family{"nim " + name, {name + "=0..9"}};
    EXPECT_THAT(error_of([&] { Solver().guess(family); }), HasSubstr("another name")) << name;
    EXPECT_THAT(error_of([&] { Solver().check(family, LosesIf{"false"}); }),
                HasSubstr("another name"));
  }
}

TEST(Families, AskForTheMemoryOfTheirLongestMember) {
  EXPECT_THAT(Solver().count({"nim d", {"d=[0]x10^6"}}, {.limits = {.megabytes = 8}}).stopped,
              testing::Optional(HasSubstr("memory limit")));
}

TEST(Families, GoBySizeThroughExactlyTheirMembers) {
  for (const bool unordered : {false, true}) {
    std::vector<explore::Range> ranges;
    explore::read_ranges("a=-1..1,7 d=[0..2,5]x0..3 b=-1..1,7", ranges);
    explore::Space space(ranges);
    if (unordered) space.restrict({{0, 2}}, true, false);
    Budget budget;
    std::vector<Variables> in_loops;
    std::vector<Variables> by_size;
    space.each(budget,
               [&](const Variables& member) { return !in_loops.emplace_back(member).empty(); });
    space.each_by_size(
        budget, [&](const Variables& member) { return !by_size.emplace_back(member).empty(); });
    EXPECT_EQ(in_loops.size(), unordered ? 10 * 35 : 16 * 85);
    EXPECT_EQ(space.size(budget), in_loops.size());
    std::ranges::sort(in_loops, explore::is_smaller);
    EXPECT_TRUE(by_size == in_loops);
    std::mt19937_64 random;
    for (int i = 0; i < 200; ++i) {
      const Variables member = space.sample(random);
      ASSERT_TRUE(std::ranges::binary_search(in_loops, member, explore::is_smaller))
          << language::member_text(member);
    }
  }
}

TEST(Count, ByValuesAgreesWithGoingThroughTheMembers) {
  for (PositionFamily family :
       std::vector<PositionFamily>{{"nim a b 5", {"a=3..90 b=3..90"}},
                                   {"kayles d", {"d=[1..9,40,41]x1..3"}},
                                   {"bash:k a + 0.137 b", {"k=0..2 a=2..70 b=0..5"}},
                                   {"wythoff a 3 + nim b c", {"a=0..4 b=1..9 c=1..9"}},
                                   {"kayles n + nim 2", {"n=5..900,1000..1100"}},
                                   {"4.[3] n + nim 700", {"n=3..2000"}},
                                   {"0.[03] n + nim 400", {"n=0..2000"}},
                                   {"grundy a + nim (k) k", {"a=1..80 k=0..2"}},
                                   {"examples/rules/half.lua d", {"d=[0..9]x3"}},
                                   {"examples/rules/put-or-take.lua:30 n", {"n=0..30"}},
                                   {"misere nim a b", {"a=0..3 b=0..3"}}}) {
    for (const bool unordered : {false, true}) {
      family.unordered = unordered;
      family.where.reset();
      const Counts fast = Solver().count(family);
      family.where = [](const Variables&) { return true; };
      EXPECT_EQ(to_json(fast), to_json(Solver().count(family))) << family.position;
      EXPECT_NE(fast.lose, "0") << family.position;
    }
  }
}

TEST(Count, UsesAProvedPeriodForHugeRanges) {
  // Of three heaps below 2^60, any two have just one third that loses.
  EXPECT_EQ(Solver().count({"nim d", {"d=[0..2^60-1]x3"}}).lose,
            Integer::power(2, 120).to_string());
  EXPECT_EQ(Solver().count({"nim a b", {"a=1..10^18 b=1..10^18"}, {}, true}).lose,
            "1000000000000000000");
  EXPECT_EQ(Solver().count({"bash:3 a b", {"a=1..10^18 b=1..10^18"}}).lose,
            "25" + std::string(34, '0'));
  const Counts unproved = Solver().count({"grundy n", {"n=1..10^18"}});
  EXPECT_EQ(unproved.unknown, "1000000000000000000");
  EXPECT_NE(unproved.stopped, std::nullopt);
}

TEST(Table, GoesOnPastAMemberThatIsOutOfReach) {
  const auto run = shell("lastmove table 'grundy n' n=3,10^18,10^18+1 --format csv");
  EXPECT_EQ(run.out,
            "n,position,outcome,value\n3,grundy 3,win,\n1000000000000000000,grundy "
            "1000000000000000000,unknown,\n"
            "1000000000000000001,grundy 1000000000000000001,unknown,\n");
  EXPECT_EQ(run.code, 3);
}

TEST(Table, PrintsALargeGridInBands) {
  EXPECT_EQ(
      shell("lastmove table 'nim a b' a=1..51 b=1..1000 | cut -c 1-3 | sed -n '1p; 51,54p'").out,
      "a\\b\n 50\n\na\\b\n 51\n");
}

TEST(Table, KeepsAPlotWithinTheMemoryLimit) {
  const ScratchFolder folder;
  const auto run =
      shell("lastmove table 'nim n' n=0..10^18 --value --memory 1 --plot " + folder.path("p.png"));
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.err, HasSubstr("memory limit of 1 MB"));
}

TEST(Table, PrintsJsonCsvAndPlots) {
  EXPECT_EQ(
      shell("lastmove table 'bash:k d' k=2 'd=[4]x2' --value --json").out,
      R"({"rows":[{"variables":{"k":"2","d":["4","4"]},"position":"bash:2 4 4","outcome":"lose","value":"0"}],"skipped":"0"})"
      "\n");
  const ScratchFolder folder;
  folder.write("=a.lua", "function moves(...) end");
  const std::string there = "cd '" + folder.path("") + "' && lastmove table ";
  EXPECT_THAT(shell(there + "'=a.lua d' 'd=[1]x2' --format csv").out,
              HasSubstr(R"("[1,1]","""=a.lua"" 1 1",lose,)"));
  folder.write("@a.lua", "function moves(...) end");
  EXPECT_THAT(shell(there + "'@a.lua n' n=-1 --format csv").out,
              HasSubstr("\n-1,'@a.lua -1,lose,"));
  EXPECT_EQ(shell(there + "'wythoff a b' a=0..40 b=0..40 --plot rays.svg").code, 0);
  EXPECT_THAT(read_file(folder.path("rays.svg")), HasSubstr("Losses in wythoff a b"));
  EXPECT_THAT(shell(there + "'nim d' 'd=[1]x2' --plot rays.svg").err, HasSubstr("takes no list"));
}

explore::Space restricted(const std::string& ranges,
                          const std::vector<std::vector<std::size_t>>& sets, bool unordered,
                          bool distinct) {
  std::vector<explore::Range> read;
  explore::read_ranges(ranges, read);
  explore::Space space(read);
  space.restrict(sets, unordered, distinct);
  return space;
}

std::vector<Variables> members_of(const explore::Space& space, bool by_size) {
  std::vector<Variables> members;
  Budget budget(stop_after_looks(100));
  const auto keep = [&](const Variables& member) { return members.push_back(member), true; };
  by_size ? space.each_by_size(budget, keep) : space.each(budget, keep);
  return members;
}

TEST(Families, GoThroughJustTheMembersThatTheyKeep) {
  const std::vector<std::vector<std::size_t>> sets{{0, 2, 3}};
  for (const std::string ranges :
       {"a=1..3,7 d=[0..2]x0..4 b=1..3,7 c=1..3,7", "a=0..2 k=1..2 b=0..2 c=0..2 d=[5..8]x3"}) {
    for (const int kind : {1, 2, 3}) {
      const explore::Space space = restricted(ranges, sets, kind % 2 == 1, kind >= 2);
      std::vector<Variables> expected = members_of(restricted(ranges, {}, false, false), false);
      std::erase_if(expected, [&](const Variables& member) { return !space.contains(member); });
      EXPECT_EQ(members_of(space, false), expected) << ranges << ' ' << kind;
      std::ranges::sort(expected, explore::is_smaller);
      EXPECT_EQ(members_of(space, true), expected) << ranges << ' ' << kind;
    }
  }
}

TEST(Families, ReachFewDistinctMembersAmongCountlessOthers) {
  for (const bool by_size : {false, true}) {
    EXPECT_EQ(members_of(restricted("d=[1..40]x39..40", {}, true, true), by_size).size(), 41);
    EXPECT_EQ(members_of(restricted("d=[1..15]x16", {}, false, true), by_size).size(), 0);
  }
  const Check check = Solver().check({"nim d", {"d=[1..15]x15"}, {}, false, true}, LosesIf{"false"},
                                     {}, {.limits = stop_after_looks(1000)});
  ASSERT_TRUE(check.counterexample);
  EXPECT_EQ(check.counterexample->position, "nim 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
}

}  // namespace
}  // namespace lastmove::test
