#include "app/api/batch.hpp"

#include "base/text.hpp"
#include "notation/case_reader.hpp"
#include "notation/graphs/formats.hpp"
#include "notation/output_template.hpp"

namespace lastmove {
namespace {

class CaseSolver {
 public:
  CaseSolver(const Layout& layout, api::Call& call, Cache& cache)
      : layout_(layout), call_(call), cache_(cache) {
    if (layout.game.empty() && !layout.graph6) return;
    Budget budget = call.budget();
    if (layout.graph6) {
      require_game_without_graph(budget);
      return;
    }
    attempt([&] { choice_ = call.game(layout.game, budget); });  // or else each case says so
    takes_text_ = choice_.variant && choice_.variant->takes_text();
    takes_any_count_ = !choice_.variant || choice_.variant->item_count() == 0;
    if (call.options().search || !layout.outcomes_only) choice_.variant = nullptr;
  }

  bool takes_text() const { return takes_text_; }
  bool takes_any_count() const { return takes_any_count_; }

  bool is_position(std::string_view line) {
    if (layout_.game.empty())
      return notation::starts_a_position(notation::Scanner(line), call_.games());
    if (notation::Scanner text(line);
        text.skip(notation::is_separator), notation::is_digit(text.peek()))
      return true;
    try {
      Budget budget = call_.budget();
      attempt([&] { call_.position(scanner_for({1, line}), budget); });
      return true;
    } catch (const notation::FileError&) {
      return true;
    } catch (const InputError& error) {
      return error.code() == Cause::file;  // the name of one that is missing
    }
  }

  const BatchResult& solve(const notation::Case& next) {
    if (choice_.variant && !next.numbers.empty()) {
      quick_.line = next.line;
      quick_.answer.outcome = known_.of(choice_.variant, next.numbers, choice_.play);
      if (quick_.answer.outcome != Outcome::unknown) return quick_;
    }
    const bool has_columns = !layout_.graph6;  // whose case is put together
    const auto read = [&](Budget& budget) { return call_.position(scanner_for(next), budget); };
    return full_ = answer_case(next, read, has_columns, layout_, call_, cache_);
  }

 private:
  void require_game_without_graph(Budget& budget) {
    notation::CallersGraphs& graphs = call_.reader().graphs();
    graphs.implied = "path:0";
    try {
      attempt([&] { call_.position(notation::Scanner(layout_.game), budget); });
    } catch (const InputError&) {
      // Each case will say what else is wrong.
    }
    if (graphs.has_used_implied && !layout_.counted) return;
    throw BadInput(
        msg("in the graph6 layout a line is a graph, so name a game on a graph and leave "
            "the graph out, as in 'batch geography'"));
  }

  notation::Scanner scanner_for(const notation::Case& next) {
    if (layout_.graph6) {
      call_.reader().graphs().implied = "graph6:" + std::string(bare_graph6(next.text));
      return notation::Scanner(layout_.game);
    }
    if (layout_.game.empty()) return notation::Scanner(next.text, {next.line});
    text_.reserve(layout_.game.size() + 1 + next.text.size());
    (text_ = layout_.game) += (notation::Scanner(next.text).peek() == ':' ? "" : " ");
    const std::size_t added = character_count(text_);
    return notation::Scanner(text_ += next.text, {next.line, added});
  }

  const Layout& layout_;
  api::Call& call_;
  Cache& cache_;
  notation::GameChoice choice_;
  api::KnownOutcomes known_{call_, cache_};
  bool takes_text_ = false;
  bool takes_any_count_ = false;
  std::string text_;
  BatchResult quick_;
  BatchResult full_;
};

void refuse_mixed_layouts(const Layout& layout) {
  if (layout.counted && layout.game.empty())
    throw BadInput(
        msg("the counted layout holds only numbers, so name the game, as in 'batch nim'"));
  if (layout.until_zero && (layout.cases || layout.graph6))
    throw BadInput(msg("an input that ends at zeros has no number of cases, and no graphs"));
  if (!layout.read.empty() && (layout.counted || layout.graph6))
    throw BadInput(
        msg("a template says where the counts are, as in '{#d} {d}': leave out that layout"));
  if (layout.read.empty() && !layout.group.empty())
    throw BadInput(msg("say how a case is laid out, as in --read '{n} {k}'"));
  if (!layout.read.empty() && layout.game.empty())
    throw BadInput(
        msg("a template needs a position with its variables, as in: batch \"bash:k n\" --read "
            "'{n} {k}'"));
}

void print_batch(Solver& solver, std::istream& input, Layout layout,
                 const std::function<void(const BatchResult&)>& report, Options options) {
  using Field = notation::OutputTemplate::Field;
  const notation::OutputTemplate output(layout);
  layout.print = layout.print_lose = "";
  layout.outcomes_only = layout.outcomes_only && output.needs_only_outcomes();
  options.value = options.value || output.has(Field::value);
  options.count = options.count || output.has(Field::count);
  if (output.has_move() && options.moves == 0) options.moves = 1;
  if (output.has(Field::to)) options.longest_position = SIZE_MAX;
  std::uint64_t number = 0;
  const auto print = [&](BatchResult result) {
    ++number;
    if (!result.error) output.print(number, result.answer, result.printed);
    if (!result.error && !result.ends_group) output.join_to_next(result.printed);
    report(result);
  };
  solver.batch(input, layout, print, options);
}

}  // namespace

Outcome api::KnownOutcomes::of(const VariantPtr& variant, State items, Play play) {
  Outcome outcome = variant->quick_outcome(items, play);
  if (outcome != Outcome::unknown) return outcome;
  std::optional<Message> assumed;  // as a full answer may
  attempt([&] {
    outcome =
        lookup_.known(variant, items, play, dense::Measure::outcome, {budget_, cache_, &assumed})
            .outcome;
  });
  return outcome;
}

BatchResult api::answer_case(const notation::Case& next, FunctionRef<Position(Budget&)> read,
                             bool has_columns, const Layout& layout, Call& call, Cache& cache) {
  BatchResult result{next.line};
  const MovesListed listing =
      layout.outcomes_only ? MovesListed::nothing : MovesListed::winning_moves;
  const auto refuse = [&](const Message& why, std::size_t line, std::size_t column) {
    result.error = BadInput(why, line, column, call.options().language);
  };
  try {
    if (next.error) {
      refuse(next.error->why(), next.error->line(), next.error->column());
    } else {
      result.answer =
          next.stopped ? no_answer(*next.stopped, call) : answer(read, listing, call, cache);
    }
  } catch (const notation::FileError& error) {
    refuse(error.placed(), next.line, 0);
  } catch (const InputError& error) {
    refuse(why(error), next.line, has_columns ? error.column() : 0);
  }
  return result;
}

void Solver::batch(std::istream& input, const Layout& layout,
                   const std::function<void(const BatchResult&)>& report,
                   const Options& options) try {
  refuse_mixed_layouts(layout);
  if (!layout.print.empty() || !layout.print_lose.empty())
    return print_batch(*this, input, layout, report, options);
  api::Call call(options);
  if (!layout.read.empty()) return batch_by_template(input, layout, report, call, *cache_);
  CaseSolver solver(layout, call, *cache_);
  if (solver.takes_text() && layout.counted)
    throw BadInput(msg("these rules take a string: for its length, use the template '{n} {s}'"));
  // Strings need a template too, since they may look like titles or comments.
  if (solver.takes_text() || layout.counted) {
    Layout with_template = layout;
    with_template.game += layout.counted ? " heaps" : " s";
    with_template.read = layout.counted ? notation::counted_template : "{s}";
    return batch_by_template(input, with_template, report, call, *cache_);
  }
  notation::BatchInput lines(input, layout, call.options().limits, call.reader(),
                             {layout, solver.takes_any_count()});
  const auto is_position = [&](std::string_view line) { return solver.is_position(line); };
  notation::CaseReader cases(lines, layout, is_position);
  while (const auto next = cases.next()) report(solver.solve(*next));
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
