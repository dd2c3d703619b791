#include "explore/check/check.hpp"

#include <utility>

#include "base/shard.hpp"
#include "explore/family/case_source.hpp"
#include "explore/family/rows.hpp"

namespace lastmove::explore {
namespace {

class Checker {
 public:
  Checker(const Claim& claim, Explorer& explorer, std::optional<Counterexample>& found)
      : explorer_(explorer),
        referee_(referee_of(claim, explorer)),
        is_of_values_(std::holds_alternative<ValueIs>(claim)),
        found_(found) {
    if (const std::string* code = expression_of(claim)) formula_ = explorer.expression(*code);
  }

  // Most false claims fail on a small member. Past those, the rows of a table are much faster.
  void test_all() {
    const Integer small_members =
        std::max<Integer>(explorer_.space().size(explorer_.budget()) / 1024, 2000);
    Integer met;
    explorer_.space().each_by_size(explorer_.budget(), [&](const Variables& member) {
      uses_tables_ = ++met >= small_members;
      if (met == small_members && test_by_rows()) return false;
      return !shard_.gets_next() || !refutes(member);
    });
    if (found_) found_->smallest = shard_.is_whole() && !explorer_.coverage().stopped;
  }

  // Each shard draws its share of the count, from a seed of its own.
  void test_sample(Sampling sampling) {
    const std::uint64_t earlier_shards = shard_.number() - 1;
    sampling.count = sampling.count / shard_.count() +
                     (earlier_shards < sampling.count % shard_.count() ? 1 : 0);
    sampling.seed += earlier_shards << 32;
    constexpr std::uint64_t most_misses = 100'000;
    CaseSource source(explorer_, sampling.seed);
    for (std::uint64_t misses = 0, rounds = 0; tested_ < sampling.count; ++rounds) {
      const std::uint64_t before = tested_;
      const Variables member =
          source.any(rounds % 16 == 3 ? SampleKind::neighbours : SampleKind::mixed);
      if (refutes(member)) return make_smaller();
      const auto has_room = [&] {
        return tested_ > before && tested_ < sampling.count && !explorer_.coverage().stopped;
      };
      std::optional<Variables> lost;
      if (has_room())
        explorer_.budget().if_cheap(
            [&] { lost = source.lost_like(member, rounds < 100 || rounds % 64 == 0); });
      if (lost &&
          (refutes(*lost) || (has_room() && refutes(source.near_miss(*lost, rounds % 2 == 0)))))
        return make_smaller();
      misses = tested_ > before ? 0 : misses + 1;
      if (misses == most_misses) {
        explorer_.budget().give_up(
            msg("chance finds too few members that pass the filter and are positions"));
      }
    }
  }

 private:
  // Returns false if there is no dense table to look in.
  bool test_by_rows() {
    const language::Type type = is_of_values_ ? language::Type::number : language::Type::condition;
    if (!formula_ || formula_->tree()->type != type || !shard_.is_whole()) return false;
    Coverage& coverage = explorer_.coverage();
    const Coverage so_far = coverage;
    coverage.solved = coverage.skipped = coverage.draws = 0;  // since it begins again
    const RowQuestion question{.claim = formula_->tree(), .wants = [&](const Variables& member) {
                                 return !found_ || is_smaller(member, found_->variables);
                               }};
    if (scan_rows(
            explorer_, question, [](const RowTotals&) {},
            [&](const Variables& member) { refutes(member); }))
      return true;
    coverage = so_far;
    return false;
  }

  bool agrees_with_a_table(const Variables& member) {
    const Result result = formula_ && uses_tables_
                              ? explorer_.result_by_table(member, dense::value_if(is_of_values_))
                              : Result();
    if (result.outcome == Outcome::unknown) return false;
    return is_of_values_ ? formula_->integer(member) == result.value->integer()
                         : formula_->truth(member) == (result.outcome == Outcome::lose);
  }

  bool refutes(const Variables& member) {
    if (!explorer_.passes_filter(member)) return false;
    if (agrees_with_a_table(member)) {
      ++explorer_.coverage().solved;
      return false;
    }
    const auto position = explorer_.admit(member);
    if (!position) return false;
    ++tested_;
    std::optional<Counterexample> finding;
    explorer_.attempt([&] { finding = referee_(member, *position); });
    if (!finding) return false;
    finding->variables = member;
    finding->position = position->text();
    finding->smallest = false;
    found_ = std::move(finding);
    return true;
  }

  void make_smaller() {
    shrink(found_->variables, explorer_.space(), explorer_.budget(),
           [&](const Variables& member) { return refutes(member); });
    // Shrinking stops where no one step helps. If few members are smaller still, try them all.
    constexpr int few = 500;
    constexpr std::size_t short_list = 100;
    for (const Range& range : explorer_.space().ranges()) {
      if (range.longest > short_list) return;
    }
    int tried = 0;
    explorer_.space().each_by_size(explorer_.budget(), [&](const Variables& member) {
      return member != found_->variables && !refutes(member) && ++tried < few;
    });
    found_->smallest = tried < few && !explorer_.coverage().stopped;
  }

  Explorer& explorer_;
  Referee referee_;
  std::optional<language::Expression> formula_;  // if that is the claim
  bool is_of_values_;
  bool uses_tables_ = false;
  std::optional<Counterexample>& found_;
  Shard shard_{explorer_.options().shard, explorer_.options().shards};
  std::uint64_t tested_ = 0;
};

}  // namespace

const std::string* expression_of(const Claim& claim) {
  if (const auto* loses = std::get_if<LosesIf>(&claim)) return std::get_if<0>(&loses->condition);
  const auto* value = std::get_if<ValueIs>(&claim);
  return value != nullptr ? std::get_if<0>(&value->value) : nullptr;
}

void check(const Claim& claim, const std::optional<Sampling>& sampling, Explorer& explorer,
           std::optional<Counterexample>& found) {
  const auto progress = explorer.report_progress();
  Checker checker(claim, explorer, found);
  sampling ? checker.test_sample(*sampling) : checker.test_all();
  if (!found && !explorer.coverage().stopped && explorer.coverage().solved == 0 &&
      explorer.options().shards == 1)
    throw BadInput(msg("nothing was checked: no member passes the filter and is a position"));
}

}  // namespace lastmove::explore
