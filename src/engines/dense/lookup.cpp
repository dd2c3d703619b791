#include "engines/dense/lookup.hpp"

#include "language/lua/rule_file.hpp"

namespace lastmove::dense {
std::shared_ptr<DenseTables> tables_from_text(const Variant& variant, std::size_t items,
                                              const Context& context) {
  const auto text = variant.rule_text(items);
  if (!text || !text->more_numbers.empty() ||
      !std::ranges::all_of(text->parameters, &Integer::is_small))
    return nullptr;
  const std::string key = "as text: " + variant.id() + '\n' + text->code;
  if (auto kept = context.cache.find<DenseTables>(key)) return kept;
  std::vector<std::int64_t> parameters;
  for (const Integer& parameter : text->parameters) parameters.push_back(parameter.small());
  language::RuleFile file(text->code, parameters, context.budget, Notes());
  const language::TypedProgram* moves = file.compiled_moves(context.budget).program();
  return moves == nullptr ? nullptr
                          : context.cache.keep(key, std::make_shared<DenseTables>(*moves, true));
}

DenseTables* Lookup::tables_of(const VariantPtr& variant, std::size_t items, Measure measure,
                               const Context& context) {
  const bool is_distance = measure == Measure::distance;
  Found& last = is_distance ? of_distances_ : usual_;
  if (variant == last.variant && (!is_distance || items == last.items)) return last.tables.get();
  std::shared_ptr<DenseTables> tables;
  if (const auto file = variant->rule_file()) {
    if (is_distance || !file->has_formula || context.assumed == nullptr)
      tables = DenseTables::of(*file->rules, context);
  } else if (is_distance) {
    tables = tables_from_text(*variant, items, context);
  }
  last = {variant, items, std::move(tables)};
  return last.tables.get();
}

// Of all that a table can hold, only values add up over several heaps.
std::optional<Goal> Lookup::goal_for(const Variant& variant, std::size_t items, Play play,
                                     Measure measure) {
  const bool is_sum = items > 1 && variant.heap_rules() != nullptr;
  const bool is_normal = play == Play::normal;
  if (items == 0) return std::nullopt;
  if (measure == Measure::value || (is_sum && measure == Measure::outcome))
    return is_normal ? std::optional(Goal::values) : std::nullopt;
  if (is_sum) return std::nullopt;
  if (measure == Measure::distance) return is_normal ? Goal::distances : Goal::misere_distances;
  return is_normal ? Goal::outcomes : Goal::misere_outcomes;
}

Result Lookup::known(const VariantPtr& variant, State items, Play play, Measure measure,
                     const Context& context) {
  const auto goal = goal_for(*variant, items.size(), play, measure);
  const DenseTables* tables = goal ? tables_of(variant, items.size(), measure, context) : nullptr;
  if (tables == nullptr) return {};
  const std::size_t length = variant->heap_rules() != nullptr ? 1 : items.size();
  std::uint32_t total = 0;
  for (; !items.empty(); items = items.subspan(length)) {
    const auto value = tables->known(items.first(length), *goal);
    if (!value) return {};
    total ^= *value;
  }
  return result_from(total, play, measure);
}

}  // namespace lastmove::dense
