#include "report/json.hpp"

#include "lastmove/explore.hpp"
#include "lastmove/sequence.hpp"
#include "report/json_values.hpp"

namespace lastmove {
namespace {

Json repetition_json(const std::optional<Repetition>& repetition) {
  const auto part = [&](std::uint64_t Repetition::*member) {
    return repetition ? decimal(*repetition.*member) : Json();
  };
  return {{"period", part(&Repetition::period)},
          {"preperiod", part(&Repetition::preperiod)},
          {"saltus", part(&Repetition::saltus)}};
}

Json move_json(const Answer::Move& move, bool counts_moves) {
  Json json{{"text", move.text},
            {"term", move.term},
            {"heap", or_null(move.heap)},
            {"take", or_null(move.take)},
            {"to", move.to}};
  if (move.result) json["result"] = name(*move.result);
  if (counts_moves) {
    json["distance"] = or_null(move.distance);
    json["value"] = or_null(move.value);
  }
  return json;
}

Json variables_json(const Variables& member) {
  Json json = Json::object();
  for (const Variable& variable : member) {
    Json numbers = Json::array();
    for (const std::int64_t number : variable.numbers) numbers.push_back(std::to_string(number));
    json[variable.name] = variable.is_list ? numbers : numbers[0];
  }
  return json;
}

std::string with_coverage(Json json, const Coverage& coverage) {
  json["checked"] = decimal(coverage.solved);
  json["skipped"] = decimal(coverage.skipped);
  json["draws"] = decimal(coverage.draws);
  if (coverage.stopped) json["stopped"] = *coverage.stopped;
  return one_line(json);
}

}  // namespace

std::string to_json(const Row& row) {
  return one_line({{"variables", variables_json(row.variables)},
                   {"position", row.position},
                   {"outcome", name(row.outcome)},
                   {"value", or_null(row.value)}});
}

std::string to_json(const Counts& counts) {
  Json json{{"win", counts.win},
            {"lose", counts.lose},
            {"draw", counts.draw},
            {"unknown", or_null(counts.unknown)},
            {"skipped", counts.skipped}};
  if (counts.stopped) json["stopped"] = *counts.stopped;
  return one_line(json);
}

std::string to_json(const Guess& guess) {
  Json patterns = Json::array();
  for (const Pattern& pattern : guess.patterns) {
    patterns.push_back({{"text", pattern.text},
                        {"proved", pattern.proved},
                        {guess.of_values ? "value_is" : "loses_if", pattern.formula}});
  }
  return with_coverage(
      {{"patterns", patterns}, {"terms", guess.terms}, {"terms_are", guess.terms_are}},
      guess.coverage);
}

std::string to_json(const Check& check) {
  Json json{{"holds", or_null(check.holds)}, {"counterexample", nullptr}};
  if (const auto& found = check.counterexample) {
    json["counterexample"] = {{"variables", variables_json(found->variables)},
                              {"position", found->position},
                              {"claimed", found->claimed},
                              {"actual", found->actual},
                              {"move", found->move ? move_json(*found->move, false) : Json()},
                              {"input", or_null(found->input)},
                              {"detail", or_null(found->detail)},
                              {"smallest", found->smallest}};
  }
  return with_coverage(json, check.coverage);
}

std::string to_json(const Answer& answer) {
  // Members are copied when an object grows, so the long list goes in last.
  Json json{{"position", answer.position},     {"outcome", name(answer.outcome)},
            {"value", or_null(answer.value)},  {"method", name(answer.method)},
            {"reason", answer.reason},         {"moves", Json::array()},
            {"more_moves", answer.more_moves}, {"move_count", or_null(answer.move_count)}};
  if (answer.counts_moves) json["distance"] = or_null(answer.distance);
  if (!answer.explanation.empty()) json["explanation"] = answer.explanation;
  if (answer.stopped) json["stopped"] = *answer.stopped;
  Json& moves = json["moves"];
  for (const Answer::Move& move : answer.moves)
    moves.push_back(move_json(move, answer.counts_moves));
  return one_line(json);
}

std::string to_json(const Sequence& sequence) {
  const std::optional<Sequence::Rare>& rare = sequence.rare;
  Json json{{"rules", sequence.rules},
            {"from", decimal(sequence.from)},
            {"to", decimal(sequence.to)},
            {"max", sequence.max_at ? decimal(sequence.max) : Json()},
            {"max_at", decimal(sequence.max_at)},
            {"zeros", decimal(sequence.zeros)},
            {"last_zero", decimal(sequence.last_zero)},
            {"rare_count", rare ? decimal(rare->count) : Json()},
            {"last_rare", rare ? decimal(rare->last) : Json()},
            {"rare_mask", rare ? decimal(rare->mask) : Json()},
            {"rare_alternates", rare ? Json(rare->alternates) : Json()}};
  if (sequence.stopped) {
    json["unknown_from"] = decimal(sequence.from + sequence.values.size);
    json["stopped"] = *sequence.stopped;
  }
  return one_line(json);
}

std::string to_json(const Period& period) {
  Json json{{"rules", period.rules}, {"proved", period.proved.has_value()}};
  json.update(repetition_json(period.proved));
  json["observed"] = period.observed ? repetition_json(period.observed) : Json();
  json["computed"] = decimal(period.computed);
  if (period.stopped) json["stopped"] = *period.stopped;
  return one_line(json);
}

std::string report::to_json(const Judgement& judgement) {
  Json json{{"outcome", name(judgement.outcome)}, {"card", nullptr}};
  if (judgement.card) json["card"] = std::to_string(*judgement.card);
  if (judgement.stopped) json["stopped"] = *judgement.stopped;
  return one_line(json);
}

std::string report::to_json(const std::vector<GameSummary>& games) {
  Json list = Json::array();
  for (const GameSummary& game : games) {
    list.push_back({{"name", game.name},
                    {"rules", game.rules},
                    {"example", game.example},
                    {"reach", game.reach}});
  }
  return one_line({{"games", list}});
}

std::string report::error_json(std::string_view message, std::size_t line, std::size_t column) {
  const auto place = [](std::size_t number) { return number == 0 ? Json() : Json(number); };
  return one_line(
      {{"error", {{"message", message}, {"line", place(line)}, {"column", place(column)}}}});
}

std::string report::json_string(std::string_view text) { return one_line(text); }

}  // namespace lastmove
