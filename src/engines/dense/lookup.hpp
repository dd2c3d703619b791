// Answers for many terms of a user's game, from their numbers alone.
#pragma once

#include "engines/dense/tables.hpp"
#include "model/variant.hpp"

namespace lastmove::dense {

class Lookup {
 public:
  /// The tables of that game. Null if it has none, or if a formula that it declares may answer.
  DenseTables* tables_of(const VariantPtr& variant, const Context& context);

  static Goal goal_for(const Variant& variant, std::size_t items, Play play, bool wants_value);

  /// `unknown` unless the tables have all that is needed. It solves nothing.
  Result known(const VariantPtr& variant, State items, Play play, bool wants_value,
               const Context& context);

 private:
  VariantPtr variant_;
  std::shared_ptr<DenseTables> tables_;
};

}  // namespace lastmove::dense
