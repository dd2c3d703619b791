#include "engines/misere/candidate.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace lastmove::misere {

void HeapList::push(std::size_t game) {
  heaps_.push_back({game, numbers_[game].size()});
  numbers_[game].push_back(count() - 1);
}

void HeapList::pop() {
  numbers_[heaps_.back().game].pop_back();
  heaps_.pop_back();
}

void HeapList::for_each_option(HeapNumber heap, Budget& budget,
                               FunctionRef<void(std::span<const HeapNumber>)> visit) const {
  const std::size_t game = heaps_[heap].game;
  const auto size = static_cast<std::int64_t>(heaps_[heap].size);
  Heaps left;
  games_[game]->options({&size, 1}, budget, [&](Option option) {
    budget.spend();
    left.clear();
    for (const State part : option) {
      // Every proof about a quotient is an induction that needs moves to lead to earlier positions.
      if (part.size() != 1 || part[0] < 0 || part[0] >= size) {
        budget.give_up(msg(
            "a quotient needs moves that leave only smaller heaps, and heap {} has another", size));
      }
      left.push_back(numbers_[game][static_cast<std::size_t>(part[0])]);
    }
    visit(left);
    return true;
  });
}

// A generator is a heap that is by itself the earliest position of its element.
Presentation::Presentation(const Candidate& monoid) : monoid_(monoid) {
  for (std::size_t x = 1; x < monoid.order(); ++x) {
    if (monoid.origins[x].rest == identity) generators_.push_back(monoid.origins[x].heap);
  }
}

std::string Presentation::word(const Heaps& heaps) const {
  std::string word;
  for (std::size_t i = 0; i < generators_.size(); ++i) {
    const auto copies = std::ranges::count(heaps, generators_[i]);
    if (copies == 0) continue;
    word += static_cast<char>('a' + i % 26);
    word.append(i / 26, '\'');
    if (copies > 1) word += "^" + std::to_string(copies);
  }
  return word.empty() ? "1" : word;
}

// The left sides are the products that are not names, but become one with any letter left out. They
// are enough: every product that is not a name contains one, and putting the right side for it
// gives an earlier position, so rewriting ends at the name.
std::string Presentation::text() const {
  std::vector<std::string> letters;
  std::vector<std::string> relations;
  for (const HeapNumber generator : generators_) {
    letters.push_back(word({generator}));
    // A left side is its latest letter times a name with no later letter. Elements are in the order
    // of their names, so those names come first.
    for (std::size_t x = 1; x < monoid_.order() && monoid_.origins[x].heap <= generator; ++x) {
      Heaps product = monoid_.earliest(static_cast<Element>(x));
      product.insert(product.begin(), generator);
      const auto is_needed = [&](HeapNumber letter) {
        Heaps shorter = product;
        shorter.erase(std::ranges::find(shorter, letter));
        return is_name(shorter);
      };
      if (is_name(product) || !std::ranges::all_of(product, is_needed)) continue;
      relations.push_back(word(product) + " = " + name(monoid_.product(product)));
    }
  }
  return fmt::format("<{} | {}>", fmt::join(letters, ", "), fmt::join(relations, ", "));
}

std::string Presentation::losing_names() const {
  std::vector<std::string> names;
  for (std::size_t x = 0; x < monoid_.order(); ++x) {
    if (monoid_.loses[x]) names.push_back(name(static_cast<Element>(x)));
  }
  return fmt::to_string(fmt::join(names, ", "));
}

}  // namespace lastmove::misere
