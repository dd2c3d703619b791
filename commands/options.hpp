// Every option, once. A command lists those that it takes, and the shell's flags, the help,
// Python's keywords and the keys of a request all follow from that. CONTRIBUTING.md shows how to
// add one.
#pragma once

#include "base/limits.hpp"
#include "commands/option.hpp"
#include "host/encoding.hpp"

namespace lastmove::commands::option {

using enum CommandOption::Kind;
using enum Source;

template <bool Options::*field>
void turn_on(const OptionValue& /*given*/, Options& options) {
  options.*field = true;
}
void apply_shard(const OptionValue& given, Options& options);
/// Such as "en|zh".
std::string_view language_tags();

// A row is the name, the kind, the value and the words that the help shows, and the last source
// that it is open to. Then come any bounds of a number, and how it sets the library's Options.

// For every command.

inline constexpr CommandOption json{"json", on_off, "", phrase("Print JSON"), shell};
inline const CommandOption lang{"lang",
                                choice,
                                language_tags(),
                                phrase("The language (default: the locale's; for JSON, en)"),
                                stranger,
                                {},
                                [](const OptionValue& given, Options& options) {
                                  options.language = static_cast<Language>(given.choice());
                                }};
inline constexpr CommandOption encoding{
    "encoding",
    text,
    "NAME",
    phrase("The encoding of every file read, such as GBK (default: UTF-8)"),
    python,
    {},
    [](const OptionValue& given, Options& options) {
      if (!given.text.empty()) const host::Decoder trial(given.text);
      options.encoding = given.text;
    }};
inline constexpr CommandOption time{
    "time",
    seconds,
    "SECONDS",
    phrase("Give up after this long; 0 for no limit"),
    python,
    {},
    [](const OptionValue& given, Options& options) { options.limits.seconds = given.seconds(); }};
inline constexpr CommandOption memory{
    "memory",
    number,
    "MB",
    phrase("Use at most this much memory (default: half the machine's)"),
    python,
    {0, INT32_MAX},
    [](const OptionValue& given, Options& options) {
      options.limits.megabytes = clamped_size(given.number());
    }};

// How to solve.

inline constexpr CommandOption misere{"misere",
                                      on_off,
                                      "",
                                      phrase("Misère play: the last move loses"),
                                      stranger,
                                      {},
                                      turn_on<&Options::misere>};
inline constexpr CommandOption method{
    "method",
    choice,
    "auto|search",
    phrase("With search, use no shortcut"),
    python,
    {},
    [](const OptionValue& given, Options& options) { options.search = given.text == "search"; }};
inline constexpr CommandOption threads{"threads",
                                       number,
                                       "N",
                                       phrase("How many threads to use (default: as many as pay)"),
                                       python,
                                       {1, limits::threads},
                                       [](const OptionValue& given, Options& options) {
                                         options.threads = clamped_size(given.number());
                                       }};
inline constexpr CommandOption checkpoint{
    "checkpoint",
    path,
    "FILE",
    phrase("Resume from this file, and save to it as the work goes on"),
    python,
    {},
    [](const OptionValue& given, Options& options) { options.checkpoint = given.text; }};
inline constexpr CommandOption shard{
    "shard", list,           "K/N",      phrase("Do only share K of N, counted from 1"),
    python,  {0, INT32_MAX}, apply_shard};

// What an answer holds.

inline constexpr CommandOption moves{
    "moves",
    number,
    "N|all",
    phrase("How many moves to list (default: 10; all: up to 10^6)"),
    stranger,
    {0, Options::all},
    [](const OptionValue& given, Options& options) {
      options.moves = clamped_size(given.number());
    }};
inline constexpr CommandOption explain{
    "explain", on_off, "", phrase("Show the working"), stranger, {}, turn_on<&Options::explain>};
inline constexpr CommandOption value{"value",
                                     on_off,
                                     "",
                                     phrase("Find the Grundy value, even at a cost"),
                                     stranger,
                                     {},
                                     turn_on<&Options::value>};
inline constexpr CommandOption distance{"distance",
                                        on_off,
                                        "",
                                        phrase("Count the moves to the end under best play"),
                                        python,
                                        {},
                                        turn_on<&Options::distance>};
inline constexpr CommandOption count{"count",
                                     on_off,
                                     "",
                                     phrase("Count the winning moves, even at a cost"),
                                     stranger,
                                     {},
                                     turn_on<&Options::count>};
inline constexpr CommandOption versus{
    "versus", text, "POSITION", phrase("Say whether the two are equal, or what tells them apart"),
    python};

// Families.

inline constexpr CommandOption where{"where", condition, "EXPR",
                                     phrase("Keep only the members for which this holds"), page};
inline constexpr CommandOption unordered{"unordered", on_off, "",
                                         phrase("Ignore the order of heaps"), page};
inline constexpr CommandOption distinct{
    "distinct", on_off, "", phrase("Keep only the members whose heaps are all different"), page};
inline constexpr CommandOption only{"only", choice, "win|lose|draw", phrase("List only these"),
                                    page};
inline constexpr CommandOption rows{"rows", number, "N", phrase("Stop after so many rows"),
                                    page,   {1}};
inline constexpr CommandOption mod{
    "mod",  number, "M", phrase("Count modulo M; a list may then have up to 10^18 numbers"),
    python, {1}};
inline constexpr CommandOption sum{
    "sum", quantity, "EXPR", phrase("Also add this up over the members with each outcome"), python};
inline constexpr CommandOption loses_if{
    "loses-if", condition, "EXPR",
    phrase("The claim that the player to move loses just when this holds"), page};
inline constexpr CommandOption value_is{"value-is", quantity, "EXPR",
                                        phrase("The claim that this is the Grundy value"), page};
inline constexpr CommandOption random{
    "random", number, "N", phrase("Test N members at random, and shrink what fails"), python, {1}};
inline constexpr CommandOption seed{"seed", number,
                                    "S",    phrase("Choose other random members (default: 0)"),
                                    python, {0, UINT64_MAX}};

// Contest problems, and their programs.

inline constexpr CommandOption input{"input", text, "FILE",
                                     phrase("Read this file (default: standard input)"), shell};
inline constexpr CommandOption read{
    "read", text, "TEMPLATE", phrase("How a case is laid out, as in '{n} {k}' or '{#d}\\n{d}'"),
    page};
inline constexpr CommandOption layout{
    "layout", list, "lines|cases|until-zero|counted|graph6",
    phrase("cases: their number comes first; until-zero: a case of zeros ends the input; "
           "lines: there is nothing but cases"),
    page};
inline constexpr CommandOption print{
    "print", text, "TEMPLATE",
    phrase("What is printed for a case, as in 'Case #{case}: {outcome}'"), page};
inline constexpr CommandOption print_lose{"print-lose", text, "TEMPLATE",
                                          phrase("What is printed for a loss instead"), page};
inline constexpr CommandOption group{
    "group", text, "TEMPLATE", phrase("What comes before each group of cases, as in '{k} {cases}'"),
    page};
inline constexpr CommandOption join{
    "join", text, "TEXT",
    phrase("Print the answers of a group on one line, with this between them"), page};
inline constexpr CommandOption problem_limits{
    "limits", repeated, "RANGES",
    phrase("The problem's limits, as in 'n=1..10^6 cases=1..100' (default: numbers to 10^18)"),
    page};
inline constexpr CommandOption verdicts{"verdicts", list, "WIN,LOSE[,DRAW]",
                                        phrase("The words for an outcome (default: win,lose,draw)"),
                                        page};
inline constexpr CommandOption expect{
    "expect", choice, "outcome|value|take|count|move",
    phrase("What it prints: take is the least that wins, count is of winning moves, and move is "
           "any of those, as --print has it"),
    python};
inline constexpr CommandOption run_time{"run-time", seconds, "SECONDS",
                                        phrase("The limit for one run of it (default: 5)"), python};
inline constexpr CommandOption tests{
    "tests", number, "N", phrase("How many tests (default: 20)"), page, {1, limits::tests}};
inline constexpr CommandOption cases{
    "cases", number,
    "N",     phrase("The most cases in each (default: 1, or with --layout 10)"),
    page,    {1, limits::cases_in_a_test}};
inline constexpr CommandOption total{
    "total", repeated, "'EXPR <= N'",
    phrase("Bound the sum of this over each test; may be repeated"), python};
inline constexpr CommandOption wrong{"wrong", repeated, "PROGRAM",
                                     phrase("Add a test that this program fails; may be repeated"),
                                     python};
inline constexpr CommandOption package{"package", on_off, "",
                                       phrase("Write a Kattis problem package"), page};

// Games on single heaps.

inline constexpr CommandOption to{
    "to", number, "N", phrase("The last heap"), stranger, {0, largest_listed_heap}};
inline constexpr CommandOption from{.name = "from",
                                    .kind = number,
                                    .shown = "N",
                                    .help = phrase("The first heap to list or plot (default: 0)"),
                                    .bounds = {0, largest_listed_heap},
                                    .other_keyword = "start"};
inline constexpr CommandOption outcomes{
    "outcomes", on_off, "", phrase("Seek the period of wins and losses, not of values"), python};
inline constexpr CommandOption longest{
    "longest", on_off, "", phrase("Print only the games with the longest proved period"), python};
inline constexpr CommandOption time_each{
    "time-each", seconds, "SECONDS",
    phrase("Give up on a game after this long (default: none; with --misere, 2)"), python};

// Where results go.

inline constexpr CommandOption format{
    "format", choice, "plain|csv|bfile",
    phrase("A value a line, CSV, or an OEIS b-file (default: plain)"), shell};
inline constexpr CommandOption summary{"summary", on_off, "", phrase("Print no values"), shell};
inline constexpr CommandOption plot{"plot", path, "FILE",
                                    phrase("Draw the values in a .png or .svg file"), python};
inline constexpr CommandOption certificate{
    "certificate", path, "FILE", phrase("Write the result in a form that verify checks"), python};
inline constexpr CommandOption walnut{
    "walnut", path, "FOLDER", phrase("Write the files with which Walnut checks the proof"), python};
inline constexpr CommandOption out{
    .name = "out",
    .kind = path,
    .shown = "FOLDER",
    .help = phrase("Where to write 01.in, 01.ans and so on; nothing is overwritten"),
    .other_flag = "output"};

// Playing.

inline constexpr CommandOption first{"first", choice, "you|computer",
                                     phrase("Who starts (default: you)"), python};
inline constexpr CommandOption level{"level", choice, "easy|medium|perfect",
                                     phrase("How seldom the computer slips (default: perfect)"),
                                     stranger};
inline constexpr CommandOption with_friend{
    "friend", on_off, "", phrase("Two people play, and the computer only gives hints"), python};
inline constexpr CommandOption port{
    "port", number,
    "N",    phrase("Listen on this port; 0 for any (default: 8421, or any if that is taken)"),
    python, {0, UINT16_MAX}};
inline constexpr CommandOption address{
    "host", text, "ADDRESS", phrase("Listen here; 0.0.0.0 lets a class in (default: 127.0.0.1)"),
    python};
inline constexpr CommandOption answer{"answer", text, "PATH", {}, python};

}  // namespace lastmove::commands::option
