#include <memory>

#include "families/take_up_to.hpp"
#include "games/catalogue.hpp"

namespace lastmove::games {

Game nim() {
  static const auto rules = std::make_shared<const TakeUpTo>("nim", std::nullopt);
  return {.name = "nim",
          .aliases = {"尼姆"},
          .rules = {"Take any number of stones from one heap.", "从一堆中取走任意个石子。"},
          .example = "nim 3 4 5",
          .reach = {"any size", "任意规模"},
          .read = [](notation::TermReader& reader) -> TermPtr {
            return std::make_shared<HeapTerm>(rules, read_heaps(reader));
          },
          .read_family = [](notation::TermReader&) -> FamilyPtr { return rules; },
          .samples = {"nim 9", "nim 4 5 7", "nim 1 2 2 3"}};
}

}  // namespace lastmove::games
