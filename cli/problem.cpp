#include "problem.hpp"

#include <algorithm>

#include "app/api/batch.hpp"
#include "family.hpp"

namespace lastmove::cli {

std::vector<Flag> problem_flags(std::string layouts) {
  return {
      {"read", "TEMPLATE", phrase("How a case is laid out, as in '{n} {k}' or '{#d}\\n{d}'")},
      {"layout", std::move(layouts),
       phrase("cases: their number comes first; until-zero: a case of zeros ends the input; lines: "
              "there is nothing but cases")},
      {"print", "TEMPLATE", phrase("What is printed for a case, as in 'Case #{case}: {outcome}'")},
      {"verdicts", "WIN,LOSE[,DRAW]", phrase("The words for an outcome (default: win,lose,draw)")}};
}

Layout read_layout(const Arguments& arguments) {
  if (arguments.value("--read") == "")
    throw BadInput(msg("--read is empty: name the variables in braces, as in '{n} {k}'"));
  Layout layout =
      arguments.has("--layout") ? api::read_layout(arguments.given("--layout")) : Layout();
  layout.read = arguments.value("--read").value_or("");
  return layout;
}

notation::OutputTemplate::Verdicts split_verdicts(const std::string& words) {
  std::vector<std::string> split(1);
  for (const char c : words) c == ',' ? split.emplace_back() : split.back() += c;
  if (split.size() < 2 || split.size() > 3 || std::ranges::count(split, "") > 0)
    throw BadInput(
        msg("--verdicts takes a word for a win, one for a loss and perhaps one for a draw, as in "
            "First,Second"));
  return {split[0], split[1], split.size() == 3 ? split[2] : "draw"};
}

notation::OutputTemplate read_output(const Arguments& arguments) {
  return {arguments.value("--print").value_or("{outcome}"),
          split_verdicts(arguments.value("--verdicts").value_or("win,lose"))};
}

api::Problem read_problem(const Arguments& arguments) {
  api::Problem problem{read_family(arguments), read_layout(arguments), read_output(arguments)};
  if (problem.layout.read.empty())
    throw BadInput(msg("say how a case is laid out, as in --read '{n} {k}'"));
  if (problem.layout.counted || problem.layout.graph6)
    throw BadInput(
        msg("a template says where the counts are, as in '{#d} {d}': leave out that layout"));
  return problem;
}

}  // namespace lastmove::cli
