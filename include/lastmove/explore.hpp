// Questions about a whole family of positions. See docs/exploring.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lastmove/answer.hpp"

namespace lastmove {

struct Variable {
  std::string name;
  bool is_list = false;
  std::vector<std::int64_t> numbers;  ///< Just one, unless it is a list.

  friend bool operator==(const Variable&, const Variable&) = default;
};

/// One member of a family, in the order of its ranges.
using Variables = std::vector<Variable>;

/// A Lua expression over the variables, or a function of them.
template <class Result>
using Formula = std::variant<std::string, std::function<Result(const Variables&)>>;

struct PositionFamily {
  std::string position;             ///< With variables in it, as in "bash:k n".
  std::vector<std::string> ranges;  ///< Such as "n=0..100" and "d=[1..9]x1..6".
  std::optional<Formula<bool>> where{};
  bool unordered = false;  ///< Take each list, and the heaps of each term, only in rising order.
  bool distinct = false;   ///< Take them only where they are all different.
};

/// How much of a family a call got through.
struct Coverage {
  std::uint64_t solved = 0;
  std::uint64_t skipped = 0;           ///< Members that are no position.
  std::optional<std::string> stopped;  ///< Set if time or memory ran out on any member.
  std::uint64_t draws = 0;  ///< Among those solved, if the question was only whether each loses.
  std::optional<Cause> cause{};  ///< Of the stop.
  /// Set if the results rest on a formula that the rules declare: how far that was tested.
  std::optional<std::string> assumed{};
};

struct Row {
  Variables variables;
  std::string position;
  Outcome outcome = Outcome::unknown;
  std::optional<std::string> value;  ///< If it was asked for, and there is one.
  bool counts_moves = false;         ///< Whether the distance was asked for.
  /// The moves to the end, if the winner hurries and the loser delays. None for a draw.
  std::optional<std::size_t> distance{};
};

struct Counting {
  std::uint64_t modulus =
      0;  ///< 0 for exact counts. With any other, a list may have up to 10^18 numbers.
  std::optional<Formula<std::int64_t>> sum{};  ///< To add up over the members with each outcome.
};

/// In decimal. If the work stopped, `unknown` includes members that `where` might have left out.
struct Counts {
  std::string win;
  std::string lose;
  std::string draw;
  std::optional<std::string> unknown;  ///< Nothing if the work stopped before even that was known.
  std::string skipped;
  std::optional<std::string> stopped;
  std::optional<Cause> cause{};  ///< Of that stop.

  struct Sums {
    std::string win;
    std::string lose;
    std::string draw;
  };
  std::optional<Sums> sums{};            ///< If they were asked for.
  std::optional<std::string> assumed{};  ///< As in Coverage.
};

struct Pattern {
  std::string text;
  std::string formula;  ///< A Lua expression: when a position loses, or what its value is.
  bool proved = false;  ///< For heaps of any size. If not, it has only been observed.
  /// For a file of rules: the line that gives it this formula.
  std::optional<std::string> declaration{};
  std::uint64_t checked_beyond = 0;  ///< How many members outside the ranges it holds on too.
  std::vector<std::string> ranges_beyond{};  ///< The widest that those were sampled from.
  /// Numbers of the rules, past the ranges, near which it could not be tested.
  std::vector<std::int64_t> untested_constants{};
};

/// A pattern that fits every member, but not one outside the ranges.
struct Refuted {
  std::string text;
  std::string formula;
  Variables at;
};

struct Guess {
  bool of_values = false;
  std::vector<Pattern> patterns;   ///< Simplest first. Each fits every member.
  std::vector<std::string> terms;  ///< To search for in the OEIS.
  std::string terms_are;           ///< Such as "the losing n".
  Coverage coverage;
  std::vector<Refuted> refuted{};
};

struct LosesIf {
  Formula<bool> condition;
};

struct ValueIs {
  Formula<std::int64_t> value;
};

/// A program that is run once for each position, with no shell.
struct Program {
  enum class Expect { outcome, value, take, count, move };

  std::vector<std::string> command;
  std::string input;  ///< What it reads: {n}, {d} and {#d} are filled in, and \n is a new line.
  Expect expect = Expect::outcome;
  std::string win{};  ///< What it prints for a win and for a loss. If empty, any usual words.
  std::string lose{};
  double seconds = 5;  ///< For one run; 0 for no limit.
  std::string draw{};  ///< What it prints for a draw, beside "draw" and "tie".
  /// These five are as in a Layout. The program is given one case, and `move` expects any winning
  /// move in the form of `print`.
  std::string print{};
  std::string print_lose{};
  std::string group{};
  bool cases = false;
  bool until_zero = false;
};

using Claim = std::variant<LosesIf, ValueIs, Program>;

/// Tests some members at random instead of all. The same seed picks the same ones.
struct Sampling {
  std::uint64_t count = 1000;
  std::uint64_t seed = 0;
};

struct Counterexample {
  Variables variables;
  std::string position;
  std::string claimed;  ///< An outcome, a number, "crash", "timeout", or whatever was printed.
  std::string actual;
  std::optional<Answer::Move> move;   ///< The first that wins, if any does.
  std::optional<std::string> input;   ///< What the program was given.
  std::optional<std::string> detail;  ///< How it failed.
  bool smallest = true;               ///< False if a smaller member may fail too.
  bool outside = false;               ///< Whether it lies outside the ranges that were given.
};

struct Check {
  std::optional<bool> holds;  ///< For the members tested. Not known if the work stopped.
  bool sampled = false;
  std::optional<Counterexample> counterexample;
  Coverage coverage;
  bool proved = false;    ///< For numbers of any size: as if the ranges had no ends.
  bool by_proof = false;  ///< The members were too many to test, so a proof settled it.
};

/// As one line of JSON, as the commands print it.
std::string to_json(const Row& row);
std::string to_json(const Counts& counts);
std::string to_json(const Guess& guess);
std::string to_json(const Check& check);

}  // namespace lastmove
