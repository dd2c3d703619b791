// `sequence` and `period`, which differ in when they stop and in what they print.
#include "lastmove/sequence.hpp"

#include "command.hpp"
#include "interruption.hpp"
#include "io/encoding.hpp"
#include "report/sequences.hpp"

namespace lastmove::cli {
namespace {

using report::ValueFormat;

ValueFormat read_format(const Arguments& arguments) {
  const std::string name = arguments.value("--format").value_or("plain");
  if (name == "plain") return ValueFormat::plain;
  if (name == "csv") return ValueFormat::csv;
  if (name == "bfile") return ValueFormat::bfile;
  throw InputError("--format takes plain, csv or bfile, not '" + io::printable(name) + "'");
}

// What the two commands read from their flags, and do with their result.
class ValueCommand {
 public:
  ValueCommand(const Arguments& arguments, Console& console)
      : arguments_(arguments), console_(console), format_(read_format(arguments)) {
    const Options common = read_options(arguments, console);
    style_ = {common.language, Console::wants_colour()};
    options_ = {.from = arguments.count("--from", largest_listed_heap).value_or(0),
                .threads = read_threads(arguments),
                .checkpoint = read_path(arguments, "--checkpoint"),
                .limits = limits_of_long_work(arguments, common),
                .note = common.note};
    to_ = arguments.count("--to", largest_listed_heap).value_or(largest_listed_heap);
    if (!arguments.has("--plot")) return;
    if (arguments.value("--plot") == options_.checkpoint && !options_.checkpoint.empty()) {
      throw InputError("--plot and --checkpoint need different files");
    }
    plot_.emplace(*arguments.value("--plot"));
  }

  template <class Compute>
  auto run(const Compute& compute) const {
    const Interruption interruption;
    return compute(arguments_.joined(), to_, options_);
  }

  template <class Result>
  void print(const Result& result, bool wants_values) const {
    const auto to_console = [&](std::string_view text) { console_.print(text); };
    const bool lists = wants_values && !arguments_.has("--summary") && !Interruption::is_asked();
    if (arguments_.has("--json")) {
      if (lists) return report::print_with_values(to_json(result), result.values, to_console);
      return console_.print_line(to_json(result));
    }
    if (!lists) return console_.print(report::to_text(result, style_));
    report::print_values(result.values, options_.from, format_, to_console);
    if (result.stopped) {
      console_.print(report::unknown_value_line(options_.from + result.values.size, format_));
    }
    if constexpr (std::is_same_v<Result, Period>)
      console_.note(report::to_row(result, style_.language));
  }

  template <class Result>
  void finish(const Result& result) const {
    if (result.stopped) console_.note(*result.stopped);
    if (result.stopped && !options_.checkpoint.empty()) {
      console_.note("the checkpoint has the work so far: the same command goes on from there");
    }
    console_.flush();
    Interruption::obey();
    if (result.values.size == 0 && !result.stopped)
      console_.note("the work ended before heap " + std::to_string(options_.from) +
                    ", so no value is listed or plotted: 'sequence' lists any heaps");
    if (plot_ && result.values.size > 0)
      plot_->write(report::plot_values(result.rules, result.values, options_.from));
  }

 private:
  const Arguments& arguments_;
  Console& console_;
  ValueFormat format_;
  report::TextStyle style_;
  SequenceOptions options_;
  std::uint64_t to_;
  std::optional<report::PictureFile> plot_;
};

ExitCode run_sequence(const Arguments& arguments, Console& console) {
  if (arguments.words.empty() || !arguments.has("--to")) {
    throw InputError("sequence needs a game and a last heap, as in 'sequence 0.6 --to 100'");
  }
  const ValueCommand command(arguments, console);
  const Sequence sequence = command.run(compute_sequence);
  command.print(sequence, true);
  command.finish(sequence);
  return sequence.stopped ? out_of_reach : answered;
}

ExitCode run_period(const Arguments& arguments, Console& console) {
  if (arguments.words.empty()) throw InputError("period needs a game, as in 'period 0.156'");
  const ValueCommand command(arguments, console);
  const Period period = command.run(find_period);
  command.print(period, arguments.has("--format"));
  command.finish(period);
  return period.proved ? answered : out_of_reach;
}

std::vector<Flag> value_flags(const char* to_help, const char* format_help) {
  return {{"--to", "N", to_help},
          {"--from", "N", "The first heap to list or plot (default: 0)"},
          {"--format", "plain|csv|bfile", format_help},
          {"--summary", "", "Print no values"},
          {"--plot", "FILE", "Draw the values in a .png or .svg file"},
          {"--checkpoint", "FILE", "Resume from this file, and save to it as the work goes on"},
          {"--threads", "N", "How many to use (default: one a core, up to 4)"}};
}

}  // namespace

Command sequence_command() {
  return {
      "sequence",
      "RULES --to N",
      "List the Grundy values of a game on single heaps",
      "RULES is a game without its heaps, such as kayles, 0.6, subtract:squares or grundy. There\n"
      "is no time limit unless given.\n\n"
      "Examples:\n"
      "  lastmove sequence subtract:squares --to 30 --format csv\n"
      "  lastmove sequence grundy --to 10^4 --summary --plot grundy.png\n"
      "  lastmove sequence dawson --from 10^18-5 --to 10^18",
      value_flags("The last heap", "A value a line, CSV, or an OEIS b-file (default: plain)"),
      run_sequence};
}

Command period_command() {
  return {
      "period",
      "RULES",
      "Compute values until they prove a period",
      "RULES is a game without its heaps. The exit code is 3 if --to or a limit comes before a\n"
      "proof. There is no time limit unless given.\n\n"
      "Examples:\n"
      "  lastmove period 0.156\n"
      "  lastmove period subtract:2,5,7 --json\n"
      "  lastmove period 0.644 --checkpoint 0.644.values",
      value_flags("Give up after this heap", "List the values that were computed, in this form"),
      run_period};
}

}  // namespace lastmove::cli
