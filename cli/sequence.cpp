// `sequence` and `period`, which differ in when they stop and in what they print.
#include "lastmove/sequence.hpp"

#include "app/report/sequences.hpp"
#include "command.hpp"
#include "host/terminal.hpp"

namespace lastmove::cli {
namespace {

using report::ValueFormat;

ValueFormat read_format(const Arguments& arguments) {
  const std::size_t format = arguments.given("--format", "plain").choice({"plain", "csv", "bfile"});
  if (arguments.has("--summary")) arguments.refuse_beside("--summary", {"--format"});
  // For `period`, a plain format is also how JSON is asked to list the values.
  if (arguments.has("--json") && format != 0) arguments.refuse_beside("--json", {"--format"});
  return arguments.has("--json") ? ValueFormat::json : static_cast<ValueFormat>(format);
}

// What the two commands read from their flags, and do with their result.
class ValueCommand {
 public:
  ValueCommand(const Arguments& arguments, Console& console)
      : arguments_(arguments), console_(console), format_(read_format(arguments)) {
    const Options common = read_options(arguments, console);
    style_ = console.style();
    options_ = {.from = arguments.count("--from", largest_listed_heap).value_or(0),
                .threads = read_threads(arguments),
                .checkpoint = read_path(arguments, "--checkpoint"),
                .limits = limits_of_long_work(common),
                .note = common.note,
                .language = common.language,
                .encoding = common.encoding,
                .misere = arguments.has("--misere"),
                .outcomes = arguments.has("--outcomes")};
    to_ = arguments.count("--to", largest_listed_heap).value_or(largest_listed_heap);
    if (!arguments.has("--plot")) return;
    if (arguments.value("--plot") == options_.checkpoint && !options_.checkpoint.empty()) {
      throw BadInput(msg("--plot and --checkpoint need different files"));
    }
    plot_.emplace(*arguments.value("--plot"), common.language);
  }

  ExitCode run_sequence() {
    const bool lists = !arguments_.has("--summary");
    report::ValueList list(options_.from, format_, to_console_);
    const auto add = [&](std::span<const std::uint32_t> values) { list.add(values); };
    Sequence sequence;
    try {
      const host::Interruption interruption;
      sequence =
          plot_ ? compute_sequence(arguments_.joined(), to_, options_)  // a plot needs them all
                : stream_sequence(arguments_.joined(), to_, lists ? add : ValueReport(), options_);
    } catch (const InputError&) {
      list.break_off();
      throw;
    }
    print(sequence, lists && !(plot_ && host::Interruption::is_asked()) ? &list : nullptr);
    finish(sequence);
    return sequence.stopped ? out_of_reach : answered;
  }

  ExitCode run_period() {
    Period period = [&] {
      const host::Interruption interruption;
      return find_period(arguments_.joined(), to_, options_);
    }();
    const bool lists = arguments_.has("--format") && !host::Interruption::is_asked();
    report::ValueList list(options_.from, format_, to_console_);
    const bool is_forgotten =
        period.values.size == 0 && period.computed >= options_.from && !period.stopped;
    if (lists && is_forgotten) list_again(period, list);
    print(period, lists ? &list : nullptr);
    if (lists && format_ != ValueFormat::json)
      console_.note(report::to_row(period, style_.language));
    if (period.computed < options_.from && !period.stopped) {
      console_.note(
          msg("the work ended before heap {}, so no value is listed: 'sequence' lists any heaps",
              options_.from));
    }
    finish(period);
    return period.proved && !period.stopped ? answered : out_of_reach;
  }

 private:
  // The values did not fit in memory, so they are found once more and printed as they come.
  void list_again(Period& period, report::ValueList& list) const {
    SequenceOptions again = options_;
    again.outcomes = false;
    std::vector<std::uint32_t> shown;
    const Sequence listed = stream_sequence(
        arguments_.joined(), std::min(period.computed, to_),
        [&](std::span<const std::uint32_t> values) {
          shown.clear();
          for (const std::uint32_t value : values)
            shown.push_back(options_.outcomes ? std::min(value, 1U) : value);
          list.add(shown);
        },
        again);
    period.stopped = listed.stopped;
    period.cause = listed.cause;
  }

  // With a list, it prints the values that are left, and else a summary.
  template <class Result>
  void print(const Result& result, report::ValueList* list) const {
    if (list == nullptr) {
      return console_.print(format_ == ValueFormat::json ? to_json(result) + '\n'
                                                         : report::to_text(result, style_));
    }
    list->add(result.values);
    list->finish(result);
  }

  template <class Result>
  void finish(const Result& result) const {
    if (result.stopped) console_.note(*result.stopped);
    if (result.stopped && !options_.checkpoint.empty()) {
      console_.note(
          result.cause == Cause::memory
              ? msg("the checkpoint has the work so far: with more --memory, the same command goes "
                    "on from there")
              : msg("the checkpoint has the work so far: the same command goes on from there"));
    }
    console_.flush();
    host::Interruption::obey();
    if (plot_ && result.values.size == 0)
      console_.note(msg("there is no value to plot, so no plot is written"));
    if (plot_ && result.values.size > 0)
      plot_->write(report::plot_values(result.rules, result.values, options_.from));
  }

  const Arguments& arguments_;
  Console& console_;
  std::function<void(std::string_view)> to_console_ = [this](std::string_view text) {
    console_.print(text);
  };
  ValueFormat format_;
  report::TextStyle style_;
  SequenceOptions options_;
  std::uint64_t to_;
  std::optional<report::PictureFile> plot_;
};

ExitCode run_sequence(const Arguments& arguments, Console& console) {
  if (arguments.words.empty() || !arguments.has("--to")) {
    throw BadInput(msg("sequence needs a game and a last heap, as in 'sequence 0.6 --to 100'"));
  }
  if (arguments.has("--json")) arguments.refuse_beside("--json", {"--format"});
  return ValueCommand(arguments, console).run_sequence();
}

ExitCode run_period(const Arguments& arguments, Console& console) {
  if (arguments.words.empty()) throw BadInput(msg("period needs a game, as in 'period 0.156'"));
  if (arguments.has("--from") && !arguments.has("--format") && !arguments.has("--plot"))
    throw BadInput(
        msg("--from goes with --format or --plot: a period is always sought from heap 0"));
  return ValueCommand(arguments, console).run_period();
}

std::vector<Flag> value_flags(Phrase to_help, Phrase format_help) {
  return {
      {"to", "N", to_help},
      {"from", "N", phrase("The first heap to list or plot (default: 0)")},
      {"format", "plain|csv|bfile", format_help},
      {"summary", "", phrase("Print no values")},
      {"plot", "FILE", phrase("Draw the values in a .png or .svg file")},
      {"checkpoint", "FILE", phrase("Resume from this file, and save to it as the work goes on")},
      {"threads", "N", phrase("How many to use (default: one a core, up to 4)")}};
}

}  // namespace

Command sequence_command() {
  std::vector<Flag> flags = value_flags(
      phrase("The last heap"), phrase("A value a line, CSV, or an OEIS b-file (default: plain)"));
  flags.emplace_back(api::setting("misere"));

  return {"sequence",
          "RULES --to N",
          phrase("List the Grundy values of a game on single heaps"),
          {phrase("RULES is a game without its heaps, such as kayles, 0.6, subtract:squares or "
                  "grundy. There\n"
                  "is no time limit unless given.")},
          "  lastmove sequence subtract:squares --to 30 --format csv\n"
          "  lastmove sequence grundy --to 10^4 --summary --plot grundy.png\n"
          "  lastmove sequence dawson --from 10^18-5 --to 10^18",
          flags,
          run_sequence};
}

Command period_command() {
  std::vector<Flag> flags = value_flags(phrase("Give up after this heap"),
                                        phrase("List the values that were computed, in this form"));
  flags.push_back({"outcomes", "", phrase("Seek the period of wins and losses, not of values")});
  return {"period",
          "RULES",
          phrase("Compute values until they prove a period"),
          {phrase("RULES is a game without its heaps. The exit code is 3 if --to or a limit comes "
                  "before a\n"
                  "proof. There is no time limit unless given.")},
          "  lastmove period 0.156\n"
          "  lastmove period subtract:2,5,7 --json\n"
          "  lastmove period 0.644 --checkpoint 0.644.values",
          flags,
          run_period};
}

}  // namespace lastmove::cli
