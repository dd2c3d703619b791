#include "app/play/opponent.hpp"

#include <algorithm>
#include <tuple>

namespace lastmove::play {
namespace {

constexpr std::size_t moves_considered = 100;  // in each term

double chance_of_a_mistake(Level level) {
  if (level == Level::perfect) return 0;
  return level == Level::medium ? 0.2 : 0.5;
}

// How hard a position is to win, for the player who gets it. Greater is harder.
struct Difficulty {
  std::size_t distance = 0;  // where the moves to the end are counted
  bool survives_a_move = false;
  double share_of_wrong_moves = 0;

  auto rank() const { return std::tie(distance, survives_a_move, share_of_wrong_moves); }
};

Difficulty difficulty_of(const Position& position, Analyst& analyst) {
  const std::vector<Step> legal = analyst.legal_moves(position, moves_considered);
  const std::vector<Step> winning = analyst.winning_moves(position, legal.size());
  if (winning.empty()) return {};  // the game is over, or the budget is
  const auto ends_the_game = [&](const Step& step) {
    return analyst.is_over(analyst.after(position, step));
  };
  return {analyst.result(position).distance.value_or(0),
          std::ranges::none_of(winning, ends_the_game),
          1 - static_cast<double>(winning.size()) / static_cast<double>(legal.size())};
}

const Step& hardest_to_answer(const Position& position, const std::vector<Step>& steps,
                              Analyst& analyst) {
  // No move changes the result, so the player should not be kept waiting for the best.
  constexpr std::size_t most_work = 300'000;
  const std::uint64_t last_work = analyst.budget().spent() + most_work;
  const Step* hardest = steps.data();
  Difficulty most;
  attempt([&] {
    for (const Step& step : steps) {
      if (analyst.budget().spent() > last_work) return;
      const Difficulty difficulty = difficulty_of(analyst.after(position, step), analyst);
      if (difficulty.rank() > most.rank()) std::tie(hardest, most) = std::pair(&step, difficulty);
    }
  });
  return *hardest;
}

std::optional<Step> drawing_move(const Position& position, Analyst& analyst) {
  for (const Step& step : analyst.legal_moves(position, SIZE_MAX / 2)) {
    if (analyst.result_of(position, step) == Outcome::draw) return step;
  }
  return std::nullopt;
}

std::optional<Step> best_move(const Position& position, const std::vector<Step>& legal,
                              Analyst& analyst, std::mt19937_64& random) {
  if (auto sure = analyst.sure_win(position)) return sure;
  const Outcome outcome = analyst.result(position).outcome;
  if (outcome == Outcome::lose) return hardest_to_answer(position, legal, analyst);
  if (outcome == Outcome::draw) return drawing_move(position, analyst);
  // Some variety, where it comes cheap.
  const std::vector<Step> winning = analyst.winning_moves(position, analyst.has_searched() ? 1 : 4);
  if (winning.empty()) return std::nullopt;
  return winning[clamped_size(random() % winning.size())];
}

}  // namespace

ComputerMove choose_move(const Match& match, Level level, std::mt19937_64& random) {
  const Position& position = match.now().position;
  Analyst analyst = match.analyst();
  std::vector<Step> legal = analyst.legal_moves(position, moves_considered);
  std::ranges::shuffle(legal, random);
  const bool moves_at_random =
      legal.size() == 1 || std::bernoulli_distribution(chance_of_a_mistake(level))(random);
  std::optional<Step> best;
  if (!moves_at_random) attempt([&] { best = best_move(position, legal, analyst, random); });
  const Step& step = best ? *best : legal[0];
  return {match.choice(match.now(), step.term, step.move), !moves_at_random && !best};
}

}  // namespace lastmove::play
