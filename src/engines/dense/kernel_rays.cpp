#include <algorithm>
#include <array>

#include "engines/dense/kernel_writer.hpp"

namespace lastmove::dense {

// Null if it is another kind of loop.
Tree KernelWriter::loop_of_rays(const language::Node& loop) {
  const bool is_known = loop.parts[1]->op == Op::constant && loop.parts[1]->type == Type::number;
  const Tree first = is_known ? loop.parts[1] : local("first");
  const auto found = as_rays(loop, first, axes().size());
  if (!found || loop.number == INT64_MIN) return nullptr;
  Trees statements;
  if (!is_known) statements.push_back(define(first, with_looks(loop.parts[1])));
  const Tree last_turn = local("last_turn");
  const Tree last = with_looks(loop.parts[2]);
  const Tree span =
      loop.number > 0 ? binary(Op::subtract, last, first) : binary(Op::subtract, first, last);
  statements.push_back(
      define(last_turn, std::abs(loop.number) == 1
                            ? span
                            : binary(Op::divide, span, constant(std::abs(loop.number)))));
  Trees turns;
  for (const Ray& each : found->rays) turns.push_back(ray(each, last_turn));
  for (const auto& [name, value] : found->assigned)
    turns.push_back(assign(name, value.at(last_turn)));
  statements.push_back(when(binary(Op::at_least, last_turn, constant(0)), turns));
  return sequence(std::move(statements));
}

Tree KernelWriter::ray(const Ray& ray, const Tree& last_turn) {
  Tree from = constant(0);
  Tree to = last_turn;
  Trees conditions = ray.conditions;
  for (const Linear& limit : ray.limits) {
    const Tree turns = std::abs(limit.slope) <= 1
                           ? limit.start
                           : binary(Op::divide, limit.start, constant(std::abs(limit.slope)));
    if (limit.slope == 0) conditions.push_back(binary(Op::at_least, limit.start, constant(0)));
    if (limit.slope < 0) to = language::helper("min", {to, turns});
    if (limit.slope > 0)
      from = language::helper("max", {from, operation(Op::negate, Type::number, {turns})});
  }
  Trees statements;
  for (Tree* end : {&from, &to}) {
    if ((*end)->op != Op::helper) continue;
    const Tree kept = local("turn");
    statements.push_back(define(kept, std::exchange(*end, kept)));
  }
  Trees stretch;
  add_stretch(ray, from, to, stretch);
  statements.push_back(ray.limits.empty() ? sequence(stretch)
                                          : when(binary(Op::at_most, from, to), stretch));
  Tree whole = sequence(std::move(statements));
  for (; !conditions.empty(); conditions.pop_back()) whole = when(conditions.back(), {whole});
  return whole;
}

// A box is convex. So if both ends of a ray are in it, the turns between need no test.
void KernelWriter::add_stretch(const Ray& ray, const Tree& from, const Tree& to,
                               Trees& statements) {
  const Tree done = local("done");
  const Tree turn = local("turn");
  Trees body;
  Trees steps;
  bool is_first = true;
  for (const std::vector<Linear>& part : ray.parts) {
    LineDirection direction;
    for (const Axis& axis : axes())
      direction.push_back(part[axis.place].slope * (axis.falls ? -1 : 1));
    const bool rises = direction > LineDirection(direction.size());
    // The parts of a split must keep in step. One alone is followed from its near end.
    const bool is_turned = rises && ray.parts.size() == 1;
    Integer step;
    for (std::size_t i = 0; i < direction.size(); ++i)
      step += Integer(direction[i]) * axes()[i].stride * (is_turned ? -1 : 1);
    if (!step.is_small()) return statements.push_back(statement(Op::fault));
    std::array<Trees, 2> offsets;
    const std::array indexes{local("near"), local("far")};
    for (std::size_t end = 0; end < 2; ++end) {
      Trees numbers;
      for (const Linear& number : part)
        numbers.push_back(number.at((end == 0) == is_turned ? to : from));
      find_option(numbers, statements, &offsets.at(end));
      statements.push_back(define(indexes.at(end), option_));
    }
    for (std::int64_t& each : direction) each *= rises ? 1 : -1;
    if (const Lines* lines = ray.parts.size() == 1 ? lines_along(direction) : nullptr)
      add_look_along(*lines, offsets[0], offsets[1], indexes[0], indexes[1], done, statements);
    look_at(indexes[0], body);
    const Tree own = sum(cell_, -std::int64_t{cell::lost});
    if (wants_values())
      body.push_back(std::exchange(is_first, false)
                         ? define(total_, own)
                         : assign(total_, binary(Op::bit_xor, total_, own)));
    steps.push_back(assign(indexes[0], sum(indexes[0], step.small())));
  }
  if (wants_values()) body.push_back(mark(total_));
  body.insert(body.end(), steps.begin(), steps.end());
  statements.insert(statements.end(),
                    {for_loop(turn, difference(to, from), constant(0), body, -1), label(done)});
}

std::int64_t KernelWriter::line_bytes() const {
  if (wants_values()) return 8 * (layout_.value_bound / 64 + 2);
  return layout_.box.size() < INT32_MAX && !wants_distances() ? 4 : 8;
}

// Null if there is no room for them.
const Lines* KernelWriter::lines_along(const LineDirection& direction) {
  if (pass_ == Pass::out_of_turn || pass_ == Pass::diagonal ||
      direction == LineDirection(direction.size()))
    return nullptr;
  const auto known = std::ranges::find(layout_.lines, direction, &Lines::direction);
  if (known != layout_.lines.end()) return &*known;
  double bytes = Lines::count(layout_.box, direction) * static_cast<double>(line_bytes());
  for (const Lines& each : layout_.lines) bytes += static_cast<double>(each.bytes());
  if (pass_ != Pass::sweep || bytes > layout_.bytes_for_lines) return nullptr;
  return &layout_.lines.emplace_back(layout_.box, direction,
                                     static_cast<std::size_t>(line_bytes()));
}

// The address of the values of the line through the position at hand.
Tree KernelWriter::own_line(const Lines& lines) const {
  return sum(times(lines.through(own_offsets()), line_bytes()), lines.address());
}

// Where the line cannot tell, it goes on to the loop.
void KernelWriter::add_look_along(const Lines& lines, const Trees& near, const Trees& far,
                                  const Tree& near_index, const Tree& far_index, const Tree& done,
                                  Trees& statements) {
  if (!wants_values() && !wants_distances()) {
    // The cell is 1 or 2, and is not read again: it is likely to be far away.
    const auto index_and_more = [](const Tree& index, std::int64_t more) {
      return sum(sum(index, index), more);
    };
    Trees look{assign(option_, load(lines.address(), lines.through(near), line_bytes()))};
    if (layout_.goal == Goal::misere_outcomes) look.push_back(assign(has_move_, constant(1)));
    look.insert(look.end(),
                {go_if(binary(Op::at_most, option_, index_and_more(far_index, 0)), done),
                 when(binary(Op::at_most, option_, index_and_more(near_index, cell::lost)),
                      {assign(cell_, difference(constant(cell::lost),
                                                binary(Op::bit_and, option_, constant(1)))),
                       go_to(found_)})});
    return statements.push_back(
        when(binary(Op::less, near_index, variable(KernelVariable::here)), look));
  }
  const Trees own = own_offsets();
  Tree is_next = language::truth(true);
  Tree is_at_edge = language::truth(false);
  for (std::size_t i = 0; i < own.size(); ++i) {
    const std::int64_t step = lines.direction()[i];
    is_next = both(is_next, binary(Op::equal, sum(near[i], step), own[i]));
    if (step != 0)
      is_at_edge =
          either(is_at_edge, negation(below(sum(far[i], -step), constant(axes()[i].side()))));
  }
  if (wants_distances()) {
    const Tree highest =
        language::helper("max", {best_, load(lines.address(), lines.through(own), 8)});
    return statements.push_back(
        when(both(is_next, is_at_edge),
             {assign(best_, highest),
              go_if(binary(Op::greater, best_, constant(top_score)), stuck_), go_to(done)}));
  }
  const Tree& address = value_sets_.try_emplace(&lines, local("values")).first->second;
  statements.push_back(
      when(both(is_next, is_at_edge),
           {assign(address, own_line(lines)),
            go_if(binary(Op::unequal, load(address, constant(0), 8), constant(0)), stuck_),
            go_to(done)}));
}

}  // namespace lastmove::dense
