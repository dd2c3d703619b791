// Files of rules, drawn by chance.
#pragma once

#include <string>

#include "support/helpers.hpp"

namespace lastmove::test {

/// `--gtest_random_seed=N` tries other files.
Random random_for_rules(std::uint64_t seed);

/// With `moves(a, b)`. It uses all that a program can hold, ends soon, and means nothing.
std::string any_program(Random& random);

/// On so many numbers: rays, tests and single moves. It may split, leave any box, and go round.
std::string any_game(Random& random, int numbers);

}  // namespace lastmove::test
