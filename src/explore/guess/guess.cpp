// The steps of `guess`: solve every member, take a proved period if there is one, and otherwise
// search for a formula and try to refute it outside the ranges.

#include "explore/guess/guess.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/limits.hpp"
#include "explore/guess/guesser.hpp"
#include "explore/guess/heap_values.hpp"
#include "explore/guess/rule_numbers.hpp"
#include "explore/guess/widening.hpp"
#include "explore/prove/family_proof.hpp"

namespace lastmove::guess {
namespace {

void refuse_too_many_members(const explore::Explorer& explorer) {
  std::size_t members = 0;
  const bool fits = explorer.space().each(explorer.budget(), [&](const Variables& member) {
    return !explorer.passes_filter(member) || ++members <= limits::guessed;
  });
  if (fits) return;
  throw BadInput(msg("guess takes at most {} members, and so does export: give small ranges, such "
                     "as n=0..100. The formula that is found still takes large numbers",
                     limits::guessed)
                     .due_to(Cause::limit));
}

// Smallest first, as Evidence needs them.
std::vector<Sample> solve_all(explore::Explorer& explorer, Target target,
                              Budget::Reservation& memory) {
  const auto progress = explorer.report_progress();
  std::vector<Sample> samples;
  explorer.space().each_by_size(explorer.budget(), [&](const Variables& member) {
    if (!explorer.passes_filter(member)) return true;
    // A dense table answers without the member being made into a position.
    const Result known = explorer.result_by_table(member, dense::value_if(target == Target::value));
    const bool is_known = known.outcome != Outcome::unknown;
    const auto position = is_known ? std::nullopt : explorer.admit(member);
    if (!is_known && !position) return true;
    for (const Variable& variable : member)
      memory.grow(4 * sizeof variable + 16 * variable.numbers.size());
    const auto loses = [&] {
      return (is_known ? known.outcome : explorer.outcome_noting_draws(*position)) == Outcome::lose
                 ? 1
                 : 0;
    };
    const auto value = [&] {
      return is_known ? known.value->integer().small() : target_of(*position, target, explorer);
    };
    samples.push_back({member, target == Target::loses ? loses() : value()});
    ++explorer.coverage().solved;
    return true;
  });
  return samples;
}

// Whether the same pairs lose with their two numbers exchanged.
bool is_mirrored(const Evidence& evidence) {
  std::set<std::pair<std::int64_t, std::int64_t>> losing;
  for (const Sample& sample : evidence.samples()) {
    if (sample.target != 0)
      losing.emplace(sample.member[0].numbers[0], sample.member[1].numbers[0]);
  }
  return std::ranges::all_of(losing, [&](const auto& pair) {
    return losing.contains({pair.second, pair.first});
  });
}

// The terms to look up in the OEIS. Of mirrored pairs it lists only those with the smaller first.
void list_terms(const Evidence& evidence, const explore::Space& space, Findings& findings) {
  constexpr std::size_t most_terms = 40;
  const std::string names = fmt::to_string(fmt::join(space.names(), ", "));
  const bool of_values = evidence.target() == Target::value;
  const bool is_table =
      space.names().size() == 2 && !space.ranges()[0].is_list && !space.ranges()[1].is_list;
  findings.terms_are = !of_values ? msg("the losing {}", names)
                       : is_table ? msg("the values, by antidiagonals")
                                  : msg("the values, by {}", names);
  const bool lists_half = is_table && !of_values && is_mirrored(evidence);
  for (const Sample& sample : evidence.samples()) {
    if (findings.terms.size() >= most_terms) return;
    if (of_values) findings.terms.push_back(sample.target);
    if (of_values || sample.target == 0) continue;
    if (lists_half && sample.member[0].numbers > sample.member[1].numbers) continue;
    for (const Variable& variable : sample.member)
      findings.terms.insert(findings.terms.end(), variable.numbers.begin(), variable.numbers.end());
  }
}

// The numbers of the rules, and of variables that have just one, are likely to be in the formula.
std::vector<std::int64_t> likely_constants(explore::Explorer& explorer) {
  constexpr std::size_t most_constants = 4;
  std::vector<std::int64_t> constants;
  for (const explore::Range& range : explorer.space().ranges()) {
    if (range.size() == 1) constants.push_back(range.least());
  }
  std::ranges::copy(numbers_of_the_rules(explorer), std::back_inserter(constants));
  std::erase_if(constants, [](std::int64_t number) { return number <= largest_plain_constant; });
  constants.resize(std::min(constants.size(), most_constants));
  return constants;
}

// A proof has no upper ends, but keeps the lower ends, the lengths and the choices of the ranges.
bool does_proof_cover(const explore::Space& limits, const explore::Space& space) {
  return std::ranges::equal(
      space.ranges(), limits.ranges(),
      [](const explore::Range& range, const explore::Range& limit) {
        return range.lengths == limit.lengths && range.least() == limit.least() &&
               (!explore::is_a_choice(range) || range.intervals == limit.intervals);
      });
}

// Searches, tests what it finds beyond the ranges, and searches again with what that has shown.
class Inquiry {
 public:
  Inquiry(Evidence evidence, explore::Explorer& explorer, const explore::Space* limits,
          Findings& findings)
      : evidence_(std::move(evidence)),
        explorer_(explorer),
        limits_(limits),
        bounds_(Widening(explorer.space(), limits).bounds()),
        findings_(findings) {
    evidence_.suggest(likely_constants(explorer));
    single_ = values_of_single_heaps(explorer, evidence_, bounds_);
  }

  void run() {
    constexpr std::size_t most_refuted = 4;
    // Some seconds' worth. It is work and not time, so that every machine finds the same formula.
    constexpr std::uint64_t most_work = 30'000'000;
    end_of_work_ = explorer_.budget().spent() + most_work;
    while (findings_.refuted.size() < most_refuted && !explorer_.coverage().stopped) {
      // With little to go on, more evidence is a better use of work than more search.
      if (may_lengthen_series() && evidence_.most_cost() <= long_formula) {
        search(Effort::little);
        if (!findings_.pattern) lengthen_series();
      }
      if (!explorer_.coverage().stopped) search(Effort::all);
      if (!findings_.pattern && lengthen_series()) search(Effort::some);
      if (!findings_.pattern || explorer_.coverage().stopped || survives()) return;
    }
  }

 private:
  static constexpr int long_formula = 30;

  Tree formula() const { return findings_.pattern->whole(evidence_.variables()); }

  void search(Effort most) {
    Budget& budget = explorer_.budget();
    Guesser guesser(evidence_, single_, Vocabulary::with_measures, budget);
    // If a limit comes first, the best so far still fits every member.
    const auto stopped = attempt([&] {
      budget.within(end_of_work_ - std::min(end_of_work_, budget.spent()),
                    [&] { guesser.run(most); });
    });
    findings_.pattern = guesser.best();
    if (stopped) explorer_.note_stop(*stopped);
  }

  bool may_lengthen_series() const {
    return !is_lengthened_ && bounds_.ranges().size() == 1 && !bounds_.ranges()[0].is_list &&
           !explorer_.coverage().stopped;
  }

  // Where the gaps grow, a range holds too few losses to show their rule. So a family of one number
  // is solved further, once, for as long as that is cheap. Returns whether that added any.
  bool lengthen_series() {
    constexpr std::uint64_t most_work = 3'000'000;
    constexpr int most_growth = 15;
    constexpr int most_added = 50'000;
    const explore::Range& range = explorer_.space().ranges()[0];
    if (!may_lengthen_series()) return false;
    is_lengthened_ = true;
    const Integer last = std::min<Integer>(most_growth * range.size(), most_added) + range.most();
    std::vector<Sample> samples;
    const auto solve_more = [&] {
      Variables member = explorer_.space().largest();
      for (auto next = bounds_.ranges()[0].after(range.most()); next && *next <= last;
           next = bounds_.ranges()[0].after(*next)) {
        explorer_.budget().spend(16);
        member[0].numbers = {*next};
        if (const auto position =
                explorer_.passes_filter(member) ? explorer_.read(member) : std::nullopt)
          samples.push_back({member, target_of(*position, evidence_.target(), explorer_)});
      }
    };
    const auto stopped = attempt([&] { explorer_.outside_the_family(most_work, solve_more); });
    if (stopped) explorer_.note_stop(*stopped);
    if (stopped || samples.empty()) return false;
    evidence_.add(std::move(samples));
    return true;
  }

  // Returns false if the pattern is refuted, and there is more evidence to search with.
  bool survives() {
    OutsideTest& beyond = findings_.beyond;
    beyond = test_beyond(formula(), evidence_.target(), explorer_, limits_, evidence_.samples());
    if (beyond.counterexample) {
      std::vector<Sample> samples = std::move(beyond.samples);
      refute(beyond.counterexample->member);
      evidence_.add(std::move(samples));
      return false;
    }
    try_to_prove();
    if (findings_.pattern && !findings_.pattern->proved && is_unconfirmed()) {
      findings_.pattern.reset();
      beyond = {};
    }
    return true;
  }

  // A long formula, or one that was made to fit the counterexamples of another, has yet to predict
  // something.
  bool is_unconfirmed() const {
    constexpr std::size_t fewest_predicted = 32;
    const bool is_suspect = !findings_.refuted.empty() || findings_.pattern->cost > long_formula;
    return is_suspect && findings_.beyond.samples.size() < fewest_predicted &&
           !findings_.beyond.has_reached_the_end && !explorer_.coverage().stopped;
  }

  void try_to_prove() {
    const explore::Space& space = explorer_.space();
    const auto [is_proved, against] = explore::try_at_every_size(
        to_lua(formula()), evidence_.target() == Target::value, explorer_);
    if (is_proved && (limits_ == nullptr || does_proof_cover(*limits_, space))) {
      findings_.pattern->proved = true;
      findings_.beyond = {};
    }
    if (against && (limits_ != nullptr ? bounds_.contains(against->first)
                                       : is_further_out(against->first, space)))
      refute(against->first);
  }

  void refute(const Variables& member) {
    findings_.refuted.emplace_back(*std::exchange(findings_.pattern, {}), member);
    findings_.beyond = {};
  }

  Evidence evidence_;
  std::optional<Evidence> single_;  // the values of single heaps
  explore::Explorer& explorer_;
  const explore::Space* limits_;
  explore::Space bounds_;
  Findings& findings_;
  std::uint64_t end_of_work_ = 0;
  bool is_lengthened_ = false;
};

}  // namespace

Tree simplest_formula(Evidence evidence, std::uint64_t work, Budget& budget) {
  const Variables variables = evidence.variables();
  std::optional<Guesser> search;
  budget.within(work, [&] {
    search.emplace(std::move(evidence), std::nullopt, Vocabulary::plain, budget).run();
  });
  return search && search->best() ? search->best()->whole(variables) : nullptr;
}

Findings find_pattern(explore::Explorer& explorer, Target target, const explore::Space* limits) {
  Budget& budget = explorer.budget();
  Budget::Reservation memory(budget, 0);
  refuse_too_many_members(explorer);
  explorer.check_names();
  std::vector<Sample> samples = solve_all(explorer, target, memory);
  if (samples.empty())
    throw BadInput(
        msg("there is nothing to guess from: no member passes the filter and is a position"));
  Evidence evidence(std::move(samples), target, explorer.items());
  Findings findings{proved_period(explorer, evidence)};
  list_terms(evidence, explorer.space(), findings);
  if (findings.pattern) return findings;

  const Budget::Activity activity(budget, [] { return msg("looking for a formula"); });
  Inquiry(std::move(evidence), explorer, limits, findings).run();
  return findings;
}

}  // namespace lastmove::guess
