#include "app/api/contest.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "app/api/family_call.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "explore/contest/solution.hpp"
#include "explore/contest/test_cases.hpp"
#include "language/helpers.hpp"
#include "language/members.hpp"

namespace lastmove::api {
namespace {

using Field = notation::OutputTemplate::Field;
using guess::Target;

class Exporter {
 public:
  Exporter(const Problem& problem, explore::Explorer& explorer, Call& call, Export& result)
      : problem_(problem), explorer_(explorer), call_(call), result_(result) {
    const notation::CaseShape shape = contest::shape_for(problem.layout.read, explorer.space());
    if (!problem.layout.cases && !problem.layout.until_zero && !problem.layout.lines &&
        shape.fields[0].variable >= explorer.space().ranges().size()) {
      throw BadInput(
          msg("{{{}}} could be the number of cases: if so, leave it out of the template and add "
              "--layout cases, and if not, add --layout lines",
              shape.variables[shape.fields[0].variable].name));
    }
    const std::string position = (call.options().misere ? "misere " : "") + problem.family.position;
    remark(msg("Solves {}. Written by lastmove {}.", position, version()));
  }

  void by_guess(Target target) {
    const guess::Findings findings = find_pattern(explorer_, target);
    write_guess(findings, explorer_,
                result_.guess.emplace(Guess{.of_values = target == Target::value}));
    if (!findings.pattern) return;
    const Variables variables = explorer_.space().variables();
    remark(msg("The rule: {}.", findings.pattern->words(variables)));
    if (findings.pattern->proved) remark(msg("It is proved for heaps of any size."));
    write(findings.pattern->whole(variables), findings.beyond, findings.pattern->proved);
  }

  void by_claim(const std::string& code, Target target) {
    const language::Expression expression = explorer_.expression(code);
    const language::Tree& rule = expression.tree();
    if (const language::Tree foreign = unprintable_part(rule)) {
      if (foreign->name == language::too_high) {
        throw BadInput(
            msg("a formula for C++ may chain at most {} operations", limits::formula_height)
                .due_to(Cause::limit));
      }
      const bool changes_a_list =
          foreign->op == language::Op::sort ||
          (foreign->op == language::Op::assign && has(foreign->parts[0], language::Op::index));
      throw BadInput(
          Message(
              changes_a_list
                  ? phrase("in '{}': '{}' cannot be written in C++; change a copy of the list, as "
                           "made by local t = map(d, function(x) return x end)")
                  : phrase(
                        "in '{}': '{}' cannot be written in C++; docs/exploring.md lists what can"),
              printable(code, 100), printable(foreign->name))
              .due_to(Cause::rules));
    }
    language::Evaluator compiled(rule);
    const auto result_at = [&](const Variables& member) {
      const Integer result = target == Target::value ? expression.integer(member)
                                                     : Integer(expression.truth(member) ? 1 : 0);
      if (!compiled(member, explorer_.budget()) && !compiled.has_overflowed())
        throw BadInput(msg("in '{}', at {}: it goes past the end of a list, or recurses too deeply",
                           printable(code, 100), language::member_text(member))
                           .due_to(Cause::rules));
      return language::as_word(result);
    };
    const Claim claim =
        target == Target::value
            ? Claim(ValueIs{result_at})
            : Claim(LosesIf{[&](const Variables& member) { return result_at(member) != 0; }});
    const bool is_large = explorer_.space().size(explorer_.budget()) > limits::guessed;
    Check& check = result_.check.emplace();
    write_check(claim, is_large ? std::optional(Sampling{20'000}) : std::nullopt, explorer_, call_,
                check);
    if (check.counterexample || explorer_.coverage().stopped) return;
    const guess::OutsideTest beyond = test_beyond(rule, target, explorer_);
    if (!beyond.counterexample) return write(rule, beyond, false);
    const Variables& member = beyond.counterexample->member;
    const auto spelt = [&](std::int64_t result) {
      return target == Target::value ? std::to_string(result)
                                     : std::string(name(lose_if(result != 0)));
    };
    check.counterexample = {.variables = member,
                            .position = explorer_.read(member)->text(),
                            .claimed = spelt(result_at(member)),
                            .actual = spelt(beyond.counterexample->target),
                            .smallest = false};
  }

 private:
  // For the comment that opens the program.
  void remark(const Message& sentence) { about_.push_back(call_.say(sentence)); }

  void write(const language::Tree& rule, const guess::OutsideTest& beyond, bool is_proved) {
    if (explorer_.coverage().draws > 0)
      throw BadInput(
          msg("some positions are draws, which a formula for losses cannot tell from wins"));
    const PositionFamily& family = problem_.family;
    std::vector<std::string> ranges;
    for (const explore::Range& range : explorer_.space().ranges()) ranges.push_back(range.text());
    if (!is_proved) {
      remark(msg("It is not proved. It was tested on {} positions with {}.",
                 explorer_.coverage().solved, fmt::to_string(fmt::join(ranges, " "))));
    }
    if (!beyond.ranges.empty())
      remark(msg("It also holds on {} positions beyond those, as far as {}.", beyond.samples.size(),
                 fmt::to_string(fmt::join(beyond.ranges, " "))));
    if (family.where) remark(msg("It is only for input in which {}.", std::get<0>(*family.where)));
    if (family.distinct) remark(msg("It is only for input in which the heaps are all different."));
    contest::require_narrow_loops(rule, explorer_);
    result_.source =
        contest::write_solution(rule, explorer_.space(), problem_.layout, problem_.output, about_);
  }

  const Problem& problem_;
  explore::Explorer& explorer_;
  Call& call_;
  Export& result_;
  std::vector<std::string> about_;
};

bool is_all_zeros(std::string_view input) {
  return input.find_first_of("123456789") == std::string_view::npos;
}

// The template, with a 0 for each number and no entries in lists.
std::string case_of_zeros(std::string_view read, const explore::Space& space) {
  std::string text;
  for (const notation::TemplatePiece& piece : notation::split_template(read)) {
    const auto range = std::ranges::find(space.ranges(), notation::without_spaces(piece.text),
                                         &explore::Range::name);
    const bool is_list = range != space.ranges().end() && range->is_list;
    const bool is_counted =
        is_list &&
        notation::without_spaces(std::string(read)).find('#' + range->name) != std::string::npos;
    for (std::size_t i = 0; piece.is_field && !is_counted && i < (is_list ? range->longest : 1);
         ++i)
      text += i > 0 ? " 0" : "0";
    if (!piece.is_field) text += piece.text;
  }
  return text.substr(0, text.find_last_not_of(" \n") + 1) + '\n';
}

}  // namespace

void ask_for(const notation::OutputTemplate& output, Options& options) {
  options.value = output.has(Field::value);
  options.count = output.has(Field::count);
  options.moves = output.has_move() ? 1 : 0;
  options.longest_position = 0;
}

Export export_solution(const Problem& problem, const std::optional<Claim>& claim,
                       const Options& options) try {
  const notation::OutputTemplate& output = problem.output;
  const bool claims_losses = claim && std::holds_alternative<LosesIf>(*claim);
  if (output.has(Field::count) || output.has_move())
    throw BadInput(msg("an exported program can print only case, outcome and value"));
  if (claims_losses && output.has(Field::value))
    throw BadInput(msg("to print values, give --value-is and not --loses-if"));
  Call call(options);
  Cache cache;
  Export result;
  result.coverage =
      explore_family(problem.family, call, cache, {}, [&](explore::Explorer& explorer) {
        Exporter exporter(problem, explorer, call, result);
        if (!claim)
          return exporter.by_guess(output.has(Field::value) ? Target::value : Target::loses);
        if (claims_losses)
          return exporter.by_claim(std::get<0>(std::get<LosesIf>(*claim).condition), Target::loses);
        exporter.by_claim(std::get<0>(std::get<ValueIs>(*claim).value), Target::value);
      });
  if (result.guess) result.guess->coverage = result.coverage;
  if (result.check) result.check->coverage = result.coverage;
  if (result.check && result.check->counterexample) result.check->holds = false;
  return result;
} catch (...) {
  rethrow_in(options.language);
}

Tests generate_tests(const Problem& problem, const TestPlan& plan, Options options) try {
  ask_for(problem.output, options);
  const Layout& layout = problem.layout;
  const MovesListed listing =
      problem.output.needs_only_outcomes() ? MovesListed::nothing : MovesListed::winning_moves;
  Call call(options);
  Cache cache;
  Tests tests;
  tests.coverage = explore_family(
      problem.family, call, cache, {.may_assume = true}, [&](explore::Explorer& explorer) {
        const notation::InputTemplate form(layout.read,
                                           std::bind_front(&explore::Explorer::compile, &explorer));
        Budget::Reservation memory(explorer.budget(), 0);
        const auto progress = explorer.report_progress();
        const std::vector lengths = contest::length_fields(layout.read, explorer.space());
        const auto is_allowed = [&](const Variables& member) {
          const auto can_be_written = [&](const notation::CaseShape::Field& field) {
            return (std::ssize(member[field.variable].numbers) - field.offset) % field.factor == 0;
          };
          return std::ranges::all_of(lengths, can_be_written) &&
                 (!layout.until_zero || !is_all_zeros(form.filled(member)));
        };
        std::uint64_t& made = explorer.coverage().solved;
        contest::choose_cases(
            plan.tests * plan.cases, plan.seed, is_allowed, explorer, [&](const Variables& member) {
              if (made % plan.cases == 0)
                tests.files.push_back({layout.cases ? fmt::format("{}\n", plan.cases) : ""});
              Tests::File& file = tests.files.back();
              const Answer answer = api::answer([&](Budget&) { return *explorer.read(member); },
                                                listing, call, cache);
              if (!problem.output.print(made % plan.cases + 1, answer, file.answer))
                throw OutOfReach(verbatim(answer.stopped.value_or(answer.reason))
                                     .due_to(answer.cause.value_or(Cause::reach)));
              const std::string input = form.filled(member);
              memory.grow(2 * input.size() + 128);
              file.input += input;
              tests.losses += answer.outcome == Outcome::lose ? 1 : 0;
              if (++made % plan.cases == 0 && layout.until_zero)
                file.input += case_of_zeros(layout.read, explorer.space());
            });
      });
  if (tests.coverage.stopped) tests.files.clear();
  return tests;
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove::api
