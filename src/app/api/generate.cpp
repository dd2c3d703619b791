#include <fmt/format.h>

#include <algorithm>

#include "app/api/family_call.hpp"
#include "base/limits.hpp"
#include "explore/contest/test_cases.hpp"

namespace lastmove {
namespace {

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

notation::OutputTemplate api::output_of(const ContestProblem& problem) {
  const Layout& layout = problem.layout;
  if (layout.read.empty())
    throw BadInput(msg("say how a case is laid out, as in --read '{n} {k}'"));
  if (layout.counted || layout.graph6)
    throw BadInput(
        msg("a template says where the counts are, as in '{#d} {d}': leave out that layout"));
  return {layout.print.empty() ? "{outcome}" : layout.print, layout.verdicts};
}

Options api::for_printing(const notation::OutputTemplate& output, Options options) {
  using Field = notation::OutputTemplate::Field;
  options.value = output.has(Field::value);
  options.count = output.has(Field::count);
  options.moves = output.has_move() ? 1 : 0;
  options.longest_position = 0;
  return options;
}

GeneratedTests generate_tests(const ContestProblem& problem, const TestPlan& plan,
                              const Options& options) try {
  const notation::OutputTemplate output = api::output_of(problem);
  const Layout& layout = problem.layout;
  using enum api::MovesListed;
  const auto listing = output.needs_only_outcomes() ? nothing : winning_moves;
  const std::uint64_t cases = plan.cases > 0                      ? plan.cases
                              : layout.cases || layout.until_zero ? 10
                                                                  : 1;
  if (plan.tests == 0 || plan.tests > limits::tests || cases > limits::cases_in_a_test)
    throw BadInput(msg("there may be 1 to {} tests, of at most {} cases", limits::tests,
                       limits::cases_in_a_test)
                       .due_to(Cause::limit));
  api::Call call(api::for_printing(output, options));
  Cache cache;
  GeneratedTests tests;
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
            plan.tests * cases, plan.seed, is_allowed, explorer, [&](const Variables& member) {
              if (made % cases == 0)
                tests.files.push_back({layout.cases ? fmt::format("{}\n", cases) : ""});
              GeneratedTests::File& file = tests.files.back();
              const Answer answer = api::answer([&](Budget&) { return *explorer.read(member); },
                                                listing, call, cache);
              if (!output.print(made % cases + 1, answer, file.answer))
                throw OutOfReach(verbatim(answer.stopped.value_or(answer.reason))
                                     .due_to(answer.cause.value_or(Cause::reach)));
              const std::string input = form.filled(member);
              memory.grow(2 * input.size() + 128);
              file.input += input;
              tests.losses += answer.outcome == Outcome::lose ? 1 : 0;
              if (++made % cases == 0 && layout.until_zero)
                file.input += case_of_zeros(layout.read, explorer.space());
            });
      });
  if (tests.coverage.stopped) return {.coverage = tests.coverage};
  tests.cases = tests.files.size() * cases;
  return tests;
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
