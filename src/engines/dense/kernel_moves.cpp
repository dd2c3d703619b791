#include <algorithm>

#include "engines/dense/kernel_writer.hpp"

namespace lastmove::dense {
namespace {

Tree require(const Tree& condition) { return when(negation(condition), {statement(Op::fault)}); }

// If a position's number plus another wraps round, the result is far outside any box, as it should
// be.
Tree without_needless_test(const Tree& number) {
  const bool is_from_position =
      (number->op == Op::add || number->op == Op::subtract) && number->parts[0]->op == Op::variable;
  return is_from_position ? wrapping(number->op, number->parts[0], number->parts[1]) : number;
}

}  // namespace

Tree KernelWriter::with_looks(const Tree& tree) {
  return rewrite(tree, [&](const Tree& part) {
    return part->op == Op::move       ? move(*part)
           : part->op == Op::for_loop ? loop_of_rays(*part)
                                      : nullptr;
  });
}

// Only a table of values is made for rules that split.
Tree KernelWriter::move(const language::Node& move) {
  // What the parts are made of may itself make moves, so that is all done first.
  Trees statements;
  Trees parts = move.parts;
  if (std::ranges::any_of(parts, language::may_assign)) {
    for (Tree& part : parts) {
      language::Node node = *part;
      for (Tree& item : node.parts) {
        const Tree kept = local("item", item->type);
        statements.push_back(define(kept, with_looks(std::exchange(item, kept))));
      }
      part = make(std::move(node));
    }
  }
  if (wants_values()) statements.push_back(define(total_, constant(0)));
  for (const Tree& part : parts)
    part->op == Op::part ? add_part(*part, statements) : add_parts_of_list(*part, statements);
  if (wants_values()) statements.push_back(mark(total_));
  return sequence(std::move(statements));
}

// A part of another length is no position of this table, and faults.
void KernelWriter::add_part(const language::Node& part, Trees& statements) {
  Trees items(part.parts.begin() + 1, part.parts.end());
  const auto is_list = [](const Tree& item) { return item->type != Type::number; };
  const std::size_t length = axes().size();
  if (items.size() == length + 1 && part.number != 0 && is_list(items.back())) {
    const Tree text = local("text", Type::other);
    statements.insert(statements.end(),
                      {define(text, items.back()), statement(Op::text, {text}),
                       require(negation(operation(Op::is_number, Type::condition, {text})))});
    items.pop_back();
  }
  const auto list = std::find_if(items.rbegin(), items.rend(), is_list);
  if (list != items.rend() && items.size() <= length) {
    const Tree given = local("given", Type::other);
    const std::size_t count = length + 1 - items.size();
    statements.push_back(define(given, *list));
    Trees entries;
    while (entries.size() < count)
      entries.push_back(entry_at(given, constant(std::ssize(entries) + 1)));
    const Tree has_that_length =
        require(binary(Op::equal, length_of(given), constant(std::ssize(entries))));
    if (count == 1) {  // it may be a number or a list of one
      statements.push_back(when(negation(operation(Op::is_number, Type::condition, {given})),
                                {has_that_length, assign(given, entries[0])}));
      entries[0] = given;
    } else {
      statements.push_back(has_that_length);
    }
    items.insert(items.erase(list.base() - 1), entries.begin(), entries.end());
  }
  if (items.size() != length) return statements.push_back(statement(Op::fault));
  add_copies(part.parts[0], items, statements);
}

void KernelWriter::add_parts_of_list(const language::Node& parts, Trees& statements) {
  const Tree list = local("parts", Type::other);
  const Tree part = local("part", Type::other);
  const Tree place = local("place");
  Trees numbers;
  while (numbers.size() < axes().size())
    numbers.push_back(entry_at(part, constant(std::ssize(numbers) + 1)));
  Trees body{define(part, entry_at(list, place)),
             require(binary(Op::equal, length_of(part), constant(std::ssize(numbers))))};
  add_copies(operation(Op::copies, Type::number, {part}), numbers, body);
  statements.push_back(sequence({define(list, statement(Op::as_parts, parts.parts, parts.number)),
                                 for_loop(place, constant(1), length_of(list), body)}));
}

// Two copies cancel, but they must still be known to end.
void KernelWriter::add_copies(const Tree& copies, std::span<const Tree> numbers,
                              Trees& statements) {
  const bool is_one =
      copies->op == Op::constant && copies->type == Type::number && copies->number == 1;
  Trees own;
  find_option(numbers, own);
  look_at(option_, own);
  const Tree count = local("copies");
  const Tree value = sum(cell_, -std::int64_t{cell::lost});
  if (wants_values())
    own.push_back(assign(total_, binary(Op::bit_xor, total_,
                                        is_one ? value
                                               : binary(Op::multiply, value,
                                                        binary(Op::bit_and, count, constant(1))))));
  statements.push_back(
      is_one ? sequence(own)
             : sequence({define(count, copies), require(binary(Op::at_least, count, constant(0))),
                         when(binary(Op::greater, count, constant(0)), own)}));
}

void KernelWriter::find_option(std::span<const Tree> numbers, Trees& statements, Trees* kept) {
  const Trees own = own_offsets();
  const auto stays = [&](const Axis& axis) {
    return numbers[axis.place]->op == Op::variable &&
           std::cmp_equal(numbers[axis.place]->number, axis.place);
  };
  // Where some numbers stay, it is less work to go from the index at hand.
  const bool is_relative = std::ranges::any_of(axes(), stays);
  Tree index = is_relative ? variable(KernelVariable::here) : nullptr;
  for (std::size_t i = 0; i < axes().size(); ++i) {
    const Axis& axis = axes()[i];
    if (kept != nullptr) kept->push_back(stays(axis) ? own[i] : offset(axis, numbers[axis.place]));
    if (stays(axis)) continue;
    statements.push_back(assign(offset_, offset(axis, without_needless_test(numbers[axis.place]))));
    statements.push_back(go_if(pass_ == Pass::tile
                                   ? below(own[i], offset_)
                                   : negation(below(offset_, constant(axis.side()))),
                               escapes_[i]));
    const Tree term = times(is_relative ? difference(offset_, own[i]) : offset_, axis.stride);
    statements.push_back(assign(option_, index ? sum(index, term) : term));
    index = option_;
  }
  if (index != option_) statements.push_back(assign(option_, index));
}

// It goes on only if more options are needed.
void KernelWriter::look_at(const Tree& index, Trees& statements) {
  statements.push_back(assign(cell_, cell_at(index)));
  const Tree ends_the_work = wants_values() || wants_distances()
                                 ? binary(Op::less, cell_, constant(cell::lost))
                                 : binary(Op::unequal, cell_, constant(cell::won));
  if (index != option_) statements.push_back(assign(option_, index));
  statements.push_back(go_if(ends_the_work, found_));
  if (layout_.goal == Goal::misere_outcomes) statements.push_back(assign(has_move_, constant(1)));
  if (wants_distances())
    statements.push_back(assign(best_, language::helper("max", {best_, score_of_cell()})));
}

Tree KernelWriter::mark(const Tree& value) const { return store(seen_, value, stamp_, 8); }

}  // namespace lastmove::dense
