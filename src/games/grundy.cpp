#include <memory>

#include "families/take_and_break_game.hpp"
#include "games/catalogue.hpp"

namespace lastmove::games {

Game grundy() {
  static const auto rules = std::make_shared<TakeAndBreakGame>("grundy", TakeAndBreak::grundy());
  return {.name = "grundy",
          .rules = {"Split a heap into two unequal heaps.", "把一堆分成大小不等的两堆。"},
          .example = "grundy 100",
          .reach = {"heaps to about 10^8; no period is known", "每堆约至 10^8，周期未知"},
          .read = [](notation::TermReader& reader) -> TermPtr {
            return std::make_shared<HeapTerm>(rules, read_heaps(reader));
          },
          .read_family = [](notation::TermReader&) -> FamilyPtr { return rules; },
          .samples = {"grundy 6", "grundy 11", "grundy 7 0 4"}};
}

}  // namespace lastmove::games
