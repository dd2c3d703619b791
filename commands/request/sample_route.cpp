// What a judge's sample input gives if it is read in one way. The first fault refuses that way.
#include <sstream>

#include "commands/request/routes.hpp"

namespace lastmove::request {

std::string sample_route(const Fields& fields) {
  const commands::Arguments arguments =
      fields.arguments(commands::batch_command().options(fields.source()));
  Layout layout = read_layout(arguments);
  layout.game = fields.text("position");
  layout.lines = true;
  std::istringstream input(fields.text("sample"));
  JsonWriter json;
  json.open('{').key("cases").open('[');
  const auto add = [&](const BatchResult& result) {
    if (result.error) throw InputError(*result.error);
    if (result.answer.stopped) throw OutOfReach(verbatim(*result.answer.stopped));
    json.open('{').field("line", result.line).field("printed", result.printed);
    json.field("outcome", result.answer.outcome).field("method", result.answer.method).close('}');
  };
  Solver().batch(input, layout, add, arguments.options());
  return json.close(']').close('}').take();
}

}  // namespace lastmove::request
