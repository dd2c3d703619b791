#include "games/heaps/take_and_break_game.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "games/heaps/moves_to_value.hpp"
#include "games/heaps/one_interval.hpp"

namespace lastmove {
namespace {

constexpr std::size_t most_clauses = 12;

Message amounts_in_words(const TakeRun& run) {
  if (run.first == run.last) return verbatim(std::to_string(run.first));
  return msg("{} to {}", run.first, run.last);
}

Message set_in_words(NamedSet set) {
  constexpr std::array<Phrase, 4> sets{
      {phrase("a square number (1, 4, 9, …)"), phrase("a prime number (2, 3, 5, …)"),
       phrase("a Fibonacci number (1, 2, 3, 5, …)"), phrase("a power of two (1, 2, 4, …)")}};
  return msg("Take stones from one heap. How many must be {}.",
             Message(sets.at(static_cast<std::size_t>(set))));
}

Message subtraction_in_words(const TakeAndBreak& rules) {
  Message::List amounts;
  for (const TakeRun& run : rules.runs()) {
    if (run.last == run.first + 1) {
      amounts.insert(amounts.end(), {amounts_in_words({run.first, run.first}),
                                     amounts_in_words({run.last, run.last})});
    } else {
      amounts.push_back(amounts_in_words(run));
    }
  }
  return msg("Take {} stones from one heap.", either(amounts));
}

Message leaves_in_words(Digit digit) {
  constexpr std::array<Phrase, 4> counts{
      {phrase("leaving|nothing"), phrase("one heap"), phrase("two heaps"), phrase("three heaps")}};
  Message::List leaves;
  for (std::size_t heaps = 0; heaps < counts.size(); ++heaps) {
    if (digit.leaves(heaps)) leaves.emplace_back(counts.at(heaps));
  }
  return either(leaves);
}

Message code_in_words(const TakeAndBreak& rules) {
  std::optional<Message> text;
  std::size_t clauses = 0;
  const std::uint64_t most = rules.tail_start() + rules.tail().size();
  const bool is_whole = rules.takes(most, [&](const Take& take) {
    const Message leaves = leaves_in_words(take.digit);
    text = text ? msg("{}; or {}, leaving {}", *text, take.amount, leaves)
                : Message(take.amount == 1 ? phrase("Take {} stone from a heap, leaving {}")
                                           : phrase("Take {} stones from a heap, leaving {}"),
                          take.amount, leaves);
    return ++clauses < most_clauses;
  });
  if (!text) return msg("There is no move.");
  if (is_whole && rules.is_finite()) return msg("{}.", *text);
  return msg("{}; and so on, by the code {}.", *text, rules.text());
}

// Calls `leave` with the parts, smallest first, of each way that the digit allows.
template <class Int, class Leave>
bool each_way_to_leave(const TakeAndBreak& rules, const Int& rest, Digit digit, Budget& budget,
                       const Leave& leave) {
  budget.spend();
  if (rest == 0) return !digit.leaves(0) || leave(std::array<Int, 0>{});
  if (digit.leaves(1) && !leave(std::array{rest})) return false;
  const int gap = rules.splits_unequally() ? 1 : 0;
  for (Int a = 1; digit.leaves(2) && a + gap <= rest - a; ++a) {
    if (!leave(std::array{a, rest - a})) return false;
  }
  for (Int a = 1; digit.leaves(3) && a <= rest / 3; ++a) {
    for (Int b = a; b <= rest - a - b; ++b) {
      if (!leave(std::array{a, b, rest - a - b})) return false;
    }
  }
  return true;
}

Message period_message(const Repetition& cycle) {
  if (cycle.saltus == 0) {
    return msg("From heap {} on, the values repeat with period {}. That is proved for all heaps.",
               cycle.preperiod, cycle.period);
  }
  return msg(
      "From heap {} on, the values repeat with period {}, rising by {} each time. That is proved "
      "for all heaps.",
      cycle.preperiod, cycle.period, cycle.saltus);
}

// With small amounts the table is as quick, and shows its period.
std::optional<OneInterval> wide_interval(const TakeAndBreak& rules, const Integer& largest) {
  constexpr std::uint64_t wide = 1000;
  return rules.tail_start() > wide ? OneInterval::of(rules, largest) : std::nullopt;
}

int largest_lone_heap(const TakeAndBreak& rules) {
  return rules.set() ? 1'000'000'000 : 10'000'000;
}

// The rules in a sentence, for someone who cannot read a code.
Message rules_in_words(const TakeAndBreak& rules) {
  if (rules.splits_unequally()) return msg("Split one heap into two of different sizes.");
  if (rules.set()) return set_in_words(*rules.set());
  if (!rules.is_finite() || rules.runs().empty() || !rules.is_subtraction())
    return code_in_words(rules);
  if (rules.runs().size() <= most_clauses) return subtraction_in_words(rules);
  return msg("Take one of the listed amounts from one heap.");
}

}  // namespace

bool TakeAndBreakGame::moves(const Integer& heap, Budget& budget, Sink<HeapMove> sink) const {
  return rules_.takes_of_any_size(heap, [&](const Integer& take, Digit digit) {
    return each_way_to_leave(rules_, heap - take, digit, budget, [&](const auto& parts) {
      return sink({take, {parts.begin(), parts.end()}});
    });
  });
}

bool TakeAndBreakGame::options(State state, Budget& budget, Sink<Option> sink) const {
  const auto offer = [&](const auto& parts) {
    std::array<State, 3> option;
    for (std::size_t i = 0; i < parts.size(); ++i) option.at(i) = State(&parts[i], 1);
    return sink(Option(option).first(parts.size()));
  };
  return rules_.takes(static_cast<std::uint64_t>(state[0]), [&](const Take& take) {
    const std::int64_t rest = state[0] - static_cast<std::int64_t>(take.amount);
    return each_way_to_leave(rules_, rest, take.digit, budget, offer);
  });
}

Message TakeAndBreakGame::describe(std::size_t number, const HeapMove& move) const {
  if (move.leaves.size() < 2) return take_from_heap(move.take, number);
  Message::List parts;
  for (const Integer& part : move.leaves) parts.push_back(msg("{}", part));
  if (move.take == 0) return msg("split heap {} into {}", number, parts);
  return msg("{}, leaving {}", take_from_heap(move.take, number), parts);
}

Figure TakeAndBreakGame::figure(const HeapTerm& term) const {
  const auto move_at = [this, &term](std::span<const Integer> at) -> std::optional<Move> {
    const Integer rest = term.heaps()[at[0].index()] - at[1];
    std::vector<Integer> parts(at.begin() + 2, at.end());
    if (parts.empty() && rest > 0) parts = {rest};
    if (!rules_.digit(at[1]).leaves(parts.size())) return std::nullopt;
    if (rules_.splits_unequally() && parts[0] == parts[1]) return std::nullopt;
    return term.make_move(at[0].index(), {at[1], parts});
  };
  return {splits() ? FigureKind::pieces : FigureKind::heaps, term.heaps(), rules_in_words(rules_),
          move_at};
}

std::shared_ptr<const sequence::ValueTable> TakeAndBreakGame::table_to(const Integer& largest,
                                                                       Context& context) const {
  auto table = context.cache.find_or_make<sequence::ValueTable>(rules_.text(), shared(this));
  if (table->period() || largest < table->values().size()) return table;
  const auto others = context.cache.make_room(table.get(), context.budget);
  if (!table->can_prove_period() && largest > context.budget.memory_left()) {
    context.budget.give_up(msg("no period of {} can be proved, and the values up to heap {} do not "
                               "fit the memory limit",
                               id_, abridged(largest))
                               .due_to(Cause::memory));
  }
  const Budget::Activity activity(context.budget, [&] {
    return msg("{} values are known, with no period proved", table->values().size());
  });
  table->extend(largest.is_small() ? clamped_size(largest.word() + 1) : SIZE_MAX, context.budget);
  return table;
}

std::optional<HeapValues> TakeAndBreakGame::values(const Integer& largest, Context& context) const {
  if (const auto interval = wide_interval(rules_, largest)) {
    const auto changing_by = [interval](const Nimber& change) {
      return interval->moves_to(
          [change](const Integer& value) { return value ^ change.integer(); });
    };
    return HeapValues{Method::formula,
                      [interval](const Integer& heap) { return Nimber(interval->value(heap)); },
                      changing_by};
  }
  const auto table = table_to(largest, context);
  return HeapValues{largest < table->values().size() ? Method::table : Method::period,
                    [table](const Integer& heap) { return Nimber(table->value(heap)); },
                    [moves = MovesToValue(rules_, table, context.budget)](const Nimber& change) {
                      return moves.changing_by(change);
                    }};
}

std::optional<Verdict> TakeAndBreakGame::verdict(const HeapTerm& term, Play play,
                                                 Context& context) const {
  if (play == Play::misere) return lone_heap_verdict(term, context);
  std::optional<Verdict> verdict = HeapGame::verdict(term, play, context);
  if (!verdict || verdict->method != Method::period) return verdict;
  verdict->explain = [cycle = *table_to(0, context)->period(),
                      columns = std::move(verdict->explain)](Working& working) {
    working.push_back(period_message(cycle));
    columns(working);
  };
  return verdict;
}

std::shared_ptr<const misere::LoneHeaps> TakeAndBreakGame::lone_heaps_to(std::size_t largest,
                                                                         Context& context) const {
  auto table = context.cache.find<const misere::LoneHeaps>(rules_.text());
  if (table && largest < table->size()) return table;
  const auto others = context.cache.make_room(nullptr, context.budget);
  const std::size_t count = std::max(largest + 1, table ? table->size() / 2 * 3 : 0);
  return context.cache.keep(
      rules_.text(), std::make_shared<const misere::LoneHeaps>(rules_, count, context.budget));
}

// A small heap is left to its quotient, which tells more; and so is one too large for a table.
std::optional<Verdict> TakeAndBreakGame::lone_heap_verdict(const HeapTerm& term,
                                                           Context& context) const {
  constexpr int least = 1000;
  const Integer& heap = *std::ranges::max_element(term.heaps());
  const auto empty = static_cast<std::size_t>(std::ranges::count(term.heaps(), 0));
  if (splits() || empty + 1 != term.heaps().size() || heap < least ||
      heap > largest_lone_heap(rules_))
    return std::nullopt;
  const auto table = lone_heaps_to(heap.index(), context);
  const auto each = [this, table, &context](const Integer& from, Sink<HeapMove> sink) {
    return moves(from, context.budget, [&](const HeapMove& move) {
      return !table->loses((from - move.take).index()) || sink(move);
    });
  };
  const bool loses = table->loses(heap.index());
  return Verdict{
      lose_if(loses), Method::table,
      loses ? phrase("In the table of who wins each heap alone, no move leads to a lost heap.")
            : phrase("In the table of who wins each heap alone, this one is won."),
      term.list({each}, context.budget)};
}

std::optional<Integer> TakeAndBreakGame::as_nim(const Integer& heap) const {
  const auto bash = rules_.runs().size() == 1 ? wide_interval(rules_, heap) : std::nullopt;
  return bash && bash->least == 1 ? std::optional(bash->value(heap)) : std::nullopt;
}

HeapMoves TakeAndBreakGame::moves_to_nim(const NimTarget& target) const {
  return OneInterval::of(rules_, 0)->moves_to(target);
}

HeapMoves TakeAndBreakGame::moves_leaving(Periodicity shape, Wanted wanted, Budget& budget) const {
  return rules_.splits_unequally() ? HeapGame::moves_leaving(shape, std::move(wanted), budget)
                                   : periodic_moves(rules_, shape, std::move(wanted), budget);
}

bool TakeAndBreakGame::list_losing(const Integer& to, Play play, Context& context,
                                   Sink<std::span<const Integer>> sink) const {
  const auto offer = [&](const Integer& heap) { return heap <= to && sink({&heap, 1}); };
  if (play == Play::misere) {
    if (splits() || to > largest_lone_heap(rules_)) return false;
    std::shared_ptr<const misere::LoneHeaps> lone;
    for (std::size_t heap = 0; heap <= to; ++heap) {
      if (!lone || heap == lone->size())
        lone = lone_heaps_to(std::min<Integer>(to, Integer(heap) * 8 + 4096).index(), context);
      if (lone->loses(heap) && !offer(heap)) break;
    }
    return true;
  }
  // The table grows as the list does, so that a limit leaves most of what was found.
  const auto table = table_to(0, context);
  std::size_t heap = 0;
  for (; heap <= to; ++heap) {
    if (heap == table->values().size()) table_to(std::min<Integer>(to, heap + heap / 16), context);
    if (heap == table->values().size()) break;
    if (table->values()[heap] == 0 && !offer(heap)) return true;
  }
  if (heap > to) return true;

  const std::size_t period = clamped_size(table->period()->period);
  std::vector<std::size_t> zeros;
  for (std::size_t next = heap; next < heap + period; ++next) {
    if (table->value(next) == 0) zeros.push_back(next);
  }
  for (Integer shift = 0; !zeros.empty(); shift += period) {
    if (!std::ranges::all_of(zeros, [&](std::size_t zero) { return offer(shift + zero); })) break;
  }
  return true;
}

}  // namespace lastmove
