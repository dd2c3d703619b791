#include "explore/family/results.hpp"

#include "base/shard.hpp"
#include "explore/prove/family_proof.hpp"

namespace lastmove::explore {
namespace {

// Reads one measure from a dense table. While only the last variable rises, each member is the next
// cell along an axis, and its position need not be filled in.
class TableCursor {
 public:
  TableCursor(Explorer& explorer, Measure measure) : explorer_(explorer), measure_(measure) {}

  /// Must be told of every member.
  void move_to(const Variables& member) {
    if (cells_left_ == 0) return;
    cells_left_ = member.back().numbers[0] == ++number_ ? cells_left_ - 1 : 0;
    index_ += step_;
  }

  /// Other work on the family may replace the table.
  void lift() { cells_left_ = 0; }

  Result read(const Variables& member) {
    if (const std::uint32_t cell = cells_left_ > 0 ? table_->cell(index_) : 0;
        cell >= dense::cell::lost)
      return dense::Lookup::result_from(cell - dense::cell::lost, play_, measure_);
    lift();
    Result result = explorer_.result_by_table(member, measure_);
    if (result.outcome != Outcome::unknown) set_down(member);
    return result;
  }

  bool is_down() const { return cells_left_ > 0; }

 private:
  void set_down(const Variables& member) {
    const auto item = explorer_.place_of_item(member.size() - 1);
    // Where numbers must differ, the last may rise by 1 while others change too.
    if (!item || member.back().is_list || explorer_.space().is_distinct()) return;
    std::tie(table_, index_) = explorer_.in_table(member, measure_);
    if (table_ == nullptr) return;
    const dense::Axis& axis = *std::ranges::find(table_->box().axes(), *item, &dense::Axis::place);
    number_ = member.back().numbers[0];
    step_ = axis.falls ? -axis.stride : axis.stride;
    cells_left_ = std::min(axis.high, explorer_.space().ranges().back().most()) - number_ + 1;
  }

  Explorer& explorer_;
  Measure measure_;
  Play play_ = explorer_.is_misere() ? Play::misere : Play::normal;
  const dense::DenseTable* table_ = nullptr;
  std::int64_t index_ = 0;
  std::int64_t step_ = 0;
  std::int64_t number_ = 0;
  std::int64_t cells_left_ = 0;  // with the one at hand
};

class MemberSolver {
 public:
  explicit MemberSolver(Explorer& explorer) : explorer_(explorer) {}

  void move_to(const Variables& member) { cursor_.move_to(member); }

  /// Returns false if the sink does.
  bool offer(const Variables& member, Sink<SolvedMember> sink) {
    std::optional<Position> position;
    Result result = quick_result(member);
    if (result.outcome != Outcome::unknown && (!options_.value || result.value)) {
      ++explorer_.coverage().solved;
    } else {
      cursor_.lift();
      if (!(position = explorer_.admit(member))) return true;
      explorer_.attempt([&] { complete(result, *position); });
    }
    const auto spell = [&](std::string& text) {
      position ? void(text = position->text()) : explorer_.spell(member, text);
    };
    return sink({member, result, spell});
  }

 private:
  Result quick_result(const Variables& member) {
    if (!options_.value && !options_.distance && !cursor_.is_down()) {
      if (const Outcome outcome = explorer_.outcome_by_formula(member); outcome != Outcome::unknown)
        return {outcome};
    }
    Result result = cursor_.read(member);
    if (!options_.value || !options_.distance || result.outcome == Outcome::unknown) return result;
    cursor_.lift();
    result.value = explorer_.result_by_table(member, Measure::value).value;
    return result;
  }

  void complete(Result& result, const Position& position) {
    const std::optional<std::size_t> known = result.distance;
    result = explorer_.solve(position, options_.value);
    if (!options_.distance || known) {
      result.distance = known;
    } else if (!result.distance && result.outcome != Outcome::draw) {
      result.distance = explorer_.engine().count_moves(position).distance;
    }
  }

  Explorer& explorer_;
  const Options& options_ = explorer_.options();
  TableCursor cursor_{explorer_,
                      options_.distance ? Measure::distance : dense::value_if(options_.value)};
};

// Returns false, with nothing done, if there is no formula and no proof.
bool list_without_solving(Explorer& explorer, Sink<SolvedMember> sink) {
  // The prover gets about as long as it would take to go through the members.
  constexpr double members_in_a_unit = 25;
  const double as_long = std::min<double>(members_spanned(explorer.space()) / members_in_a_unit,
                                          prove::Prover::usual_work);
  const std::uint64_t least = work_for_a_proof(explorer);
  const std::uint64_t work = least == 0 ? 0 : std::max(least, static_cast<std::uint64_t>(as_long));
  const Result loss{Outcome::lose};
  const auto offer = [&](const Variables& member) {
    const auto position = explorer.admit(member);
    if (!position) return true;
    ++explorer.coverage().solved;
    return sink({member, loss, [&](std::string& text) { text = position->text(); }});
  };
  return work > 0 &&
         (explorer.each_loss_by_formula(offer) || each_loss_by_proof(work, explorer, offer));
}

}  // namespace

void each_result(Explorer& explorer, Sink<SolvedMember> sink) {
  const auto progress = explorer.report_progress();
  Shard shard(explorer.options().shard, explorer.options().shards);
  MemberSolver solver(explorer);
  explorer.space().each(explorer.budget(), [&](const Variables& member) {
    solver.move_to(member);
    return !shard.gets_next() || !explorer.passes_filter(member) || solver.offer(member, sink);
  });
}

void each_loss(Explorer& explorer, Sink<SolvedMember> sink) {
  if (list_without_solving(explorer, sink)) return;
  // A list with a gap would pass for a whole one, so it ends at a member that is out of reach.
  each_result(explorer, [&](const SolvedMember& member) {
    const Outcome outcome = member.result.outcome;
    return outcome == Outcome::lose ? sink(member) : outcome != Outcome::unknown;
  });
}

}  // namespace lastmove::explore
