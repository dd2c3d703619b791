// A graph file, under each game that reads one.
#include "harness.hpp"

namespace lastmove::fuzz {

void graph(const std::string& bytes) {
  const ScratchFile file(bytes);
  Options options = small_options();
  options.files = true;
  options.moves = 2;
  const auto solve = [&](const std::string& term) {
    return unless_refused([&] { return Solver().moves("graph " + term, options); });
  };
  const auto plain = solve(file.path());
  const auto without_header = solve(file.path() + " header=no");
  const auto with_header = solve(file.path() + " header=yes");
  if (!plain && !without_header && !with_header) return;
  const char* header = without_header ? " header=no" : " header=yes";
  const std::string term = file.path() + (plain ? "" : header);

  const auto directed = check_position("graph " + term, options);
  require(directed.has_value(), "a file is read the same each time");
  require(check_position("geography " + term, options).has_value(), "each game reads the file");
  if (directed->moves.empty()) return;
  const std::string& started = directed->moves.back().to;
  const std::string vertex = started.substr(started.find(" at=") + 4);
  require(check_position("hackenbush " + term + " ground=" + vertex, options).has_value(),
          "a printed vertex is read", vertex);
}

}  // namespace lastmove::fuzz
