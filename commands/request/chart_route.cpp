#include <fmt/format.h>

#include "app/page/chart.hpp"
#include "commands/request/routes.hpp"

namespace lastmove::request {
namespace {

// Any small letter is a variable, which runs from 0 up. A bare game gets one.
PositionFamily family_by_letters(const Fields& fields) {
  PositionFamily family{fields.text("position")};
  if (page::letters_in(family.position).empty()) family.position += " n";
  const std::vector<std::string> letters = page::letters_in(family.position);
  if (letters.size() > 2)
    throw BadInput(msg("a picture has room for two letters, as in 'wythoff a b'"));
  const bool is_table = letters.size() == 2;
  commands::CommandOption most = commands::option::to;
  most.bounds.most = is_table ? page::longest_side : page::longest_sequence;
  const commands::OptionValue to{most, msg("Up to").in(fields.options().language),
                                 fields.typed("to").value_or(is_table ? "40" : "200")};
  for (const std::string& letter : letters)
    family.ranges.push_back(fmt::format("{}=0..{}", letter, to.number()));
  return family;
}

}  // namespace

std::string chart_route(const Fields& fields) {
  namespace option = commands::option;
  // Only the owner may run expressions.
  const bool has_ranges = fields.source() != commands::Source::stranger && fields.typed("ranges");
  const PositionFamily family = has_ranges
                                    ? read_family(fields.arguments_of(commands::table_command()))
                                    : family_by_letters(fields);
  const page::Chart chart = page::chart_of(
      family, fields.arguments({option::lang, option::misere, option::value}).options());
  const auto axis_fields = [](const page::Chart::Axis& axis) {
    return [&axis](JsonWriter& json) {
      json.field("name", axis.name)
          .field("first", std::to_string(axis.first))
          .field("count", axis.count)
          .field("isCut", axis.is_cut);
    };
  };
  return json_object([&](JsonWriter& json) {
    json.list("axes", chart.axes, axis_fields).field("position", family.position);
    json.field("outline", chart.outline).field("positions", chart.positions);
    json.field("cells", chart.cells).stop_of(chart.coverage).assumption_of(chart.coverage);
  });
}

}  // namespace lastmove::request
