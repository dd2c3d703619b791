#include "app/api/call.hpp"
#include "base/message.hpp"
#include "games/catalogue.hpp"

namespace lastmove {
namespace {

Answer answer_to(std::string_view text, api::MovesListed listing, const Options& options,
                 Cache& cache) try {
  api::Call call(options);
  const notation::Scanner position(text);
  const auto read = [&](Budget& budget) { return call.position(position, budget); };
  return api::answer(read, listing, call, cache, options.checkpoint);
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace

Solver::Solver() : cache_(std::make_unique<Cache>()) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Answer Solver::solve(std::string_view position, const Options& options) {
  return answer_to(position, api::MovesListed::winning_moves, options, *cache_);
}

Answer Solver::moves(std::string_view position, const Options& options) {
  return answer_to(position, api::MovesListed::legal_moves, options, *cache_);
}

std::vector<GameSummary> list_games(Language language) {
  std::vector<GameSummary> summaries;
  for (const Game& game : catalogue()) {
    summaries.push_back({std::string(game.name), Message(game.rules).in(language),
                         std::string(game.example), Message(game.reach).in(language)});
  }
  return summaries;
}

std::string_view version() { return LASTMOVE_VERSION; }

}  // namespace lastmove
