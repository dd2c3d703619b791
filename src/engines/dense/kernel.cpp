#include "engines/dense/kernel_writer.hpp"

namespace lastmove::dense {

Tree kernel_for(const Tree& moves, const KernelLayout& layout, Pass pass) {
  return KernelWriter(layout, pass).whole(moves);
}

KernelWriter::KernelWriter(const KernelLayout& layout, Pass pass)
    : layout_(layout), pass_(pass), cells_(constant(address_of(layout.cells))) {
  while (escapes_.size() < axes().size()) escapes_.push_back(local("escapes"));
}

Tree KernelWriter::offset(const Axis& axis, const Tree& number) {
  if (axis.falls) return difference(constant(axis.high), number);
  return axis.low == 0 ? number : difference(number, constant(axis.low));
}

KernelWriter::Trees KernelWriter::own_offsets() const {
  Trees offsets;
  for (const Axis& axis : axes()) offsets.push_back(offset(axis, variable(axis.place)));
  return offsets;
}

Tree KernelWriter::whole(const Tree& moves) {
  const Tree here = variable(KernelVariable::here);
  const Tree keeps = local("keeps");
  const Tree looks = with_looks(moves);
  Trees start{define(option_, constant(0)), define(cell_, constant(0)),
              define(offset_, constant(0))};
  Trees work;  // on one position
  const auto add = [&](const Trees& more) { work.insert(work.end(), more.begin(), more.end()); };
  const auto begin_each_with = [&](const Tree& name, const Tree& value) {
    start.push_back(define(name, constant(0)));
    work.push_back(assign(name, value));
  };
  if (wants_values()) {
    start.push_back(define(seen_, sum(variable(KernelVariable::notes), 16 * std::ssize(axes()))));
    begin_each_with(stamp_, operation(Op::complement, Type::number, {here}));
  }
  for (const auto& [lines, address] : value_sets_) begin_each_with(address, constant(0));
  if (layout_.goal == Goal::misere_outcomes) begin_each_with(has_move_, constant(0));
  if (wants_distances()) begin_each_with(best_, constant(0));
  add({statement(Op::forget_tables), sequence({looks})});
  add(wants_values()      ? least_missing_value()
      : wants_distances() ? distance_from_best()
                          : Trees{assign(cell_, layout_.goal == Goal::outcomes
                                                    ? constant(cell::lost)
                                                    : difference(constant(cell::won), has_move_))});
  add({go_to(keeps)});
  add(escapes());
  add({label(stuck_), assign(cell_, constant(cell::stuck)), go_to(keeps), label(found_),
       go_if(binary(Op::equal, cell_, constant(cell::unsolved)), needs_),
       go_if(binary(Op::equal, cell_, constant(cell::stuck)), keeps),
       assign(cell_, constant(cell::won)), label(keeps),
       store(cells_, here, cell_, layout_.cell_bytes)});
  start.insert(start.end(),
               {pass_ == Pass::out_of_turn ? depth_first(work) : sweep(work), label(stops_)});
  return block_of(std::move(start), option_);
}

Tree KernelWriter::sweep(const Trees& work) {
  const Tree here = variable(KernelVariable::here);
  const Tree turn = sequence(
      {assign(cell_, cell_at(here)), when(binary(Op::equal, cell_, constant(cell::unsolved)), work),
       sequence(recording()), assign(here, sum(here, 1)), advance(axes().size() - 1)});
  return sequence(
      {statement(Op::while_loop, {binary(Op::less, here, variable(KernelVariable::end)), turn}),
       assign(option_, constant(stop::at_end)), label(needs_)});
}

// A position that waits is marked stuck, which it is if play comes back to it. It is tried again
// when its option is solved. That is paid for by a newly solved position, so the work at most
// doubles.
Tree KernelWriter::depth_first(const Trees& work) {
  const Tree here = variable(KernelVariable::here);
  const Tree stack = variable(KernelVariable::stack);
  const Tree depth = variable(KernelVariable::depth);
  const Tree next = local("next");
  const Tree rest = local("rest");
  Trees numbers{define(rest, here)};
  for (const Axis& axis : axes()) {
    const Tree steps = axis.stride == 1 ? rest : local("steps");
    if (steps != rest)
      numbers.insert(numbers.end(), {define(steps, binary(Op::divide, rest, constant(axis.stride))),
                                     assign(rest, difference(rest, times(steps, axis.stride)))});
    numbers.push_back(assign(variable(axis.place), axis.falls
                                                       ? difference(constant(axis.high), steps)
                                                       : sum(steps, axis.low)));
    if (steps == rest && &axis != &axes().back()) numbers.push_back(assign(rest, constant(0)));
  }
  const auto stop_if = [&](const Tree& condition, std::int64_t reason) {
    return when(condition, {assign(option_, constant(reason)), go_to(stops_)});
  };
  return statement(Op::while_loop,
                   {language::truth(true),
                    sequence({sequence(numbers), sequence(work),
                              stop_if(binary(Op::equal, depth, constant(0)), stop::at_end),
                              assign(depth, sum(depth, -1)), assign(here, load(stack, depth, 8)),
                              go_to(next), label(needs_),
                              stop_if(binary(Op::equal, depth, variable(KernelVariable::end)),
                                      stop::stack_is_full),
                              store(cells_, here, constant(cell::stuck), layout_.cell_bytes),
                              store(stack, depth, here, 8), assign(depth, sum(depth, 1)),
                              assign(here, option_), label(next)})});
}

// Leaves it in `cell_`. The values that lines have had are passed over 64 at a time.
KernelWriter::Trees KernelWriter::least_missing_value() {
  const Tree value = local("value");
  const Tree is_missing = local("is_missing");
  const Tree is_unseen = binary(Op::unequal, load(seen_, value, 8), stamp_);
  Tree search =
      statement(Op::while_loop, {negation(is_unseen), sequence({assign(value, sum(value, 1))})});
  if (!value_sets_.empty()) {
    const Tree word = local("word");
    const Tree absent = local("absent");
    Trees turn{define(absent, constant(-1))};
    for (const auto& [lines, address] : value_sets_)
      turn.push_back(when(binary(Op::unequal, address, constant(0)),
                          {assign(absent, binary(Op::bit_and, absent,
                                                 operation(Op::complement, Type::number,
                                                           {load(address, word, 8)})))}));
    turn.push_back(
        statement(Op::while_loop,
                  {binary(Op::unequal, absent, constant(0)),
                   sequence({assign(value, sum(times(sum(word, -1), 64),
                                               language::helper("trailing_zeros", {absent}))),
                             go_if(is_unseen, is_missing),
                             assign(absent, binary(Op::bit_and, absent, sum(absent, -1)))})}));
    search = for_loop(word, constant(1), constant(INT64_MAX), turn);
  }
  return {sequence({define(value, constant(0)), search, label(is_missing),
                    sequence(keep_result(value, layout_.value_bound - 1))})};
}

// A position with no move has the score 0, and so the distance 0.
KernelWriter::Trees KernelWriter::distance_from_best() {
  const Tree distance = local("distance");
  return {
      sequence({define(distance, language::helper(
                                     "min", {best_, difference(constant(top_score + 1), best_)})),
                sequence(keep_result(distance, top_score / 4))})};
}

// In `cell_`, if it fits.
KernelWriter::Trees KernelWriter::keep_result(const Tree& number, std::int64_t most) {
  most = std::min(most, (std::int64_t{1} << 8 * layout_.cell_bytes) - 1 - cell::lost);
  return {assign(option_, constant(stop::value_too_large)),
          go_if(binary(Op::greater, number, constant(most)), stops_),
          assign(cell_, sum(number, cell::lost))};
}

// Of a solved position. The parity of a distance says who wins.
Tree KernelWriter::score_of_cell() const {
  static_assert(cell::lost % 2 == 0);
  const Tree parity = binary(Op::bit_and, cell_, constant(1));
  return choice(binary(Op::equal, parity, constant(layout_.goal == Goal::distances ? 0 : 1)),
                difference(constant(top_score + cell::lost), cell_),
                sum(cell_, 1 - std::int64_t{cell::lost}));
}

// Of the position at hand, on its lines.
KernelWriter::Trees KernelWriter::recording() {
  if (pass_ == Pass::diagonal || layout_.lines.empty()) return {};
  Trees statements;
  if (wants_distances()) {
    const Tree score = local("score");
    const Tree place = local("place");
    statements = {define(score, choice(binary(Op::equal, cell_, constant(cell::stuck)),
                                       constant(top_score + 1), score_of_cell()))};
    for (const Lines& lines : layout_.lines) {
      const Tree highest = language::helper("max", {load(lines.address(), place, 8), score});
      statements.push_back(sequence({define(place, lines.through(own_offsets())),
                                     store(lines.address(), place, highest, 8)}));
    }
    return {sequence(statements)};
  }
  if (!wants_values()) {
    for (const Lines& lines : layout_.lines)
      statements.push_back(store(lines.address(), lines.through(own_offsets()),
                                 sum(times(variable(KernelVariable::here), 2), cell_),
                                 line_bytes()));
    return {when(binary(Op::unequal, cell_, constant(cell::won)), statements)};
  }
  // The bit for a stuck position is the last of the first word.
  const Tree bit = local("bit");
  const Tree word = local("word");
  const Tree line = local("line");
  statements = {
      define(word, binary(Op::shift_right, sum(cell_, 64 - cell::lost), constant(6))),
      define(bit, binary(Op::shift_left, constant(1),
                         binary(Op::bit_and, sum(cell_, 64 - cell::lost), constant(63))))};
  for (const Lines& lines : layout_.lines)
    statements.push_back(
        sequence({define(line, own_line(lines)),
                  store(line, word, binary(Op::bit_or, load(line, word, 8), bit), 8)}));
  return {sequence(statements)};
}

// Each notes how far out of the box the move went, so that a later box can be large enough.
KernelWriter::Trees KernelWriter::escapes() {
  Trees statements;
  for (std::size_t i = 0; i < axes().size(); ++i) {
    const Tree place =
        sum(binary(Op::shift_right, offset_, constant(63)), 2 * static_cast<std::int64_t>(i));
    statements.insert(statements.end(),
                      {label(escapes_[i]), assign(option_, constant(stop::move_goes_forward)),
                       go_if(below(offset_, constant(axes()[i].side())), stops_),
                       store(variable(KernelVariable::notes), place, offset_, 8), go_to(stuck_)});
  }
  return statements;
}

Tree KernelWriter::advance(std::size_t axis) const {
  const Axis& own = axes()[axis];
  const Tree number = variable(own.place);
  Tree step = assign(number, sum(number, own.falls ? -1 : 1));
  if (axis == 1 && pass_ == Pass::diagonal) {
    const Tree here = variable(KernelVariable::here);
    return sequence({assign(number, sum(number, -1)),
                     assign(here, sum(here, axes()[0].stride - 2 * own.stride)), advance(0)});
  }
  if (axis == 0) return step;
  return sequence({step, when(binary(Op::equal, number, constant(own.number(own.side()))),
                              {assign(number, constant(own.number(0))), advance(axis - 1)})});
}

}  // namespace lastmove::dense
