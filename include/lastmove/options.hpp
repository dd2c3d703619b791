// What a call may be told, beside its input.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/basics.hpp"
#include "lastmove/graph.hpp"
#include "lastmove/rules.hpp"

namespace lastmove {

struct Options {
  /// The most moves that can be listed.
  static constexpr std::size_t all = 1'000'000;
  /// As many threads as pay.
  static constexpr std::size_t automatic = SIZE_MAX;

  std::size_t moves = 10;  ///< How many to list.
  bool misere = false;     ///< As if the position began with `misere`.
  bool value = false;      ///< Find the Grundy value, even at a cost.
  bool count = false;      ///< Count the winning moves, even at a cost.
  bool explain = false;    ///< Show the working.
  bool search = false;     ///< Use no shortcut.
  bool files = true;       ///< Allow files, Lua and programs. Turn it off for strangers' input.
  Language language = Language::english;
  /// From a position whose text is longer than this, moves leave `to` empty, which saves the
  /// memory.
  std::size_t longest_position = SIZE_MAX;
  Limits limits{};
  /// Told of remarks on the work, such as that a checkpoint is resumed, and of what rules print.
  std::function<void(std::string_view)> note{};
  std::vector<GameRules> games{};    ///< Your own, which a position may then name.
  std::string encoding{};            ///< Of every file read, as iconv spells it. If empty, UTF-8.
  std::vector<InputGraph> graphs{};  ///< Your own, which a position may then name.
  /// 0 for one on each core. Unless set, search uses one, and a large table up to 8.
  std::size_t threads = automatic;
  /// For `solve` and `moves`: a file that search resumes from and adds to.
  std::string checkpoint{};
  /// For `moves`, `table` and `check`: which share of the moves or members to do, from 1 to
  /// `shards`.
  std::size_t shard = 1;
  std::size_t shards = 1;
  /// For `solve`, `moves` and `table`: count the moves to the end, even at a cost.
  bool distance = false;
};

/// How the cases of a batch are laid out.
struct Layout {
  std::string game{};          ///< If set, as in "bash:3", a case holds only what follows it.
  bool cases = false;          ///< The number of cases comes first.
  bool counted = false;        ///< Each case is a count and then so many numbers, on any lines.
  bool outcomes_only = false;  ///< Fill in only `outcome` and `stopped`, which is much faster.
  bool graph6 = false;  ///< Each case is a graph in graph6 or sparse6, on which `game` is played.
  bool until_zero = false;  ///< The input ends at a case whose numbers are all 0.
  /// If set, how a case is laid out, as in "{n} {k}". `game` then has those variables: "bash:k n".
  std::string read{};
  /// If set, what to print for a case, as in "Case #{case}: {outcome}". See `BatchResult::printed`.
  std::string print{};
  std::array<std::string, 3> verdicts{"win", "lose", "draw"};  ///< The words for {outcome}.
  /// The input has no counts, closing zeros or numbers of rows but those named above. Unless this
  /// is set, an input that could have them is refused.
  bool lines = false;
  std::string print_lose{};  ///< If set, what to print for a loss instead.
  /// If set, what is read before each group of cases, as in "{k} {cases}". Then `cases` and
  /// `until_zero` are about groups.
  std::string group{};
  /// If set, the answers of a group share a line, with this between them.
  std::optional<std::string> join{};
};

}  // namespace lastmove
