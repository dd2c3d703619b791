#include "engines/solve/pairing.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace lastmove::solve {
namespace {

// A part is the same for each way round that search knows of.
std::optional<std::string> form_by_parts(const Term& term, Budget& budget) {
  std::map<RulesPtr, std::vector<std::string>> states;
  term.parts(budget, [&](const Part& part) {
    budget.spend(1 + part.state.size() / 16);
    states[part.rules].push_back(fmt::to_string(fmt::join(part.state, " ")));
    return true;
  });
  std::vector<std::string> games;
  for (auto& [rules, own] : states) {
    const std::string definition = rules->definition();
    if (definition.empty()) return std::nullopt;
    std::ranges::sort(own);
    games.push_back(fmt::format("{}:{}:{};", definition.size(), definition, fmt::join(own, ",")));
  }
  std::ranges::sort(games);
  return fmt::to_string(fmt::join(games, ""));
}

void pair_singles(Pairing& pairing, FunctionRef<std::string(std::size_t)> key_of, Budget& budget) {
  std::map<std::string, std::size_t> waiting;
  for (const std::size_t place : std::exchange(pairing.singles, {})) {
    const auto [earlier, is_new] = waiting.try_emplace(key_of(place), place);
    budget.spend(1 + earlier->first.size() / 64);
    if (is_new) continue;
    pairing.pairs.emplace_back(earlier->second, place);
    waiting.erase(earlier);
  }
  for (const auto& [key, place] : waiting) pairing.singles.push_back(place);
  std::ranges::sort(pairing.singles);
}

}  // namespace

// The first character keeps the three kinds apart.
std::string form_of_term(const Term& term, Budget& budget) {
  std::optional<std::string> form;
  budget.if_cheap([&] {
    if (const auto own = term.normal_form(budget)) {
      form = 'n' + *own;
    } else if (const auto by_parts = form_by_parts(term, budget)) {
      form = 'p' + *by_parts;
    }
  });
  return form ? std::move(*form) : 't' + term.text();
}

Pairing pair_equals(const Position& position, const std::set<std::size_t>& places, Budget& budget) {
  Pairing pairing{.singles = {places.begin(), places.end()}};
  pair_singles(
      pairing, [&](std::size_t place) { return position.terms[place]->text(); }, budget);
  return pairing;
}

Pairing pair_up(const Position& position, const std::set<std::size_t>& places, Budget& budget) {
  Pairing pairing = pair_equals(position, places, budget);
  if (pairing.singles.size() < 2) return pairing;
  std::map<std::size_t, std::string> forms;
  budget.if_cheap([&] {
    for (const std::size_t place : pairing.singles)
      forms.emplace(place, form_of_term(*position.terms[place], budget));
  });
  const auto form = [&](std::size_t place) {
    return forms.contains(place) ? std::move(forms[place]) : std::to_string(place);
  };
  pair_singles(pairing, form, budget);
  return pairing;
}

}  // namespace lastmove::solve
