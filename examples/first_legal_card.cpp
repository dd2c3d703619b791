// A WRONG solution to the contest card problem, for `lastmove check` to catch: it assumes that the
// opponent always takes the first card that is legal.
#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

using Cards = std::vector<int>;

Cards read_line() {
  std::string line;
  std::getline(std::cin, line);
  std::istringstream numbers(line);
  Cards cards;
  for (int card = 0; numbers >> card;) cards.push_back(card);
  std::sort(cards.begin(), cards.end());
  return cards;
}

bool may_follow(int last, int card) { return last % card == 0 || card % last == 0; }

bool wins_by_taking(int card, Cards table) {
  table.erase(std::find(table.begin(), table.end(), card));
  const auto reply =
      std::find_if(table.begin(), table.end(), [&](int next) { return may_follow(card, next); });
  if (reply == table.end()) return true;
  const int last = *reply;  // the mistake: every reply must be tried
  table.erase(reply);
  return std::any_of(table.begin(), table.end(), [&](int next) {
    return may_follow(last, next) && wins_by_taking(next, table);
  });
}

int main() {
  const Cards table = read_line();
  const Cards choices = read_line();
  const auto winner = std::find_if(choices.begin(), choices.end(),
                                   [&](int card) { return wins_by_taking(card, table); });
  std::cout << (winner == choices.end() ? -1 : *winner) << '\n';
}
