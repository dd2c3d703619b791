#include "app/api/family_call.hpp"
#include "explore/check/check.hpp"
#include "explore/family/count.hpp"
#include "explore/family/results.hpp"
#include "explore/guess/declaration.hpp"
#include "explore/prove/family_proof.hpp"
#include "language/members.hpp"

namespace lastmove {
namespace {

void write_counts(const Counting& counting, explore::Explorer& explorer, Counts& counts) {
  const Integer modulus = counting.modulus;
  const Integer members = explorer.space().size(explorer.budget(), modulus);
  explore::Tally tally;
  const auto stopped = attempt([&] { explore::count(explorer, modulus, counting.sum, tally); });
  if (stopped) explorer.note_stop(*stopped);
  const Integer unknown =
      members - tally.win - tally.lose - tally.draw - tally.skipped - tally.left_out;
  // To spell out millions of digits takes longer than to find them.
  constexpr double seconds_a_bit = 5e-8;
  std::size_t bits = 0;
  if (modulus == 0)
    bits = bit_length(tally.win) + bit_length(tally.lose) + bit_length(tally.skipped) +
           bit_length(unknown);
  explorer.budget().require_time(seconds_a_bit * static_cast<double>(bits));
  const auto spelt = [&](const Integer& n) {
    return (modulus == 0 ? n : (n % modulus + modulus) % modulus).to_string();
  };
  counts = {spelt(tally.win), spelt(tally.lose), spelt(tally.draw), spelt(unknown),
            spelt(tally.skipped)};
  if (modulus != 0 && explorer.coverage().stopped)
    counts.unknown.reset();  // a remainder of 0 would mislead
  if (counting.sum)
    counts.sums = {spelt(tally.sums[0]), spelt(tally.sums[1]), spelt(tally.sums[2])};
}

// Most false claims fail on a small member, so those are tried first. Returns false if it settles
// nothing.
bool check_by_proof(const Claim& claim, explore::Explorer& explorer, const api::Call& call,
                    Check& check) {
  constexpr std::uint64_t brief_work = 1 << 17;
  std::optional<Counterexample> small;
  explorer.budget().within(brief_work, [&] { explore::check(claim, {}, explorer, small); });
  explorer.coverage() = {};
  if (small) return false;
  const Proof proof = api::proof_of(claim, explorer, call);
  check.counterexample = proof.counterexample;
  return check.by_proof = proof.proved.has_value();
}

}  // namespace

Coverage api::explore_family(const PositionFamily& family, Call& call, Cache& cache,
                             FamilyNeeds needs, FunctionRef<void(explore::Explorer&)> work) {
  Coverage coverage;
  Budget budget = call.budget();
  std::optional<Message> assumed;
  call.run(coverage, [&] {
    explore::Explorer explorer(
        family, call.options(), call.reader(),
        {budget, cache, needs.may_assume && !call.options().search ? &assumed : nullptr}, coverage,
        needs.may_have_long_lists);
    work(explorer);
  });
  if (assumed) coverage.assumed = call.say(*assumed);
  return coverage;
}

void api::write_guess(const guess::Findings& findings, explore::Explorer& explorer, Guess& guess) {
  const Language language = explorer.options().language;
  const Variables variables = explorer.space().variables();
  if (const auto& found = findings.pattern) {
    const std::string line =
        declaration_for(*found, findings.beyond,
                        guess.of_values ? guess::Target::value : guess::Target::loses, explorer);
    guess.patterns.push_back({found->words(variables).in(language), to_lua(found->whole(variables)),
                              found->proved, line.empty() ? std::nullopt : std::optional(line),
                              findings.beyond.samples.size(), findings.beyond.ranges,
                              findings.beyond.untested_constants});
  }
  for (const auto& [pattern, member] : findings.refuted)
    guess.refuted.push_back(
        {pattern.words(variables).in(language), to_lua(pattern.whole(variables)), member});
  for (const std::int64_t term : findings.terms) guess.terms.push_back(std::to_string(term));
  guess.terms_are = findings.terms_are.in(language);
}

std::optional<Answer::Move> api::shown_win(const Variables& member, explore::Explorer& explorer,
                                           const api::Call& call) {
  std::optional<Answer::Move> shown;
  attempt([&] {
    const Position position = explorer.read(member).value();
    const auto winning = explorer.engine().solve(position).best_winning_move(explorer.budget());
    if (winning)
      shown = solve::listed_move(position, winning->term, winning->move, call.options().language);
  });
  return shown;
}

void api::write_check(const Claim& claim, const std::optional<Sampling>& sampling,
                      explore::Explorer& explorer, const Call& call, Check& check) {
  check.sampled = sampling.has_value();
  std::optional<Counterexample>& found = check.counterexample;
  const auto stopped = attempt([&] { explore::check(claim, sampling, explorer, found); });
  if (stopped) explorer.note_stop(*stopped);
  if (found) found->move = shown_win(found->variables, explorer, call);
}

// A declared formula says nothing of distances, and must not be at odds with them.
Coverage api::each_member(const PositionFamily& family, Sink<SolvedMember> sink, Call& call,
                          Cache& cache) {
  return explore_family(family, call, cache, {.may_assume = !call.options().distance},
                        [&](explore::Explorer& explorer) { each_result(explorer, sink); });
}

Coverage Solver::table(const PositionFamily& family, const std::function<bool(const Row&)>& report,
                       const Options& options) try {
  api::Call call(options);
  Row row{.counts_moves = options.distance};
  const auto add = [&](const SolvedMember& member) {
    member.fill_in(row);
    return report(row);
  };
  return each_member(family, add, call, *cache_);
} catch (...) {
  rethrow_in(options.language);
}

Counts Solver::count(const PositionFamily& family, const Options& options) {
  return count(family, {}, options);
}

Counts Solver::count(const PositionFamily& family, const Counting& counting,
                     const Options& options) try {
  api::Call call(options);
  Counts counts{.win = "0", .lose = "0", .draw = "0", .skipped = "0"};
  const Coverage coverage = explore_family(
      family, call, *cache_, {.may_assume = true, .may_have_long_lists = counting.modulus != 0},
      [&](explore::Explorer& explorer) { write_counts(counting, explorer, counts); });
  counts.stopped = coverage.stopped;
  counts.cause = coverage.cause;
  counts.assumed = coverage.assumed;
  return counts;
} catch (...) {
  rethrow_in(options.language);
}

Guess Solver::guess(const PositionFamily& family, const Options& options) try {
  api::Call call(options);
  Guess result{.of_values = options.value};
  result.coverage = explore_family(family, call, *cache_, {}, [&](explore::Explorer& explorer) {
    api::write_guess(
        find_pattern(explorer, options.value ? guess::Target::value : guess::Target::loses),
        explorer, result);
  });
  return result;
} catch (...) {
  rethrow_in(options.language);
}

Check Solver::check(const PositionFamily& family, const Claim& claim,
                    const std::optional<Sampling>& sampling, const Options& options) try {
  api::Call call(options);
  Check result{.sampled = sampling.has_value()};
  const std::optional<Counterexample>& found = result.counterexample;
  result.coverage = explore_family(family, call, *cache_, {}, [&](explore::Explorer& explorer) {
    const std::string* formula = explore::expression_of(claim);
    const bool is_too_large = formula != nullptr && !sampling && options.shards == 1 &&
                              work_for_a_proof(explorer) == prove::Prover::usual_work;
    if (!is_too_large || !check_by_proof(claim, explorer, call, result))
      write_check(claim, sampling, explorer, call, result);
    if (found || formula == nullptr) return;
    const auto [is_proved, against] =
        try_at_every_size(*formula, std::holds_alternative<ValueIs>(claim), explorer);
    result.proved = is_proved;
    if (against) {
      call.notes().say(msg("the claim is not true at every size: it fails at {}",
                           language::member_text(against->first)));
    }
  });
  if (found || !result.coverage.stopped) result.holds = !found;
  return result;
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
