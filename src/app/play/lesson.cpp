#include "app/play/lesson.hpp"

#include <set>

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
    Definition{"Each term", phrase("Each board is one term of the sum.")}};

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

Message rule_for(const Position& position, const solve::Solution& solution) {
  if (position.terms.size() == 1) {
    if (const auto own = position.terms[0]->strategy(position.play)) return *own;
  } else if (position.play == Play::normal && !solution.has_cycles) {
    return msg("Leave boards whose Grundy values xor to 0.");
  }
  return msg("Leave a position from which every move loses.");
}

}  // namespace

Lesson explain(const Match& match) {
  const Position& position = match.now().position;
  const auto name = [&](std::span<const Step> line) {
    std::vector<BoardPtr> boards = match.now().boards;
    for (const auto& [board, move] : line.first(line.size() - 1))
      boards[board] = boards[board]->after(move);
    return describe(boards, line.back().term, line.back().move);
  };
  Analyst analyst = match.analyst();
  solve::Engine& engine = analyst.engine();
  Lesson lesson;
  Working working;
  attempt([&] {
    const solve::Solution solution = engine.solve(position);
    lesson.outcome = solution.result.outcome;
    working.push_back(rule_for(position, solution));
    if (lesson.outcome == Outcome::lose)
      working.push_back(msg("Here no move does that, so the opponent can keep to the rule."));
    attempt([&] {
      if (lesson.outcome != Outcome::win) return;
      if (const auto step = solution.move_of_strategy(analyst.budget()))
        working.push_back(msg("So here: {}.", name({&*step, 1})));
    });
    Working details;
    attempt([&] { engine.explain(solution, details, name); });
    std::erase(details, solution.reason);
    // In a sum the reason tells how the engine got there, which the working does not need.
    if (position.terms.size() == 1 || !solution.explain) working.push_back(solution.reason);
    working.insert(working.end(), details.begin(), details.end());
    engine.explain_genus(solution, lesson.more);
  });
  lesson.lines = with_definitions(working);
  return lesson;
}

}  // namespace lastmove::play
