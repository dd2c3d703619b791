#include "app/play/coach.hpp"

#include <algorithm>

namespace lastmove::play {
namespace {

// The term with `take` fewer in one heap.
TermPtr lowered(const TermPtr& term, std::size_t heap, const Integer& take) {
  return take == 0 ? term : term->figure().move_at(std::array{Integer(heap), take})->after();
}

// From the end, where positions are small, back to the last that the loser did not have to lose.
Review last_mistake(const Match& match, const std::array<Message, 2>& players, Analyst& analyst) {
  const std::size_t winner = *match.winner();
  for (std::size_t move = match.moves().size(); move-- > 0;) {
    if (move % 2 == winner) continue;
    const Turn& turn = match.turns()[move];
    const Outcome missed = analyst.result(turn.position).outcome;
    if (missed == Outcome::lose) continue;
    if (missed == Outcome::unknown) {
      return {msg("After move {} the result was settled. Before that, it is too large to solve.",
                  move + 1)};
    }
    Message summary(missed == Outcome::win ? phrase("{} let a win slip at move {}: {}.")
                                           : phrase("{} let a draw slip at move {}: {}."),
                    players.at(1 - winner), move + 1, match.moves()[move].text);
    for (const Step& better : analyst.winning_moves(turn.position, 1)) {
      summary = msg("{} A winning move was: {}.", summary,
                    match.choice(turn, better.term, better.move).text);
    }
    return {summary, move};
  }
  return {msg("{} had a win from the start, and never let it go.", players.at(winner))};
}

}  // namespace

Hints find_hints(const Match& match) {
  constexpr std::size_t most_winning = 4;
  const Position& position = match.now().position;
  Analyst analyst = match.analyst();
  const std::optional<Step> sure = analyst.sure_win(position);
  Hints hints{analyst.result(position).outcome};
  std::vector<Step> winning = analyst.winning_moves(position, most_winning);
  if (sure) hints.outcome = Outcome::win;
  if (sure && winning.empty()) winning = {*sure};
  for (const Step& step : winning)
    hints.winning.push_back(match.choice(match.now(), step.term, step.move));

  const auto result_of = [&](const Choice& choice) {
    if (hints.outcome == Outcome::lose) return Outcome::lose;
    if (std::ranges::count(hints.winning, choice.name, &Choice::name) > 0) return Outcome::win;
    return analyst.result_of(position, {choice.board, choice.move});
  };
  for (std::size_t board = 0; board < position.terms.size(); ++board) {
    for (const Choice& choice : match.offer(board).choices)
      hints.marked.push_back({choice, result_of(choice)});
  }
  hints.assumed = analyst.assumed();
  return hints;
}

std::vector<std::array<std::size_t, 2>> losing_squares(const Match& match, std::size_t board) {
  const Board& outline = match.outline(board);
  std::vector<std::array<std::size_t, 2>> squares;
  if (outline.drawn_as() != FigureKind::queen) return squares;
  const std::vector<Integer> corner = outline.pieces();
  Analyst analyst = match.analyst(false);
  for (std::size_t x = corner[0].index() + 1; x-- > 0;) {
    const TermPtr column = lowered(outline.term(), 0, corner[0] - x);
    for (std::size_t y = corner[1].index() + 1; y-- > 0;) {
      const Position position = match.now().position.with(board, lowered(column, 1, corner[1] - y));
      const Outcome outcome = analyst.result(position).outcome;
      if (outcome == Outcome::unknown) throw OutOfReach(msg("the losing squares are out of reach"));
      if (outcome == Outcome::lose) squares.push_back({x, y});
    }
  }
  return squares;
}

Review review(const Match& match, const std::array<Message, 2>& players) {
  Analyst analyst = match.analyst();
  Review found = last_mistake(match, players, analyst);
  if (analyst.assumed()) found.summary = msg("{} {}", found.summary, *analyst.assumed());
  return found;
}

}  // namespace lastmove::play
