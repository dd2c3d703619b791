// The Grundy values of a game on single heaps, and their period. See docs/sequences.md.
//
// `rules` names such a game without its heaps: "kayles", "0.6", "subtract:squares", "grundy". Every
// call throws InputError for rules or a file that it cannot use, and std::system_error for a file
// that it cannot write. Running out of time or memory is no error: the result says so.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/basics.hpp"
#include "lastmove/rules.hpp"

namespace lastmove {

inline constexpr std::uint64_t largest_listed_heap = 1'000'000'000'000'000'000;

/// Values in one block of memory that never changes. Copies share it.
struct ValueBuffer {
  std::shared_ptr<const void> data;
  std::size_t size = 0;
  std::size_t width = 2;  ///< 2 if `data` points to std::uint16_t, and 4 if to std::uint32_t.

  std::uint32_t operator[](std::size_t index) const {
    return width == 2 ? static_cast<const std::uint16_t*>(data.get())[index]
                      : static_cast<const std::uint32_t*>(data.get())[index];
  }
};

struct SequenceOptions {
  std::uint64_t from = 0;   ///< The first heap to list.
  std::size_t threads = 0;  ///< 0 to choose. The values never depend on it.
  /// If set, a file to resume from and to save to as the work goes on. Refused for one of `games`.
  std::string checkpoint{};
  Limits limits{};
  /// Told of remarks, such as where a checkpoint resumes.
  std::function<void(std::string_view)> note{};
  bool files = true;  ///< Let the rules be a Lua file. Turn it off for strangers' input.
  std::vector<GameRules> games{};  ///< Your own, which `rules` may then name.
  Language language = Language::english;
  std::string encoding{};  ///< Of every file read, as iconv spells it. If empty, UTF-8.
  /// For a sequence: give each heap the Nim heap beside which it is lost in misère play.
  bool misere = false;
  /// For a period: that of wins and losses, which count as the values 1 and 0.
  bool outcomes = false;
};

struct Sequence {
  /// The rare heaps are those whose value has an even number of the mask's bits, for the mask that
  /// makes them fewest.
  struct Rare {
    std::uint32_t mask = 0;
    bool alternates = false;  ///< Whether that holds at every other heap, and odd in between.
    std::uint64_t count = 0;
    std::optional<std::uint64_t> last;
  };

  std::string rules;
  std::uint64_t from = 0;
  std::uint64_t to = 0;  ///< As asked for.
  std::uint64_t count =
      0;               ///< How many heaps from `from` on are known: all, unless the work stopped.
  ValueBuffer values;  ///< Of those heaps. Only compute_sequence keeps them.

  // Of those values.
  std::uint32_t max = 0;
  std::optional<std::uint64_t> max_at;  ///< The first heap that has it.
  std::uint64_t zeros = 0;
  std::optional<std::uint64_t> last_zero;
  std::optional<Rare> rare;  ///< For a game that splits heaps, while values fit 16 bits.

  std::optional<std::string> stopped;  ///< Set if time or memory ran out, or on a cancel.
  std::optional<Cause> cause{};        ///< Of that stop.
};

/// The value of heap n + period is that of heap n plus the saltus, for n from the preperiod on.
/// The period and the preperiod are the least for which that is so.
struct Repetition {
  std::uint64_t period = 1;
  std::uint64_t preperiod = 0;
  std::uint64_t saltus = 0;

  friend bool operator==(const Repetition&, const Repetition&) = default;
};

struct Period {
  std::string rules;
  std::optional<Repetition> proved;    ///< It holds for ever.
  std::optional<Repetition> observed;  ///< Failing that: it holds as far as values were computed.
  std::uint64_t computed = 0;          ///< The last heap whose value was computed.
  ValueBuffer values;                  ///< Of the heaps from `from` to that one, if they fitted.
  std::optional<std::string> stopped;  ///< Set if time or memory ran out, or on a cancel.
  std::optional<Cause> cause{};        ///< Of that stop.
  bool outcomes = false;               ///< As asked for.
};

/// The values of the heaps up to `to`, which is at most largest_listed_heap. Cost: under 4 bytes a
/// heap, unless values outgrow 16 bits or heaps split in three. Time is about linear for finite
/// subtraction games and sparse codes, and else quadratic; once a period is proved, only the heaps
/// listed cost anything.
Sequence compute_sequence(std::string_view rules, std::uint64_t to,
                          const SequenceOptions& options = {});

/// Gets the next values, which are good only until it returns.
using ValueReport = std::function<void(std::span<const std::uint32_t>)>;

/// The same, but it reports the values as they are found, and past a proved period needs no memory
/// for them. If `report` is empty it only sums them up, and heaps that repeat cost nothing.
/// In a game with few rare heaps it goes on when the values no longer fit in memory.
Sequence stream_sequence(std::string_view rules, std::uint64_t to, const ValueReport& report,
                         const SequenceOptions& options = {});

/// Computes values until they prove a period, or reach heap `to`. Cost: that of those values.
Period find_period(std::string_view rules, std::uint64_t to = largest_listed_heap,
                   const SequenceOptions& options = {});

/// As one line of JSON, as the commands print it, but without the values.
std::string to_json(const Sequence& sequence);
std::string to_json(const Period& period);

struct SurveyOptions {
  std::size_t shard = 1;  ///< Which share of the codes to do, from 1 to `shards`.
  std::size_t shards = 1;
  std::size_t threads = 0;  ///< 0 for one on each core.
  double seconds_each = 0;  ///< The time for one code; 0 for no limit.
  /// If set, a file that gets a line of JSON for each code. Codes that it settles are skipped.
  std::string output{};
  Limits limits{};  ///< For the whole survey. The threads share the memory.
  std::function<void(std::string_view)> note{};
  Language language = Language::english;  ///< The output file is always in English.
  bool outcomes = false;                  ///< For periods: as in SequenceOptions.
  /// For periods: report only the games with the longest proved one, at the end. The output file
  /// then holds just those, and how far the survey has come.
  bool longest = false;
};

struct SurveyTotals {
  std::size_t codes = 0;    ///< In this shard.
  std::size_t skipped = 0;  ///< Because the output had them.
  std::size_t done = 0;
  std::size_t proved = 0;              ///< Of those done.
  std::optional<std::string> stopped;  ///< Set if time ran out, or on a cancel.
  std::optional<Cause> cause{};        ///< Of that stop.
};

/// Gets a code's result, without its values, and its line of the output.
using PeriodReport = std::function<void(const Period&, std::string_view json)>;

/// find_period for each code that matches one of the patterns, such as "0.??? 4.???", in which ?
/// stands for 0 to 7, or "subtract:1..9?,10", in which an amount before ? may be in or out.
/// `report` runs on the calling thread. The codes come in order, except that a slow one holds up
/// the others for only a few seconds.
SurveyTotals survey_periods(std::string_view patterns, std::uint64_t to, const PeriodReport& report,
                            const SurveyOptions& options = {});

}  // namespace lastmove
