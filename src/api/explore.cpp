#include <utility>

#include "api/call.hpp"
#include "explore/check.hpp"
#include "explore/count.hpp"
#include "guess/guess.hpp"
#include "report/wording.hpp"

namespace lastmove {
namespace {

// Reads the family and does the work on it, within one budget.
Coverage explore_family(const PositionFamily& family, const Options& options, api::Reader& reader,
                        Cache& cache, FunctionRef<void(explore::Explorer&)> work) {
  Coverage coverage;
  Budget budget(options.limits);
  const auto stopped = api::attempt([&] {
    explore::Readers readers{
        [&](std::string_view text) { return reader.position(notation::Scanner(text), budget); },
        [&](std::string_view text) { return reader.game(text, budget); }};
    explore::Explorer explorer(family, options, std::move(readers), {budget, cache}, coverage);
    work(explorer);
  });
  if (stopped) coverage.stopped = stopped;
  return coverage;
}

}  // namespace

Coverage Solver::table(const PositionFamily& family, const std::function<bool(const Row&)>& report,
                       const Options& options) {
  api::Reader reader(options);
  return explore_family(family, options, reader, *cache_, [&](explore::Explorer& explorer) {
    const auto progress = explorer.report_progress();
    Row row;
    explorer.space().each(explorer.budget(), [&](const Variables& member) {
      const auto position = explorer.admit(member);
      if (!position) return true;
      explore::Result result;
      explorer.attempt([&] { result = explorer.solve(*position, options.value); });
      row.variables = member;
      row.position = position->text();
      row.outcome = result.outcome;
      row.value = result.value ? std::optional(result.value->integer().to_string()) : std::nullopt;
      return report(row);
    });
  });
}

Counts Solver::count(const PositionFamily& family, const Options& options) {
  api::Reader reader(options);
  explore::Tally tally;
  std::optional<Integer> members;
  const Coverage coverage =
      explore_family(family, options, reader, *cache_, [&](explore::Explorer& explorer) {
        members = explorer.space().size(explorer.budget());
        explore::count(explorer, tally);
      });
  const Integer known = tally.win + tally.lose + tally.draw + tally.skipped + tally.left_out;
  return {.win = tally.win.to_string(),
          .lose = tally.lose.to_string(),
          .draw = tally.draw.to_string(),
          .unknown = members ? std::optional((*members - known).to_string()) : std::nullopt,
          .skipped = tally.skipped.to_string(),
          .stopped = coverage.stopped};
}

Guess Solver::guess(const PositionFamily& family, const Options& options) {
  api::Reader reader(options);
  Guess result{.of_values = options.value};
  result.coverage =
      explore_family(family, options, reader, *cache_, [&](explore::Explorer& explorer) {
        const guess::Findings findings = guess::find_patterns(explorer);
        for (const guess::Candidate& found : findings.patterns)
          result.patterns.push_back(
              {report::word(found.text, options.language), found.formula, found.proved});
        for (const std::int64_t term : findings.terms) result.terms.push_back(std::to_string(term));
        result.terms_are = report::word(findings.terms_are, options.language);
      });
  return result;
}

Check Solver::check(const PositionFamily& family, const Claim& claim,
                    const std::optional<Sampling>& sampling, const Options& options) {
  api::Reader reader(options);
  Check result{.sampled = sampling.has_value()};
  result.coverage =
      explore_family(family, options, reader, *cache_, [&](explore::Explorer& explorer) {
        explore::check(claim, sampling, explorer, result.counterexample);
      });
  if (!result.counterexample) {
    if (!result.coverage.stopped) result.holds = true;
    return result;
  }
  result.holds = false;
  const Answer answer =
      api::answer(notation::Scanner(result.counterexample->position), api::Listing::winning_moves,
                  {.moves = 1,
                   .search = options.search,
                   .language = options.language,
                   .limits = options.limits},
                  *cache_, reader);
  if (!answer.moves.empty()) result.counterexample->move = answer.moves[0];
  return result;
}

}  // namespace lastmove
