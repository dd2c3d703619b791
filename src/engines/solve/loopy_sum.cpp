#include "engines/solve/loopy_sum.hpp"

#include <fmt/ranges.h>

#include <list>

#include "engines/search/loopy_values.hpp"

namespace lastmove::solve {
namespace {

// The value of a term, or of several.
struct Loopy {
  Nimber finite;  // of the terms whose values are finite
  std::size_t infinite_terms = 0;
  // If just one is infinite: the finite values that it can move to.
  std::set<std::uint32_t> options;
  std::int64_t rank = 0;

  Outcome outcome() const {
    if (infinite_terms == 0) return lose_if(finite.is_zero());
    const bool can_reach_zero =
        infinite_terms == 1 && finite.integer() <= UINT32_MAX &&
        options.contains(static_cast<std::uint32_t>(finite.integer().small()));
    return can_reach_zero ? Outcome::win : Outcome::draw;
  }

  std::string text() const {
    if (infinite_terms == 0) return finite.integer().to_string();
    std::set<Integer> sums;
    for (const std::uint32_t value : options) {
      if (infinite_terms == 1) sums.insert(finite.integer() ^ Integer(value));
    }
    std::vector<std::string> each;
    each.reserve(sums.size());
    for (const Integer& sum : sums) each.push_back(sum.to_string());
    return fmt::format("inf({})", fmt::join(each, ","));
  }
};

class LoopySum {
 public:
  LoopySum(const Position& position, Engine& engine) : position_(position), engine_(engine) {
    for (const TermPtr& term : position.terms) {
      has_cycles_.push_back(engine.has_cycles(*term));
      if (has_cycles_.back()) lay_out(*term);
    }
    for (std::size_t i = 0; i < position.terms.size(); ++i) {
      const Loopy& value = values_.emplace_back(value_in_place(i, *position.terms[i]));
      finite_ ^= value.finite;
      if (value.infinite_terms > 0) infinite_.push_back(i);
    }
  }

  Loopy total() const { return with(0, values_[0]); }
  Loopy after(const Step& step) {
    return with(step.term, value_in_place(step.term, *step.move.after()));
  }

  std::int64_t delay(const Step& step) {
    return has_cycles_[step.term]
               ? value_in_place(step.term, *step.move.after()).rank - values_[step.term].rank
               : 0;
  }

  MoveList winning(std::size_t i) {
    const Term& term = *position_.terms[i];
    const Loopy others = with(i, {});
    if (others.infinite_terms > 0) return {[](Sink<Move>) { return true; }};
    if (has_cycles_[i]) {
      return engine_.moves_where(term, [this, i](const TermPtr& next) {
        return with(i, value_in_place(i, *next)).outcome() == Outcome::lose;
      });
    }
    const auto known = engine_.valuation(term);
    return known && known->moves_to ? known->moves_to(others.finite)
                                    : engine_.moves_to_value(term, others.finite);
  }

  void explain(Working& working) const {
    constexpr std::size_t most_terms = 32;
    working.push_back(
        msg("Each term plays like a Nim heap of its Grundy value, unless play there can be kept "
            "going. Then its value is inf, with the finite values that it can move to:"));
    for (std::size_t i = 0; i < std::min(values_.size(), most_terms); ++i)
      working.push_back(msg("  {} has the value {}", msg("term {}", i + 1), values_[i].text()));
    if (values_.size() > most_terms)
      working.push_back(msg("  … and {} more", values_.size() - most_terms));
    working.push_back(msg(
        "Finite values add by xor. A move wins if it leaves every term finite, and their xor 0."));
  }

 private:
  std::pair<search::LoopyValues*, std::uint32_t> lay_out(const Term& term) {
    const auto parts = parts_of(term, engine_.budget());
    for (search::LoopyValues& layout : layouts_) {
      if (const auto number = layout.add(parts)) return {&layout, *number};
    }
    search::LoopyValues& layout = layouts_.emplace_back(parts, engine_.budget());
    return {&layout, *layout.add(parts)};
  }

  // Of the term at this place, or of what a move leaves of it.
  Loopy value_in_place(std::size_t i, const Term& term) {
    if (!has_cycles_[i]) return {engine_.value(term)};
    const auto [layout, number] = lay_out(term);
    const auto [finite, rank] = layout->of(number);
    if (finite) return {.finite = Nimber(*finite), .rank = rank};
    return {.infinite_terms = 1, .options = layout->reachable_values(number)};
  }

  // The whole sum, with another value at this place.
  Loopy with(std::size_t i, Loopy value) const {
    value.finite ^= finite_ ^ values_[i].finite;
    const std::size_t others = infinite_.size() - values_[i].infinite_terms;
    if (others == 1) value.options = values_[infinite_[infinite_[0] == i ? 1 : 0]].options;
    value.infinite_terms += others;
    return value;
  }

  const Position& position_;
  Engine& engine_;
  std::list<search::LoopyValues> layouts_;
  std::vector<bool> has_cycles_;
  std::vector<Loopy> values_;
  Nimber finite_;
  std::vector<std::size_t> infinite_;
};

}  // namespace

Solution solve_by_loopy_values(const Position& position, Engine& engine) {
  const auto sum = std::make_shared<LoopySum>(position, engine);
  engine.set_method(std::max(engine.method(), Method::table));
  const Loopy total = sum->total();
  const Phrase reason =
      total.outcome() == Outcome::lose ? phrase("The values of the terms add up to {}.")
      : total.outcome() == Outcome::win
          ? phrase("The values of the terms add up to {}, from which a move leads to 0.")
          : phrase(
                "The values of the terms add up to {}, from which no move leads to 0, but play can "
                "go on for ever.");
  return {.result = {total.outcome()},
          .reason = {reason, total.text()},
          .winning = [sum](std::size_t term) { return sum->winning(term); },
          .explain = [sum](Working& working) { sum->explain(working); },
          .after = [sum](const Step& step) { return Result{sum->after(step).outcome()}; },
          .delay = [sum](const Step& step) { return sum->delay(step); },
          .has_cycles = true};
}

std::string loopy_value_text(const Position& position, Engine& engine) {
  return LoopySum(position, engine).total().text();
}

}  // namespace lastmove::solve
