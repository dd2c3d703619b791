#include "theory/euclid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include "families/heap_game.hpp"
#include "games/catalogue.hpp"

namespace lastmove::games {
namespace {

// A state is the smaller heap, then the larger.
class EuclidRules final : public Rules, public Family {
 public:
  std::string id() const override { return "euclid"; }

  bool options(State state, Budget& /*budget*/, Sink<Option> sink) const override {
    const std::int64_t smaller = state[0];
    if (smaller == 0) return true;
    for (std::int64_t rest = state[1] % smaller; rest < state[1]; rest += smaller) {
      if (!leave(sink, std::array{std::min(smaller, rest), std::max(smaller, rest)})) return false;
    }
    return true;
  }

  Outcome quick_outcome(std::span<const std::int64_t> heaps, Play play) const override {
    __extension__ using Wide = __int128;
    if (heaps.size() != 2) return Outcome::unknown;
    const auto [smaller, larger] = std::minmax(heaps[0], heaps[1]);
    return lose_if(theory::euclid_loses<Wide>(smaller, larger, play == Play::misere));
  }
};

const auto& euclid_rules() {
  static const auto rules = std::make_shared<const EuclidRules>();
  return rules;
}

class EuclidTerm final : public Term {
 public:
  EuclidTerm(Integer first, Integer second) : heaps_{std::move(first), std::move(second)} {}

  std::string text() const override {
    return fmt::format("euclid {} {}", heaps_[0].to_string(), heaps_[1].to_string());
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    for (std::size_t heap = 0; heap < 2 && smaller() > 0; ++heap) {
      for (Integer take = heaps_[1 - heap]; take <= heaps_[heap]; take += heaps_[1 - heap]) {
        budget.spend(word_count(larger()));
        if (!sink(move(heap, take))) return false;
      }
    }
    return true;
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    return sink(
        {euclid_rules(), std::array{state_word(smaller(), budget), state_word(larger(), budget)}});
  }

  Figure figure() const override {
    const auto move_at = [this](std::span<const Integer> at) -> std::optional<Move> {
      const std::size_t heap = at[0].index();
      if (smaller() == 0 || at[1] % heaps_[1 - heap] != 0) return std::nullopt;
      return move(heap, at[1]);
    };
    return {
        FigureKind::heaps,
        {heaps_[0], heaps_[1]},
        Message(
            {"Take a multiple of the smaller heap from the larger. An empty heap ends the game.",
             "从较大的一堆中取走较小一堆的整数倍；有一堆取空则游戏结束。"}),
        move_at};
  }

  std::optional<Verdict> verdict(Play play, Context& /*context*/) const override {
    const bool misere = play == Play::misere;
    const auto loses = [misere](const Integer& a, const Integer& b) {
      return theory::euclid_loses(a, b, misere);
    };
    return Verdict{lose_if(loses(smaller(), larger())),
                   Method::formula,
                   reason(play),
                   moves_near(0, loses),
                   [this, play](Working& working) { explain(play, working); },
                   misere ? std::nullopt : std::optional(value())};
  }

  std::optional<Valuation> valuation(Context& /*context*/) const override {
    const auto moves_to = [this](const Nimber& target) {
      return moves_near(target.integer(), [target](const Integer& a, const Integer& b) {
        return theory::euclid_value(a, b) == target.integer();
      });
    };
    return Valuation{value(), Method::formula, moves_to};
  }

 private:
  const Integer& smaller() const { return std::min(heaps_[0], heaps_[1]); }
  const Integer& larger() const { return std::max(heaps_[0], heaps_[1]); }
  Nimber value() const { return Nimber(theory::euclid_value(smaller(), larger())); }

  Move move(std::size_t heap, const Integer& take) const {
    return {take_from_heap(take, heap + 1), heap, take, [this, heap, take] {
              return std::make_shared<EuclidTerm>(heap == 0 ? heaps_[0] - take : heaps_[0],
                                                  heap == 1 ? heaps_[1] - take : heaps_[1]);
            }};
  }

  // A move that leaves j > 0 multiples of the other heap leaves the value j or j - 1. So at most
  // three moves can reach a given value, and `wanted` picks among them.
  MoveList moves_near(const Integer& target,
                      std::function<bool(const Integer&, const Integer&)> wanted) const {
    return {[this, target, wanted = std::move(wanted)](Sink<Move> sink) {
      for (std::size_t heap = 0; heap < 2 && smaller() > 0; ++heap) {
        const Integer& other = heaps_[1 - heap];
        for (const Integer& multiples : std::set<Integer, std::greater<>>{0, target, target + 1}) {
          const Integer rest = heaps_[heap] % other + multiples * other;
          if (rest >= heaps_[heap] || !wanted(std::min(rest, other), std::max(rest, other)))
            continue;
          if (!sink(move(heap, heaps_[heap] - rest))) return false;
        }
      }
      return true;
    }};
  }

  Message reason(Play play) const {
    if (smaller() == 0) return prospect_reason({lose_if(play == Play::normal), 0});
    if (smaller() == larger())
      return {
          {"The heaps are equal, so the next move is the last.", "两堆相等，下一步就是最后一步。"}};
    return {
        theory::euclid_loses(smaller(), larger(), false)
            ? Phrase{"The ratio {}/{} is below the golden ratio.", "两堆之比 {}/{} 小于黄金比。"}
            : Phrase{"The ratio {}/{} is above the golden ratio.", "两堆之比 {}/{} 大于黄金比。"},
        abridged(larger()), abridged(smaller())};
  }

  void explain(Play play, Working& working) const {
    working.push_back(reason(play));
    if (smaller() == 0 || smaller() == larger()) return;
    working.push_back(
        {{"Below the golden ratio φ = (1 + √5)/2 there is only one move, and it leaves a ratio "
          "above φ.",
          "比值小于黄金比 φ = (1 + √5)/2 时只有一种走法，走完后比值大于 φ。"}});
    working.push_back(
        {play == Play::normal
             ? Phrase{"Above φ, some move empties a heap or leaves a ratio between 1 and φ.",
                      "比值大于 φ 时，总能取空一堆，或使比值介于 1 与 φ 之间。"}
             : Phrase{"Above φ, some move leaves equal heaps or a ratio between 1 and φ.",
                      "比值大于 φ 时，总能使两堆相等，或使比值介于 1 与 φ 之间。"}});
  }

  std::array<Integer, 2> heaps_;
};

}  // namespace

Game euclid() {
  return {
      .name = "euclid",
      .aliases = {"欧几里得"},
      .rules = {"Take a positive multiple of one heap from the other. An empty heap ends the game.",
                "从一堆中取走另一堆的正整数倍。有一堆取空则游戏结束。"},
      .example = "euclid 12 30",
      .reach = {"any size", "任意规模"},
      .read = [](notation::TermReader& reader) -> TermPtr {
        const std::vector<Integer> heaps = read_heaps(reader, 2);
        return std::make_shared<EuclidTerm>(heaps[0], heaps[1]);
      },
      .read_family = [](notation::TermReader&) -> FamilyPtr { return euclid_rules(); },
      .samples = {"euclid 12 29", "euclid 6 24", "euclid 109 33", "euclid 55 144", "euclid 7 100"}};
}

}  // namespace lastmove::games
