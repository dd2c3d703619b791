#include "engines/dense/amounts.hpp"

#include <set>

#include "engines/dense/lines.hpp"
#include "language/run/machine.hpp"

namespace lastmove::dense {
namespace {

using language::constant;
using language::Node;
using language::Op;
using language::Tree;
using language::Type;

// Whether it has no effect, and uses no local but the counter and its own.
bool depends_only_on(const Tree& counter, const Tree& condition) {
  std::set<const Node*> own{counter.get()};
  return !find(condition, [&](const Node& node) {
    const std::size_t defined = node.op == Op::define ? node.parts.size() / 2
                                : node.op == Op::for_loop || node.op == Op::label ? 1
                                                                                  : 0;
    for (std::size_t i = 0; i < defined; ++i) own.insert(node.parts[i].get());
    return node.op == Op::variable || node.op == Op::call || node.op == Op::move ||
           (node.op == Op::local && !own.contains(&node));
  });
}

}  // namespace

Tree Amounts::listed_in(const language::TypedProgram& program, std::int64_t most,
                        std::uint64_t work, Budget& budget) {
  return rewrite(program.tree, [&](const Tree& loop) -> Tree {
    if (loop->op != Op::for_loop || loop->number <= 0 || loop->parts[3]->parts.size() != 1)
      return nullptr;
    const Tree& counter = loop->parts[0];
    const Tree& first = loop->parts[1];
    const Tree& test = loop->parts[3]->parts[0];
    if (!is_number_constant(first) || first->number < 0 ||
        std::max(most, loop->number) >= INT32_MAX || test->op != Op::branch ||
        test->parts.size() != 2 || !depends_only_on(counter, test->parts[0]))
      return nullptr;
    const Tree amount = operation(Op::variable, Type::number, {});
    const Tree passes = language::choice(test->parts[0], constant(1), constant(0));
    language::Machine machine(
        language::compile({block_of({define(counter, amount)}, passes), program.constants}));
    std::vector<std::uint32_t> list;
    std::int64_t next = first->number;
    budget.within(work, [&] {
      for (; next <= most; next += loop->number) {
        machine.variable(0) = next;
        if (!machine.run(budget)) return;
        if (machine.result() != 0) list.push_back(static_cast<std::uint32_t>(next));
        if (list.size() % 4096 == 0) budget.require_memory(12.0 * static_cast<double>(list.size()));
      }
    });
    if (next == first->number) return nullptr;
    list.push_back(UINT32_MAX);
    const Tree last = language::local("last");
    const Tree place = language::local("place");
    const Tree entry =
        operation(Op::load, Type::number,
                  {constant(address_of(lists_.emplace_back(std::move(list)).data())), place}, 4);
    const Tree by_list = for_loop(
        place, constant(0), constant(INT64_MAX),
        {define(counter, entry), leave_if(binary(Op::greater, counter, last)), test->parts[1]});
    return language::sequence(
        {define(last, loop->parts[2]),
         statement(Op::branch,
                   {binary(Op::less, last, constant(next)), language::sequence({by_list}),
                    language::sequence({for_loop(counter, first, last, {test}, loop->number)})})});
  });
}

std::size_t Amounts::bytes() const {
  std::size_t bytes = 0;
  for (const auto& list : lists_) bytes += sizeof(std::uint32_t) * list.capacity();
  return bytes;
}

}  // namespace lastmove::dense
