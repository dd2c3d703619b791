#include "app/play/mirror.hpp"

#include <algorithm>
#include <set>

namespace lastmove::play {
namespace {

// Empty unless each board that has a move mirrors itself or another.
Working how_to_copy(const Position& position, Budget& budget) {
  Working how;
  std::set<std::size_t> others;
  for (std::size_t board = 0; board < position.terms.size(); ++board) {
    const TermPtr& term = position.terms[board];
    if (solve::has_no_move({position.play, {term}}, budget)) continue;
    Working own = term->mirror(budget);
    if (own.empty()) {
      others.insert(board);
    } else if (position.terms.size() > 1) {
      own[0] = msg("Board {}: {}", board + 1, own[0]);
    }
    how.insert(how.end(), own.begin(), own.end());
  }
  if (others.size() % 2 == 1) return {};
  const solve::Pairing pairing = solve::pair_up(position, others, budget);
  if (!pairing.singles.empty()) return {};
  for (const auto& [first, second] : pairing.pairs) {
    how.push_back(msg("Boards {} and {} are equal. A move on one is mirrored on the other.",
                      first + 1, second + 1));
  }
  return how;
}

}  // namespace

std::optional<Mirror> find_mirror(const Position& position, api::Analyst& analyst) {
  constexpr std::size_t most_moves = 1000;
  // Where play can go round, to copy may only draw.
  const auto ends = [&](const TermPtr& term) {
    return term->ending() == Ending::certain && !analyst.engine().has_cycles(*term);
  };
  std::optional<Mirror> found;
  const auto look = [&] {
    if (position.play == Play::misere || !std::ranges::all_of(position.terms, ends)) return;
    const auto keeps = [&](const Position& left, const std::optional<api::Step>& step) {
      Working how = how_to_copy(left, analyst.budget());
      if (!how.empty()) found = {step, std::move(how)};
      return found.has_value();
    };
    if (keeps(position, std::nullopt)) return;
    const auto sure = analyst.sure_win(position);  // it may be far down the list
    if (sure && keeps(sure->from(position), sure)) return;
    for (const api::Step& step : analyst.legal_moves(position, most_moves)) {
      if (keeps(analyst.after(position, step), step)) return;
    }
  };
  attempt([&] { analyst.budget().if_cheap(look); });
  return found;
}

}  // namespace lastmove::play
