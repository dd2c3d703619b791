#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "measure.hpp"

namespace lastmove::bench {
namespace {

struct OwnGame {
  std::string name;
  std::string file;
  std::string variables;  // a letter for each
  std::string most;
};

Measurement count_by_table(Bench& bench, const OwnGame& game, const std::string& threads) {
  std::vector<std::string> command{
      "count", fmt::format(SOURCE_FOLDER "/{} {}", game.file, fmt::join(game.variables, " "))};
  for (const char variable : game.variables)
    command.push_back(fmt::format("{}=0..{}", variable, game.most));
  command.insert(command.end(), {"--threads", threads, "--json"});
  return bench.run(lastmove(command));
}

std::string losses_in(const Measurement& measured) {
  return nlohmann::json::parse(output_of(measured)).at("lose");
}

void compare_with_arrays(Bench& bench, const std::vector<OwnGame>& games) {
  double product = 1;
  for (const OwnGame& game : games) {
    const std::string work = fmt::format("`{}` to {}", game.name, game.most);
    const Measurement ours = count_by_table(bench, game, "1");
    const Measurement theirs = bench.run(baseline("plain_table", {game.name, game.most}));
    require_agreement(losses_in(ours) + '\n' == output_of(theirs), work);
    Bench::row(work, ours, "an array in C++", theirs);
    product *= theirs.seconds / ours.seconds;
  }
  fmt::print("| the geometric mean of these five | | | | {:.3g} |\n",
             std::pow(product, 1.0 / static_cast<double>(games.size())));
}

void compare_threads(Bench& bench, const OwnGame& game) {
  const Measurement two = count_by_table(bench, game, "2");
  const Measurement one = count_by_table(bench, game, "1");
  const std::string work = fmt::format("`{}` to {}, two threads", game.name, game.most);
  require_agreement(losses_in(two) == losses_in(one), work);
  Bench::row(work, two, "one thread", one);
}

// `count` fills the same table, and draws nothing.
void compare_plots_with_counting(Bench& bench) {
  const std::vector<std::string> family{SOURCE_FOLDER "/examples/rules/maharaja.lua a b",
                                        "a=0..5000", "b=0..5000"};
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.begin() + 1, family.begin(), family.end());
    return bench.run(lastmove(words));
  };
  const std::string picture = bench.new_file() + ".png";
  const Measurement counted = run({"count"});
  Bench::row("a plot of the losses of `maharaja` to 5000", run({"table", "--plot", picture}),
             "`count`", counted);
  Bench::row("a heat map of its distances", run({"table", "--distance", "--plot", picture}),
             "`count`", counted);
}

}  // namespace

void rules_suite(Bench& bench) {
  compare_with_arrays(bench, {{"squares", "examples/rules/squares.lua", "n", "2000000"},
                              {"digits", "bench/rules/digits.lua", "n", "100000000"},
                              {"cut", "bench/rules/cut.lua", "ab", "1200"},
                              {"wythoff", "examples/rules/wythoff.lua", "ab", "2000"},
                              {"three", "bench/rules/three.lua", "abc", "200"}});
  compare_with_arrays(bench, {{"primes", "bench/rules/primes.lua", "n", "500000"},
                              {"knight", "bench/rules/knight.lua:6000", "ab", "6000"},
                              {"slide", "bench/rules/slide.lua", "abcd", "80"},
                              {"fibonacci", "examples/rules/fibonacci.lua", "ab", "5000"},
                              {"divisor", "bench/rules/divisor.lua", "n", "1000000"}});
  compare_threads(bench, {"cut", "bench/rules/cut.lua", "ab", "1200"});
  compare_threads(bench, {"three", "bench/rules/three.lua", "abc", "1000"});
  compare_plots_with_counting(bench);
}

}  // namespace lastmove::bench
