#include "app/page/proof.hpp"
#include "app/page/sample.hpp"
#include "commands/request/routes.hpp"

namespace lastmove::request {

std::string prove_route(const Fields& fields) {
  const commands::Arguments arguments = fields.arguments_of(commands::prove_command());
  const Proof proof = Solver().prove(page::without_upper_ends(read_family(arguments)),
                                     read_claim(arguments), arguments.options());
  std::string json = to_json(proof);
  json.back() = ',';
  return json + JsonWriter().field("certificate", proof.certificate).close('}').take();
}

std::string trace_route(const Fields& fields) {
  const page::Trace trace =
      page::trace_of(fields.text("certificate"), fields.texts("numbers"), fields.options());
  const auto step_fields = [](const page::Trace::Step& step) {
    return [&step](JsonWriter& json) {
      json.field("place", step.place.to_string()).field("digits", step.digits);
    };
  };
  return json_object([&](JsonWriter& json) {
    json.list("numbers", trace.numbers, [](const Integer& number) { return number.to_string(); });
    json.list("steps", trace.steps, step_fields);
  });
}

std::string sample_route(const Fields& fields) {
  const commands::Arguments arguments = fields.arguments_of(commands::batch_command());
  Layout layout = read_layout(arguments);
  layout.game = arguments.words[0];
  layout.lines = true;
  const std::vector<BatchResult> cases = page::answer_sample(
      fields.text("sample"), layout, fields.typed("limits").value_or(""), arguments.options());
  const auto case_fields = [](const BatchResult& result) {
    return [&result](JsonWriter& json) {
      json.field("line", result.line).field("printed", result.printed);
      json.field("outcome", result.answer.outcome).field("method", result.answer.method);
    };
  };
  return json_object([&](JsonWriter& json) { json.list("cases", cases, case_fields); });
}

}  // namespace lastmove::request
