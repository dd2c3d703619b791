// A proof for the workbench, and the way of one position through its automaton.
#include <algorithm>
#include <numeric>
#include <sstream>

#include "app/api/call.hpp"
#include "commands/request/routes.hpp"
#include "engines/prove/recogniser.hpp"
#include "explore/prove/family_proof.hpp"
#include "notation/items.hpp"
#include "verify/proof_certificate.hpp"

namespace lastmove::request {
namespace {

// A parameter keeps its range, since rules are seldom linear in one that has no end.
PositionFamily without_upper_ends(PositionFamily family) {
  std::vector<std::string> parameters;
  for (const std::string& word : commands::split_at(' ', family.position)) {
    if (word.find(':') != std::string::npos)
      std::ranges::move(notation::variable_names_in(word), std::back_inserter(parameters));
  }
  std::vector<explore::Range> ranges;
  explore::read_ranges(family.ranges.at(0), ranges);
  family.ranges.clear();
  for (explore::Range& range : ranges) {
    if (!is_a_choice(range) && std::ranges::count(parameters, range.name) == 0)
      range.intervals.back().last = INT64_MAX;
    family.ranges.push_back(range.text());
  }
  return family;
}

prove::Recogniser recogniser_for(const relate::DigitRule& rule, Budget& budget) {
  prove::Unknowns tracks(rule.numbers);
  std::iota(tracks.begin(), tracks.end(), 0);
  const prove::Automata automata(rule.numeration, budget);
  return prove::Recogniser(automata.in_order(automata.from_rule(rule, tracks), tracks));
}

std::vector<std::int64_t> numbers_in(const Fields& fields) {
  std::vector<std::int64_t> numbers;
  for (const std::string& text : fields.texts("numbers")) {
    const Integer number = notation::read_lone_number(text, msg("a number of the position"));
    if (number < 0 || !number.is_small())
      throw BadInput(msg("each number must be from 0 to {}", INT64_MAX));
    numbers.push_back(number.small());
  }
  return numbers;
}

}  // namespace

std::string prove_route(const Fields& fields) {
  const commands::Arguments arguments = fields.arguments_of(commands::prove_command());
  const Proof proof = Solver().prove(without_upper_ends(read_family(arguments)),
                                     read_claim(arguments), arguments.options());
  std::string json = to_json(proof);
  json.back() = ',';
  return json + JsonWriter().field("certificate", proof.certificate).close('}').take();
}

std::string trace_route(const Fields& fields) {
  Budget budget = api::Call(fields.options()).budget();
  std::istringstream text(fields.text("certificate"));
  const verify::ProofCertificate proof =
      verify::read_proof_certificate(verify::parse_json(text, budget, {}));
  const std::vector<std::int64_t> position = numbers_in(fields);
  if (position.size() != proof.domain.numbers ||
      !recogniser_for(proof.domain, budget).accepts(position))
    throw BadInput(msg("the proof does not cover this position"));

  std::vector<Integer> numbers(position.begin(), position.end());
  if (proof.solution.numbers > position.size())
    numbers.push_back(recogniser_for(proof.solution, budget).value_at(position).value());
  prove::Places places(proof.solution.numeration);
  JsonWriter json;
  json.open('{').list("numbers", numbers, [](const Integer& n) { return n.to_string(); });
  json.key("steps").open('[');
  for (std::size_t place = places.length_of(std::ranges::max(numbers)); place-- > 0;) {
    json.open('{').field("place", places[place].to_string()).key("digits").open('[');
    for (Integer& rest : numbers) {
      json.value((rest / places[place]).small());
      rest = rest % places[place];
    }
    json.close(']').close('}');
  }
  return json.close(']').close('}').take();
}

}  // namespace lastmove::request
