#include "engines/solve/searched_term.hpp"

namespace lastmove::solve {
namespace {

void explain_value(const Term& term, Engine& engine, Working& working) {
  constexpr std::size_t most_shown = 100;
  std::vector<Integer> values;
  for (const search::OwnedPart& part : parts_of(term, engine.budget()))
    values.push_back(engine.search_value(part.part())->integer());
  if (values.size() > 1) {
    working.push_back(msg("The Grundy values of the heaps add by xor:"));
    return show_binary_columns(values, 2, engine.budget(), working);
  }
  working.push_back(msg("The Grundy value is the least that no move leads to:"));
  std::size_t shown = 0;
  term.moves(engine.budget(), [&](const Move& move) {
    const Nimber next = engine.search_value(*move.after());
    working.push_back(++shown > most_shown ? verbatim("  …")
                                           : msg("  {}: value {}", move.text, next.integer()));
    return shown <= most_shown;
  });
}

Message value_reason(const Nimber& value, bool is_by_table) {
  if (is_by_table) {
    return value.is_zero()
               ? msg("A table of the positions up to this one gives the Grundy value 0.")
               : msg("A table of the positions up to this one gives the Grundy value {}, not 0.",
                     value.integer());
  }
  return value.is_zero() ? msg("Search finds the Grundy value 0.")
                         : msg("Search finds the Grundy value {}, not 0.", value.integer());
}

}  // namespace

Verdict verdict_from_value(const Term& term, const Nimber& value, Engine& engine) {
  const bool is_by_table = engine.method() == Method::table;
  return {.outcome = lose_if(value.is_zero()),
          .method = is_by_table ? Method::table : Method::search,
          .reason = value_reason(value, is_by_table),
          .winning = engine.moves_to_value(term, Nimber()),
          .explain = [&term, &engine](Working& working) { explain_value(term, engine, working); },
          .value = value};
}

}  // namespace lastmove::solve
