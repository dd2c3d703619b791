#include "family.hpp"

namespace lastmove::cli {

std::vector<Flag> family_flags(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"where", "EXPR", phrase("Keep only the members for which this holds")},
                {"unordered", "", phrase("Ignore the order of heaps")},
                {"distinct", "", phrase("Keep only the members whose heaps are all different")},
                api::setting("misere"),
                api::setting("method"),
                api::setting("threads")});
  return flags;
}

PositionFamily read_family(const Arguments& arguments) {
  const auto words =
      std::span(arguments.words).first(arguments.before_dashes.value_or(arguments.words.size()));
  if (words.empty())
    throw BadInput(msg("a family is missing: give one, such as \"bash:k n\" k=1..5 n=0..100"));
  PositionFamily family{words[0], {words.begin() + 1, words.end()}};
  if (const auto where = arguments.value("--where")) family.where = *where;
  family.unordered = arguments.has("--unordered");
  family.distinct = arguments.has("--distinct");
  return family;
}

ExitCode note_coverage(const std::string& skipped, const std::optional<std::string>& stopped,
                       Console& console) {
  if (skipped != "0") console.note(msg("skipped, as no position: {} of the members", skipped));
  if (stopped) console.note(*stopped);
  return stopped ? out_of_reach : answered;
}

ExitCode note_coverage(const Coverage& coverage, Console& console) {
  if (coverage.assumed) console.note(*coverage.assumed);
  return note_coverage(std::to_string(coverage.skipped), coverage.stopped, console);
}

}  // namespace lastmove::cli
