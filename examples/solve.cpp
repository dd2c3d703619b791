// Prints who wins each position on the command line, and how.
#include <iostream>
#include <lastmove/lastmove.hpp>

int main(int argc, char** argv) {
  lastmove::Solver solver;
  for (int i = 1; i < argc; ++i) {
    try {
      const lastmove::Answer answer = solver.solve(argv[i], {.moves = 3});
      std::cout << answer.position << ": " << name(answer.outcome) << '\n';
      for (const auto& move : answer.moves) std::cout << "  " << move.text << '\n';
    } catch (const lastmove::InputError& error) {
      std::cerr << error.what() << '\n';
      return 2;
    }
  }
}
