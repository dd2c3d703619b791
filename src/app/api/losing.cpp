#include <fmt/format.h>

#include "app/api/analyst.hpp"
#include "app/api/family_call.hpp"
#include "base/text.hpp"
#include "explore/family/results.hpp"

namespace lastmove {
namespace {

using api::LosingReport;

constexpr std::int64_t largest_in_a_range = INT64_MAX - 1;

bool list_by_formula(const Variant& variant, const Integer& to, Play play, Context context,
                     const LosingReport& report) {
  const std::string prefix = (play == Play::misere ? "misere " : "") + variant.id();
  LosingStart start;
  const Budget::Activity activity(
      context.budget, [&] { return msg("listed up to {}", printable(start.position)); });
  return variant.list_losing(to, play, context, [&](std::span<const Integer> heaps) {
    context.budget.spend(word_count(heaps.back()));
    start.position = prefix;
    start.heaps.clear();
    for (const Integer& heap : heaps)
      (start.position += ' ') += start.heaps.emplace_back(heap.to_string());
    return report(start);
  });
}

Options only_outcomes(Options options) {
  options.value = options.distance = false;
  options.shard = options.shards = 1;
  return options;
}

// Returns false if the report does.
bool list_members(explore::Explorer& explorer, const LosingReport& report) {
  bool wants_more = true;
  LosingStart start;
  each_loss(explorer, [&](const SolvedMember& member) {
    member.spell(start.position);
    start.heaps.clear();
    for (const Variable& variable : member.variables) {
      for (const std::int64_t number : variable.numbers)
        start.heaps.push_back(std::to_string(number));
    }
    return wants_more = report(start);
  });
  return wants_more;
}

bool ignores_order(const Variant& variant, Budget& budget) {
  const TermPtr term = variant.term(std::vector<Integer>(variant.item_count(), 1));
  return term && term->parts(budget, [](const Part& part) { return part.rules->is_symmetric(); });
}

// A variant's id quotes the name of a file, whose brackets would otherwise pass for an expression.
// The variables have names that no game's name or parameter is likely to hold.
PositionFamily family_of_starts(std::string_view game, const notation::GameChoice& choice,
                                const Integer& to, Budget& budget) {
  const VariantPtr& variant = choice.variant;
  const std::size_t heaps = variant ? std::max<std::size_t>(variant->item_count(), 1) : 1;
  PositionFamily family{
      .position = variant ? (choice.play == Play::misere ? "misere " : "") + variant->id()
                          : std::string(game),
      .unordered = heaps > 1 && ignores_order(*variant, budget)};
  for (std::size_t i = 1; i <= heaps; ++i) {
    family.position += fmt::format(" heap_{}", i);
    family.ranges.push_back(
        fmt::format("heap_{}=0..{}", i, std::min<Integer>(to, largest_in_a_range).small()));
  }
  return family;
}

}  // namespace

Coverage api::list_losing(std::string_view game, std::string_view to, const LosingReport& report,
                          Call& call, Cache& cache) {
  Coverage coverage;
  Analyst analyst(call, cache);
  const Integer largest = notation::read_lone_number(to, msg("the largest heap"));
  call.run(coverage, [&] {
    const auto choice = call.game(game, analyst.budget());
    const Context context = analyst.engine().context();
    if (!call.options().search && choice.variant &&
        list_by_formula(*choice.variant, largest, choice.play, context, report))
      return;
    const PositionFamily family = family_of_starts(game, choice, largest, context.budget);
    explore::Explorer explorer(family, call.options(), call.reader(), context, coverage);
    if (list_members(explorer, report) && largest > largest_in_a_range && !coverage.stopped)
      context.budget.give_up(
          msg("with no formula, the list goes only to heap {}", largest_in_a_range)
              .due_to(Cause::reach));
  });
  return coverage;
}

std::optional<std::string> Solver::losing(std::string_view game, std::string_view to,
                                          const LosingReport& report, const Options& options) try {
  api::Call call(only_outcomes(options));
  return api::list_losing(game, to, report, call, *cache_).stopped;
} catch (...) {
  rethrow_in(options.language);
}

Coverage Solver::losing(const PositionFamily& family, const LosingReport& report,
                        const Options& options) try {
  api::Call call(only_outcomes(options));
  return explore_family(family, call, *cache_, {.may_assume = true},
                        [&](explore::Explorer& explorer) { list_members(explorer, report); });
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
