// What a solver says. Numbers that can be as large as the input are decimal strings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "lastmove/basics.hpp"

namespace lastmove {

struct Answer {
  struct Move {
    std::string text;                 ///< Such as "take 2 from heap 1".
    std::size_t term = 1;             ///< Counted from 1.
    std::optional<std::size_t> heap;  ///< Counted from 1, if the move is in just one heap.
    std::optional<std::string> take;  ///< The number of stones, or the card.
    std::string to;                   ///< The position that it leaves.
    std::optional<Outcome> result;    ///< For the player who makes it. Set by Solver::moves.
    /// Where the answer counts moves: those to the end, this one among them. None for a draw.
    std::optional<std::size_t> distance;
    std::optional<std::string> value;  ///< That of `to`: in such an answer, or asked of a shard.
  };

  std::string position;   ///< In standard form.
  std::size_t terms = 1;  ///< How many games it is the sum of.
  Outcome outcome = Outcome::unknown;
  std::optional<std::string> value;  ///< The Grundy value, if it came free or was asked for.
  /// If asked for, for a token on a graph, and wherever there are cycles: the moves to the end, if
  /// the winner hurries and the loser delays. None for a draw.
  std::optional<std::size_t> distance;
  bool counts_moves = false;        ///< Whether this is such an answer.
  Method method = Method::formula;  ///< The costliest that the outcome needed.
  std::string reason;
  std::vector<Move> moves;
  bool more_moves = false;                ///< Whether there are, or may be, more than those listed.
  std::optional<std::string> move_count;  ///< Of winning moves, if it came free or was asked for.
  std::vector<std::string> explanation;   ///< Line by line, if asked for.
  /// Set if time or memory ran out: why, and how far the work got. Whatever is filled in is exact.
  std::optional<std::string> stopped;
  std::optional<Cause> cause{};  ///< Of that stop.
  std::optional<std::uint64_t>
      searched{};  ///< If it needed search: the positions that were opened.
  /// If the value was asked of a position with cycles: "3", or "inf(0,1)" with the finite values
  /// among its options.
  std::optional<std::string> loopy_value{};
};

/// The answer as one line of JSON, as the command prints it.
std::string to_json(const Answer& answer);

/// The answer to the contest form of the card game.
struct Judgement {
  Outcome outcome = Outcome::unknown;
  std::optional<std::int64_t> card;  ///< The smallest that wins.
  std::optional<std::string> stopped;
  std::optional<Cause> cause{};  ///< Of that stop.
};

/// One case of a batch.
struct BatchResult {
  std::size_t line = 0;  ///< Where the case begins.
  std::optional<InputError> error;
  Answer answer;  ///< Empty if there is an error.
  std::string
      printed{};  ///< `Layout::print` filled in, with a newline. Empty if there is an error.
  bool ends_group = true;  ///< False if a later case is in the same `Layout::group`.
};

struct LosingStart {
  std::string position;
  std::vector<std::string> heaps;
};

struct GameSummary {
  std::string name;
  std::string rules;
  std::string example;
  std::string reach;  ///< The sizes that can be solved.
};

}  // namespace lastmove
