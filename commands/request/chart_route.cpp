// A `table` of a position with one or two letters in it, such as `bash:k n`, each from 0 up.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "commands/request/routes.hpp"
#include "notation/templates.hpp"

namespace lastmove::request {
namespace {

constexpr std::size_t longest_sequence = 20'000;
constexpr std::size_t longest_side = 200;
constexpr std::size_t longest_cell = 60;

// Any small letter is a variable.
notation::PositionTemplate form_of(std::string_view text) {
  std::vector<std::string> alphabet;
  for (char letter = 'a'; letter <= 'z'; ++letter) alphabet.emplace_back(1, letter);
  return {text, alphabet, [](std::string_view) -> notation::TemplateExpression {
            throw BadInput(msg("a picture takes plain letters, and nothing in round brackets"));
          }};
}

}  // namespace

std::string chart_route(const Fields& fields) {
  PositionFamily family{fields.text("position")};
  if (form_of(family.position).names_used().empty()) family.position += " n";
  const notation::PositionTemplate form = form_of(family.position);
  const std::vector<std::string>& letters = form.names_used();
  if (letters.size() > 2)
    throw BadInput(msg("a picture has room for two letters, as in 'wythoff a b'"));
  const bool is_table = letters.size() == 2;
  commands::CommandOption most = commands::option::to;
  most.bounds.most = is_table ? longest_side : longest_sequence;
  Options options =
      fields.arguments({commands::option::lang, commands::option::misere, commands::option::value})
          .options();
  const auto typed = fields.typed("to");
  const std::size_t to =
      typed ? clamped_size(
                  commands::OptionValue{most, msg("Up to").in(options.language), *typed}.number())
      : is_table ? 40
                 : 200;
  // Members that are no position are not reported, and their cells become null.
  std::vector<std::optional<std::string>> cells(is_table ? (to + 1) * (to + 1) : to + 1, "unknown");
  const auto add = [&](const Row& row) {
    std::size_t index = 0;
    for (const Variable& variable : row.variables)
      index = index * (to + 1) + static_cast<std::size_t>(variable.numbers[0]);
    cells[index] = row.value ? printable(*row.value, longest_cell) : name(row.outcome);
    return row.outcome != Outcome::unknown;
  };

  const auto start = std::chrono::steady_clock::now();
  const double seconds = options.limits.seconds.value_or(60);
  Solver solver;
  Coverage coverage;
  // A table grows from its corner, so that a hard row holds up no easy one.
  for (std::size_t side = is_table ? 4 : to; !coverage.stopped; side += side / 2) {
    side = std::min(side, to);
    family.ranges.clear();
    for (const std::string& letter : letters)  // the first runs fastest
      family.ranges.insert(family.ranges.begin(), fmt::format("{}=0..{}", letter, side));
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    if (seconds > 0) options.limits.seconds = std::max(std::ceil(seconds - spent.count()), 1.0);
    try {
      coverage = solver.table(family, add, options);
    } catch (const InputError&) {
      if (side == to) throw;  // before that, positions may yet begin
    }
    if (side == to) break;
  }
  if (!coverage.stopped)
    std::ranges::replace(cells, std::optional<std::string>("unknown"), std::nullopt);
  return json_object([&](JsonWriter& json) {
    json.field("letters", letters)
        .field("outline", form.outline())
        .field("to", to)
        .field("cells", cells)
        .stop_of(coverage);
  });
}

}  // namespace lastmove::request
