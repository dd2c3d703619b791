#include "family.hpp"
#include "io/encoding.hpp"
#include "report/json.hpp"
#include "report/tables.hpp"

namespace lastmove::cli {
namespace {

std::optional<Outcome> read_only(const Arguments& arguments) {
  const auto word = arguments.value("--only");
  if (!word) return std::nullopt;
  for (const Outcome outcome : {Outcome::win, Outcome::lose, Outcome::draw}) {
    if (word == name(outcome)) return outcome;
  }
  throw InputError("--only takes win, lose or draw, not '" + io::printable(*word) + "'");
}

bool wants_csv(const Arguments& arguments) {
  const std::string format = arguments.value("--format").value_or("plain");
  if (format == "plain" || format == "csv") return format == "csv";
  throw InputError("--format takes plain or csv, not '" + io::printable(format) + "'");
}

ExitCode run_table(const Arguments& arguments, Console& console) {
  const Options options = read_options(arguments, console);
  const PositionFamily family = read_family(arguments);
  const auto only = read_only(arguments);
  const bool json = arguments.has("--json");
  const bool csv = wants_csv(arguments) && !json;
  std::optional<report::PictureFile> file;
  if (const auto path = arguments.value("--plot")) file.emplace(*path);
  const bool text = !json && !csv && (!file || arguments.has("--format"));

  const auto to_console = [&](std::string_view piece) { console.print(piece); };
  report::TableText page(options.value, only.has_value(),
                         {options.language, Console::wants_colour()}, to_console);
  report::TablePlot plot((options.misere ? "misere " : "") + family.position,
                         only.value_or(Outcome::lose), options.value);
  const char* const opening = R"({"rows":[)";
  bool any = false;
  const auto print = [&](const Row& row) {
    if (file) plot.add(row);
    if (only && row.outcome != *only && row.outcome != Outcome::unknown) return true;
    if (json) console.print((any ? "," : opening) + to_json(row));
    if (csv) console.print((any ? "" : report::csv_header(row)) + report::csv_line(row));
    if (text) page.add(row);
    return any = true;
  };
  Coverage coverage;
  try {
    coverage = Solver().table(family, print, options);
  } catch (const InputError&) {
    if (json && any) console.print_line("]}");  // so that the error has a line of its own
    throw;
  }
  page.finish();
  if (json) {
    console.print_line(
        std::string(any ? "" : opening) + R"(],"skipped":")" + std::to_string(coverage.skipped) +
        '"' + (coverage.stopped ? R"(,"stopped":)" + report::json_string(*coverage.stopped) : "") +
        "}");
  } else if (coverage.stopped && !csv) {
    console.print_line("unknown");
  } else if (!any) {
    console.note("the table has no rows");
  }
  if (file) file->write(plot.picture());
  return note_coverage(coverage, console);
}

}  // namespace

Command table_command() {
  return {
      "table",
      "FAMILY RANGE...",
      "Show who wins each position of a family",
      family_help("Examples:\n"
                  "  lastmove table \"bash:k n\" k=1..5 n=0..20\n"
                  "  lastmove table \"kayles n\" n=0..39 --value\n"
                  "  lastmove table \"nim a b c\" a=1..7 b=1..7 c=1..7 --unordered --only lose"),
      family_flags(
          {{"--value", "", "Show Grundy values"},
           {"--only", "win|lose|draw", "List only these"},
           {"--format", "plain|csv", "How to print it (default: plain, or with --plot nothing)"},
           {"--plot", "FILE",
            "Draw the losing positions, or a line's values, in a .png or .svg file"}}),
      run_table};
}

}  // namespace lastmove::cli
