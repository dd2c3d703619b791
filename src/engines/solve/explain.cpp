#include <algorithm>
#include <optional>

#include "engines/misere/genus.hpp"
#include "engines/solve/engine.hpp"
#include "engines/solve/sum.hpp"

namespace lastmove::solve {
namespace {

template <class Work>
auto if_cheap(Budget& budget, const Work& work) -> std::optional<decltype(work())> {
  std::optional<decltype(work())> result;
  budget.if_cheap([&] { result = work(); });
  return result;
}

misere::Tameness tameness_of(const Position& position, Engine& engine) {
  misere::TamenessFinder tameness_finder(engine.budget());
  misere::Tameness sum;
  for (const TermPtr& term : position.terms)
    sum += tameness_finder.of(*term, engine.takes_shortcuts());
  return sum;
}

std::optional<std::string> genus_of_wild(const Position& position, Engine& engine) {
  Budget& budget = engine.budget();
  const auto value = if_cheap(budget, [&] {
    Engine normal(engine.context(), !engine.takes_shortcuts());
    Nimber sum;
    for (const TermPtr& term : position.terms) sum ^= normal.value(*term);
    return sum;
  });
  if (!value) return std::nullopt;
  std::optional<misere::Exponents> exponents;
  if (const auto rows = engine.takes_shortcuts() ? heap_rows(position) : std::nullopt) {
    exponents =
        if_cheap(budget, [&] { return misere::exponents_by_quotient(*rows, engine.context()); });
  }
  if (!exponents) {
    exponents = if_cheap(budget, [&] {
      const auto parts = parts_of(position, budget);
      const auto whole = std::make_shared<search::WholeSum>(Play::normal, parts);
      return misere::exponents_by_search({whole, *whole->state_of(parts)}, budget);
    });
  }
  return exponents ? std::optional(misere::genus_text(*value, *exponents)) : std::nullopt;
}

constexpr std::size_t most_replies = 12;

std::optional<Step> first_win(const Solution& solution) {
  std::optional<Step> win;
  solution.each_winning_move([&](const Step& step) {
    win = step;
    return false;
  });
  return win;
}

// A line for each of the first legal moves.
void list_moves(const Position& position, Budget& budget, Working& working,
                FunctionRef<Message(const Step&)> line_for) {
  std::size_t count = 0;
  for (std::size_t term = 0; term < position.terms.size() && count <= most_replies; ++term) {
    position.terms[term]->moves(budget, [&](const Move& move) {
      working.push_back(++count > most_replies ? verbatim("  …") : line_for({term, move}));
      return count <= most_replies;
    });
  }
}

using Namer = Engine::Namer;

void list_replies(const Position& lost, const std::vector<Step>& before, const Namer& name,
                  Engine& engine, Working& working) {
  list_moves(lost, engine.budget(), working, [&](const Step& tried) {
    std::vector<Step> line = before;
    line.push_back(tried);
    const Message move = name(line);
    const Solution solution = engine.solve(tried.from(lost));
    const std::optional<Step> reply = first_win(solution);
    if (reply) line.push_back(*reply);
    return msg("  {}: {}", move, reply ? name(line) : msg("it is the last move"));
  });
}

// The first moves of the strategy, for an answer with no working of its own.
void explain_by_replies(const Position& position, const Solution& solution, const Namer& name,
                        Engine& engine, Working& working) {
  if (has_no_move(position, engine.budget())) return;
  if (solution.after) {
    working.push_back(msg("For the player who makes it, each move leads to:"));
    list_moves(position, engine.budget(), working, [&](const Step& step) {
      const auto [outcome, distance, value] = solution.after(step);
      return msg(
          "  {}: {}", name({&step, 1}),
          result_text({reversed(outcome), distance ? std::optional(*distance + 1) : std::nullopt}));
    });
  } else if (solution.result.outcome == Outcome::lose) {
    working.push_back(msg("The opponent has an answer to every move:"));
    list_replies(position, {}, name, engine, working);
  } else if (const auto win = first_win(solution)) {
    const Position after = win->from(position);
    const bool ends = has_no_move(after, engine.budget());
    working.push_back({ends ? phrase("First {}. That leaves no move.")
                            : phrase("First {}. Then every move has an answer:"),
                       name({&*win, 1})});
    list_replies(after, {*win}, name, engine, working);
  }
}

}  // namespace

void Engine::explain(const Solution& solution, Working& working, Namer name) {
  const Position& position = *solution.position;
  if (!name) {
    name = [&](std::span<const Step> line) {
      const auto& [term, move] = line.back();
      return position.terms.size() == 1 ? move.text : msg("in term {}, {}", term + 1, move.text);
    };
    if (solution.explain && solution.sure_win)
      working.push_back(msg("First {}.", solution.sure_win->text));
  }
  if (solution.explain) return solution.explain(working);
  working.push_back(solution.reason);
  budget().if_cheap([&] { explain_by_replies(position, solution, name, *this, working); });
}

void Engine::explain_rules(const Position& position, Working& working) const {
  for (const TermPtr& term : position.terms) {
    if (term->ending() == Ending::certain) continue;
    term->parts(budget(), [&](const Part& part) {
      const auto remark = part.rules->remark(budget());
      if (remark && std::ranges::count(working, *remark) == 0) working.push_back(*remark);
      return false;
    });
  }
}

// Each part gets only a fraction of a second, since no one asked for it.
void Engine::explain_genus(const Solution& solution, Working& working) {
  const Position& position = *solution.position;
  if (position.play != Play::misere || solution.has_cycles) return;
  const auto tameness = if_cheap(budget(), [&] { return tameness_of(position, *this); });
  const auto genus = tameness && tameness->is_tame
                         ? misere::genus_text(tameness->value, exponents_of_tame(*tameness))
                         : genus_of_wild(position, *this);
  working.push_back(genus ? msg("Its genus is {}: the Grundy value, then the misère values beside "
                                "0, 1, 2, … Nim heaps of 2; the last two repeat.",
                                *genus)
                          : msg("Its genus is unknown: finding it would take too long."));
  if (!tameness) return;
  working.push_back(
      {tameness->is_tame
           ? phrase("It is tame: in sums of tame games it plays as a Nim position of that genus.")
           : phrase("It is wild, not tame: it or a position that follows has the genus of no Nim "
                    "position.")});
}

}  // namespace lastmove::solve
