#include "games/heaps/heap_game.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "games/heaps/rule_texts.hpp"
#include "model/result.hpp"

namespace lastmove {

std::optional<RuleText> HeapGame::rule_text(std::size_t /*items*/) const {
  return take_and_break() != nullptr ? rule_texts::take_and_break(*take_and_break()) : std::nullopt;
}

TermPtr HeapGame::term(std::vector<Integer> heaps) const {
  return std::make_shared<HeapTerm>(shared(this), std::move(heaps));
}

Message HeapGame::describe(std::size_t number, const HeapMove& move) const {
  return take_from_heap(move.take, number);
}

std::optional<Verdict> HeapGame::verdict(const HeapTerm& term, Play play, Context& context) const {
  const auto valuation = play == Play::normal ? term.valuation(context) : std::nullopt;
  if (!valuation) return std::nullopt;
  const bool loses = valuation->value.is_zero();
  Verdict verdict{
      .outcome = lose_if(loses), .method = valuation->method, .value = valuation->value};
  verdict.reason = loses ? msg("The values of the heaps xor to 0.")
                         : msg("The values of the heaps xor to {}, not 0.",
                               abridged(valuation->value.integer()));
  if (!loses) verdict.winning = valuation->moves_to(Nimber());
  verdict.explain = [this, &term, &context](Working& working) {
    const auto known = values(*std::ranges::max_element(term.heaps()), context);
    std::vector<Integer> column;
    for (const Integer& heap : term.heaps()) column.push_back(known->of(heap).integer());
    working.push_back(msg("Each heap plays like a Nim heap of its Grundy value:"));
    for (std::size_t i = 0; i < std::min<std::size_t>(column.size(), 32); ++i)
      working.push_back(
          msg("  a size of {} has the value {}", abridged(term.heaps()[i]), abridged(column[i])));
    if (column.size() > 1) show_binary_columns(column, 2, context.budget, working);
  };
  return verdict;
}

std::optional<Message> HeapGame::strategy(const HeapTerm& term, Play play) const {
  if (play == Play::misere) return std::nullopt;
  return term.heaps().size() == 1 && !splits() ? msg("Leave a heap whose Grundy value is 0.")
                                               : msg("Leave heaps whose Grundy values xor to 0.");
}

HeapMoves HeapGame::moves_leaving(Periodicity shape, Wanted wanted, Budget& budget) const {
  return {
      [this, shape, wanted = std::move(wanted), &budget](const Integer& heap, Sink<HeapMove> sink) {
        std::vector<std::size_t> indexes;
        return moves(heap, budget, [&](const HeapMove& move) {
          budget.spend();
          indexes.clear();
          for (const Integer& part : move.leaves) indexes.push_back(shape.index(part));
          return !wanted(indexes) || sink(move);
        });
      }};
}

bool HeapGame::options(State state, Budget& budget, Sink<Option> sink) const {
  std::vector<std::int64_t> heaps;
  std::vector<State> option;
  return moves(state[0], budget, [&](const HeapMove& move) {
    heaps.clear();
    for (const Integer& heap : move.leaves) {
      if (heap != 0) heaps.push_back(heap.small());
    }
    option.clear();
    for (const std::int64_t& heap : heaps) option.emplace_back(&heap, 1);
    return sink(option);
  });
}

HeapTerm::HeapTerm(std::shared_ptr<const HeapGame> game, std::vector<Integer> heaps)
    : game_(std::move(game)), heaps_(std::move(heaps)) {
  if (heaps_.empty()) heaps_.emplace_back(0);
}

std::string HeapTerm::text() const {
  std::string text = game_->id();
  append_heaps(heaps_, text);
  return text;
}

Move HeapTerm::make_move(std::size_t index, const HeapMove& move) const {
  const auto after = [this, index, leaves = move.leaves] {
    std::vector<Integer> heaps;
    heaps.reserve(heaps_.size() + leaves.size());
    const auto moved = heaps_.begin() + static_cast<std::ptrdiff_t>(index);
    heaps.insert(heaps.end(), heaps_.begin(), moved);
    heaps.insert(heaps.end(), leaves.begin(), leaves.end());
    if (leaves.empty()) heaps.emplace_back(0);
    heaps.insert(heaps.end(), moved + 1, heaps_.end());
    if (game_->splits()) std::erase(heaps, 0);
    return std::make_shared<HeapTerm>(game_, std::move(heaps));
  };
  return {game_->describe(index + 1, move), index, move.take, after,
          move.leaves.empty() ? Integer() : move.leaves[0]};
}

bool HeapTerm::each_move(const HeapMoves& moves, Budget& budget, Sink<Move> sink) const {
  std::set<std::size_t> kinds_without_moves;
  for (std::size_t index = 0; index < heaps_.size(); ++index) {
    const Integer& heap = heaps_[index];
    budget.spend(word_count(heap));
    if (moves.kind && kinds_without_moves.contains(moves.kind(heap))) continue;
    bool has_no_move = true;
    const bool goes_on = moves.each(heap, [&](const HeapMove& move) {
      has_no_move = false;
      budget.spend(word_count(heap));
      return sink(make_move(index, move));
    });
    if (!goes_on) return false;
    if (has_no_move && moves.kind) kinds_without_moves.insert(moves.kind(heap));
  }
  return true;
}

MoveList HeapTerm::list(HeapMoves moves, Budget& budget) const {
  MoveList list;
  if (moves.count) {
    list.count = [this, &budget, count = moves.count] {
      Integer total;
      for (const Integer& heap : heaps_) {
        budget.spend(word_count(heap));
        total += count(heap);
      }
      return total;
    };
  }
  list.each = [this, &budget, moves = std::move(moves)](Sink<Move> sink) {
    return each_move(moves, budget, sink);
  };
  return list;
}

MoveList HeapTerm::list_chosen(const HeapChoice& choice, Budget& budget) const {
  const auto each_heap = [this, choice,
                          &budget](FunctionRef<bool(std::size_t, const HeapMoves&)> visit) {
    for (std::size_t place = 0; place < heaps_.size(); ++place) {
      budget.spend(word_count(heaps_[place]));
      const auto wanted = [&](HeapChoice::Leaves leaves) { return choice.wants(place, leaves); };
      if (choice.has_any(place) &&
          !visit(place, game_->moves_leaving(choice.shape, wanted, budget)))
        return false;
    }
    return true;
  };
  const auto each = [this, each_heap](Sink<Move> sink) {
    return each_heap([&](std::size_t place, const HeapMoves& moves) {
      return moves.each(heaps_[place],
                        [&](const HeapMove& move) { return sink(make_move(place, move)); });
    });
  };
  const auto count = [this, each_heap] {
    Integer total;
    each_heap([&](std::size_t place, const HeapMoves& moves) {
      if (moves.count) total += moves.count(heaps_[place]);
      return moves.count || moves.each(heaps_[place], [&](const HeapMove&) { return ++total > 0; });
    });
    return total;
  };
  return {each, count};
}

std::optional<HeapRow> HeapTerm::as_heaps() const {
  return HeapRow{
      game_, heaps_,
      [this](const HeapChoice& choice, Budget& budget) { return list_chosen(choice, budget); },
      [this](const Integer& heap) { return game_->as_nim(heap); },
      [this](const NimTarget& target, Budget& budget) {
        return list(game_->moves_to_nim(target), budget);
      }};
}

// Only where heaps split is that a strategy which a player can set up.
Working HeapTerm::mirror(Budget& budget) const {
  if (!game_->splits()) return {};
  budget.spend(heaps_.size());
  std::vector<Integer> sizes = heaps_;
  std::erase(sizes, 0);
  std::ranges::sort(sizes);
  if (sizes.empty() || sizes.size() % 2 == 1) return {};
  for (std::size_t i = 0; i < sizes.size(); i += 2) {
    if (sizes[i] != sizes[i + 1]) return {};
  }
  return {
      msg("The stones lie in pairs of equal groups. A move in one group is mirrored by the "
          "same move in its partner.")};
}

bool HeapTerm::moves(Budget& budget, Sink<Move> sink) const {
  const auto legal = [&](const Integer& heap, Sink<HeapMove> take) {
    return game_->moves(heap, budget, take);
  };
  return each_move({legal}, budget, sink);
}

bool HeapTerm::parts(Budget& budget, Sink<Part> sink) const {
  const RulesPtr rules = game_;
  return std::ranges::all_of(heaps_, [&](const Integer& heap) {
    const std::int64_t word = state_word(heap, budget);
    return word == 0 || sink({rules, State(&word, 1)});
  });
}

// Each move takes a stone, or parts two that were together.
std::optional<Integer> HeapTerm::longest_game() const {
  return 2 * std::accumulate(heaps_.begin(), heaps_.end(), Integer());
}

std::optional<Valuation> HeapTerm::valuation(Context& context) const {
  const auto values = game_->values(*std::ranges::max_element(heaps_), context);
  if (!values) return std::nullopt;
  Nimber total;
  for (const Integer& heap : heaps_) {
    context.budget.spend(word_count(heap));
    total ^= values->of(heap);
  }
  const auto moves_to = [this, &context, total, by = values->changing_by](const Nimber& target) {
    return list(by(total ^ target), context.budget);
  };
  return Valuation{total, values->method, moves_to};
}

Message take_from_heap(const Integer& take, std::size_t number) {
  return msg("take {0} from heap {1}", take, number);
}

void append_heaps(const std::vector<Integer>& heaps, std::string& text) {
  constexpr std::size_t long_list = 100;
  for (std::size_t i = 0; i < heaps.size();) {
    const auto run_with_step = [&](int step) {
      std::size_t end = i + 1;
      while (end < heaps.size() && heaps[end] == heaps[end - 1] + step) ++end;
      return heaps.size() > long_list && end - i > 3 ? end - i : 1;
    };
    const std::size_t copies = run_with_step(0);
    const std::size_t range = run_with_step(1);
    (text += ' ') += heaps[i].to_string();
    if (range > 1 || (copies > 1 && heaps[i] == 0)) text += ".." + heaps[i + range - 1].to_string();
    if (copies > 1) text += "x" + std::to_string(copies);
    i += std::max(copies, range);
  }
}

}  // namespace lastmove
