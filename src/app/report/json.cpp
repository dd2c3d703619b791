#include "app/report/json.hpp"

#include "lastmove/proof.hpp"

namespace lastmove {
namespace {

auto fields_of(const Answer::Move& move, bool counts_moves) {
  return [&move, counts_moves](JsonWriter& json) {
    json.field("text", move.text).field("term", move.term).field("heap", move.heap);
    json.field("take", move.take).field("to", move.to);
    if (move.result) json.field("result", move.result);
    if (counts_moves) json.field("distance", move.distance);
    if (counts_moves || move.value) json.field("value", move.value);
  };
}

auto fields_of(const Variables& member) {
  return [&member](JsonWriter& json) {
    const auto spelt = [](std::int64_t number) { return std::to_string(number); };
    for (const auto& [name, is_list, numbers] : member)
      is_list ? json.list(name, numbers, spelt) : json.field(name, spelt(numbers[0]));
  };
}

auto fields_of(const Counterexample& found) {
  return [&found](JsonWriter& json) {
    json.field("variables", fields_of(found.variables)).field("position", found.position);
    json.field("claimed", found.claimed).field("actual", found.actual);
    json.field("move", found.move ? std::optional(fields_of(*found.move, false)) : std::nullopt);
    json.field("input", found.input)
        .field("detail", found.detail)
        .field("smallest", found.smallest);
    if (found.outside) json.field("outside", true);
  };
}

auto fields_of(const std::optional<Repetition>& cycle, bool with_saltus = true) {
  return [&cycle, with_saltus](JsonWriter& json) {
    json.field("period", cycle ? Decimal{cycle->period} : Decimal{});
    json.field("preperiod", cycle ? Decimal{cycle->preperiod} : Decimal{});
    if (with_saltus) json.field("saltus", cycle ? Decimal{cycle->saltus} : Decimal{});
  };
}

void write_coverage(const Coverage& coverage, JsonWriter& json) {
  json.field("checked", Decimal{coverage.solved}).field("skipped", Decimal{coverage.skipped});
  json.field("draws", Decimal{coverage.draws}).stop_of(coverage);
}

template <class Result>
std::string whole_object(const Result& result) {
  return json_object([&](JsonWriter& json) { report::write_fields(result, json); });
}

}  // namespace

void report::write_fields(const Row& row, JsonWriter& json) {
  json.field("variables", fields_of(row.variables)).field("position", row.position);
  json.field("outcome", row.outcome).field("value", row.value);
  if (row.counts_moves) json.field("distance", row.distance);
}

void report::write_fields(const Sequence& sequence, JsonWriter& json) {
  const std::optional<Sequence::Rare>& rare = sequence.rare;
  json.field("rules", sequence.rules)
      .field("from", Decimal{sequence.from})
      .field("to", Decimal{sequence.to});
  json.field("max", sequence.max_at ? Decimal{sequence.max} : Decimal{})
      .field("max_at", Decimal{sequence.max_at});
  json.field("zeros", Decimal{sequence.zeros}).field("last_zero", Decimal{sequence.last_zero});
  json.field("rare_count", rare ? Decimal{rare->count} : Decimal{});
  json.field("last_rare", rare ? Decimal{rare->last} : Decimal{});
  json.field("rare_mask", rare ? Decimal{rare->mask} : Decimal{});
  json.field("rare_alternates", rare ? std::optional(rare->alternates) : std::nullopt);
  if (sequence.stopped) json.field("unknown_from", Decimal{sequence.from + sequence.count});
  json.stop_of(sequence);
}

void report::write_fields(const Period& period, JsonWriter& json) {
  fields_of(period.proved)(
      json.field("rules", period.rules).field("proved", period.proved.has_value()));
  json.field("observed",
             period.observed ? std::optional(fields_of(period.observed)) : std::nullopt);
  json.field("computed", Decimal{period.computed});
  if (period.outcomes) json.field("outcomes", true);
  json.stop_of(period);
}

void report::write_fields(const Quotient& quotient, JsonWriter& json) {
  const auto name_of = [&](std::uint32_t x) -> std::string_view { return quotient.elements.at(x); };
  json.field("rules", quotient.rules).field("complete", quotient.period.has_value());
  json.field("to", Decimal{quotient.to}).field("order", quotient.elements.size());
  json.field("losing", quotient.losing_elements.size());
  json.list("losing_elements", quotient.losing_elements, name_of);
  json.list("heap_elements", quotient.heap_elements, name_of);
  fields_of(quotient.period, false)(json);
  json.field("presentation", quotient.presentation).stop_of(quotient);
}

void report::write_fields(const Answer& answer, JsonWriter& json) {
  json.field("position", answer.position)
      .field("outcome", answer.outcome)
      .field("value", answer.value);
  if (answer.loopy_value) json.field("loopy_value", answer.loopy_value);
  json.field("method", answer.method).field("reason", answer.reason);
  json.list("moves", answer.moves,
            [&](const auto& move) { return fields_of(move, answer.counts_moves); });
  json.field("more_moves", answer.more_moves).field("move_count", answer.move_count);
  if (answer.counts_moves) json.field("distance", answer.distance);
  if (!answer.explanation.empty()) json.field("explanation", answer.explanation);
  if (answer.searched) json.field("searched", *answer.searched);
  json.stop_of(answer);
}

std::string to_json(const Answer& answer) { return whole_object(answer); }
std::string to_json(const Row& row) { return whole_object(row); }
std::string to_json(const Sequence& sequence) { return whole_object(sequence); }
std::string to_json(const Period& period) { return whole_object(period); }
std::string to_json(const Quotient& quotient) { return whole_object(quotient); }

std::string to_json(const Counts& counts) {
  return json_object([&](JsonWriter& json) {
    json.field("win", counts.win).field("lose", counts.lose).field("draw", counts.draw);
    json.field("unknown", counts.unknown).field("skipped", counts.skipped);
    if (const auto& sums = counts.sums)
      json.key("sums")
          .open('{')
          .field("win", sums->win)
          .field("lose", sums->lose)
          .field("draw", sums->draw)
          .close('}');
    json.assumption_of(counts).stop_of(counts);
  });
}

namespace {

void write_fields(const Guess& guess, JsonWriter& json) {
  const std::string_view key = guess.of_values ? "value_is" : "loses_if";
  json.key("patterns").open('[');
  for (const Pattern& pattern : guess.patterns) {
    json.open('{')
        .field("text", pattern.text)
        .field("proved", pattern.proved)
        .field(key, pattern.formula);
    json.field("declaration", pattern.declaration)
        .field("checked_beyond", Decimal{pattern.checked_beyond});
    json.field("ranges_beyond", pattern.ranges_beyond)
        .list("untested_constants", pattern.untested_constants,
              [](std::int64_t number) { return std::to_string(number); })
        .close('}');
  }
  json.close(']').key("refuted").open('[');
  for (const auto& [text, formula, at] : guess.refuted)
    json.open('{').field("text", text).field(key, formula).field("at", fields_of(at)).close('}');
  json.close(']').field("terms", guess.terms).field("terms_are", guess.terms_are);
  write_coverage(guess.coverage, json);
}

void write_fields(const Check& check, JsonWriter& json) {
  const auto& found = check.counterexample;
  json.field("holds", check.holds)
      .field("counterexample", found ? std::optional(fields_of(*found)) : std::nullopt);
  if (check.by_proof) json.field("method", Method::proof);
  write_coverage(check.coverage, json.field("proved", check.proved));
}

}  // namespace

std::string to_json(const Guess& guess) {
  return json_object([&](JsonWriter& json) { write_fields(guess, json); });
}

std::string to_json(const Check& check) {
  return json_object([&](JsonWriter& json) { write_fields(check, json); });
}

std::string to_json(const Proof& proof) {
  return json_object([&](JsonWriter& json) {
    json.field("proved", proof.proved).field("about", proof.about);
    if (proof.proved == true) {
      const Proof::Automaton& automaton = proof.automaton;
      json.field("numeration", proof.numeration).field("states", automaton.next.size());
      if (proof.formula) json.field(proof.of_values ? "value_is" : "loses_if", proof.formula);
      json.field("rank", proof.rank).key("automaton").open('{');
      json.field("reads", automaton.reads)
          .field("digits", automaton.digits)
          .field("next", automaton.next);
      json.field("accepts", automaton.accepts).close('}');
    }
    if (proof.counterexample) json.field("counterexample", fields_of(*proof.counterexample));
    if (proof.stopped) json.stop_of(proof).field("hindrance", proof.hindrance);
  });
}

std::string to_json(const ExportedSolution& exported) {
  return json_object([&](JsonWriter& json) {
    if (exported.source)
      return void(json.field("source", exported.source).field("basis", exported.basis));
    exported.check
        ? write_fields(*exported.check, json)
        : write_fields(exported.guess.value_or(Guess{.coverage = exported.coverage}), json);
    json.field("obstacles", exported.obstacles);
  });
}

std::string to_json(const GeneratedTests& tests) {
  return json_object([&](JsonWriter& json) {
    json.field("tests", Decimal{tests.files.size()}).field("cases", Decimal{tests.cases});
    if (!tests.failed.empty()) json.field("failed", tests.failed).field("faults", tests.faults);
    json.field("losses", Decimal{tests.losses})
        .assumption_of(tests.coverage)
        .stop_of(tests.coverage);
  });
}

std::string to_json(const CanonicalForm& found) {
  return json_object([&](JsonWriter& json) {
    json.field("form", found.form).field("birthday", found.birthday);
    json.field("misere_value", Decimal{found.misere_value});
    if (found.compares)
      json.field("equal", found.equal).field("distinguisher", found.distinguisher);
    json.stop_of(found);
  });
}

std::string to_json(const Verification& verification) {
  return json_object([&](JsonWriter& json) {
    json.field("valid", verification.valid)
        .field("reason", verification.reason)
        .field("position", verification.position);
    if (verification.cause) json.field("cause", verification.cause);
  });
}

std::string report::to_json(const Judgement& judgement) {
  const Decimal card =
      judgement.card ? Decimal{static_cast<std::uint64_t>(*judgement.card)} : Decimal{};
  return json_object([&](JsonWriter& json) {
    json.field("outcome", judgement.outcome).field("card", card).stop_of(judgement);
  });
}

std::string report::to_json(const std::vector<GameSummary>& games) {
  JsonWriter json;
  json.open('{').key("games").open('[');
  for (const auto& [name, rules, example, reach] : games) {
    json.open('{')
        .field("name", name)
        .field("rules", rules)
        .field("example", example)
        .field("reach", reach)
        .close('}');
  }
  return json.close(']').close('}').take();
}

}  // namespace lastmove
