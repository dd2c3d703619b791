#include "games/catalogue.hpp"

#include <array>

namespace lastmove {

std::span<const Game> catalogue() {
#define LASTMOVE_ENTRY(name) games::name(),
  static const std::array entries{LASTMOVE_GAMES(LASTMOVE_ENTRY)};
#undef LASTMOVE_ENTRY
  return entries;
}

}  // namespace lastmove
