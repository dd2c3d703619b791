#include "app/api/call.hpp"
#include "app/report/tables.hpp"
#include "commands/command.hpp"

namespace lastmove::commands {
namespace {

// Null if a plot takes the place of the text.
std::unique_ptr<report::TableWriter> choose_writer(const Arguments& arguments,
                                                   const Console& console, report::TextSink print) {
  if (arguments.wants_json()) {
    arguments.refuse_beside("--json", option::format);
    return report::json_table(print);
  }
  if (arguments.text(option::format) == "csv") return report::csv_table(print);
  if (!arguments.has(option::format) && arguments.has(option::plot)) return nullptr;
  return report::text_table(arguments.options().value, arguments.has(option::only),
                            style_of(arguments, console), print);
}

ExitCode run_table(const Arguments& arguments, Console& console) {
  const Options& options = arguments.options();
  const PositionFamily family = read_family(arguments);
  const std::optional<std::size_t> only = arguments.choice(option::only);
  const Outcome shown = only ? static_cast<Outcome>(*only) : Outcome::lose;
  const std::uint64_t most_rows = arguments.number(option::rows).value_or(UINT64_MAX);
  const auto to_console = [&](std::string_view piece) { console.print(piece); };
  const auto writer = choose_writer(arguments, console, to_console);
  std::optional<report::PictureFile> file;
  if (const auto path = arguments.text(option::plot)) file.emplace(*path, options.language);
  Budget memory_of_plot = api::Call(options).budget();
  report::TablePlot plot((options.misere ? "misere " : "") + family.position, shown, options.value,
                         memory_of_plot);

  std::uint64_t rows = 0;
  const auto add = [&](const Row& row) {
    if (file) plot.add(row);
    if (only && row.outcome != shown && row.outcome != Outcome::unknown) return true;
    if (writer) writer->add(row);
    return ++rows < most_rows;
  };
  Coverage coverage;
  try {
    console.defer_interruption([&] { coverage = console.solver().table(family, add, options); });
  } catch (const InputError&) {
    if (writer) writer->abandon();
    throw;
  }
  if (writer) writer->finish(coverage);
  if (!writer && coverage.stopped) console.print_line("unknown");
  if (rows == 0 && !coverage.stopped) console.note(msg("the table has no rows"));
  const ExitCode code = note_coverage(coverage, console);
  console.obey_interruption();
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
          OptionSet{
              option::value.with(phrase("Show Grundy values")), option::only,
              option::format.with(
                  phrase("How to print it (default: plain, or with --plot nothing)"), "plain|csv"),
              option::plot.with(
                  phrase("Draw the losing positions, or a line's values, in a .png or .svg file")),
              option::shard, option::rows} +
              family_options(),
          run_table};
}

}  // namespace lastmove::commands
