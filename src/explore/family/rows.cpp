#include "explore/family/rows.hpp"

#include <algorithm>
#include <map>

namespace lastmove::explore {
namespace {

using language::constant;
using language::Op;
using language::Tree;
using language::Type;

// How many cells it has looked at, and how many of those are lost. It takes whole blocks, which the
// compiler turns into vector code, for as long as they are solved.
std::pair<std::size_t, std::size_t> count_losses(std::span<const std::uint8_t> cells) {
  constexpr std::size_t block = 64;
  std::size_t done = 0;
  std::size_t losses = 0;
  for (; done + block <= cells.size(); done += block) {
    std::uint8_t least = UINT8_MAX;
    std::uint8_t lost = 0;
    for (std::size_t i = 0; i < block; ++i) {
      least = std::min(least, cells[done + i]);
      lost = static_cast<std::uint8_t>(lost + (cells[done + i] == dense::cell::lost ? 1 : 0));
    }
    if (least < dense::cell::lost) break;
    losses += lost;
  }
  return {done, losses};
}

class RowScanner {
 public:
  RowScanner(Explorer& explorer, const RowQuestion& question, Tree filter, std::size_t inner,
             std::size_t item)
      : explorer_(explorer),
        question_(question),
        filter_(std::move(filter)),
        inner_(inner),
        item_(item) {}

  // From this member to the one in which the inner variable is `last`.
  void scan(Variables& member, std::int64_t last, FunctionRef<void(const RowTotals&)> count,
            FunctionRef<void(const Variables&)> otherwise) {
    std::int64_t& number = member[inner_].numbers[0];
    while (!question_.wants || question_.wants(member)) {
      const std::int64_t done = follow_table(member, last, count);
      if (done == 0) otherwise(member);
      if (number + std::max<std::int64_t>(done - 1, 0) == last) return;
      number += std::max<std::int64_t>(done, 1);
    }
  }

 private:
  // The loop's variables, after the family's.
  enum class Slot : std::uint8_t { left, cells, index, step, counted, wins, sum, sum_of_wins };

  std::size_t place_of(Slot slot) const {
    return explorer_.space().ranges().size() + static_cast<std::size_t>(slot);
  }

  // Returns how many members it has dealt with.
  std::int64_t follow_table(const Variables& member, std::int64_t last,
                            FunctionRef<void(const RowTotals&)> count) {
    const auto [table, index] =
        explorer_.in_table(member, dense::value_if(question_.needs_values()));
    if (table == nullptr) return 0;
    const dense::Axis& axis = *std::ranges::find(table->box().axes(), item_, &dense::Axis::place);
    const std::int64_t first = member[inner_].numbers[0];
    const std::int64_t length = std::min(last, axis.high) - first + 1;
    const bool takes_blocks =
        is_plain_count_ && table->cell_bytes() == 1 && axis.stride == 1 && !axis.falls;
    if (takes_blocks && length >= 256) {
      const auto [done, losses] =
          count_losses({static_cast<const std::uint8_t*>(table->cells()) + index,
                        static_cast<std::size_t>(length)});
      explorer_.budget().spend(done / 4096);
      explorer_.coverage().solved += done;
      if (done > 0) {
        count({done - losses, losses});
        return static_cast<std::int64_t>(done);
      }
    }
    language::Machine& loop = loop_for(table->cell_bytes());
    for (std::size_t i = 0; i < member.size(); ++i) loop.variable(i) = member[i].numbers[0];
    const auto slot = [&](Slot which) -> language::LuaWord& {
      return loop.variable(place_of(which));
    };
    // It takes only what is left of a block.
    const std::int64_t most = takes_blocks ? std::min<std::int64_t>(length, 64) : length;
    slot(Slot::left) = most;
    slot(Slot::cells) = dense::address_of(table->cells());
    slot(Slot::index) = index;
    slot(Slot::step) = axis.falls ? -axis.stride : axis.stride;
    slot(Slot::counted) = slot(Slot::wins) = slot(Slot::sum) = slot(Slot::sum_of_wins) = 0;
    loop.run(explorer_.budget());
    const std::int64_t done = most - slot(Slot::left);
    explorer_.coverage().solved += static_cast<std::uint64_t>(slot(Slot::counted));
    count({slot(Slot::wins), slot(Slot::counted) - slot(Slot::wins), done - slot(Slot::counted),
           slot(Slot::sum_of_wins), Integer(slot(Slot::sum)) - slot(Slot::sum_of_wins)});
    return done;
  }

  language::Machine& loop_for(std::int64_t cell_bytes) {
    auto& loop = loops_[cell_bytes];
    if (!loop)
      loop = std::make_unique<language::Machine>(language::compile({loop_tree(cell_bytes)}),
                                                 language::Machine::Tier::native);
    return *loop;
  }

  // It stops at a member that is not solved, or contradicts the claim. Until all that may fault is
  // done for a member, it changes no total.
  Tree loop_tree(std::int64_t cell_bytes) const {
    const auto variable = [](std::size_t place) {
      return operation(Op::variable, Type::number, {}, static_cast<std::int64_t>(place));
    };
    const auto slot = [&](Slot which) { return variable(place_of(which)); };
    const auto increase = [](const Tree& total, const Tree& by) {
      return assign(total, dense::sum(total, by));
    };
    const Tree value = language::local("value");
    const Tree won = language::local("won");
    const Tree cell =
        operation(Op::load, Type::number, {slot(Slot::cells), slot(Slot::index)}, cell_bytes);
    std::vector<Tree> body{define(value, dense::sum(cell, -std::int64_t{dense::cell::lost})),
                           leave_if(binary(Op::less, value, constant(0))),
                           define(won, language::helper("min", {value, constant(1)}))};
    if (const Tree& claim = question_.claim)
      body.push_back(
          leave_if(claim->type == Type::number
                       ? binary(Op::unequal, claim, value)
                       : binary(Op::equal, choice(claim, constant(1), constant(0)), won)));
    if (question_.summand) {
      const Tree term = language::local("term");
      body.insert(body.end(), {define(term, question_.summand),
                               statement(Op::assign, {slot(Slot::sum), slot(Slot::sum_of_wins),
                                                      binary(Op::add, slot(Slot::sum), term),
                                                      binary(Op::add, slot(Slot::sum_of_wins),
                                                             binary(Op::multiply, term, won))})});
    }
    body.insert(body.end(),
                {increase(slot(Slot::wins), won), increase(slot(Slot::counted), constant(1))});
    const Tree turn = language::sequence(
        {when(filter_, body), increase(slot(Slot::left), constant(-1)),
         increase(slot(Slot::index), slot(Slot::step)), increase(variable(inner_), constant(1))});
    // The last variable is in the tree, so that each has a place.
    return block_of(
        {statement(Op::while_loop, {binary(Op::greater, slot(Slot::left), constant(0)), turn})},
        slot(Slot::sum_of_wins));
  }

  Explorer& explorer_;
  const RowQuestion& question_;
  Tree filter_;
  std::size_t inner_;
  std::size_t item_;
  bool is_plain_count_ = !explorer_.is_filtered() && !question_.summand && !question_.claim;
  std::map<std::int64_t, std::unique_ptr<language::Machine>> loops_;  // by the bytes of a cell
};

}  // namespace

bool scan_rows(Explorer& explorer, const RowQuestion& question,
               FunctionRef<void(const RowTotals&)> count,
               FunctionRef<void(const Variables&)> otherwise) {
  constexpr int shortest_row = 16;
  const Space& space = explorer.space();
  const std::vector<Range>& ranges = space.ranges();
  const Tree filter = explorer.where_as_tree();
  if (!filter || filter->type != Type::condition ||
      (question.summand && question.summand->type != Type::number) ||
      (question.claim && question.claim->type > Type::condition) || space.is_distinct() ||
      std::ranges::any_of(ranges, &Range::is_list) || explorer.computes_items() ||
      !explorer.example() ||
      explorer.in_table(*explorer.example(), dense::value_if(question.needs_values())).first ==
          nullptr)
    return false;
  // The last variable is the likeliest to run along the array. No other has its least number from
  // it.
  std::size_t inner = ranges.size() - 1;
  while (inner > 0 && !space.is_unordered() &&
         (ranges[inner].size() < shortest_row || !explorer.place_of_item(inner)))
    --inner;
  const auto item = explorer.place_of_item(inner);
  if (!item) return false;
  RowScanner scanner(explorer, question, filter, inner, *item);
  Space outer = space;
  outer.pin(inner);
  Variables member;
  outer.each(explorer.budget(), [&](const Variables& start) {
    member = start;
    const std::int64_t least = start[inner].numbers[0];
    for (const auto [first, last] : ranges[inner].intervals) {
      member[inner].numbers[0] = std::max(first, least);
      if (least <= last) scanner.scan(member, last, count, otherwise);
    }
    return true;
  });
  return true;
}

}  // namespace lastmove::explore
