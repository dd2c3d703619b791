// The one way in. Each public function, and each match, makes a Call of its options.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/lastmove.hpp"
#include "model/solved_member.hpp"
#include "notation/output_template.hpp"
#include "notation/position_reader.hpp"

namespace lastmove::api {

/// A call's options in their one internal form, with what follows from them.
class Call {
 public:
  explicit Call(Options options);
  /// The options of long work, which has no time limit unless given.
  template <class LongOptions>
  static Call of_long_work(const LongOptions& own) {
    Options options{.language = own.language, .limits = own.limits, .note = own.note};
    if constexpr (requires { own.games; }) {
      options.files = own.files;
      options.games = own.games;
      options.encoding = own.encoding;
    }
    if constexpr (requires { own.threads; })
      options.threads = own.threads == 0 ? Options::automatic : own.threads;
    if constexpr (requires { own.shards; }) options.shards = own.shards;
    options.limits.seconds = own.limits.seconds.value_or(0);
    return Call(std::move(options));
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  /// Both limits are set in them.
  const Options& options() const { return options_; }
  /// Its clock starts now.
  Budget budget() const { return Budget(options_.limits, options_.language); }

  std::span<const Game> games() const;
  notation::Reader& reader() { return reader_; }
  Notes& notes() { return reader_.notes(); }

  /// These two are in misère play if the text or the options say so.
  Position position(const notation::Scanner& text, Budget& budget,
                    std::vector<const Game*>* chosen = nullptr);
  notation::GameChoice game(std::string_view text, Budget& budget);
  /// Whether a game's text begins with `misere`.
  bool names_misere(std::string_view text) const;
  /// The rules of a game on single heaps, such as `0.6`. They may begin with `misere` if `play` is
  /// that. A file of rules may run past the limits as it loads.
  RulesPtr heap_rules(std::string_view text, Play play);

  std::string say(const Message& message) const { return message.in(options_.language); }
  template <class Result>
  void record_stop(Result& result, const std::optional<Message>& why) const {
    lastmove::record_stop(result, why, options_.language);
  }
  /// Runs the work. If a limit stops it, the result says why.
  template <class Result>
  void run(Result& result, FunctionRef<void()> work) const {
    record_stop(result, attempt(work));
  }

 private:
  Options options_;
  std::vector<Game> games_;  // empty if the caller has none
  notation::Reader reader_;
};

/// What an answer holds beside the outcome.
enum class MovesListed { nothing, winning_moves, legal_moves };

/// Reads a position and solves it, within one budget.
Answer answer(FunctionRef<Position(Budget&)> read, MovesListed listing, Call& call, Cache& cache,
              const std::string& checkpoint = "");
/// For a position that could not even be read within the limits.
Answer no_answer(const Message& why, const Call& call);

/// Throws InputError if the layout does not suit a problem.
notation::OutputTemplate output_of(const ContestProblem& problem);
/// The same options, but set to find just what is printed.
Options for_printing(const notation::OutputTemplate& output, Options options);

/// The results that a solver keeps, for the functions here.
struct Inside {
  static Cache& cache_of(Solver& solver) { return *solver.cache_; }
};

/// As Solver::table, but with no Row to fill in for each member.
Coverage each_member(const PositionFamily& family, Sink<SolvedMember> sink, Call& call,
                     Cache& cache);

/// As Solver::losing, whose result has no room for the cause.
using LosingReport = std::function<bool(const LosingStart&)>;
Coverage list_losing(std::string_view game, std::string_view to, const LosingReport& report,
                     Call& call, Cache& cache);

}  // namespace lastmove::api
