// A family that has been read: its members, the position of each, and who wins it.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engines/dense/lookup.hpp"
#include "engines/solve/engine.hpp"
#include "explore/family/space.hpp"
#include "language/calculator.hpp"
#include "lastmove/lastmove.hpp"
#include "notation/position_reader.hpp"
#include "notation/templates.hpp"

namespace lastmove::explore {

using dense::Measure;

/// A variable whose numbers are heaps that are played apart from all else.
struct HeapVariable {
  std::string game;
  VariantPtr variant;
  RulesPtr rules;
};

/// It lives for one call, and its members share what search has learnt.
class Explorer {
 public:
  /// Borrows all. Throws InputError if no member seems to be a position.
  Explorer(const PositionFamily& family, const Options& options, notation::Reader& reader,
           Context context, Coverage& coverage, bool may_have_long_lists = false);

  const Space& space() const { return space_; }
  const PositionFamily& family() const { return family_; }
  notation::Reader& reader() const { return reader_; }
  const Options& options() const { return options_; }
  Budget& budget() const { return context_.budget; }
  Coverage& coverage() const { return coverage_; }
  bool is_filtered() const { return where_ != nullptr; }
  solve::Engine& engine() { return *engine_; }
  /// Notes why some of the work was not done.
  void note_stop(const Message& why) {
    record_stop(coverage_,
                why_no_proof ? msg("{}; and there is no proof, since {}", why, *why_no_proof) : why,
                options_.language);
  }
  /// Set if one was looked for, to save going through the members.
  std::optional<Message> why_no_proof;

  /// The variables that stand alone as items of a term.
  std::vector<std::size_t> items() const;
  /// If the position is one file of rules, with variables as they are for its parameters and items.
  struct PlainTerm : notation::PositionTemplate::PlainTerm, Variant::Declared {
    VariantPtr variant;
  };
  std::optional<PlainTerm> plain_term();
  /// The family as a prover takes it, with no claim. A range up to INT64_MAX has no end. Throws an
  /// Obstacle if it cannot be put so. The members that are no position are left out of it, and
  /// `may_skip` says if there may be any. This is in explorer_statement.cpp.
  relate::Statement statement(bool* may_skip = nullptr);
  /// As PositionTemplate::written_terms, for some member.
  auto written_terms() const {
    return template_.written_terms(example_.value_or(space_.smallest()));
  }
  bool is_misere() const { return options_.misere || template_.is_misere(); }
  /// The position, from all of a member's numbers in a row, which may be of any size.
  std::string spelt_with(std::span<const Integer> numbers) const;
  /// Null if it is a caller's function.
  language::Tree where_as_tree();
  /// Null unless it can be printed too.
  language::Tree where_as_formula();

  /// Throws InputError if a variable has a name that expressions need.
  void check_names() {
    language::Calculator(space_.variables(), budget(), Notes(), true).check_names();
  }
  language::Expression expression(std::string_view code) { return calculator_.compile(code); }
  notation::TemplateExpression compile(std::string_view code);
  std::function<bool(const Variables&)> callable(const Formula<bool>& condition);
  std::function<Integer(const Variables&)> callable(const Formula<std::int64_t>& value);

  /// A member that is a position, if one was easy to find.
  const std::optional<Variables>& example() const { return example_; }

  bool passes_filter(const Variables& member) const {
    return !space_.has_repeat(member) && (!where_ || where_(member));
  }
  /// Nothing if the member is no position. It need not be within the ranges.
  std::optional<Position> read(const Variables& member);
  /// The same, but one that is no position is counted.
  std::optional<Position> admit(const Variables& member);

  /// Where a formula or a dense table tells it from the member's numbers. Otherwise `unknown`.
  Outcome quick_outcome(const Variables& member);
  /// The same from a formula alone, and from a table alone.
  Outcome outcome_by_formula(const Variables& member);
  Result result_by_table(const Variables& member, Measure measure);
  /// For a family of lone heaps, in order. Returns false, with nothing done, if their game has no
  /// list of its losses.
  bool each_loss_by_formula(Sink<Variables> sink);
  /// Of a member that is a position.
  void spell(const Variables& member, std::string& text);
  /// The table that has a cell for the member as one position, and its index there; or null.
  std::pair<const dense::DenseTable*, std::int64_t> in_table(const Variables& member,
                                                             Measure measure);
  /// Whether the position has an expression of a variable.
  bool computes_items() const;
  /// As PositionTemplate::place_of_item.
  std::optional<std::size_t> place_of_item(std::size_t variable) const {
    return template_.place_of_item(variable);
  }

  /// Runs work on one member and counts it as solved. If that member is out of reach but time is
  /// left for others, this notes why.
  void attempt(FunctionRef<void()> work);

  /// Gives a job so much work on positions that were not asked for. The rules need not work there,
  /// so whatever goes wrong only ends the job. It throws only if the time is up, or on a cancel.
  void outside_the_family(std::uint64_t work, FunctionRef<void()> job);

  /// There is no value with cycles. Throws InputError if one is wanted of misère play.
  Result solve(const Position& position, bool wants_value);
  /// For a question that tells only losses from the rest, so that its answer can own up to draws.
  Outcome outcome_noting_draws(const Position& position);

  /// The variable as it is in this member, if it is such heaps.
  std::optional<HeapVariable> as_heaps(std::size_t variable, const Variables& member);
  /// Of one heap alone. Nothing if that is no position, or has cycles.
  std::optional<Nimber> heap_value(const HeapVariable& heaps, std::int64_t heap);

  /// Words how far the work has got, for as long as the result lives.
  Budget::Activity report_progress() const;

 private:
  using SingleTerm = notation::PositionTemplate::SingleTerm;

  /// Nothing where only search may answer.
  std::optional<SingleTerm> single_term(const Variables& member) {
    return options_.search ? std::nullopt : template_.single_term(member, reader_, budget());
  }
  void find_example();
  void start_engine();

  // These are in explorer_tables.cpp.
  Play play_of(const SingleTerm& term) const {
    return term.is_misere || options_.misere ? Play::misere : Play::normal;
  }
  double share_that_passes();
  dense::DenseTables* prepared_tables(const Variables& member, Measure measure);

  const PositionFamily& family_;
  const Options& options_;
  notation::Reader& reader_;
  Context context_;
  Coverage& coverage_;
  Space space_;
  language::Calculator calculator_;
  notation::PositionTemplate template_;
  std::function<bool(const Variables&)> where_;
  std::optional<solve::Engine> engine_;
  dense::Lookup lookup_;
  std::optional<double> share_that_passes_;
  /// Whether a table was made, for a game, a number of items and a goal.
  std::map<std::tuple<std::string, std::size_t, dense::Goal>, bool> prepared_;
  std::tuple<VariantPtr, std::size_t, dense::Goal, bool> last_prepared_;
  std::optional<Variables> example_;
  std::optional<Message> first_fault_;
};

}  // namespace lastmove::explore
