#include "app/api/analyst.hpp"
#include "app/api/call.hpp"
#include "base/text.hpp"

namespace lastmove {
namespace {

using LosingReport = std::function<bool(const LosingStart&)>;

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

void list_by_solving(std::string_view game, const Integer& to, api::Call& call,
                     api::Analyst& analyst, const LosingReport& report) {
  Context& context = analyst.engine().context();
  Integer heap = 0;
  const Budget::Activity activity(context.budget,
                                  [&] { return msg("at heap {}", abridged(heap)); });
  for (; heap <= to; ++heap) {
    context.budget.check();
    const std::string text = std::string(game) + " " + heap.to_string();
    Position position;
    try {
      position = call.position(notation::Scanner(text), context.budget);
    } catch (const InputError& error) {
      throw BadInput(msg("losing needs a game on one heap, or wythoff, but '{}' is no position: {}",
                         printable(text), why(error)));
    }

    if (analyst.engine().result(position).outcome == Outcome::lose &&
        !report({position.text(), {heap.to_string()}}))
      return;
  }
}

}  // namespace

std::optional<Message> api::list_losing(std::string_view game, std::string_view to,
                                        const LosingReport& report, Call& call, Cache& cache) {
  Analyst analyst(call, cache);
  const Integer largest = notation::read_lone_number(to, msg("the largest heap"));
  return attempt([&] {
    const auto choice = call.game(game, analyst.budget());
    if (call.options().search && choice.variant && choice.variant->item_count() > 1)
      throw BadInput(msg("search lists the losses only of a game on one heap"));
    if (call.options().search || !choice.variant ||
        !list_by_formula(*choice.variant, largest, choice.play, analyst.engine().context(),
                         report)) {
      list_by_solving(game, largest, call, analyst, report);
    }
  });
}

std::optional<std::string> Solver::losing(std::string_view game, std::string_view to,
                                          const LosingReport& report, const Options& options) try {
  api::Call call(options);
  const auto stopped = api::list_losing(game, to, report, call, *cache_);
  return stopped ? std::optional(call.say(*stopped)) : std::nullopt;
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
