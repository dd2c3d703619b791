// A game as it would be added to src/games/heaps/. See CONTRIBUTING.md.
#include "games/catalogue.hpp"
#include "games/heaps/heap_game.hpp"

namespace lastmove::games {
namespace {

class Halves final : public HeapGame {
 public:
  std::string id() const override { return "halves"; }
  bool splits() const override { return false; }

  bool moves(const Integer& heap, Budget& /*budget*/, Sink<HeapMove> sink) const override {
    for (Integer take = 1; take <= heap / 2; ++take) {
      if (!sink({take, {heap - take}})) return false;
    }
    return true;
  }
};

}  // namespace

Game halves() {
  return {.name = "halves",
          .rules = phrase("Take from one stone up to half of one heap."),
          .example = "halves 5 8",
          .reach = phrase("by search, heaps of some thousands"),
          .read_variant = always(std::make_shared<Halves>()),
          .samples = {"halves 4", "halves 7 6"}};
}

}  // namespace lastmove::games
