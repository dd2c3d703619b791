#include "engines/dense/lookup.hpp"

namespace lastmove::dense {

DenseTables* Lookup::tables_of(const VariantPtr& variant, const Context& context) {
  if (variant == variant_) return tables_.get();
  const auto file = variant->rule_file();
  const bool is_assumed = file && file->has_formula && context.assumed != nullptr;
  tables_ = file && !is_assumed ? DenseTables::of(*file->rules, context) : nullptr;
  variant_ = variant;
  return tables_.get();
}

Goal Lookup::goal_for(const Variant& variant, std::size_t items, Play play, bool wants_value) {
  if (play == Play::misere) return Goal::misere_outcomes;
  return wants_value || (items > 1 && variant.heap_rules() != nullptr) ? Goal::values
                                                                       : Goal::outcomes;
}

Result Lookup::known(const VariantPtr& variant, State items, Play play, bool wants_value,
                     const Context& context) {
  const DenseTables* tables = tables_of(variant, context);
  if (tables == nullptr) return {};
  const std::size_t length = variant->heap_rules() != nullptr ? 1 : items.size();
  const bool is_misere = play == Play::misere;
  if (items.empty() || (is_misere && (wants_value || length < items.size()))) return {};
  const Goal goal = goal_for(*variant, items.size(), play, wants_value);
  std::uint32_t total = 0;
  for (; !items.empty(); items = items.subspan(length)) {
    const auto value = tables->known(items.first(length), goal);
    if (!value) return {};
    total ^= *value;
  }
  return {lose_if(total == 0), std::nullopt,
          wants_value ? std::optional(Nimber(total)) : std::nullopt};
}

}  // namespace lastmove::dense
