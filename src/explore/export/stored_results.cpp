#include "explore/export/stored_results.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace lastmove::contest {
namespace {

constexpr std::string_view look_up_of_a_change = R"({result} {name}({parameters}) {{
  // The places of the positions, in dictionary order, at which the result changes.
  static const List changes{{{changes}}};
{values}  const Int place = {place};
  const auto passed = std::upper_bound(changes.begin(), changes.end(), place) - changes.begin();
  return {answer};
}}
)";

std::int64_t extent_of(const explore::Range& range) { return range.most() - range.least() + 1; }

struct Changes {
  std::vector<std::int64_t> places;
  std::vector<std::int64_t> results{0};  // before the first place, and then from each on
};

std::optional<Changes> changes_in(explore::Explorer& explorer, Target target) {
  constexpr std::size_t most_changes = 4000;  // since judges take files of about 64 KB
  constexpr std::uint64_t most_work = 40'000'000;
  const explore::Space& space = explorer.space();
  Changes changes;
  const auto note = [&](const Variables& member) {
    if (!explorer.passes_filter(member)) return true;
    Result result = explorer.result_by_table(member, dense::value_if(target == Target::value));
    if (result.outcome == Outcome::unknown) {
      const auto position = explorer.read(member);
      if (!position) return true;
      result = explorer.solve(*position, target == Target::value);
    }
    if (result.outcome == Outcome::draw || (target == Target::value && !result.value)) return false;
    const std::int64_t number = target == Target::value           ? result.value->integer().small()
                                : result.outcome == Outcome::lose ? 1
                                                                  : 0;
    if (number == changes.results.back()) return true;
    std::int64_t place = 0;
    for (std::size_t i = 0; const explore::Range& range : space.ranges())
      place = place * extent_of(range) + (member[i++].numbers[0] - range.least());
    changes.places.push_back(place);
    changes.results.push_back(number);
    return changes.places.size() <= most_changes;
  };
  bool is_whole = false;
  explorer.outside_the_family(most_work, [&] { is_whole = space.each(explorer.budget(), note); });
  return is_whole ? std::optional(std::move(changes)) : std::nullopt;
}

}  // namespace

std::optional<Oracle> by_stored_results(Subject& subject, Target target,
                                        const std::string& suffix) {
  constexpr double most_members = 2e7;
  const explore::Space& space = subject.at_limits().space();
  double members = 1;
  for (const explore::Range& range : space.ranges())
    members *= range.is_list
                   ? HUGE_VAL
                   : static_cast<double>(range.most()) - static_cast<double>(range.least()) + 1;
  const auto changes =
      members <= most_members ? changes_in(subject.at_limits(), target) : std::nullopt;
  if (!changes) return std::nullopt;
  std::vector<std::string> parameters;
  std::string place;
  for (const explore::Range& range : space.ranges()) {
    const std::string name = fmt::format("x{}", parameters.size() + 1);
    parameters.push_back("Int " + name);
    const std::string offset =
        range.least() == 0
            ? name
            : fmt::format("{} {} {}", name, range.least() < 0 ? '+' : '-', std::abs(range.least()));
    place =
        place.empty() ? offset : fmt::format("({}) * {} + ({})", place, extent_of(range), offset);
  }
  const bool of_values = target == Target::value;
  return Oracle{
      .basis = Basis::table,
      .gives_values = of_values,
      .function = fmt::format(
          fmt::runtime(look_up_of_a_change), fmt::arg("result", of_values ? "Int" : "bool"),
          fmt::arg("name", function_name(of_values) + suffix),
          fmt::arg("parameters", fmt::join(parameters, ", ")),
          fmt::arg("changes", fmt::join(changes->places, ", ")), fmt::arg("place", place),
          fmt::arg("values", of_values ? fmt::format("  static const List values{{{}}};\n",
                                                     fmt::join(changes->results, ", "))
                                       : ""),
          fmt::arg("answer",
                   of_values ? "values[static_cast<std::size_t>(passed)]" : "passed % 2 == 1")),
      .seconds_a_query = 1e-7,
      .remarks = {
          msg("It looks the answer up. lastmove has solved every position within the limits.")}};
}

}  // namespace lastmove::contest
