#include "math/theory/wythoff.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>

#include "games/catalogue.hpp"
#include "games/heaps/heap_game.hpp"
#include "games/heaps/heap_pair.hpp"
#include "games/heaps/rule_texts.hpp"
#include "math/theory/wythoff_table.hpp"

namespace lastmove::games {
namespace {

using Takes = std::array<Integer, 2>;  // or any other number for each heap

Takes losing_pair(const Integer& index, bool misere, const Integer& k) {
  const Integer smaller = theory::wythoff_smaller(index, misere, k);
  return {smaller, smaller + theory::wythoff_gap(index, misere, k)};
}

std::string pair_text(const Takes& pair) {
  return fmt::format("({}, {})", abridged(pair[0]), abridged(pair[1]));
}

class WythoffTerm final : public HeapPair {
 public:
  using HeapPair::HeapPair;

  bool moves(Budget& budget, Sink<Move> sink) const override {
    const auto offer = [&](const Takes& takes) {
      budget.spend(word_count(larger()));
      return sink(move(takes));
    };
    for (Integer take = 1; take <= heap(0); ++take) {
      if (!offer({take, 0})) return false;
    }
    for (Integer take = 1; take <= heap(1); ++take) {
      if (!offer({0, take})) return false;
    }
    for (Integer first = 1; heap(1) > 0 && first <= heap(0) && first < heap(1) + k(); ++first) {
      for (Takes takes{first, std::max(first - k() + 1, Integer(1))}; is_legal(takes); ++takes[1]) {
        if (!offer(takes)) return false;
      }
    }
    return true;
  }

  std::optional<Message> strategy(Play play) const override {
    std::string pairs;
    for (int index = 0; index < 5; ++index)
      pairs += pair_text(losing_pair(index, play == Play::misere, k())) + ", ";
    return msg("Leave one of the losing pairs {}…", pairs);
  }

  Figure figure() const override {
    const auto move_at = [this](std::span<const Integer> at) {
      Takes takes;
      for (std::size_t i = 0; i < at.size(); i += 2) takes.at(at[i].index()) = at[i + 1];
      return is_legal(takes) ? std::optional(move(takes)) : std::nullopt;
    };
    return {
        .kind = k() == 1 ? FigureKind::queen : FigureKind::heaps,
        .numbers = {heap(0), heap(1)},
        .rules = k() == 1
                     ? msg("Take any number from one of two heaps, or the same number from both.")
                     : msg("Take any number from one of two heaps, or from both so that the two "
                           "takes differ by less than {}.",
                           abridged(k())),
        .move_at = move_at,
        .several_heaps = true};
  }

  std::optional<Verdict> verdict(Play play, Context& /*context*/) const override {
    const bool misere = play == Play::misere;
    const Integer difference = larger() - smaller();
    const Takes pair = losing_pair(difference / k(), misere, k());
    const bool loses = pair == Takes{smaller(), larger()};
    const auto each = [this, misere](Sink<Move> sink) {
      return std::ranges::all_of(takes_to_losing_pairs(misere), [&](const Takes& takes) {
        return !is_legal(takes) || sink(move(takes));
      });
    };
    const Phrase reason = loses ? phrase("({1}, {2}) is the losing pair whose heaps differ by {0}.")
                          : pair[1] - pair[0] == difference
                              ? phrase("The only losing pair whose heaps differ by {} is ({}, {}).")
                              : phrase("No losing pair has heaps that differ by {}.");
    return Verdict{lose_if(loses),
                   Method::formula,
                   {reason, abridged(difference), abridged(pair[0]), abridged(pair[1])},
                   {each},
                   [this, misere, loses](Working& working) { explain(misere, loses, working); }};
  }

  std::optional<Valuation> valuation(Context& context) const override {
    if (smaller() == 0) return as_nim_heap();
    if (k() > 1) return std::nullopt;
    const auto table = table_of_values(context);
    return Valuation{Nimber(table->at(smaller().index(), larger().index())), Method::table};
  }

 private:
  const Integer& k() const;

  bool is_legal(const Takes& takes) const {
    const auto& [least, most] = std::minmax(takes[0], takes[1]);
    return least >= 0 && most > 0 && takes[0] <= heap(0) && takes[1] <= heap(1) &&
           (least == 0 || most - least < k());
  }

  Move move(const Takes& takes) const {
    const auto next = [this, takes] {
      return std::make_shared<WythoffTerm>(rules(), heap(0) - takes[0], heap(1) - takes[1]);
    };
    if (takes[0] == 0 || takes[1] == 0) {
      const std::size_t index = takes[0] == 0 ? 1 : 0;
      return {take_from_heap(takes.at(index), index + 1), index, takes.at(index), next};
    }
    if (takes[0] == takes[1])
      return {msg("take {} from both heaps", takes[0]), std::nullopt, takes[0], next};
    return {.text = msg("take {} from heap 1 and {} from heap 2", takes[0], takes[1]),
            .after = next};
  }

  // By changing heap 1, heap 2, or both as a move may; in the order of the moves. A take is
  // negative where the pair has more stones.
  std::vector<Takes> takes_to_losing_pairs(bool misere) const {
    std::set<Takes> of_both;
    const Integer near = (larger() - smaller()) / k();
    for (Integer index = std::max(near - 1, Integer(0)); index <= near + 1; ++index) {
      if (k() == 1 && index != near) continue;
      const auto [low, high] = losing_pair(index, misere, k());
      for (const Takes& takes :
           {Takes{heap(0) - low, heap(1) - high}, Takes{heap(0) - high, heap(1) - low}}) {
        const auto& [least, most] = std::minmax(takes[0], takes[1]);
        if (least != 0 && most != 0 && most - least < k()) of_both.insert(takes);
      }
    }
    std::vector<Takes> all{{heap(0) - theory::wythoff_partner(heap(1), misere, k()), 0},
                           {0, heap(1) - theory::wythoff_partner(heap(0), misere, k())}};
    all.insert(all.end(), of_both.begin(), of_both.end());
    return all;
  }

  void explain(bool misere, bool loses, Working& working) const {
    if (k() > 1) {
      working.push_back({misere
                             ? phrase("The losing pairs are (a, a + {}j + 1) for j = 0, 1, 2, …, "
                                      "where a is the least number that is in no earlier pair.")
                             : phrase("The losing pairs are (a, a + {}j) for j = 0, 1, 2, …, where "
                                      "a is the least number that is in no earlier pair."),
                         abridged(k())});
    } else {
      working.push_back(
          msg("The losing pairs are (⌊kφ⌋, ⌊kφ⌋ + k) for k = 0, 1, 2, …, where φ = (1 + √5)/2."));
      if (misere)
        working.push_back(msg("In misère play (2, 2) and (0, 1) stand in for the first two."));
    }
    if (loses)
      return working.push_back(msg("This is one of them, and no move leads from one to another."));
    for (const Takes& takes : takes_to_losing_pairs(misere)) {
      const Phrase way = takes[1] == 0   ? phrase("Changing only heap 1")
                         : takes[0] == 0 ? phrase("Changing only heap 2")
                                         : phrase("Changing both alike");
      working.push_back({is_legal(takes) ? phrase("  {}: {} loses.")
                                         : phrase("  {}: {} loses, but would need more stones."),
                         Message(way), pair_text({heap(0) - takes[0], heap(1) - takes[1]})});
    }
  }

  Valuation as_nim_heap() const {
    const auto moves_to = [this](const Nimber& target) {
      return MoveList{[this, take = larger() - target.integer()](Sink<Move> sink) {
        return take <= 0 || sink(move(heap(0) == 0 ? Takes{0, take} : Takes{take, 0}));
      }};
    };
    return {Nimber(larger()), Method::formula, moves_to};
  }

  std::shared_ptr<theory::WythoffTable> table_of_values(Context& context) const {
    auto table = context.cache.find_or_make<theory::WythoffTable>("wythoff");
    if (smaller() < table->width() && larger() < table->height()) return table;
    const auto others = context.cache.make_room(table.get(), context.budget);
    const Budget::Activity activity(context.budget, [&] {
      return msg("tabling Wythoff values up to {} by {}", abridged(smaller()), abridged(larger()));
    });
    const auto bytes = theory::WythoffTable::bytes_to_make;
    if (larger() > INT32_MAX)
      context.budget.give_up(msg("no formula gives this value, and no table is so large"));
    std::size_t width = smaller().index();
    std::size_t height = larger().index();
    context.budget.require_memory(bytes(width, height));
    // A table of many positions, or a batch, would otherwise make one for each. So it keeps the old
    // reach too, and goes half as far again where that is outgrown, if neither costs far more.
    const double affordable = std::min(std::max(1e8, 4.0 * static_cast<double>(table->bytes())),
                                       static_cast<double>(context.budget.memory_left()));
    const auto reach = [](std::size_t needed, std::size_t old, std::size_t spare_halves) {
      return needed < old ? old - 1 : std::max(needed, old + old / 2 * spare_halves);
    };
    for (const std::size_t spare_halves : {1U, 0U}) {
      const std::size_t wider = reach(width, table->width(), spare_halves);
      const std::size_t higher = reach(height, table->height(), spare_halves);
      if (bytes(wider, higher) >= affordable) continue;
      width = wider;
      height = higher;
      break;
    }
    *table = {};
    *table = theory::WythoffTable(width, height, context.budget.poll());
    return table;
  }
};

class WythoffRules final : public PairRules<WythoffTerm> {
 public:
  explicit WythoffRules(Integer k) : k_(std::move(k)) {}

  const Integer& k() const { return k_; }
  std::string id() const override { return k_ == 1 ? "wythoff" : "wythoff:" + k_.to_string(); }
  std::optional<RuleText> rule_text(std::size_t /*items*/) const override {
    return rule_texts::wythoff(k_);
  }

  bool options(State state, Budget& /*budget*/, Sink<Option> sink) const override {
    const auto offer = [&](std::int64_t a, std::int64_t b) {
      return leave(sink, std::array{std::min(a, b), std::max(a, b)});
    };
    const std::int64_t slack = std::min(k_ - 1, Integer(state[1])).small();
    for (std::int64_t rest = 0; rest < state[1]; ++rest) {
      if (!offer(state[0], rest)) return false;
      if (rest >= state[0]) continue;
      if (!offer(rest, state[1])) return false;
      const std::int64_t level = rest + state[1] - state[0];
      for (std::int64_t other = std::max<std::int64_t>(level - slack, 0);
           other < state[1] && other - level <= slack; ++other) {
        if (!offer(rest, other)) return false;
      }
    }
    return true;
  }

  Outcome quick_outcome(std::span<const std::int64_t> heaps, Play play) const override {
    if (heaps.size() != 2) return Outcome::unknown;
    const auto [smaller, larger] = std::minmax(heaps[0], heaps[1]);
    if (k_ != 1)
      return lose_if(theory::wythoff_partner<Integer>(smaller, play == Play::misere, k_) == larger);
    return lose_if(theory::wythoff_loses<WideInteger>(smaller, larger, play == Play::misere));
  }

  bool list_losing(const Integer& to, Play play, Context& /*context*/,
                   Sink<std::span<const Integer>> sink) const override {
    for (Integer index = 0;; ++index) {
      // In misère play (0, 1) comes before (2, 2).
      const Takes pair =
          losing_pair(k_ == 1 && play == Play::misere && index <= 1 ? 1 - index : index,
                      play == Play::misere, k_);
      if (pair[1] > to || !sink(pair)) return true;
    }
  }

 private:
  Integer k_;
};

const Integer& WythoffTerm::k() const { return dynamic_cast<const WythoffRules&>(*rules()).k(); }

VariantPtr read_wythoff(notation::TermReader& reader) {
  static const auto usual = std::make_shared<WythoffRules>(1);
  return reader.has_parameter() ? std::make_shared<WythoffRules>(reader.number(1).first) : usual;
}

}  // namespace

Game wythoff() {
  return {.name = "wythoff",
          .aliases = {"威佐夫", "威佐夫的皇后"},
          .rules = phrase("Take any number of stones from one of two heaps, or the same number "
                          "from both. With wythoff:k the two takes may differ by less than k."),
          .example = "wythoff 3 5",
          .reach = phrase("any size; values up to heaps of about 10,000"),
          .read_variant = read_wythoff,
          .samples = {"wythoff 13 16", "wythoff:2 12 17", "wythoff:3 14 9", "wythoff:20 5 7"}};
}

}  // namespace lastmove::games
