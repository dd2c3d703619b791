#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "lastmove/lastmove.hpp"

namespace lastmove {
namespace {

// "-" is none, and "*" is not stated.
struct KnownAnswer {
  std::string position;
  std::string outcome;
  std::string value;
  std::string first_take;
};

bool holds(const KnownAnswer& known) {
  const Answer answer = Solver().solve(known.position, {.moves = 1, .value = known.value != "*"});
  const std::string take = answer.moves.empty() ? "-" : *answer.moves[0].take;
  return name(answer.outcome) == known.outcome &&
         (known.value == "*" || answer.value.value_or("-") == known.value) &&
         (known.first_take == "*" || take == known.first_take);
}

const std::vector<KnownAnswer> known_answers{
    // Found by exhaustive search, with a program other than lastmove.
    {"cards 2 3 6 pick=3,6", "win", "2", "3"},
    {"cards 1 2 2 3 3 4 5 pick=3,4,5", "win", "1", "4"},
    {"cards 2 2", "lose", "0", "-"},
    {"cards 2x3", "win", "1", "2"},
    {"cards 7", "win", "1", "7"},
    {"cards 1x3 2 3 5", "lose", "0", "-"},
    {"cards 1x5 2 3 5", "lose", "0", "-"},
    {"cards 1x2 2 3 5 7", "win", "1", "2"},
    {"cards 1 2 4 last=8", "win", "1", "1"},
    {"cards 3 5 last=2", "lose", "0", "-"},
    {"cards 1..12", "win", "3", "2"},
    {"juniper 8", "win", "1", "2"},
    {"juniper 9", "lose", "0", "-"},
    {"juniper 15", "lose", "0", "-"},
    {"juniper 20", "win", "1", "2"},
    {"misere cards 2 3 6", "win", "-", "6"},
    {"misere cards 1..10", "win", "-", "7"},
    {"kayles 0", "lose", "0", "-"},
    {"kayles 1", "win", "1", "1"},
    {"kayles 7", "win", "2", "1"},
    {"kayles 10", "win", "2", "1"},
    {"kayles 4 1", "lose", "0", "-"},
    {"kayles 5 7 9", "win", "2", "1"},
    {"misere kayles 0", "win", "-", "-"},
    {"misere kayles 1", "lose", "-", "-"},
    {"misere kayles 4", "lose", "-", "-"},
    {"misere kayles 7", "win", "-", "1"},
    {"misere kayles 9", "lose", "-", "-"},
    {"misere kayles 12", "lose", "-", "-"},
    {"misere kayles 20", "lose", "-", "-"},
    {"misere kayles 21", "win", "-", "1"},
    {"misere kayles 5 1", "lose", "-", "-"},
    {"misere kayles 5 5", "win", "-", "1"},
    {"misere kayles 25 9 1", "lose", "-", "-"},
    {"bash:3 8", "lose", "0", "-"},
    {"bash:3 10", "win", "2", "2"},
    {"bash:1 7", "win", "1", "1"},
    {"bash:4 7 9 13", "win", "5", "3"},
    {"misere bash:3 9", "lose", "-", "-"},
    {"misere bash:3 8", "win", "-", "3"},
    {"misere bash:3 5 9", "win", "-", "1"},
    {"misere bash:3 6 10", "lose", "-", "-"},
    {"nim 0", "lose", "0", "-"},
    {"nim 3 4 5", "win", "2", "2"},
    {"nim 2 4 5", "win", "3", "1"},
    {"nim 1 2 3", "lose", "0", "-"},
    {"nim 7 7 7", "win", "7", "7"},
    {"misere nim 0", "win", "-", "-"},
    {"misere nim 1", "lose", "-", "-"},
    {"misere nim 2", "win", "-", "1"},
    {"misere nim 2 2", "lose", "-", "-"},
    {"misere nim 1 1", "win", "-", "1"},
    {"misere nim 1 1 1", "lose", "-", "-"},
    {"misere nim 1 1 5", "win", "-", "4"},
    {"misere nim 1 3 5 7", "lose", "-", "-"},
    {"moore:2 1 1 1", "lose", "0", "-"},
    {"moore:2 3 4 5", "win", "12", "*"},
    {"moore:2 3 5 6 7", "lose", "0", "-"},
    {"moore:3 2 2 2 2", "lose", "0", "-"},
    {"moore:5 4 4", "win", "8", "*"},
    {"misere moore:2 1 1 1 1", "lose", "-", "-"},
    {"misere moore:2 1 1 1", "win", "-", "*"},
    {"misere moore:2 1 1 3 2", "win", "-", "*"},
    {"wythoff 0 0", "lose", "0", "-"},
    {"wythoff 1 2", "lose", "0", "-"},
    {"wythoff 5 3", "lose", "0", "-"},
    {"wythoff 2 5", "win", "4", "4"},
    {"wythoff 4 4", "win", "7", "4"},
    {"wythoff 7 8", "win", "3", "4"},
    {"wythoff 12 20", "lose", "0", "-"},
    {"wythoff 0 9", "win", "9", "9"},
    {"misere wythoff 0 1", "lose", "-", "-"},
    {"misere wythoff 2 2", "lose", "-", "-"},
    {"misere wythoff 1 2", "win", "-", "2"},
    {"misere wythoff 3 5", "lose", "-", "-"},
    {"fibonacci 1", "lose", "0", "-"},
    {"fibonacci 2", "lose", "0", "-"},
    {"fibonacci 4", "win", "3", "1"},
    {"fibonacci 12", "win", "6", "1"},
    {"fibonacci 13", "lose", "0", "-"},
    {"fibonacci 17", "win", "7", "1"},
    {"fibonacci 100", "win", "12", "3"},
    {"fibonacci 11 max=2", "lose", "0", "-"},
    {"fibonacci 11 max=11", "win", "5", "3"},
    {"fibonacci:1 16", "lose", "0", "-"},
    {"fibonacci:3 21", "lose", "0", "-"},
    {"fibonacci:3 22", "win", "9", "1"},
    {"misere fibonacci 1", "win", "-", "-"},
    {"misere fibonacci 13", "win", "-", "1"},
    {"misere fibonacci 14 max=4", "lose", "-", "-"},
    {"misere fibonacci 1 max=1", "lose", "-", "-"},
    {"nim 3 + kayles 10", "win", "1", "1"},
    {"wythoff 3 4 + fibonacci 10", "win", "7", "2"},
    {"cards 2 3 6 + nim 1", "win", "3", "6"},
    {"moore:2 1 2 3 + bash:2 7", "win", "7", "*"},
    {"misere nim 2 + kayles 5", "win", "-", "1"},
    {"misere wythoff 1 2 + bash:2 4", "lose", "-", "-"},
    // From the closed forms, worked in exact integers by another program.
    {"wythoff 165580140 267914295", "lose", "0", "-"},
    {"wythoff 165580141 267914296", "win", "*", "*"},
    {"wythoff 1618033988749894848 2618033988749894848", "lose", "0", "-"},
    {"wythoff 1618033988749894849 2618033988749894849", "win", "*", "*"},
    {"wythoff 16180339887498948482045868343656381177203 26180339887498948482045868343656381177203",
     "lose", "0", "-"},
    {"wythoff 16180339887498948482045868343656381177204 26180339887498948482045868343656381177204",
     "win", "*", "*"},
    {"fibonacci 7540113804746346429", "lose", "0", "-"},
    {"fibonacci 453973694165307953198224342389603698233002", "win", "*", "927372692193078999176"},
    // From the closed forms.
    {"nim 2^64 2^64+1", "win", "1", "1"},
    {"bash:10^9 10^18", "win", "1", "1"},
    // From the period of Kayles (Guy and Smith).
    {"kayles 10^18", "win", "1", "*"},
    // From Sibert and Conway's solution of misère Kayles.
    {"misere kayles 10^18 10^18", "lose", "-", "-"},
    // From LEMON's maximum matching.
    {"juniper 100", "win", "*", "4"},
    {"cards 1..1000", "win", "*", "134"},
    {"cards 1..10^5", "win", "*", "2362"},
};

TEST(KnownAnswers, AllHold) {
  for (const KnownAnswer& known : known_answers) EXPECT_TRUE(holds(known)) << known.position;
}

TEST(KnownAnswers, AWrongOneIsNoticed) {
  EXPECT_FALSE(holds({"nim 3 4 5", "lose", "*", "*"}));
  EXPECT_FALSE(holds({"nim 3 4 5", "win", "3", "*"}));
  EXPECT_FALSE(holds({"nim 3 4 5", "win", "2", "1"}));
}

}  // namespace
}  // namespace lastmove
