// Every option, once. A command lists those that it takes, and the shell's flags, the help,
// Python's keywords and the keys of a request all follow from that. CONTRIBUTING.md shows how to
// add one.
#pragma once

#include "base/limits.hpp"
#include "commands/option.hpp"
#include "host/encoding.hpp"
#include "host/machine.hpp"

namespace lastmove::commands::option {

using enum CommandOption::Kind;

template <bool Options::*field>
void turn_on(const OptionValue& /*given*/, Options& options) {
  options.*field = true;
}
void apply_shard(const OptionValue& value, Options& options);
/// Such as "en|zh".
std::string_view language_tags();

// For every command.

inline constexpr CommandOption json{
    .name = "json", .kind = on_off, .help = phrase("Print JSON"), .open_to = Source::shell};
inline const CommandOption lang{
    .name = "lang",
    .kind = choice,
    .shown = language_tags(),
    .help = phrase("The language (default: the locale's; for JSON, en)"),
    .open_to = Source::stranger,
    .apply = [](const OptionValue& given, Options& options) {
      options.language = static_cast<Language>(given.choice());
    }};
inline constexpr CommandOption encoding{
    .name = "encoding",
    .kind = text,
    .shown = "NAME",
    .help = phrase("The encoding of every file read, such as GBK (default: UTF-8)"),
    .apply = [](const OptionValue& given, Options& options) {
      if (!given.text.empty()) const host::Decoder trial(given.text);
      options.encoding = given.text;
    }};
inline constexpr CommandOption time{.name = "time",
                                    .kind = seconds,
                                    .shown = "SECONDS",
                                    .help = phrase("Give up after this long; 0 for no limit"),
                                    .apply = [](const OptionValue& given, Options& options) {
                                      options.limits.seconds = given.seconds();
                                    }};
inline constexpr CommandOption memory{
    .name = "memory",
    .kind = number,
    .shown = "MB",
    .help = phrase("Use at most this much memory (default: half the machine's)"),
    .apply = [](const OptionValue& given,
                Options& options) { options.limits.megabytes = clamped_size(given.number()); },
    .most = INT32_MAX};

// How to solve.

inline constexpr CommandOption misere{.name = "misere",
                                      .kind = on_off,
                                      .help = phrase("Misère play: the last move loses"),
                                      .open_to = Source::stranger,
                                      .apply = turn_on<&Options::misere>};
inline constexpr CommandOption method{.name = "method",
                                      .kind = choice,
                                      .shown = "auto|search",
                                      .help = phrase("With search, use no shortcut"),
                                      .apply = [](const OptionValue& given, Options& options) {
                                        options.search = given.text == "search";
                                      }};
inline constexpr CommandOption threads{
    .name = "threads",
    .kind = number,
    .shown = "N",
    .help = phrase("How many threads; 0 for one a core (default: as many as pay)"),
    .apply =
        [](const OptionValue& given, Options& options) {
          options.threads = host::thread_count(clamped_size(given.number()), 0);
        },
    .most = limits::threads};
inline constexpr CommandOption checkpoint{
    .name = "checkpoint",
    .kind = path,
    .shown = "FILE",
    .help = phrase("Resume from this file, and save to it as the work goes on"),
    .apply = [](const OptionValue& given, Options& options) { options.checkpoint = given.text; }};
inline constexpr CommandOption shard{.name = "shard",
                                     .kind = list,
                                     .shown = "K/N",
                                     .help = phrase("Do only share K of N, counted from 1"),
                                     .apply = apply_shard,
                                     .most = INT32_MAX};

// What an answer holds.

inline constexpr CommandOption moves{
    .name = "moves",
    .kind = number,
    .shown = "N|all",
    .help = phrase("How many moves to list (default: 10; all: up to 10^6)"),
    .open_to = Source::stranger,
    .apply = [](const OptionValue& given,
                Options& options) { options.moves = clamped_size(given.number()); },
    .most = Options::all};
inline constexpr CommandOption explain{.name = "explain",
                                       .kind = on_off,
                                       .help = phrase("Show the working"),
                                       .open_to = Source::stranger,
                                       .apply = turn_on<&Options::explain>};
inline constexpr CommandOption value{.name = "value",
                                     .kind = on_off,
                                     .help = phrase("Find the Grundy value, even at a cost"),
                                     .open_to = Source::stranger,
                                     .apply = turn_on<&Options::value>};
inline constexpr CommandOption count{.name = "count",
                                     .kind = on_off,
                                     .help = phrase("Count the winning moves, even at a cost"),
                                     .open_to = Source::stranger,
                                     .apply = turn_on<&Options::count>};
inline constexpr CommandOption versus{
    .name = "versus",
    .kind = text,
    .shown = "POSITION",
    .help = phrase("Say whether the two are equal, or what tells them apart")};

// Families.

inline constexpr CommandOption where{.name = "where",
                                     .kind = condition,
                                     .shown = "EXPR",
                                     .help = phrase("Keep only the members for which this holds"),
                                     .open_to = Source::page};
inline constexpr CommandOption unordered{.name = "unordered",
                                         .kind = on_off,
                                         .help = phrase("Ignore the order of heaps"),
                                         .open_to = Source::page};
inline constexpr CommandOption distinct{
    .name = "distinct",
    .kind = on_off,
    .help = phrase("Keep only the members whose heaps are all different"),
    .open_to = Source::page};
inline constexpr CommandOption only{
    .name = "only", .kind = choice, .shown = "win|lose|draw", .help = phrase("List only these")};
inline constexpr CommandOption rows{
    .name = "rows", .kind = number, .shown = "N", .help = {}, .open_to = Source::page};
inline constexpr CommandOption mod{
    .name = "mod",
    .kind = number,
    .shown = "M",
    .help = phrase("Count modulo M; a list may then have up to 10^18 numbers"),
    .least = 1};
inline constexpr CommandOption sum{
    .name = "sum",
    .kind = quantity,
    .shown = "EXPR",
    .help = phrase("Also add this up over the members with each outcome")};
inline constexpr CommandOption loses_if{
    .name = "loses-if",
    .kind = condition,
    .shown = "EXPR",
    .help = phrase("The claim that the player to move loses just when this holds"),
    .open_to = Source::page};
inline constexpr CommandOption value_is{.name = "value-is",
                                        .kind = quantity,
                                        .shown = "EXPR",
                                        .help = phrase("The claim that this is the Grundy value"),
                                        .open_to = Source::page};
inline constexpr CommandOption random{
    .name = "random",
    .kind = number,
    .shown = "N",
    .help = phrase("Test N members at random, and shrink what fails"),
    .least = 1};
inline constexpr CommandOption seed{.name = "seed",
                                    .kind = number,
                                    .shown = "S",
                                    .help = phrase("Choose other random members (default: 0)"),
                                    .most = UINT64_MAX};

// Contest problems, and their programs.

inline constexpr CommandOption input{.name = "input",
                                     .kind = text,
                                     .shown = "FILE",
                                     .help = phrase("Read this file (default: standard input)"),
                                     .open_to = Source::shell};
inline constexpr CommandOption read{
    .name = "read",
    .kind = text,
    .shown = "TEMPLATE",
    .help = phrase("How a case is laid out, as in '{n} {k}' or '{#d}\\n{d}'"),
    .open_to = Source::page};
inline constexpr CommandOption layout{
    .name = "layout",
    .kind = list,
    .shown = "lines|cases|until-zero|counted|graph6",
    .help = phrase("cases: their number comes first; until-zero: a case of zeros ends the input; "
                   "lines: there is nothing but cases"),
    .open_to = Source::page};
inline constexpr CommandOption print{
    .name = "print",
    .kind = text,
    .shown = "TEMPLATE",
    .help = phrase("What is printed for a case, as in 'Case #{case}: {outcome}'"),
    .open_to = Source::page};
inline constexpr CommandOption verdicts{
    .name = "verdicts",
    .kind = list,
    .shown = "WIN,LOSE[,DRAW]",
    .help = phrase("The words for an outcome (default: win,lose,draw)"),
    .open_to = Source::page};
inline constexpr CommandOption expect{
    .name = "expect",
    .kind = choice,
    .shown = "outcome|value|take|count",
    .help = phrase(
        "What it prints; a take is the least that wins, or -1, and a count is of winning moves")};
inline constexpr CommandOption run_time{.name = "run-time",
                                        .kind = seconds,
                                        .shown = "SECONDS",
                                        .help = phrase("The limit for one run of it (default: 5)")};
inline constexpr CommandOption tests{.name = "tests",
                                     .kind = number,
                                     .shown = "N",
                                     .help = phrase("How many tests (default: 20)"),
                                     .least = 1,
                                     .most = limits::tests};
inline constexpr CommandOption cases{
    .name = "cases",
    .kind = number,
    .shown = "N",
    .help = phrase("How many cases in each (default: 1, or with --layout 10)"),
    .least = 1,
    .most = limits::cases_in_a_test};

// Games on single heaps.

inline constexpr CommandOption to{.name = "to",
                                  .kind = number,
                                  .shown = "N",
                                  .help = phrase("The last heap"),
                                  .open_to = Source::stranger,
                                  .most = largest_listed_heap};
inline constexpr CommandOption from{.name = "from",
                                    .kind = number,
                                    .shown = "N",
                                    .help = phrase("The first heap to list or plot (default: 0)"),
                                    .most = largest_listed_heap,
                                    .other_keyword = "start"};
inline constexpr CommandOption outcomes{
    .name = "outcomes",
    .kind = on_off,
    .help = phrase("Seek the period of wins and losses, not of values")};
inline constexpr CommandOption longest{
    .name = "longest",
    .kind = on_off,
    .help = phrase("Print only the games with the longest proved period")};
inline constexpr CommandOption time_each{
    .name = "time-each",
    .kind = seconds,
    .shown = "SECONDS",
    .help = phrase("Give up on a game after this long (default: none; with --misere, 2)")};

// Where results go.

inline constexpr CommandOption format{
    .name = "format",
    .kind = choice,
    .shown = "plain|csv|bfile",
    .help = phrase("A value a line, CSV, or an OEIS b-file (default: plain)"),
    .open_to = Source::shell};
inline constexpr CommandOption summary{
    .name = "summary", .kind = on_off, .help = phrase("Print no values"), .open_to = Source::shell};
inline constexpr CommandOption plot{.name = "plot",
                                    .kind = path,
                                    .shown = "FILE",
                                    .help = phrase("Draw the values in a .png or .svg file")};
inline constexpr CommandOption certificate{
    .name = "certificate",
    .kind = path,
    .shown = "FILE",
    .help = phrase("Write the result in a form that verify checks")};
inline constexpr CommandOption out{
    .name = "out",
    .kind = path,
    .shown = "FOLDER",
    .help = phrase("Where to write 01.in, 01.ans and so on; nothing is overwritten"),
    .other_flag = "output"};

// Playing.

inline constexpr CommandOption first{.name = "first",
                                     .kind = choice,
                                     .shown = "you|computer",
                                     .help = phrase("Who starts (default: you)")};
inline constexpr CommandOption level{
    .name = "level",
    .kind = choice,
    .shown = "easy|medium|perfect",
    .help = phrase("How seldom the computer slips (default: perfect)"),
    .open_to = Source::stranger};
inline constexpr CommandOption with_friend{
    .name = "friend",
    .kind = on_off,
    .help = phrase("Two people play, and the computer only gives hints")};
inline constexpr CommandOption port{
    .name = "port",
    .kind = number,
    .shown = "N",
    .help = phrase("Listen on this port; 0 for any (default: 8421, or any if that is taken)"),
    .most = UINT16_MAX};
inline constexpr CommandOption address{
    .name = "host",
    .kind = text,
    .shown = "ADDRESS",
    .help = phrase("Listen here; 0.0.0.0 lets a class in (default: 127.0.0.1)")};
inline constexpr CommandOption answer{.name = "answer", .kind = text, .shown = "PATH", .help = {}};

}  // namespace lastmove::commands::option
