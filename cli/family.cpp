#include "family.hpp"

namespace lastmove::cli {

std::vector<Flag> family_flags(std::vector<Flag> flags) {
  flags.insert(flags.end(),
               {{"--where", "EXPR", "Keep only the members for which this holds"},
                {"--unordered", "", "Take lists, and the heaps of a term, as multisets"},
                misere_flag(),
                {"--method", "auto|search", "With search, use no shortcut"}});
  return flags;
}

std::string family_help(const std::string& more) {
  return "FAMILY is one argument, a position with variables in it. Their ranges follow, such as\n"
         "n=0..100, k=1,3,5 or, for a list of 1 to 6 numbers, 'd=[1..9]x1..6'. EXPR is a Lua\n"
         "expression. The time limit is 60 s for the whole family unless given.\n\n" +
         more;
}

PositionFamily read_family(const Arguments& arguments) {
  const auto words =
      std::span(arguments.words).first(arguments.before_dashes.value_or(arguments.words.size()));
  if (words.empty())
    throw InputError("a family is missing: give one, such as \"bash:k n\" k=1..5 n=0..100");
  PositionFamily family{words[0], {words.begin() + 1, words.end()}};
  if (const auto where = arguments.value("--where")) family.where = *where;
  family.unordered = arguments.has("--unordered");
  return family;
}

ExitCode note_coverage(const std::string& skipped, const std::optional<std::string>& stopped,
                       Console& console) {
  if (skipped != "0") console.note("skipped, as no position: " + skipped + " of the members");
  if (stopped) console.note(*stopped);
  return stopped ? out_of_reach : answered;
}

ExitCode note_coverage(const Coverage& coverage, Console& console) {
  return note_coverage(std::to_string(coverage.skipped), coverage.stopped, console);
}

}  // namespace lastmove::cli
