#include "app/page/proof.hpp"

#include <algorithm>
#include <numeric>
#include <sstream>

#include "app/api/call.hpp"
#include "engines/prove/recogniser.hpp"
#include "explore/prove/family_proof.hpp"
#include "notation/items.hpp"
#include "verify/proof_certificate.hpp"

namespace lastmove::page {
namespace {

prove::Recogniser recogniser_for(const relate::DigitRule& rule, Budget& budget) {
  prove::Unknowns tracks(rule.numbers);
  std::iota(tracks.begin(), tracks.end(), 0);
  const prove::Automata automata(rule.numeration, budget);
  return prove::Recogniser(automata.in_order(automata.from_rule(rule, tracks), tracks));
}

std::vector<std::int64_t> numbers_in(const std::vector<std::string>& typed) {
  std::vector<std::int64_t> numbers;
  for (const std::string& text : typed) {
    const Integer number = notation::read_lone_number(text, msg("a number of the position"));
    if (number < 0 || !number.is_small())
      throw BadInput(msg("each number must be from 0 to {}", INT64_MAX));
    numbers.push_back(number.small());
  }
  return numbers;
}

}  // namespace

PositionFamily without_upper_ends(PositionFamily family) {
  std::vector<std::string> parameters;
  std::istringstream words(family.position);
  for (std::string word; words >> word;) {
    if (word.find(':') != std::string::npos)
      std::ranges::move(notation::variable_names_in(word), std::back_inserter(parameters));
  }
  std::vector<explore::Range> ranges;
  for (const std::string& text : std::exchange(family.ranges, {}))
    explore::read_ranges(text, ranges);
  for (explore::Range& range : ranges) {
    if (!is_a_choice(range) && std::ranges::count(parameters, range.name) == 0)
      range.intervals.back().last = INT64_MAX;
    family.ranges.push_back(range.text());
  }
  return family;
}

Trace trace_of(const std::string& certificate, const std::vector<std::string>& typed,
               const Options& options) {
  Budget budget = api::Call(options).budget();
  std::istringstream text(certificate);
  const verify::ProofCertificate proof =
      verify::read_proof_certificate(verify::parse_json(text, budget, {}));
  const std::vector<std::int64_t> position = numbers_in(typed);
  if (position.size() != proof.domain.numbers ||
      !recogniser_for(proof.domain, budget).accepts(position))
    throw BadInput(msg("the proof does not cover this position"));

  Trace trace{{position.begin(), position.end()}};
  if (proof.solution.numbers > position.size())
    trace.numbers.push_back(recogniser_for(proof.solution, budget).value_at(position).value());
  prove::Places places(proof.solution.numeration);
  std::vector<Integer> rests = trace.numbers;
  for (std::size_t place = places.length_of(std::ranges::max(rests)); place-- > 0;) {
    Trace::Step& step = trace.steps.emplace_back(Trace::Step{places[place]});
    for (Integer& rest : rests) {
      step.digits.push_back((rest / step.place).small());
      rest = rest % step.place;
    }
  }
  return trace;
}

}  // namespace lastmove::page
