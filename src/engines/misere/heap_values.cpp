// Misère values do not add, so only a heap that never splits can use those that are already found.
// For any other, three methods race: the formula for a tame heap, a quotient, and a search of whole
// sums. Each is by far the best on some games, and none can tell beforehand.
#include "engines/misere/heap_values.hpp"

#include <algorithm>
#include <array>

#include "engines/misere/forms.hpp"
#include "engines/misere/genus.hpp"
#include "engines/misere/quotient.hpp"
#include "engines/search/whole_sum.hpp"

namespace lastmove::misere {
namespace {

// For rules under which each option is one state.
struct MisereMex {
  using Summary = std::uint32_t;

  void add(std::span<const Summary* const> option) { values.push_back(*option[0]); }
  Summary finish() const { return misere_mex(values); }

  std::vector<Summary> values;
};

// Nothing unless each move leaves at most one heap, and that a smaller one.
std::optional<std::uint32_t> from_smaller_heaps(const Part& heap, const sequence::Values& known,
                                                Budget& budget) {
  std::vector<std::uint32_t> values;
  const bool is_plain = heap.rules->options(heap.state, budget, [&](Option option) {
    budget.spend();
    if (option.size() > 1 ||
        (!option.empty() && (option[0][0] < 0 || option[0][0] >= heap.state[0])))
      return false;
    // The empty position is lost beside a Nim heap of 1.
    values.push_back(option.empty() ? 1 : known[static_cast<std::size_t>(option[0][0])]);
    return true;
  });
  return is_plain ? std::optional(misere_mex(std::move(values))) : std::nullopt;
}

// The Nim heap whose element makes the product lose.
std::uint32_t by_quotient(std::int64_t heap, GrowingQuotient& with_nim, Budget& budget) {
  for (std::uint32_t nim = 0;; ++nim) {
    if (!with_nim.covers(0, heap) || !with_nim.covers(1, nim))
      with_nim.extend(std::array<Integer, 2>{heap, nim}, budget);
    const Candidate& monoid = with_nim.monoid();
    if (monoid.loses[monoid.times(with_nim.element(0, heap), with_nim.element(1, nim))]) return nim;
  }
}

// It keeps what it has learnt when its turn is cut short. Nothing if it does not apply to the heap.
struct Racer {
  std::function<std::optional<std::uint32_t>(const Part& heap)> value_of;
  std::uint64_t spent = 0;  // on all heaps so far
};

// The one that has done the least work goes next. One that runs out of memory drops out for good.
std::uint32_t race(std::vector<Racer>& racers, const Part& heap, Budget& budget) {
  constexpr std::uint64_t shortest_turn = 1 << 14;
  std::optional<Message> stop;
  for (auto end = racers.end(); end != racers.begin();) {
    const auto next = std::ranges::min_element(racers.begin(), end, {}, &Racer::spent);
    const std::uint64_t before = budget.spent();
    std::optional<std::uint32_t> value;
    bool has_ended = false;
    const auto failure = attempt([&] {
      has_ended = budget.within(std::max(next->spent, shortest_turn),
                                [&] { value = next->value_of(heap); });
    });
    next->spent += budget.spent() - before;
    if (value) return *value;
    if (has_ended) std::iter_swap(next, --end);
    if (!failure) continue;
    budget.check();
    stop = failure;
    racers.erase(next);
    end = racers.end();
  }
  throw OutOfReach(stop.value_or(budget.allowance().too_little_memory()));
}

std::vector<Racer> racers_for(const RulesPtr& rules, Budget& budget) {
  const auto tameness = std::make_shared<TamenessFinder>(budget);
  const auto if_tame = [tameness](const Part& heap) -> std::optional<std::uint32_t> {
    const Tameness found = tameness->of(heap);
    if (!found.is_tame) return std::nullopt;
    return static_cast<std::uint32_t>(found.misere_value().small());
  };
  const auto whole = std::make_shared<search::WholeSum>(
      Play::normal, std::array{search::OwnedPart({rules, std::array<std::int64_t, 1>{}})});
  const auto sums = std::make_shared<TreeFold<MisereMex>>(whole, budget);
  std::vector<Racer> racers{
      {if_tame}, {[whole, sums](const Part& heap) {
        return sums->of(*whole->state_of(std::array{search::OwnedPart(heap)}));
      }}};
  if (rules->take_and_break() == nullptr) return racers;
  const auto quotient = std::make_shared<GrowingQuotient>(
      std::vector<RulesPtr>{rules, std::make_shared<NimHeaps>()}, budget);
  racers.push_back({[quotient, &budget](const Part& heap) {
    return by_quotient(heap.state[0], *quotient, budget);
  }});
  return racers;
}

}  // namespace

void find_heap_values(const RulesPtr& rules, std::size_t count, sequence::Values& values,
                      Budget& budget) {
  Cache cache;
  search::Searcher searcher({budget, cache}, 1);
  std::vector<Racer> racers = racers_for(rules, budget);
  const auto value_of = [&](const Part& heap) -> std::uint32_t {
    if (const auto plain = from_smaller_heaps(heap, values, budget)) return *plain;
    // The folds would never end on a cycle, so search rules one out first.
    if (rules->ending() != Ending::certain && !searcher.value(heap))
      budget.give_up(msg("play can go round, so there is no Grundy value"));
    return race(racers, heap, budget);
  };
  std::array<std::int64_t, 1> size{};
  for (std::size_t room = 0; values.size() < count; ++size[0]) {
    if (values.size() == room) values.reserve(room = std::min(count, 2 * room + 1024), budget);
    values.push_back(value_of({rules, size}), budget);
  }
}

}  // namespace lastmove::misere
