#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "app/api/call.hpp"
#include "base/error.hpp"
#include "engines/solve/engine.hpp"
#include "engines/solve/pairing.hpp"

namespace lastmove::api {

using solve::Step;

/// Questions about the positions of a call. They share one budget, and what search has learnt.
class Analyst {
 public:
  /// Whoever lets it trust a declared formula must say so in the answer.
  Analyst(const Call& call, Cache& cache, bool may_assume = false)
      : budget_(call.budget()),
        engine_({budget_, cache, may_assume ? &assumed_ : nullptr}, call.options().search,
                call.options().threads) {}

  Budget& budget() { return budget_; }
  solve::Engine& engine() { return engine_; }
  const std::optional<Message>& assumed() const { return assumed_; }
  bool has_searched() const { return engine_.method() == Method::search; }

  bool is_over(const Position& position) { return solve::has_no_move(position, budget_); }

  /// The position that a step leaves. Throws OutOfReach.
  Position after(const Position& position, const Step& step);

  /// For the player to move: `unknown` if it is out of reach, and from then on.
  Result result(const Position& position);
  /// The same, for the player who takes the step.
  Outcome result_of(const Position& position, const Step& step);

  /// The first so many, or as many as are in reach. With cycles, only those that win fastest.
  std::vector<Step> winning_moves(const Position& position, std::size_t most);

  /// A win that needs no search: one that the term knows, or that leaves a term known to lose or
  /// the terms in equal pairs. So
  /// a mirror strategy is kept up on a board far too large to solve.
  std::optional<Step> sure_win(const Position& position);

  /// The first so many of each term.
  std::vector<Step> legal_moves(const Position& position, std::size_t most_in_a_term);

 private:
  bool is_known_to_end(const Position& position);
  std::optional<Step> copying_move(const Position& position, std::size_t most_moves);

  Budget budget_;
  std::optional<Message> assumed_;
  solve::Engine engine_;
  bool is_spent_ = false;
};

}  // namespace lastmove::api
