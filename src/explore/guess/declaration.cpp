// Turns a pattern into the `declare` line for a file of rules. A declared formula is trusted, so it
// must not answer for kinds of position that the family left out. A function of the whole position
// therefore begins with a guard, from the filter, the order of the numbers and their lower bounds,
// and returns nil outside it.

#include "explore/guess/declaration.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace lastmove::guess {
namespace {

using language::Type;

// A variable that is only ever printed, so its name may be any Lua, such as params[1].
Tree printed_variable(std::string name, Type type = Type::number) {
  return language::make({Op::variable, type, {}, 0, std::move(name)});
}

// That the numbers of each group rise, or differ, as the space has them.
Tree arrangement(const explore::Space& space, bool come_sorted) {
  const Variables variables = space.variables();
  const bool must_rise = space.is_unordered() || come_sorted;
  const bool needs_test = space.is_distinct() || (space.is_unordered() && !come_sorted);
  const Op op = !must_rise ? Op::unequal : space.is_distinct() ? Op::less : Op::at_most;
  Tree test = language::truth(true);
  for (const explore::Group& group : needs_test ? space.groups() : std::vector<explore::Group>()) {
    const std::vector<std::size_t>& places = group.variables;
    for (std::size_t k = 1; k < places.size(); ++k) {
      for (std::size_t i = must_rise ? k - 1 : 0; i < k; ++i)
        test = language::both(test, binary(op, language::variable(variables, places[i]),
                                           language::variable(variables, places[k])));
    }
    if (!variables[places[0]].is_list) continue;
    const std::string code = fmt::format(
        "(function() {} for i = 2, #d do if d[i - 1] {} d[i] then return false end end return true "
        "end)()",
        must_rise ? "" : "local d = map(d, function(x) return x end) table.sort(d)",
        space.is_distinct() ? ">=" : ">");
    test = language::both(test,
                          language::parse(code, {{"d", language::variable(variables, places[0])}}));
  }
  return test;
}

// The function of a declaration, as it is put together.
struct DeclarationWriter {
  std::vector<std::string> heading;
  std::string start;
  std::vector<Tree> values;  // for the variables
  std::int64_t least = INT64_MAX;
  Tree applies = language::truth(true);  // elsewhere it returns nil, and lastmove searches

  void require(Op op, const Tree& quantity, std::int64_t number) {
    applies = language::both(applies, binary(op, quantity, language::constant(number)));
  }
};

// Gives the function an argument for each item. An item is a variable's place, or else a fixed
// number, which the guard then requires. Returns false if a list is not the last item.
bool take_whole_position(const explore::Explorer::PlainTerm& term, const explore::Space& space,
                         DeclarationWriter& function) {
  for (const auto& item : term.items) {
    if (!function.start.empty()) return false;
    if (item.index() == 1) {
      function.heading.push_back(fmt::format("item{}", function.heading.size() + 1));
      function.values.push_back(printed_variable(function.heading.back()));
      function.require(
          Op::equal,
          language::make({Op::variable, Type::number, {}, std::ssize(function.values) - 1}),
          std::get<1>(item));
      continue;
    }
    const explore::Range& range = space.ranges()[std::get<0>(item)];
    const Tree value = function.values[std::get<0>(item)] =
        language::variable(space.variables(), std::get<0>(item));
    function.heading.push_back(range.is_list ? "..." : range.name);
    if (range.is_list) function.start = fmt::format("local {} = {{...}} ", range.name);
    if (range.is_list && range.shortest > 0)
      function.require(Op::at_least, language::make({Op::length, Type::number, {value}}),
                       range.lengths.first);
    if (range.least() > function.least)
      function.require(Op::at_least, range.is_list ? language::helper("min", {value}) : value,
                       range.least());
  }
  return true;
}

}  // namespace

std::string declaration_for(const Hypothesis& pattern, Target target, explore::Explorer& explorer) {
  const auto term = explorer.plain_term();
  if (!term) return "";
  const explore::Space& space = explorer.space();
  const Variables variables = space.variables();
  DeclarationWriter function{.values = std::vector<Tree>(variables.size())};
  // The variables that choose the rules are read from `params`.
  for (std::size_t i = 0; i < term->parameters.size(); ++i) {
    const auto place = term->parameters[i];
    if (place && variables[*place].is_list && term->parameters.size() > 1) return "";
    if (place)
      function.values[*place] = variables[*place].is_list
                                    ? printed_variable("params", Type::list)
                                    : printed_variable(fmt::format("params[{}]", i + 1));
  }
  for (const auto& item : term->items)
    function.least =
        std::min(function.least,
                 item.index() == 1 ? std::get<1>(item) : space.ranges()[std::get<0>(item)].least());

  // The arguments: rules on heaps declare a function of one heap, and others of the whole position.
  const bool is_on_heaps = term->variant->heap_rules() != nullptr;
  const bool is_one_number = term->items.size() == 1 && term->items[0].index() == 0 &&
                             !variables[std::get<0>(term->items[0])].is_list;
  const bool is_for_each = is_on_heaps && pattern.each_heap;
  if (is_for_each) {
    function.heading = {is_one_number ? variables[std::get<0>(term->items[0])].name : "heap"};
    function.values.push_back(printed_variable(function.heading[0]));
  } else {
    const Tree filter = explorer.where_as_formula();
    if ((is_on_heaps && !is_one_number) || !filter || !take_whole_position(*term, space, function))
      return "";
    function.applies = language::both(
        function.applies, language::both(arrangement(space, term->is_symmetric), filter));
  }
  if (function.applies->op != Op::constant)
    function.start +=
        fmt::format("if {} then return nil end ",
                    to_lua(with_variables(negation(function.applies), function.values)));

  const Tree whole = is_for_each ? pattern.each_heap : pattern.whole(variables);
  // The formula's locals must not hide these.
  std::vector<std::string> taken = space.names();
  taken.insert(taken.end(), {"params", function.heading[0]});
  return fmt::format(
      "declare {{ {}{}{} = function({}) {}{} end }}", term->ends ? "ends = true, " : "",
      function.least != 0 ? fmt::format("least = {}, ", function.least) : "",
      is_for_each || target == Target::value ? "value" : "loses", fmt::join(function.heading, ", "),
      function.start, to_lua_body(with_variables(whole, function.values), taken));
}

}  // namespace lastmove::guess
