#include "app/api/call.hpp"
#include "app/report/tables.hpp"
#include "base/budget.hpp"
#include "family.hpp"
#include "host/terminal.hpp"

namespace lastmove::cli {
namespace {

std::optional<Outcome> read_only(const Arguments& arguments) {
  if (!arguments.has("--only")) return std::nullopt;
  return static_cast<Outcome>(arguments.given("--only").choice({"win", "lose", "draw"}));
}

// Null if a plot takes the place of the text.
std::unique_ptr<report::TableWriter> choose_writer(const Arguments& arguments,
                                                   const Options& options, const Console& console,
                                                   report::TextSink print) {
  const auto format = arguments.value("--format");
  const bool is_csv = arguments.given("--format", "plain").choice({"plain", "csv"}) == 1;
  if (arguments.has("--json")) {
    arguments.refuse_beside("--json", {"--format"});
    return report::json_table(print);
  }
  if (is_csv) return report::csv_table(print);
  if (!format && arguments.has("--plot")) return nullptr;
  return report::text_table(options.value, arguments.has("--only"), console.style(), print);
}

ExitCode run_table(const Arguments& arguments, Console& console) {
  Options options = read_options(arguments, console);
  options.limits = limits_of_long_work(options);
  const PositionFamily family = read_family(arguments);
  const auto only = read_only(arguments);
  const auto to_console = [&](std::string_view piece) { console.print(piece); };
  const auto writer = choose_writer(arguments, options, console, to_console);
  std::optional<report::PictureFile> file;
  if (const auto path = arguments.value("--plot")) file.emplace(*path, options.language);
  Budget memory_of_plot = api::Call(options).budget();
  report::TablePlot plot((options.misere ? "misere " : "") + family.position,
                         only.value_or(Outcome::lose), options.value, memory_of_plot);

  bool has_rows = false;
  const auto add = [&](const Row& row) {
    if (file) plot.add(row);
    if (only && row.outcome != *only && row.outcome != Outcome::unknown) return true;
    if (writer) writer->add(row);
    has_rows = true;
    return true;
  };
  Coverage coverage;
  try {
    const host::Interruption interruption;  // so that the rows so far are printed
    coverage = Solver().table(family, add, options);
  } catch (const InputError&) {
    if (writer) writer->abandon();
    throw;
  }
  if (writer) writer->finish(coverage);
  if (!writer && coverage.stopped) console.print_line("unknown");
  if (!has_rows && !coverage.stopped) console.note(msg("the table has no rows"));
  const ExitCode code = note_coverage(coverage, console);
  console.flush();
  host::Interruption::obey();
  if (file) file->write(plot.picture());
  return code;
}

}  // namespace

Command table_command() {
  return {"table",
          "FAMILY RANGE...",
          phrase("Show who wins each position of a family"),
          {family_help},
          "  lastmove table \"bash:k n\" k=1..5 n=0..20\n"
          "  lastmove table \"kayles n\" n=0..39 --value\n"
          "  lastmove table \"nim a b c\" a=1..7 b=1..7 c=1..7 --unordered --only lose",
          family_flags(
              {{"value", "", phrase("Show Grundy values")},
               {"only", "win|lose|draw", phrase("List only these")},
               {"format", "plain|csv",
                phrase("How to print it (default: plain, or with --plot nothing)")},
               {"plot", "FILE",
                phrase("Draw the losing positions, or a line's values, in a .png or .svg file")},
               api::setting("shard")}),
          run_table};
}

}  // namespace lastmove::cli
