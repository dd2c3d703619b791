#include "engines/solve/sum.hpp"

#include <algorithm>
#include <memory>

#include "engines/misere/candidate.hpp"
#include "engines/misere/heap_sum.hpp"
#include "engines/solve/engine.hpp"
#include "engines/solve/misere_nim.hpp"
#include "model/result.hpp"
#include "model/take_and_break.hpp"

namespace lastmove::solve {

namespace {

using misere::Element;
using misere::HeapSum;

// Search would fill the memory with the splits of such a heap, and decide nothing.
bool is_past_search(const HeapRow& row) {
  const TakeAndBreak* takes = row.rules->take_and_break();
  return takes != nullptr && takes->most_heaps() > 1 &&
         *std::ranges::max_element(row.sizes) > 100'000;
}

Message reach_message(const misere::GrowingQuotient& quotient, std::size_t game,
                      const std::string& id) {
  if (const auto& period = quotient.period(game)) {
    return msg(
        "It is proved for all heaps of {}: from heap {} on, their elements repeat with period {}.",
        id, period->preperiod, period->period);
  }
  return msg("It is proved for any number of heaps of {} up to {}.", id, quotient.reach(game));
}

void explain_quotient(const HeapSum& sum, Working& working) {
  constexpr std::size_t most_heaps = 32;
  constexpr std::size_t largest_order_shown = 200;
  const misere::GrowingQuotient& quotient = sum.quotient();
  const misere::Presentation presentation(quotient.monoid());
  working.push_back(
      msg("Each heap has an element of the misère quotient, and a position is lost when their "
          "product is a losing element."));
  if (quotient.monoid().order() <= largest_order_shown) {
    working.push_back(msg("The quotient is {}.", presentation.text()));
    working.push_back(msg("Its losing elements are {{{}}}.", presentation.losing_names()));
  }
  std::vector<bool> is_explained(quotient.heaps().games().size());
  Working heaps;
  for (std::size_t row = 0; row < sum.rows().size(); ++row) {
    const std::size_t game = sum.game_of(row);
    const std::string id = sum.rows()[row].rules->id();
    if (!is_explained[game]) working.push_back(reach_message(quotient, game, id));
    is_explained[game] = true;
    for (const Integer& size : sum.rows()[row].sizes) {
      if (heaps.size() == most_heaps) heaps.push_back(verbatim("  …"));
      if (heaps.size() > most_heaps) break;
      heaps.push_back(msg("  {} {} has the element {}", id, abridged(size),
                          presentation.name(quotient.element(game, size))));
    }
  }
  working.insert(working.end(), heaps.begin(), heaps.end());
  working.push_back(msg("Their product is {}.", presentation.name(sum.element())));
}

Solution solution_by(const std::shared_ptr<const HeapSum>& sum, Budget& budget) {
  const misere::GrowingQuotient& quotient = sum->quotient();
  const Element element = sum->element();
  const bool loses = quotient.monoid().loses[element];
  const auto others = std::make_shared<std::vector<std::vector<Element>>>();
  const auto order = std::make_shared<std::size_t>();
  const auto winning = [sum, others, order, &quotient, &budget](std::size_t row) {
    // Another sum of these games may have made the quotient grow, which renumbers it.
    if (std::exchange(*order, quotient.monoid().order()) != quotient.monoid().order())
      *others = sum->others();
    const std::size_t game = sum->game_of(row);
    const std::span<const Element> beside = (*others)[row];
    const auto has_any = [&quotient, game, beside,
                          sizes = sum->rows()[row].sizes](std::size_t place) {
      return quotient.wins_beside(game, sizes[place], beside[place]);
    };
    const auto wants = [&quotient, game, beside](std::size_t place, HeapChoice::Leaves leaves) {
      Element product = beside[place];
      for (const std::size_t heap : leaves)
        product = quotient.monoid().times(product, quotient.element(game, heap));
      return quotient.monoid().loses[product];
    };
    return sum->rows()[row].moves({quotient.shape(game), has_any, wants}, budget);
  };
  const Message reason(loses ? phrase("In the misère quotient, of order {}, the heaps multiply to "
                                      "{}, which is a losing element.")
                             : phrase("In the misère quotient, of order {}, the heaps multiply to "
                                      "{}, which is not a losing element."),
                       quotient.monoid().order(),
                       misere::Presentation(quotient.monoid()).name(element));
  return {{lose_if(loses)}, reason, winning, [sum](Working& working) {
            explain_quotient(*sum, working);
          }};
}

// One of the two methods, which drops out when it can get no further.
struct CompetingMethod {
  bool is_active = true;
  std::optional<Message> stopped;

  bool succeeds(FunctionRef<bool()> turn) {
    try {
      return is_active && turn();
    } catch (const OutOfReach& stop) {
      *this = {false, stop.why()};
      return false;
    }
  }
};

}  // namespace

std::optional<std::vector<HeapRow>> heap_rows(const Position& position) {
  std::vector<HeapRow> rows;
  for (const TermPtr& term : position.terms) {
    auto row = term->as_heaps();
    if (!row) return std::nullopt;
    rows.push_back(std::move(*row));
  }
  return rows;
}

Solution solve_misere(const Position& position, Engine& engine) {
  if (!engine.takes_shortcuts() || has_no_move(position, engine.budget()))
    return engine.solve_whole(position);
  auto rows = heap_rows(position);
  auto solution = rows ? solve_as_misere_nim(*rows, engine.budget()) : std::nullopt;
  if (!solution) solution = solve_beside_large_heaps(position, engine);
  if (solution) return std::move(*solution);
  if (!rows) return engine.solve_whole(position);
  const auto sum = std::make_shared<HeapSum>(std::move(*rows), engine.context());
  const Method before = engine.method();
  CompetingMethod quotient;
  CompetingMethod search{std::ranges::none_of(sum->rows(), is_past_search)};
  Solution searched;
  for (std::uint64_t work = HeapSum::initial_work; quotient.is_active || search.is_active;
       work *= 2) {
    if (quotient.succeeds([&] { return sum->cover(search.is_active ? work : UINT64_MAX); })) {
      engine.set_method(std::max(before, Method::quotient));
      return solution_by(sum, engine.budget());
    }
    const auto search_on = [&] {
      searched = engine.solve_whole(position, [sum](auto heaps) { return sum->outcome(heaps); });
    };
    if (search.succeeds([&] {
          return engine.budget().within(quotient.is_active ? work : UINT64_MAX, search_on);
        }))
      return searched;
    if (!search.is_active) engine.forget_search();
  }
  engine.set_method(std::max(engine.method(), Method::quotient));
  if (!search.stopped) throw OutOfReach(*quotient.stopped);
  const Message& main_reason =
      search.stopped->cause() == Cause::reach ? *quotient.stopped : *search.stopped;
  throw OutOfReach(msg("{}; and for search, {}", *quotient.stopped, *search.stopped)
                       .due_to(*main_reason.cause()));
}

}  // namespace lastmove::solve
