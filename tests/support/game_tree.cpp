#include "support/game_tree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "games/catalogue.hpp"
#include "lastmove/lastmove.hpp"
#include "notation/position_reader.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {

GameTree::GameTree(const std::string& position) {
  Budget budget;
  const Position start =
      notation::Reader(catalogue(), Notes()).position(notation::Scanner(position), budget);
  play_ = start.play;
  add(start);
  for (std::size_t distance = 0; settle_outcomes(distance);) ++distance;
  for (bool going = true; going;) going = settle_values();
}

std::string GameTree::add(const Position& position) {
  std::string text = position.text();
  const auto [entry, is_new] = nodes_.try_emplace(text);
  Node& node = entry->second;
  Budget budget;
  for (std::size_t term = 0; is_new && term < position.terms.size(); ++term) {
    position.terms[term]->moves(budget, [&](const Move& move) {
      node.successors.push_back(add(position.with(term, move.after())));
      return true;
    });
  }
  return text;
}

bool GameTree::settle_outcomes(std::size_t distance) {
  const auto was = [&](Outcome outcome) {
    return [this, outcome, distance](const std::string& text) {
      return nodes_[text].outcome == outcome && nodes_[text].distance < distance;
    };
  };
  bool changed = false;
  for (auto& [text, node] : nodes_) {
    if (node.outcome != Outcome::draw) continue;
    if (std::ranges::all_of(node.successors, was(Outcome::win))) {
      node.outcome = lose_if(play_ == Play::normal || !node.successors.empty());
    }
    if (std::ranges::any_of(node.successors, was(Outcome::lose))) node.outcome = Outcome::win;
    node.distance = distance;
    changed = changed || node.outcome != Outcome::draw;
  }
  return changed;
}

bool GameTree::settle_values() {
  bool changed = false;
  for (auto& [text, node] : nodes_) {
    const auto is_open = [&](const std::string& next) { return nodes_[next].has_cycles; };
    if (!node.has_cycles || std::ranges::any_of(node.successors, is_open)) continue;
    std::set<std::size_t> seen;
    for (const std::string& next : node.successors) seen.insert(nodes_[next].value);
    while (seen.contains(node.value)) ++node.value;
    node.has_cycles = false;
    changed = true;
  }
  return changed;
}

namespace {

void expect_agreement(const GameTree& tree, const std::string& text, bool search, Solver& solver) {
  SCOPED_TRACE(text + (search ? " by search" : ""));
  const GameTree::Node& node = tree.nodes().at(text);
  const auto result_of = [&](const std::string& next) {
    return reversed(tree.nodes().at(next).outcome);
  };
  std::vector<std::string> winning = node.successors;
  std::erase_if(winning, [&](const std::string& next) { return result_of(next) != Outcome::win; });

  const auto distance_of = [&](const std::string& next) { return tree.nodes().at(next).distance; };
  if (node.has_cycles) std::ranges::stable_sort(winning, {}, distance_of);

  const Answer answer =
      solver.solve(text, {.moves = Options::all, .value = true, .explain = true, .search = search});
  ASSERT_EQ(answer.position, text);
  ASSERT_EQ(answer.outcome, node.outcome);
  const bool has_value = !node.has_cycles && !text.starts_with("misere");
  ASSERT_EQ(answer.value, has_value ? std::optional(std::to_string(node.value)) : std::nullopt);
  ASSERT_TRUE(answer.counts_moves || !node.has_cycles);
  const auto distance = [&](const std::string& from, std::size_t more) {
    const bool ends = answer.counts_moves && tree.nodes().at(from).outcome != Outcome::draw;
    return ends ? std::optional(distance_of(from) + more) : std::nullopt;
  };
  ASSERT_EQ(answer.distance, distance(text, 0));
  std::vector<std::string> listed;
  for (const Answer::Move& move : answer.moves) listed.push_back(move.to);
  ASSERT_EQ(listed, winning);
  ASSERT_FALSE(answer.more_moves);

  const Answer counted = solver.solve(text, {.moves = 0,
                                             .count = true,
                                             .explain = true,
                                             .search = search,
                                             .language = Language::chinese});
  ASSERT_EQ(counted.move_count, std::to_string(winning.size()));
  ASSERT_EQ(counted.more_moves, !winning.empty());
  ASSERT_NE(counted.reason, answer.reason);
  ASSERT_FALSE(counted.explanation.empty());

  const Answer timed =
      solver.solve(text, {.moves = Options::all, .search = search, .distance = true});
  ASSERT_EQ(timed.distance,
            node.outcome == Outcome::draw ? std::nullopt : std::optional(node.distance));
  ASSERT_EQ(timed.moves.size(), winning.size());
  std::ranges::stable_sort(winning, {}, distance_of);
  for (std::size_t i = 0; i < winning.size(); ++i) {
    ASSERT_EQ(timed.moves[i].to, winning[i]);
    ASSERT_EQ(timed.moves[i].distance, distance_of(winning[i]) + 1);
  }

  const Answer legal = solver.moves(text, {.moves = Options::all, .search = search});
  ASSERT_EQ(legal.moves.size(), node.successors.size());
  for (std::size_t i = 0; i < legal.moves.size(); ++i) {
    ASSERT_EQ(legal.moves[i].to, node.successors[i]);
    ASSERT_EQ(legal.moves[i].result, result_of(node.successors[i]));
    ASSERT_EQ(legal.moves[i].distance, distance(node.successors[i], 1));
  }
}

}  // namespace

void expect_agreement_everywhere(const std::string& position) {
  expect_agreement_on_a_sample(position, SIZE_MAX);
}

void expect_agreement_on_a_sample(const std::string& position, std::size_t count) {
  const GameTree tree(position);
  Solver solver;
  Random random(1);
  for (const auto& [text, node] : tree.nodes()) {
    if (text != position && random.between<std::size_t>(1, tree.nodes().size()) > count) continue;
    for (const bool search : {false, true}) {
      expect_agreement(tree, text, search, solver);
      if (testing::Test::HasFailure()) return;
    }
  }
}

}  // namespace lastmove::test
