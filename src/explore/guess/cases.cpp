#include "explore/guess/cases.hpp"

#include <algorithm>
#include <span>

namespace lastmove::guess {
namespace {

constexpr int cost_of_a_case = 3;
constexpr std::size_t most_cases = 5;

// The best so many by a score, best first.
template <class Item>
class BestFew {
 public:
  explicit BestFew(std::size_t most) : most_(most) {}

  void offer(int score, const Item& item) {
    if (best_.size() == most_ && score <= best_.back().first) return;
    best_.emplace(
        std::ranges::find_if(best_, [&](const auto& other) { return other.first < score; }), score,
        item);
    if (best_.size() > most_) best_.pop_back();
  }
  const std::vector<std::pair<int, Item>>& best() const { return best_; }

 private:
  std::size_t most_;
  std::vector<std::pair<int, Item>> best_;
};

class CaseSearch {
 public:
  CaseSearch(const std::vector<Condition>& conditions, const std::vector<FormulaTerm>& terms,
             int most_cost, Budget& budget)
      : conditions_(conditions), terms_(terms), budget_(budget), best_{{}, most_cost + 1} {
    extend(LaneSet::all());
  }

  const Cases& best() const { return best_; }

 private:
  // Ways to go on. The first covers most; each other fixes one of the terms that are nearly right.
  struct Way {
    LaneSet wanted;
    int weight;
    int score = INT32_MIN;
    FormulaCase next{};
  };

  std::vector<const FormulaTerm*> nearly_right(const LaneSet& open) {
    BestFew<const FormulaTerm*> leaders(8);
    for (const FormulaTerm& term : terms_) {
      const int right = (term.right & open).size();
      if (open.is_within(term.right) && so_far_.cost + term.cost < best_.cost) {
        best_ = {so_far_.cases, so_far_.cost + term.cost};
        best_.cases.push_back({nullptr, true, &term});
      }
      leaders.offer(right - term.cost, &term);
    }
    std::vector<const FormulaTerm*> found;
    for (const auto& [score, term] : leaders.best()) found.push_back(term);
    return found;
  }

  void try_pairs(std::span<const Condition> conditions, std::span<const FormulaTerm* const> terms,
                 const LaneSet& open, std::span<Way> ways) {
    const int spare = best_.cost - so_far_.cost - cost_of_a_case - 2;
    std::vector<LaneSet> rights;
    for (const FormulaTerm* term : terms) rights.push_back(term->right);
    budget_.spend(conditions.size() * (terms.size() + 4) / 256);
    for (const Condition& condition : conditions) {
      if (condition.cost >= spare || !open.is_within(condition.defined)) continue;
      for (const bool holds : {true, false}) {
        const LaneSet covered = (holds ? condition.holds : ~condition.holds) & open;
        if (covered == LaneSet() || covered == open) continue;
        const auto right = std::ranges::find_if(
            rights, [&](const LaneSet& lanes) { return covered.is_within(lanes); });
        if (right == rights.end()) continue;
        const FormulaTerm* term = terms[static_cast<std::size_t>(right - rights.begin())];
        for (Way& way : ways) {
          const int gain = (covered & way.wanted).size();
          const bool finishes = way.wanted.is_within(covered);
          const int score =
              way.weight * gain + (finishes ? 16 : 0) - 2 * (condition.cost + term->cost);
          if (gain > 0 && score > way.score && condition.cost + term->cost <= spare)
            way = {way.wanted, way.weight, score, {&condition, holds, term}};
        }
      }
    }
  }

  // Every pair would be too many: a cheap condition meets many terms, and any meets the likeliest.
  std::vector<Way> ways_on(const LaneSet& open, const std::vector<const FormulaTerm*>& likeliest) {
    constexpr std::size_t cheap_conditions = 500;
    constexpr std::size_t cheap_terms = 3000;
    constexpr std::size_t cheapest_terms = 6;
    const std::size_t fixed = std::min<std::size_t>(
        likeliest.size(), so_far_.cases.size() < 2 ? 3 - so_far_.cases.size() : 1);
    std::vector<Way> ways{{open, 1}};
    for (const FormulaTerm* term : std::span(likeliest).first(fixed))
      ways.push_back({open & ~term->right, 4});
    const auto with_cheapest = [&](std::size_t count) {
      std::vector<const FormulaTerm*> terms = likeliest;
      for (const FormulaTerm& term : std::span(terms_).first(std::min(count, terms_.size())))
        terms.push_back(&term);
      std::ranges::stable_sort(terms, {}, &FormulaTerm::cost);
      return terms;
    };
    try_pairs(std::span(conditions_).first(std::min(cheap_conditions, conditions_.size())),
              with_cheapest(cheap_terms), open, ways);
    try_pairs(conditions_, with_cheapest(cheapest_terms), open, ways);
    return ways;
  }

  void extend(const LaneSet& open) {
    budget_.spend(terms_.size() / 128);
    const std::vector<const FormulaTerm*> likeliest = nearly_right(open);
    if (so_far_.cases.size() + 1 == most_cases || so_far_.cost + cost_of_a_case + 6 >= best_.cost)
      return;
    std::vector<const Condition*> tried;
    for (const Way& way : ways_on(open, likeliest)) {
      const auto [condition, holds, term] = way.next;
      if (condition == nullptr || std::ranges::count(tried, condition) > 0) continue;
      tried.push_back(condition);
      const int cost = cost_of_a_case + condition->cost + term->cost;
      so_far_.cases.push_back(way.next);
      so_far_.cost += cost;
      extend(open & (holds ? ~condition->holds : condition->holds));
      so_far_.cost -= cost;
      so_far_.cases.pop_back();
    }
  }

  const std::vector<Condition>& conditions_;
  const std::vector<FormulaTerm>& terms_;
  Budget& budget_;
  Cases so_far_;
  Cases best_;
};

}  // namespace

Cases find_cases(const std::vector<Condition>& conditions, const std::vector<FormulaTerm>& terms,
                 int most_cost, Budget& budget) {
  return CaseSearch(conditions, terms, most_cost, budget).best();
}

}  // namespace lastmove::guess
