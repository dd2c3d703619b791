#include "app/play/lesson.hpp"

#include <set>

#include "app/play/mirror.hpp"
#include "model/result.hpp"

namespace lastmove::play {
namespace {

struct Definition {
  std::string_view word;  // in the English text
  Phrase meaning;
};

constexpr std::array glossary{
    Definition{"Grundy value",
               phrase("A Grundy value is the size of the Nim heap that a position plays like: the "
                      "least of 0, 1, 2, … that no move leads to. Value 0 loses.")},
    Definition{"xor", phrase("To xor numbers, write them in binary and add each column without "
                             "carrying: 3 xor 5 is 011 xor 101, which is 110, or 6.")},
    Definition{" mod ", phrase("Mod gives the remainder of a division: 21 mod 4 is 1.")},
    Definition{"maximum pairing",
               phrase("A maximum pairing has as many pairs as can be, with nothing in two pairs.")},
    Definition{"golden ratio", phrase("The golden ratio φ is about 1.618.")},
    Definition{"⌊", phrase("⌊x⌋ is x rounded down.")},
    Definition{"fusion and colon",
               phrase("The fusion principle says that a cycle may be pinched into one vertex. The "
                      "colon principle says that branches may be swapped for a plain stalk of the "
                      "same value.")},
    Definition{"an automaton",
               phrase("An automaton is a small machine that reads the digits of a position, and "
                      "says whether it loses.")},
    Definition{"Each term plays like", phrase("Each board is one term of the sum.")}};

std::vector<Lesson::Line> with_definitions(const Working& working) {
  std::vector<Lesson::Line> lines;
  std::set<std::string_view> defined;
  for (const Message& line : working) {
    lines.push_back({line});
    const std::string english = line.in(Language::english);
    if (english.starts_with(' ')) continue;  // a row of a table
    for (const auto& [word, meaning] : glossary) {
      if (english.find(word) != std::string::npos && defined.insert(word).second)
        lines.push_back({meaning, true});
    }
  }
  return lines;
}

// Names and values, with their columns. Empty if there are too many, or they are costly.
struct ValuedRegions {
  std::size_t count = 0;
  Working lines;
};

ValuedRegions valued_regions(const Term& term, Analyst& analyst) {
  constexpr std::size_t most_regions = 24;
  Budget& budget = analyst.budget();
  ValuedRegions found;
  budget.if_cheap([&] {
    std::vector<Region> regions;
    const bool are_few = term.regions(budget, [&](const Region& region) {
      budget.spend(16);
      if (!analyst.is_over({Play::normal, {region.term}})) regions.push_back(region);
      return regions.size() <= most_regions;
    });
    if (!are_few) return;
    Working lines;
    std::vector<Integer> values;
    for (const auto& [name, alone] : regions) {
      values.push_back(analyst.engine().value(*alone).integer());
      lines.push_back(msg("  {} has the value {}", name, values.back()));
    }
    if (values.size() > 1) show_binary_columns(values, 2, budget, lines);
    found = {values.size(), std::move(lines)};
  });
  return found;
}

// Empty unless the position is in several regions, now or after the step.
Working by_regions(const Position& position, const std::optional<Step>& step, Analyst& analyst) {
  Working working;
  if (position.terms.size() > 1 || position.play == Play::misere) return working;
  const auto add = [&](const Term& term, Phrase opening) {
    const auto [count, lines] = valued_regions(term, analyst);
    if (count < 2) return;
    working.emplace_back(opening);
    working.insert(working.end(), lines.begin(), lines.end());
  };
  add(*position.terms[0],
      phrase("No move touches two of these, so each plays like a Nim heap of its Grundy value:"));
  if (step)
    add(*step->move.after(), phrase("After that move, no move touches two of these, and their "
                                    "Grundy values xor to 0:"));
  return working;
}

Message rule_for(const Position& position, const solve::Solution& solution, bool has_regions) {
  if (position.terms.size() == 1) {
    if (const auto own = position.terms[0]->strategy(position.play)) return *own;
    if (has_regions) return msg("Leave separate regions whose Grundy values xor to 0.");
  } else if (position.play == Play::normal && !solution.has_cycles) {
    return msg("Leave boards whose Grundy values xor to 0.");
  }
  return msg("Leave a position from which every move loses.");
}

class Teacher {
 public:
  explicit Teacher(const Match& match) : match_(match) {}

  Lesson teach() {
    if (const auto mirror = find_mirror(position_, analyst_)) {
      teach_copying(*mirror);
    } else {
      attempt([&] { teach_the_solution(); });
    }
    if (analyst_.assumed()) working_.push_back(*analyst_.assumed());
    lesson_.lines = with_definitions(working_);
    return std::move(lesson_);
  }

 private:
  Message name(std::span<const Step> line) const {
    std::vector<BoardPtr> boards = match_.now().boards;
    for (const auto& [board, move] : line.first(line.size() - 1))
      boards[board] = boards[board]->after(move);
    return describe(boards, line.back().term, line.back().move);
  }

  void teach_copying(const Mirror& mirror) {
    lesson_.outcome = lose_if(!mirror.step);
    if (mirror.step) {
      working_ = {msg("Leave a position in which you can mirror every move."),
                  msg("So here: {}.", name({&*mirror.step, 1})), msg("After that move:")};
    } else {
      working_ = {msg("Here the opponent can mirror every move.")};
    }
    working_.insert(working_.end(), mirror.how.begin(), mirror.how.end());
    working_.push_back(msg("Whoever mirrors always has an answer, and so makes the last move."));
  }

  void teach_the_solution() {
    solve::Engine& engine = analyst_.engine();
    const solve::Solution solution = engine.solve(position_);
    lesson_.outcome = solution.result.outcome;
    std::optional<Step> step;
    if (lesson_.outcome == Outcome::win)
      attempt([&] { step = solution.move_of_strategy(analyst_.budget()); });
    Working regions;
    attempt([&] { regions = by_regions(position_, step, analyst_); });

    working_.push_back(rule_for(position_, solution, !regions.empty()));
    if (lesson_.outcome == Outcome::lose)
      working_.push_back(msg("Here no move does that, so the opponent can keep to the rule."));
    if (step) working_.push_back(msg("So here: {}.", name({&*step, 1})));
    working_.insert(working_.end(), regions.begin(), regions.end());

    Working details;
    attempt([&] { engine.explain(solution, details, std::bind_front(&Teacher::name, this)); });
    std::erase(details, solution.reason);
    // In a sum the reason tells how the engine got there, which the working does not need.
    if (position_.terms.size() == 1 || !solution.explain)
      details.insert(details.begin(), solution.reason);
    // Beside the values of regions, a list of replies adds little.
    Working& place = regions.empty() || solution.explain ? working_ : lesson_.more;
    place.insert(place.end(), details.begin(), details.end());
    engine.explain_genus(solution, lesson_.more);
  }

  const Match& match_;
  const Position& position_ = match_.now().position;
  Analyst analyst_ = match_.analyst();
  Working working_;
  Lesson lesson_;
};

}  // namespace

Lesson explain(const Match& match) { return Teacher(match).teach(); }

}  // namespace lastmove::play
