// The commands for a family of positions, as the workbench shows them.
#include "app/api/contest.hpp"
#include "app/report/text.hpp"
#include "app/request/routes.hpp"
#include "base/error.hpp"

namespace lastmove::request {
namespace {

PositionFamily family_in(const Fields& fields) {
  return {fields.text("position"), {fields.text("ranges")}};
}

Claim claim_in(const Fields& fields, const Options& options) {
  const std::string formula = fields.text("formula");
  return options.value ? Claim(ValueIs{formula}) : Claim(LosesIf{formula});
}

}  // namespace

std::string table_route(const Fields& fields) {
  constexpr std::size_t most_rows = 500;
  JsonWriter json;
  json.open('{').key("rows").open('[');
  std::size_t rows = 0;
  const auto add = [&](const Row& row) {
    if (++rows > most_rows) return false;
    json.open('{').field("position", row.position).field("outcome", row.outcome);
    json.field("value", row.value).close('}');
    return true;
  };
  const Coverage coverage = Solver().table(family_in(fields), add, fields.options({"value"}));
  return json.close(']').field("more", rows > most_rows).stop_of(coverage).close('}').take();
}

std::string guess_route(const Fields& fields) {
  const Options options = fields.options({"value"});
  const Guess guess = Solver().guess(family_in(fields), options);
  return json_object([&](JsonWriter& json) {
    json.field("text", report::to_text(guess, {options.language}));
    if (!guess.patterns.empty()) json.field("formula", guess.patterns[0].formula);
  });
}

std::string check_route(const Fields& fields) {
  const Options options = fields.options({"value"});
  const Check check = Solver().check(family_in(fields), claim_in(fields, options), {}, options);
  return json_object(
      [&](JsonWriter& json) { json.field("text", report::to_text(check, {options.language})); });
}

std::string export_route(const Fields& fields) {
  const Options options = fields.options({"value"});
  const api::Problem problem{
      family_in(fields),
      {.cases = fields.text("layout") == "cases",
       .until_zero = fields.text("layout") == "until-zero",
       .read = fields.text("read")},
      {fields.text("print"), {fields.text("win"), fields.text("lose"), "draw"}}};
  const api::Export made = api::export_solution(
      problem,
      fields.text("formula").empty() ? std::nullopt : std::optional(claim_in(fields, options)),
      options);
  const report::TextStyle style{options.language};
  return json_object([&](JsonWriter& json) {
    json.field("source", made.source).stop_of(made.coverage);
    json.field("text", made.guess   ? report::to_text(*made.guess, style)
                       : made.check ? report::to_text(*made.check, style)
                                    : "");
  });
}

}  // namespace lastmove::request
