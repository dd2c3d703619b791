// What a judge's sample input gives if it is read in one way. The first fault refuses that way.
#include <fmt/format.h>

#include <sstream>

#include "commands/request/routes.hpp"
#include "explore/family/space.hpp"

namespace lastmove::request {
namespace {

void each_case(const std::string& sample, const Layout& layout, const Options& options,
               FunctionRef<void(const BatchResult&)> take) {
  std::istringstream input(sample);
  const auto report = [&](const BatchResult& result) {
    if (result.error) throw InputError(*result.error);
    if (result.answer.stopped) throw OutOfReach(verbatim(*result.answer.stopped));
    take(result);
  };
  Solver().batch(input, layout, report, options);
}

// The same template reads each case into a heap of Nim, which is empty just if it keeps the limit.
void require_within(const explore::Range& limit, const std::string& sample, Layout layout,
                    Options options) {
  const std::string length =
      limit.is_list ? fmt::format(" and #{} <= {}", limit.name, limit.longest) : "";
  layout.game =
      fmt::format("nim (min({0}, {1}) == {1} and max({0}, {2}) == {2}{3} and 0 or 1)", limit.name,
                  limit.least(), limit.most(), limit.leader.empty() ? length : "");
  options.misere = false;
  each_case(sample, layout, options, [&](const BatchResult& result) {
    if (result.answer.outcome == Outcome::win)
      throw BadInput(msg("this case is outside the limit {}", limit.text()), result.line);
  });
}

}  // namespace

std::string sample_route(const Fields& fields) {
  const commands::Arguments arguments = fields.arguments_of(commands::batch_command());
  const std::string sample = fields.text("sample");
  Layout layout = read_layout(arguments);
  layout.game = arguments.words[0];
  layout.lines = true;
  JsonWriter json;
  json.open('{').key("cases").open('[');
  each_case(sample, layout, arguments.options(), [&](const BatchResult& result) {
    json.open('{').field("line", result.line).field("printed", result.printed);
    json.field("outcome", result.answer.outcome).field("method", result.answer.method).close('}');
  });
  std::vector<explore::Range> limits;
  explore::read_ranges(fields.typed("limits").value_or(""), limits);
  for (const explore::Range& limit : limits)
    require_within(limit, sample, layout, arguments.options());
  return json.close(']').close('}').take();
}

}  // namespace lastmove::request
