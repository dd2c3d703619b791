// Answers for many terms of a user's game, from their numbers alone.
#pragma once

#include "engines/dense/tables.hpp"
#include "model/variant.hpp"

namespace lastmove::dense {

/// What is wanted of a position. The last two tell the outcome too.
enum class Measure : std::uint8_t { outcome, value, distance };

constexpr Measure value_if(bool is_wanted) { return is_wanted ? Measure::value : Measure::outcome; }

/// Those that the cache keeps for a built-in game, by its rules as text. Null if it has none such.
std::shared_ptr<DenseTables> tables_from_text(const Variant& variant, std::size_t items,
                                              const Context& context);

class Lookup {
 public:
  /// The tables of that game, for terms with so many items. Null if it has none, or if a formula
  /// that it declares may answer. A built-in game has them only for distances, for which it has no
  /// shortcut.
  DenseTables* tables_of(const VariantPtr& variant, std::size_t items, Measure measure,
                         const Context& context);

  /// Nothing if no table can tell that of such a term.
  static std::optional<Goal> goal_for(const Variant& variant, std::size_t items, Play play,
                                      Measure measure);

  /// From what a table for that goal has, as DenseTables::known gives it.
  static Result result_from(std::uint32_t known, Play play, Measure measure) {
    if (measure == Measure::distance) return result_at_distance(known, play);
    return {lose_if(known == 0), std::nullopt,
            measure == Measure::value ? std::optional(Nimber(known)) : std::nullopt};
  }

  /// `unknown` unless the tables have all that is needed. It solves nothing.
  Result known(const VariantPtr& variant, State items, Play play, Measure measure,
               const Context& context);

 private:
  struct Found {
    VariantPtr variant;
    std::size_t items = 0;
    std::shared_ptr<DenseTables> tables;
  };

  Found usual_;
  Found of_distances_;
};

}  // namespace lastmove::dense
