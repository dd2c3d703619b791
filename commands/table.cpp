#include "app/api/call.hpp"
#include "app/report/packed_table.hpp"
#include "app/report/table_plot.hpp"
#include "commands/command.hpp"

namespace lastmove::commands {
namespace {

// Null if a plot takes the place of the text.
std::unique_ptr<report::TableWriter> choose_writer(const Arguments& arguments,
                                                   const Console& console,
                                                   const report::TableHeading& heading,
                                                   report::TextSink print, Budget& memory) {
  if (arguments.source() == Source::python)
    return std::make_unique<report::PackedTable>(heading, print, memory);
  if (arguments.wants_json()) {
    arguments.refuse_beside("--json", option::format);
    return report::json_table(heading, print);
  }
  const std::optional<std::string> format = arguments.text(option::format);
  if (format == "csv") return report::csv_table(heading, print);
  if (format == "bfile") return report::bfile_table(heading, print, memory);
  if (format == "latex") return report::latex_table(heading, print);
  if (!format && arguments.has(option::plot)) return nullptr;
  return report::text_table(heading, style_of(arguments, console), print);
}

ExitCode run_table(const Arguments& arguments, Console& console) {
  const Options& options = arguments.options();
  const PositionFamily family = read_family(arguments);
  report::TableHeading heading{family, options};
  if (const auto only = arguments.choice(option::only)) heading.only = static_cast<Outcome>(*only);
  const std::uint64_t most_rows = arguments.number(option::rows).value_or(UINT64_MAX);
  api::Call call(options);
  Budget memory = call.budget();
  const auto to_console = [&](std::string_view piece) { console.print(piece); };
  const auto writer = choose_writer(arguments, console, heading, to_console, memory);
  std::optional<report::PictureFile> file;
  std::optional<report::TablePlot> plot;
  if (const auto path = arguments.text(option::plot)) {
    plot.emplace(heading, memory);
    file.emplace(*path, options.language);
  }

  std::uint64_t rows = 0;
  const auto add = [&](const SolvedMember& member) {
    if (plot) plot->add(member.variables, member.result);
    const Outcome outcome = member.result.outcome;
    if (heading.only && outcome != heading.only && outcome != Outcome::unknown) return true;
    return (!writer || writer->add(member)) && ++rows < most_rows;
  };
  Coverage coverage;
  try {
    console.defer_interruption([&] {
      coverage = api::each_member(family, add, call, api::Inside::cache_of(console.solver()));
    });
  } catch (const InputError&) {
    if (writer) writer->abandon();
    throw;
  }
  if (writer) writer->finish(coverage);
  if (writer) console.offer_columns(writer->release_columns());
  if (!writer && coverage.stopped) console.print_line("unknown");
  if (rows == 0 && !coverage.stopped) console.note(msg("the table has no rows"));
  const ExitCode code = note_coverage(coverage, console);
  console.obey_interruption();
  if (file) file->write(plot->picture(coverage.stopped.has_value()));
  return code;
}

}  // namespace

Command table_command() {
  return {
      "table",
      "FAMILY RANGE...",
      phrase("Show who wins each position of a family"),
      {family_help},
      "  lastmove table \"bash:k n\" k=1..5 n=0..20\n"
      "  lastmove table \"kayles n\" n=0..39 --value --format latex\n"
      "  lastmove table \"nim a b c\" a=1..7 b=1..7 c=1..7 --unordered --only lose\n"
      "  lastmove table \"wythoff a b\" a=0..99 b=0..99 --distance --plot wythoff.png",
      OptionSet{
          option::value.with(phrase("Show Grundy values")), option::distance, option::only,
          option::format.with(phrase("How to print it (default: plain, or with --plot nothing)"),
                              "plain|csv|bfile|latex"),
          option::plot.with(
              phrase("Draw the losses, the values or the distances in a .png or .svg file")),
          option::shard, option::rows} +
          family_options(),
      run_table};
}

}  // namespace lastmove::commands
