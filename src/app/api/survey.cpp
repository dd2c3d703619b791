#include <fmt/format.h>

#include <algorithm>

#include "app/api/call.hpp"
#include "app/report/json.hpp"
#include "base/budget.hpp"
#include "base/limits.hpp"
#include "explore/survey/log.hpp"
#include "explore/survey/patterns.hpp"
#include "explore/survey/race.hpp"
#include "host/machine.hpp"
#include "host/threads.hpp"
#include "lastmove/quotient.hpp"
#include "lastmove/sequence.hpp"

namespace lastmove {
namespace {

template <class Result>
std::string line_of(const Result& result, const survey::Question& question,
                    const survey::Progress* progress = nullptr) {
  return json_object([&](JsonWriter& json) {
    report::write_fields(result, json);
    survey::write_question(question, json, progress);
  });
}

// Whether more heaps would change nothing.
bool is_final(const Period& period) { return period.proved.has_value(); }
bool is_final(const Quotient& quotient) { return quotient.period.has_value(); }

// What every survey has. Its games are studied on many threads at once.
class Survey {
 public:
  Survey(std::string_view patterns, survey::Question question, const SurveyOptions& options)
      : options_(options),
        question_(std::move(question)),
        patterns_(patterns,
                  options.longest ? limits::games_for_the_longest : limits::games_in_a_survey),
        shard_(options.shard, options.shards),
        call_(api::Call::of_long_work(options)) {}

  /// `study` takes a game and its limits, and returns a Period or a Quotient.
  template <class Study, class Report>
  SurveyTotals report_each(const Study& study, const Report& report) {
    std::vector<std::uint32_t> games;
    const auto job = [&](std::size_t index, Budget& thread_budget) -> host::Delivery {
      auto result = study(*patterns_.game(games[index]), limits_of_one(thread_budget));
      std::string line = line_of(result, question_);
      return [&, result = std::move(result), line = std::move(line)] {
        if (log_) log_->add(line);
        ++totals_.done;
        if (is_final(result)) ++totals_.proved;
        if (report) report(result, line);
      };
    };
    call_.run(totals_, [&] {
      games = patterns_.matches(shard_, budget_);
      totals_.codes = games.size();
      open_log();
      totals_.skipped = std::erase_if(games, [&](std::uint32_t match) {
        budget_.spend();
        return log_ && log_->settles(*patterns_.game(match));
      });
      run(games.size(), job);
    });
    if (log_) log_->sync();
    return totals_;
  }

  /// A job is a run of matches, since one game may take only microseconds.
  SurveyTotals report_longest(FunctionRef<Period(const std::string&, const Limits&)> study,
                              const PeriodReport& report) {
    const std::uint64_t stride = std::clamp<std::uint64_t>(patterns_.size() >> 12, 1, 1024);
    survey::Race race;
    std::uint64_t start = 0;
    const auto job = [&](std::size_t index, Budget& thread_budget) -> host::Delivery {
      const std::uint64_t first = start + index * stride;
      const Limits limits = limits_of_one(thread_budget);
      survey::Leaders chunk{{std::min(first + stride, patterns_.size())}};
      for (std::uint64_t match = first; match < chunk.progress.matches; ++match) {
        const auto game = shard_.gets(match) ? patterns_.game(match) : std::nullopt;
        if (game) chunk.add(study(*game, limits));
        if (chunk.cut_short) thread_budget.check();
      }
      return [&, first, chunk = std::move(chunk)] { add_chunk(race, first, chunk); };
    };
    call_.run(totals_, [&] {
      open_log();
      if (log_) race.so_far = {log_->progress(), log_->leaders()};
      start = std::min(race.so_far.progress.matches, patterns_.size());
      totals_.skipped = clamped_size(race.so_far.progress.games);
      // Near enough for the progress.
      totals_.codes = clamped_size(patterns_.size() / shard_.count());
      run(clamped_size((patterns_.size() - start + stride - 1) / stride), job);
      totals_.codes = totals_.skipped + totals_.done;
    });
    const auto& [progress, leaders, cut_short] = race.so_far;
    save(race.settled());
    if (cut_short && !totals_.stopped) {
      totals_.stopped = call_.say(msg("{}: {}", cut_short->rules, *cut_short->stopped));
      totals_.cause = cut_short->cause;
    }
    for (const Period& leader : leaders) {
      if (report) report(leader, line_of(leader, question_, &progress));
    }
    if (progress.proved < progress.games && !cut_short) {
      call_.notes().say(
          msg("{} of {} games have no proof up to heap {}, so their periods may be longer",
              progress.games - progress.proved, progress.games, question_.to));
    }
    return totals_;
  }

 private:
  void open_log() {
    if (!options_.output.empty()) log_.emplace(options_.output, question_, call_.notes(), budget_);
  }

  std::size_t threads() const {
    return host::thread_count(call_.options().threads, limits::threads);
  }

  Limits limits_of_one(Budget& thread_budget) const {
    return {options_.seconds_each,
            std::max<std::size_t>((budget_.memory_left() >> 20) / threads(), 1),
            [&thread_budget] { return attempt([&] { thread_budget.check(); }).has_value(); }};
  }

  void run(std::size_t jobs, const host::Job& job) {
    Pace pace;
    const Budget::Activity activity(budget_, [&] {
      return msg(
          "{} of {} games, {}", totals_.skipped + totals_.done, totals_.codes,
          pace.describe(totals_.done, totals_.codes - std::min(totals_.codes, totals_.skipped),
                        phrase("{} games/s")));
    });
    host::run_jobs(jobs, threads(), job, budget_);
  }

  void add_chunk(survey::Race& race, std::uint64_t first, const survey::Leaders& chunk) {
    const survey::Progress before = race.so_far.progress;
    race.add(first, chunk);
    budget_.require_memory(1000.0 * static_cast<double>(race.so_far.periods.size()));
    totals_.done += clamped_size(race.so_far.progress.games - before.games);
    totals_.proved += clamped_size(race.so_far.progress.proved - before.proved);
    if (budget_.elapsed() >= next_save_) save(race.settled());
  }

  void save(const survey::Leaders& leaders) {
    if (!log_ || totals_.done == 0) return;
    std::string lines;
    for (const Period& leader : leaders.periods)
      lines += line_of(leader, question_, &leaders.progress) + '\n';
    if (lines.empty())
      lines = line_of(Period{.outcomes = question_.outcomes}, question_, &leaders.progress) + '\n';
    log_->replace(lines);
    next_save_ = budget_.elapsed() + 1;
  }

  const SurveyOptions& options_;
  survey::Question question_;
  survey::Patterns patterns_;
  Shard shard_;
  api::Call call_;
  Budget budget_ = call_.budget();
  std::optional<survey::Log> log_;
  SurveyTotals totals_;
  double next_save_ = 1;
};

Language language_of_lines(const SurveyOptions& options) {
  return options.output.empty() ? options.language : Language::english;
}

}  // namespace

SurveyTotals survey_periods(std::string_view patterns, std::uint64_t to, const PeriodReport& report,
                            const SurveyOptions& options) try {
  survey::Question question{
      .command = "period", .is_final = "proved", .to = to, .outcomes = options.outcomes};
  if (options.longest)
    question.longest_of = fmt::format("{} {}/{}", patterns, options.shard, options.shards);
  const auto study = [&](const std::string& game, const Limits& limits) {
    Period period = find_period(game, to,
                                {.threads = 1,
                                 .limits = limits,
                                 .language = language_of_lines(options),
                                 .outcomes = options.outcomes});
    period.values = {};
    return period;
  };
  Survey survey(patterns, question, options);
  return options.longest ? survey.report_longest(study, report) : survey.report_each(study, report);
} catch (...) {
  rethrow_in(options.language);
}

SurveyTotals survey_quotients(std::string_view patterns, std::uint64_t to,
                              const QuotientReport& report, const SurveyOptions& options) try {
  if (options.longest || options.outcomes)
    throw BadInput(msg("--longest and --outcomes are for periods, and not for misère quotients"));
  const auto study = [&](const std::string& game, const Limits& limits) {
    Quotient quotient =
        compute_quotient(game, to, {.limits = limits, .language = language_of_lines(options)});
    quotient.table = std::vector<std::uint32_t>();
    return quotient;
  };
  return Survey(patterns, {"quotient", "complete", to}, options).report_each(study, report);
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
