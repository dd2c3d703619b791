#include "solve/explain.hpp"

#include <optional>
#include <utility>

#include "solve/genus.hpp"

namespace lastmove::solve {
namespace {

constexpr std::size_t most_replies = 12;

struct Step {
  Message text;
  Position after;
};

Step step_for(const Position& position, std::size_t term, const Move& move) {
  return {position.terms.size() == 1
              ? move.text
              : Message({"in term {}, {}", "在第 {} 部分，{}"}, term + 1, move.text),
          position.with(term, move.after())};
}

std::optional<Step> first_win(const Position& position, const Solution& solution) {
  std::optional<Step> win;
  for (std::size_t term = 0; term < position.terms.size() && !win; ++term) {
    solution.winning(term).each([&](const Move& move) {
      win = step_for(position, term, move);
      return false;
    });
  }
  return win;
}

// A line for each of the first legal moves.
void list_moves(const Position& position, Budget& budget, Working& working,
                FunctionRef<Message(std::size_t term, const Move&)> line_for) {
  std::size_t count = 0;
  for (std::size_t term = 0; term < position.terms.size() && count <= most_replies; ++term) {
    position.terms[term]->moves(budget, [&](const Move& move) {
      working.push_back(++count > most_replies ? verbatim("  …") : line_for(term, move));
      return count <= most_replies;
    });
  }
}

void list_replies(const Position& lost, Engine& engine, Working& working) {
  list_moves(lost, engine.budget(), working, [&](std::size_t term, const Move& move) {
    const Step tried = step_for(lost, term, move);
    const std::optional<Step> reply = first_win(tried.after, engine.solve(tried.after));
    return Message({"  {}: {}", "  {}：{}"}, tried.text,
                   reply ? reply->text : Message({"it is the last move", "这是最后一步"}));
  });
}

// The first moves of the strategy, for an answer with no working of its own.
void explain_by_replies(const Position& position, const Solution& solution, Engine& engine,
                        Working& working) {
  if (has_no_move(position, engine.budget())) return;
  if (solution.sequel) {
    working.push_back(
        {{"For the player who makes it, each move leads to:", "对走棋方而言，各种走法的结果为："}});
    list_moves(position, engine.budget(), working, [&](std::size_t term, const Move& move) {
      const auto [outcome, distance] = solution.sequel(term, move).prospect;
      return Message({"  {}: {}", "  {}：{}"}, step_for(position, term, move).text,
                     prospect_text({reversed(outcome),
                                    distance ? std::optional(*distance + 1) : std::nullopt}));
    });
  } else if (solution.outcome == Outcome::lose) {
    working.push_back(
        {{"The opponent has an answer to every move:", "对每一种走法，对手都有应对："}});
    list_replies(position, engine, working);
  } else if (const auto win = first_win(position, solution)) {
    const bool ends = has_no_move(win->after, engine.budget());
    working.push_back({ends ? Phrase{"First {}. That leaves no move.", "先{}，对手就无步可走了。"}
                            : Phrase{"First {}. Then every move has an answer:",
                                     "先{}，此后对手的每一种走法都有应对："},
                       win->text});
    list_replies(win->after, engine, working);
  }
}

}  // namespace

void explain(const Position& position, const Solution& solution, Engine& engine, Working& working) {
  if (solution.explain) {
    solution.explain(working);
  } else {
    working.push_back(solution.reason);
    engine.budget().if_cheap([&] { explain_by_replies(position, solution, engine, working); });
  }
  if (position.play == Play::misere && !solution.has_cycles)
    explain_genus(position, engine, working);
}

}  // namespace lastmove::solve
