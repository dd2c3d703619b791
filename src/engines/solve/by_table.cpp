// How the engine lets a dense table race with its other ways.
#include "base/restored.hpp"
#include "engines/dense/lookup.hpp"
#include "engines/solve/engine.hpp"
#include "engines/solve/searched_term.hpp"

namespace lastmove::solve {

using dense::Goal;
using Winner = dense::DenseTables::Winner;

dense::DenseTables* Engine::tables_of(const Part& part) {
  if (!may_use_tables_ || part.rules->ending() == Ending::certain) return nullptr;
  constexpr std::size_t most_kept = 8;  // since the cache cannot drop them meanwhile
  if (!tables_.contains(part.rules)) {
    if (tables_.size() == most_kept) tables_.clear();
    tables_[part.rules] = dense::DenseTables::of(*part.rules, context_);
  }
  return tables_[part.rules].get();
}

Winner Engine::race(const Part& part, Goal goal, FunctionRef<void()> search, double most_work) {
  return race(*tables_of(part), part.state, goal, search, most_work);
}

Winner Engine::race(dense::DenseTables& tables, State state, Goal goal, FunctionRef<void()> search,
                    double most_work) {
  if (tables.known(state, goal)) return Winner::table;
  const Restored<bool> without_tables(may_use_tables_, false);
  const Restored<Method> as_before(method_, method_);
  const Winner winner = tables.race(state, goal, search, most_work, table_threads_, context_);
  if (winner == Winner::table) forget_search();
  return winner;
}

std::optional<Nimber> Engine::value_by_table(const Part& part, FunctionRef<void()> search) {
  const dense::DenseTables* tables = tables_of(part);
  if (tables == nullptr || race(part, Goal::values, search) != Winner::table) return std::nullopt;
  method_ = std::max(method_, Method::table);
  return Nimber(*tables->known(part.state, Goal::values));
}

Result Engine::count_moves(const Position& position) {
  const Restored<Method> of_the_outcome(method_, method_);
  const auto search = [&] { return search_cycles(position); };
  const std::vector<search::OwnedPart> parts = parts_of(position, budget());
  if (parts.size() != 1 || !may_use_tables_) return search();
  const Part part = parts[0].part();
  // Where a game's rules are its variant too, a state is the items of a term.
  const auto* built_in = part.rules->ending() == Ending::certain
                             ? dynamic_cast<const Variant*>(part.rules.get())
                             : nullptr;
  const auto from_text = built_in != nullptr
                             ? dense::tables_from_text(*built_in, part.state.size(), context_)
                             : nullptr;
  dense::DenseTables* const tables = from_text ? from_text.get() : tables_of(part);
  const Goal goal = position.play == Play::normal ? Goal::distances : Goal::misere_distances;
  if (tables == nullptr ||
      race(
          *tables, part.state, goal, [&] { search(); }, HUGE_VAL) != Winner::table)
    return search();
  return result_at_distance(*tables->known(parts[0].state, goal), position.play);
}

// For one part alone, of which the outcome will do.
std::optional<Verdict> Engine::verdict_by_table(const Position& position) {
  constexpr double cheap = 1 << 21;  // some 10^9 moves, in about half a second
  if (position.terms.size() != 1) return std::nullopt;
  const Term& term = *position.terms[0];
  const bool is_normal = position.play == Play::normal;
  if (term.ending() == Ending::certain || !may_use_tables_) return std::nullopt;
  const std::vector<search::OwnedPart> parts = parts_of(term, budget());
  if (parts.size() != 1) return std::nullopt;
  const Part part = parts[0].part();
  const dense::DenseTables* tables = tables_of(part);
  if (tables == nullptr || term.verdict(position.play, context_))
    return std::nullopt;  // by a proof, or a declared formula
  if (is_normal && (values_ == Values::always || tables->known(part.state, Goal::values))) {
    const auto value = value_by_table(part, [&] { searcher_.value(part); });
    return value ? std::optional(verdict_from_value(term, *value, *this)) : std::nullopt;
  }
  const Goal goal = is_normal ? Goal::outcomes : Goal::misere_outcomes;
  // Values show that play cannot go round. Where it can, only search counts the moves to the end.
  if (values_ != Values::never && term.ending() == Ending::unknown &&
      !tables->known(part.state, goal)) {
    const Winner winner = race(
        part, Goal::values, [&] { searcher_.value(part); }, cheap);
    if (winner != Winner::too_costly && (is_normal || winner != Winner::table)) return std::nullopt;
  }
  if (race(part, goal, [&] { solve_without_a_table(position); }) != Winner::table)
    return std::nullopt;
  method_ = std::max(method_, Method::table);
  if (const auto value = is_normal ? tables->known(part.state, Goal::values) : std::nullopt)
    return verdict_from_value(term, Nimber(*value), *this);
  const bool loses = tables->known(part.state, goal) == 0;
  const auto stop_at_once = [](Option) { return false; };
  if (!is_normal && !loses && values_ != Values::never &&
      part.rules->options(part.state, budget(), stop_at_once))
    return Verdict{Outcome::win, Method::table, result_reason({Outcome::win, 0})};
  return Verdict{
      lose_if(loses), Method::table,
      loses
          ? msg("In a table of the positions up to this one, no move leaves the opponent a loss.")
          : msg("In a table of the positions up to this one, a move leaves the opponent a loss.")};
}

}  // namespace lastmove::solve
