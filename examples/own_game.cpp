// Defines a game by one function, and asks for its formula.
#include <iostream>
#include <lastmove/lastmove.hpp>

// Take at least one stone, and at most half of the heap.
void take_up_to_half(lastmove::Numbers position, lastmove::Moves& moves) {
  const std::int64_t heap = position[0];
  for (std::int64_t take = 1; take <= heap / 2; ++take) moves.move({heap - take});
}

int main() {
  const lastmove::Options options{.value = true, .games = {{"half", take_up_to_half}}};
  lastmove::Solver solver;
  std::cout << name(solver.solve("half 100 + nim 50", options).outcome) << '\n';
  for (const auto& pattern : solver.guess({"half n", {"n=0..300"}}, options).patterns)
    std::cout << pattern.text << '\n';
}
