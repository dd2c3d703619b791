// The solution of the card game is pasted together from the very files that lastmove is built from.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <sstream>

#include "lastmove/lastmove.hpp"

namespace lastmove {
namespace {

struct SourceFile {
  std::string_view name;  // as it is included
  std::string_view text;
};

constexpr std::array source_files{
#include "contest_files.inc"
#include "matching_files.inc"
};

class SingleFile {
 public:
  // Adds a file once, after all that it includes.
  void add(std::string_view name) {
    if (!added_.emplace(name).second) return;
    std::istringstream lines(
        std::string(std::ranges::find(source_files, name, &SourceFile::name)->text));
    std::string own = fmt::format("\n// ---- {} ----\n\n", name);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with("#include <")) {
        standard_includes_.insert(line);
      } else if (line.starts_with("#include \"")) {
        add(line.substr(line.find('"') + 1, line.rfind('"') - line.find('"') - 1));
      } else if (line != "#pragma once" && !(line.empty() && own.ends_with("\n\n"))) {
        own += line + '\n';
      }
    }
    body_ += own;
  }

  std::string text() const {
    return fmt::format(
        "// The divisor-or-multiple card game, from lastmove {} (MIT licence). Start at main, at "
        "the end.\n"
        "// It needs only: g++ -std=c++17 -O2\n\n{}\n{}",
        version(), fmt::join(standard_includes_, "\n"), body_);
  }

 private:
  std::set<std::string> added_;
  std::set<std::string> standard_includes_;
  std::string body_;
};

}  // namespace

std::string card_game_solution() {
  SingleFile solution;
  solution.add("cards.cpp");
  return solution.text();
}

}  // namespace lastmove
