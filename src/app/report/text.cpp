#include "app/report/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "language/members.hpp"
#include "model/result.hpp"

namespace lastmove::report {
namespace {

Phrase outcome_phrase(Outcome outcome) {
  constexpr std::array<Phrase, 4> phrases{{phrase("win for the player to move"),
                                           phrase("lose: the player to move loses"),
                                           phrase("outcome|draw"), phrase("outcome|unknown")}};
  return phrases.at(static_cast<std::size_t>(outcome));
}

Phrase method_phrase(Method method) {
  constexpr std::array phrases{phrase("formula"), phrase("period"),   phrase("matching"),
                               phrase("table"),   phrase("quotient"), phrase("search"),
                               phrase("proof"),   phrase("assumed")};
  return phrases.at(static_cast<std::size_t>(method));
}

void add_moves(const Answer& answer, TextReport& page) {
  const bool legal = answer.moves[0].result.has_value();
  page.heading(legal ? phrase("Moves, with the result for the player who makes them")
                     : phrase("Winning moves"));
  std::vector<std::string> texts;
  std::vector<std::size_t> columns;
  for (const Answer::Move& move : answer.moves) {
    const std::string text = printable(move.text, SIZE_MAX);
    texts.push_back(answer.terms == 1 ? text : page.say(msg("in term {}, {}", move.term, text)));
    columns.push_back(std::min<std::size_t>(display_width(texts.back()), 60));
  }
  const std::size_t width = std::ranges::max(columns);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const Answer::Move& move = answer.moves[i];
    std::string row = "  ";
    if (answer.counts_moves && move.result != Outcome::unknown) {
      row += fmt::format(
          "{:<16}  ", page.say(result_text({move.result.value_or(Outcome::win), move.distance})));
    } else if (legal) {
      row += fmt::format("{:<6}  ", page.say(short_name(*move.result)));
    }
    row += texts[i];
    if (!move.to.empty())
      row.append(width - columns[i], ' ') += "  →  " + printable(move.to, SIZE_MAX);
    if (move.value && !answer.counts_moves) row = page.say(msg("{}: value {}", row, *move.value));
    page.line(row);
  }
  if (answer.more_moves && !answer.stopped) {
    page.line(msg("  … and more: see --moves N, and --count"));
  }
}

std::string shown(std::string_view text) { return printable(text, longest_position_shown); }

void add_draws(const Coverage& coverage, TextReport& page) {
  if (coverage.draws == 0) return;
  page.line(msg("Draws among them: {}. Where a position does not lose, it may not win either.",
                coverage.draws));
}

}  // namespace

void add_counterexample(const Counterexample& found, TextReport& page) {
  page.line(page.bold(
      found.outside ? phrase("The claim holds on your ranges, but is wrong outside them.")
      : found.smallest
          ? phrase("The claim is wrong. This is the smallest counterexample.")
          : phrase("The claim is wrong. There may be a smaller counterexample than this.")));
  if (!found.variables.empty())
    page.field(phrase("Variables"), shown(language::member_text(found.variables)));
  page.field(phrase("Position"), shown(found.position));
  if (found.input) page.field(phrase("Input"), shown(*found.input));
  if (!found.variables.empty() || !found.claimed.empty())
    page.field(phrase("Claimed"),
               shown(found.claimed) + (found.detail ? " (" + *found.detail + ")" : ""));
  page.field(phrase("Actual"), shown(found.actual));
  if (found.move)
    page.field(phrase("Wins by"), shown(found.move->text) + "  →  " + shown(found.move->to));
}

Phrase short_name(Outcome result) {
  constexpr std::array<Phrase, 4> phrases{
      {phrase("short|win"), phrase("short|lose"), phrase("short|draw"), phrase("unknown")}};
  return phrases.at(static_cast<std::size_t>(result));
}

std::string to_text(const Answer& answer, TextStyle style) {
  TextReport page(style);
  if (!answer.position.empty()) page.field(phrase("Position"), shown(answer.position));
  page.field(phrase("Outcome"), page.bold(outcome_phrase(answer.outcome)));
  if (const auto value = answer.value ? answer.value : answer.loopy_value)
    page.field(phrase("Value"), *value);
  if (answer.distance)
    page.field(phrase("Distance"),
               msg("{}, if the winner hurries and the loser delays", *answer.distance));
  if (answer.outcome != Outcome::unknown)
    page.field(phrase("Method"), method_phrase(answer.method));
  page.field(phrase("Reason"), printable(answer.reason, SIZE_MAX));
  if (answer.move_count && answer.more_moves) {
    page.field(phrase("Count"), msg("{} winning moves", *answer.move_count));
  }
  if (!answer.moves.empty()) add_moves(answer, page);
  if (!answer.explanation.empty()) page.heading(phrase("Why"));
  for (const std::string& line : answer.explanation) page.line("  " + printable(line, SIZE_MAX));
  if (answer.stopped && answer.outcome != Outcome::unknown) {
    page.line(msg("\nThe rest is unknown: {}.", *answer.stopped));
  }
  return page.finish();
}

std::string to_text(const std::vector<GameSummary>& games, TextStyle style) {
  TextReport page(style);
  for (const GameSummary& game : games) {
    page.line((&game == games.data() ? "" : "\n") + page.bold(game.name));
    page.line("  " + game.rules);
    page.field(phrase("  Example"), "  " + game.example);
    page.field(phrase("  Reach"), "  " + game.reach);
  }
  return page.finish();
}

std::string to_text(const Counts& counts, TextStyle style) {
  TextReport page(style);
  if (counts.stopped && !counts.unknown)
    page.line(msg("The work stopped, so these are only the counts so far."));
  page.field(phrase("win"), counts.win);
  page.field(phrase("lose"), counts.lose);
  if (counts.draw != "0") page.field(phrase("draw"), counts.draw);
  if (counts.unknown != "0") page.field(phrase("unknown"), counts.unknown.value_or("?"));
  if (const auto& sums = counts.sums) {
    page.heading(phrase("Sums"));
    page.field(phrase("win"), sums->win);
    page.field(phrase("lose"), sums->lose);
    if (counts.draw != "0") page.field(phrase("draw"), sums->draw);
  }
  if (counts.assumed) page.line('\n' + printable(*counts.assumed, SIZE_MAX));
  return page.finish();
}

std::string to_text(const Guess& guess, TextStyle style) {
  TextReport page(style);
  const Coverage& coverage = guess.coverage;
  if (coverage.stopped && guess.patterns.empty()) return page.say(msg("outcome|unknown")) + '\n';
  if (guess.patterns.empty()) {
    page.line(page.bold(msg("Patterns in these {} positions: none found", coverage.solved)));
    page.line(phrase("A wider range, from 0 or 1, may show one."));
  } else {
    page.line(page.bold(msg("A pattern that fits all {} positions", coverage.solved)));
  }
  add_draws(coverage, page);
  for (const Pattern& pattern : guess.patterns) {
    page.line("");
    page.field(pattern.proved ? phrase("Proved") : phrase("Observed"), pattern.text);
    page.field(guess.of_values ? phrase("Value is") : phrase("Loses if"), pattern.formula);
    if (!pattern.ranges_beyond.empty()) {
      page.field(phrase("Tested"),
                 msg("also on {} positions beyond those, a sample of {}", pattern.checked_beyond,
                     fmt::to_string(fmt::join(pattern.ranges_beyond, " "))));
    } else if (!pattern.proved) {
      page.field(phrase("Tested"),
                 msg("also on {} positions beyond those", pattern.checked_beyond));
    }
    if (!pattern.untested_constants.empty()) {
      page.field(phrase("Untested"),
                 msg("near {}, which the rules name: the game may change there",
                     fmt::to_string(fmt::join(pattern.untested_constants, ", "))));
    }
    if (!pattern.declaration) continue;
    page.heading(
        phrase("To use it at any size, put this line in the rules, in place of any other declare"));
    page.line(*pattern.declaration);
  }
  if (!guess.refuted.empty()) page.heading(phrase("These fit too, but fail further out"));
  for (const Refuted& refuted : guess.refuted)
    page.line(msg("  at {}: {}", language::member_text(refuted.at), printable(refuted.text, 200)));
  if (!guess.terms.empty()) {
    page.heading(msg("To search the OEIS for {}", guess.terms_are));
    page.line(fmt::to_string(fmt::join(guess.terms, ",")));
  }
  return page.finish();
}

std::string to_text(const Check& check, TextStyle style) {
  TextReport page(style);
  if (check.counterexample) {
    add_counterexample(*check.counterexample, page);
  } else if (!check.holds) {
    page.line(msg("unknown: the claim holds on {} positions, but the rest were out of reach.",
                  check.coverage.solved));
  } else if (check.by_proof) {
    page.line(msg("The claim holds on all these positions, by a proof."));
  } else {
    page.line({check.sampled ? phrase("The claim holds on {} random positions.")
                             : phrase("The claim holds on all {} positions."),
               check.coverage.solved});
  }
  if (check.proved) page.line(msg("It is proved to hold with no upper end to the ranges too."));
  if (!check.counterexample) add_draws(check.coverage, page);
  return page.finish();
}

}  // namespace lastmove::report
