// Misère values do not add, so only a heap that never splits can use those that are already found.
// For any other, methods race: the formula for a tame heap, quotients, and a search of all
// sums. Each is by far the best on some games, and none can tell beforehand.
#include "engines/misere/heap_values.hpp"

#include <algorithm>
#include <array>

#include "engines/misere/forms.hpp"
#include "engines/misere/genus.hpp"
#include "engines/misere/quotient.hpp"
#include "engines/misere/sum_genera.hpp"
#include "engines/search/searcher.hpp"
#include "engines/sequence/value_table.hpp"
#include "model/take_and_break.hpp"

namespace lastmove::misere {
namespace {

// In a subtraction game, a heap of value 0 that has a move has one to the value 1 (Ferguson 1974).
// By induction, misère play then just exchanges those two values.
void find_by_subtraction(const RulesPtr& rules, std::size_t count, sequence::Values& values,
                         Budget& budget) {
  constexpr std::size_t stretch = 1 << 12;
  sequence::ValueTable table(rules);
  std::vector<sequence::Value> normal;
  for (std::size_t room = 0; values.size() < count;) {
    const std::size_t more = std::min(count - values.size(), stretch);
    if (values.size() + more > room)
      values.reserve(room = std::min(count, 2 * room + stretch), budget);
    table.extend(values.size() + more, budget);
    table.list(values.size(), more, normal);
    if (normal.empty()) budget.give_up(msg("a position has too many moves"));
    budget.spend(1 + more / 64);
    for (const sequence::Value value : normal)
      values.push_back(value <= 1 ? value ^ 1U : value, budget);
  }
}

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
  return is_plain ? std::optional(misere_mex(values)) : std::nullopt;
}

// The Nim heap whose element makes the product lose. Nothing if that is past `most`.
std::optional<std::uint32_t> by_quotient(std::int64_t heap, std::uint32_t most,
                                         GrowingQuotient& with_nim, Budget& budget) {
  for (std::uint32_t nim = 0; nim <= most; ++nim) {
    if (!with_nim.covers(0, heap) || !with_nim.covers(1, nim))
      with_nim.extend(std::array<Integer, 2>{heap, nim}, budget);
    const Candidate& monoid = with_nim.monoid();
    if (monoid.loses[monoid.times(with_nim.element(0, heap), with_nim.element(1, nim))]) return nim;
  }
  return std::nullopt;
}

// It keeps what it has learnt when its turn is cut short.
struct Racer {
  using Found = std::optional<std::uint32_t>;  // nothing if it does not apply to the heap

  std::uint64_t cost;  // of a unit of its work, in time and memory
  std::function<Found(const Part& heap)> value_of;
  std::uint64_t spent = 0;  // on all heaps so far
};

std::vector<Racer> racers_for(const RulesPtr& rules, Budget& budget) {
  const auto if_tame = [finder = std::make_shared<TamenessFinder>(budget)](const Part& heap) {
    const Tameness found = finder->of(heap);
    return found.is_tame ? Racer::Found(found.misere_value().small()) : std::nullopt;
  };
  const auto by_search = [sums = std::make_shared<SumGenera>(rules, budget)](const Part& heap) {
    return sums->misere_value(heap.state[0]);
  };
  std::vector<Racer> racers{{2, if_tame}, {1, by_search}};
  if (rules->take_and_break() == nullptr) return racers;
  // Nim heaps past 3 may make a finite quotient infinite, as they seem to in Kayles. So one
  // quotient does without them.
  for (const std::uint32_t most : {3U, UINT32_MAX}) {
    const auto quotient = std::make_shared<GrowingQuotient>(
        std::vector<RulesPtr>{rules, std::make_shared<NimHeaps>()}, budget);
    racers.push_back({32, [quotient, most, &budget](const Part& heap) {
                        return by_quotient(heap.state[0], most, *quotient, budget);
                      }});
  }
  return racers;
}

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
      has_ended = budget.within(std::max(next->spent / next->cost, shortest_turn),
                                [&] { value = next->value_of(heap); });
    });
    next->spent += next->cost * (budget.spent() - before);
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

}  // namespace

void find_heap_values(const RulesPtr& rules, std::size_t count, sequence::Values& values,
                      Budget& budget) {
  if (const TakeAndBreak* takes = rules->take_and_break();
      takes != nullptr && takes->is_subtraction())
    return find_by_subtraction(rules, count, values, budget);
  Cache cache;
  search::Searcher searcher({budget, cache}, 1);
  std::vector<Racer> racers = racers_for(rules, budget);
  const auto value_of = [&](const Part& heap) -> std::uint32_t {
    if (const auto plain = from_smaller_heaps(heap, values, budget)) return *plain;
    // The racers would never end on a cycle, so search rules one out first.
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
