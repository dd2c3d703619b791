#include "explore/family/explorer.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/restored.hpp"
#include "base/text.hpp"

namespace lastmove::explore {
namespace {

Space space_of(const PositionFamily& family, bool may_have_long_lists, const Budget& budget) {
  constexpr double bytes_of_a_number = 48;  // in a member, its copies and its text
  std::vector<Range> ranges;
  for (const std::string& text : family.ranges) read_ranges(text, ranges, may_have_long_lists);
  if (ranges.empty())
    throw BadInput(msg("a range must follow the position, as in \"bash:k n\" k=1..5 n=0..100"));
  if (ranges.size() > limits::variables)
    throw BadInput(msg("a family has at most {} variables: use a list", limits::variables)
                       .due_to(Cause::limit));
  double numbers = 0;
  for (const Range& range : ranges) numbers += static_cast<double>(range.longest);
  budget.require_memory(bytes_of_a_number * numbers);
  return Space(std::move(ranges));
}

template <class Result>
auto spending(std::function<Result(const Variables&)> function, Budget& budget) {
  if (!function) throw BadInput(msg("a formula is an empty function"));
  return [function = std::move(function), &budget](const Variables& member) {
    budget.spend(Budget::callers_work);
    return function(member);
  };
}

}  // namespace

Explorer::Explorer(const PositionFamily& family, const Options& options, notation::Reader& reader,
                   Context context, Coverage& coverage, bool may_have_long_lists)
    : family_(family),
      options_(options),
      reader_(reader),
      context_(context),
      coverage_(coverage),
      space_(space_of(family, may_have_long_lists, context.budget)),
      calculator_(space_.variables(), context.budget, reader.notes(), options.files),
      template_(family.position, space_.names(), std::bind_front(&Explorer::compile, this)) {
  context.cache.keep_fewer();  // what earlier calls went back to says nothing of this one
  start_engine();
  for (const std::string& name : space_.names()) {
    if (std::ranges::count(template_.names_used(), name) > 0) continue;
    throw BadInput(msg("'{}' does not use the variable {}", printable(family.position, 200), name));
  }
  if (family.unordered || family.distinct)
    space_.restrict(template_.items_by_term(), family.unordered, family.distinct);
  if (family.where) where_ = callable(*family.where);
  find_example();
}

void Explorer::start_engine() {
  engine_.emplace(context_, options_.search, options_.threads)
      .want_values(solve::Engine::Values::never);
}

std::function<bool(const Variables&)> Explorer::callable(const Formula<bool>& condition) {
  if (condition.index() == 1) return spending(std::get<1>(condition), budget());
  return std::bind_front(&language::Expression::truth, calculator_.compile(std::get<0>(condition)));
}

std::function<Integer(const Variables&)> Explorer::callable(const Formula<std::int64_t>& value) {
  if (value.index() == 1) return spending(std::get<1>(value), budget());
  return std::bind_front(&language::Expression::integer, calculator_.compile(std::get<0>(value)));
}

bool Explorer::computes_items() const {
  for (std::size_t i = 0; i < space_.ranges().size(); ++i) {
    if (template_.is_in_expression(i)) return true;
  }
  return false;
}

std::vector<std::size_t> Explorer::items() const {
  std::vector<std::size_t> items;
  for (const auto& of_a_term : template_.items_by_term())
    items.insert(items.end(), of_a_term.begin(), of_a_term.end());
  return items;
}

std::optional<Explorer::PlainTerm> Explorer::plain_term() {
  const auto term = options_.misere || !example_ ? std::nullopt : template_.plain_term();
  const VariantPtr variant =
      term ? reader_.game(notation::Scanner(template_.first_game(*example_)), budget()).variant
           : nullptr;
  if (!variant || !variant->rule_file() || variant->takes_text()) return std::nullopt;
  return PlainTerm{*term, *variant->rule_file(), variant};
}

language::Tree Explorer::where_as_tree() {
  if (!family_.where) return language::truth(true);
  return family_.where->index() == 0 ? expression(std::get<0>(*family_.where)).tree() : nullptr;
}

language::Tree Explorer::where_as_formula() {
  language::Tree filter = where_as_tree();
  return filter && !unprintable_part(filter) ? filter : nullptr;
}

void Explorer::outside_the_family(std::uint64_t work, FunctionRef<void()> job) {
  // What a caller's own function costs cannot be counted, so only there the clock has a say.
  const double seconds =
      options_.games.empty() ? HUGE_VAL : budget().allowance().seconds_left() / 10;
  const Restored counting(budget().counts_all_work, true);
  try {
    budget().within(work, job, seconds);
  } catch (const std::exception&) {
    start_engine();
    budget().check();  // the end of the time is no end of the job
  }
}

// A mistake in the position would otherwise pass for a family whose members are all skipped.
void Explorer::find_example() {
  constexpr std::size_t tries = 1000;
  const auto misses = [&](const Variables& member) {
    if (passes_filter(member) && read(member)) example_ = member;
    return !example_;
  };
  std::size_t tried = 0;
  if (space_.is_distinct() && !misses(space_.smallest())) return;
  const bool was_all = space_.each(
      budget(), [&](const Variables& member) { return misses(member) && ++tried < tries; });
  std::mt19937_64 random;
  for (tried = 0; !was_all && !example_ && tried < tries; ++tried) misses(space_.sample(random));
  if (!example_ && first_fault_) throw BadInput(*first_fault_);
}

notation::TemplateExpression Explorer::compile(std::string_view code) {
  return std::bind_front(&language::Expression::numbers, calculator_.compile(code));
}

std::optional<Position> Explorer::read(const Variables& member) {
  try {
    Position position = template_.position(member, reader_, budget());
    if (options_.misere) position.play = Play::misere;
    return position;
  } catch (const notation::FileError&) {
    throw;
  } catch (const InputError& error) {
    if (error.code() == Cause::rules) throw;  // in an expression
    if (!first_fault_) {
      first_fault_ = msg("no member of the family is a position; in '{}': {}",
                         printable(template_.filled(member), 200), why(error));
    }
    return std::nullopt;
  }
}

Outcome Explorer::outcome_by_formula(const Variables& member) {
  const auto term = single_term(member);
  return term ? term->variant->quick_outcome(term->items, play_of(*term)) : Outcome::unknown;
}

// The list begins at heap 0, so it is no use for a range that begins much further on, or where a
// filter or a gap may leave out nearly all.
bool Explorer::each_loss_by_formula(Sink<Variables> sink) {
  const Range& range = space_.ranges()[0];
  const auto term = example_ && space_.ranges().size() == 1 && !range.is_list
                        ? single_term(*example_)
                        : std::nullopt;
  if (!term || term->items.size() != 1 || term->variant->item_count() > 1 || !place_of_item(0) ||
      range.least() < 0 || range.least() > range.most() / 2 || range.intervals.size() > 1 ||
      is_filtered())
    return false;
  const VariantPtr variant = term->variant;
  Variables member = *example_;
  return variant->list_losing(range.most(), play_of(*term), context_,
                              [&](std::span<const Integer> heap) {
                                budget().spend();
                                member[0].numbers[0] = heap[0].small();
                                return heap[0] < range.least() || sink(member);
                              });
}

Outcome Explorer::quick_outcome(const Variables& member) {
  const Outcome outcome = outcome_by_formula(member);
  return outcome != Outcome::unknown ? outcome : result_by_table(member, Measure::outcome).outcome;
}

std::optional<Position> Explorer::admit(const Variables& member) {
  auto position = read(member);
  if (!position) ++coverage_.skipped;
  return position;
}

void Explorer::attempt(FunctionRef<void()> work) {
  try {
    work();
    ++coverage_.solved;
    return;
  } catch (const OutOfReach& stop) {
    if (stop.why().cause() == Cause::memory && context_.cache.keep_fewer()) {
      start_engine();
      return attempt(work);
    }
    if (!coverage_.stopped) note_stop(stop.why());
  }
  start_engine();  // to have its memory back
  budget().check();
}

Result Explorer::solve(const Position& position, bool wants_value) {
  if (wants_value && position.play == Play::misere)
    throw BadInput(msg("misère play has no Grundy values: ask for outcomes"));
  if (const Outcome bare = wants_value ? Outcome::unknown : engine_->bare_outcome(position);
      bare != Outcome::unknown)
    return {bare};
  Result result = engine_->result(position, wants_value);
  if (!wants_value) result.value.reset();
  return result;
}

Outcome Explorer::outcome_noting_draws(const Position& position) {
  const Outcome outcome = solve(position, false).outcome;
  if (outcome == Outcome::draw) ++coverage_.draws;
  return outcome;
}

std::optional<HeapVariable> Explorer::as_heaps(std::size_t variable, const Variables& member) {
  auto game = template_.game_of_item(variable, member);
  if (!game || space_.ranges()[variable].least() < 0) return std::nullopt;
  const VariantPtr variant = reader_.game(notation::Scanner(*game), budget()).variant;
  if (!variant || !variant->heap_rules()) return std::nullopt;
  return HeapVariable{std::move(*game), variant, {variant, variant->heap_rules()}};
}

std::optional<Nimber> Explorer::heap_value(const HeapVariable& heaps, std::int64_t heap) {
  budget().spend(4);
  if (auto assumed =
          context_.assumed ? heaps.rules->known_value({&heap, 1}, context_) : std::nullopt)
    return std::move(assumed->value);
  if (!options_.search) {
    if (auto known =
            lookup_.known(heaps.variant, {&heap, 1}, Play::normal, Measure::value, context_).value)
      return known;
  }
  const TermPtr term = heaps.variant->term({heap});
  if (engine_->has_cycles(*term)) return std::nullopt;
  return engine_->value(*term);
}

Budget::Activity Explorer::report_progress() const {
  return {budget(), [this] { return msg("members solved: {}", coverage_.solved); }};
}

}  // namespace lastmove::explore
