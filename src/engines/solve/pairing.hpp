// In normal play two terms that are the same game cancel, since each move in one can be copied in
// the other.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "model/term.hpp"

namespace lastmove::solve {

/// Terms by their places.
struct Pairing {
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  std::vector<std::size_t> singles;
};

/// Those that are written alike.
Pairing pair_equals(const Position& position, const std::set<std::size_t>& places, Budget& budget);
/// And then those that a fraction of a second shows to be the same game.
Pairing pair_up(const Position& position, const std::set<std::size_t>& places, Budget& budget);

/// Terms that share it are the same game. It is the term's text, if no better is cheap to find.
std::string form_of_term(const Term& term, Budget& budget);

}  // namespace lastmove::solve
