#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <random>

#include "measure.hpp"

namespace lastmove::bench {
namespace {

// With `skewed`, the small values have few copies, so that the matching must bring in more of them.
std::string contest_deck(Bench& bench, bool skewed) {
  std::string path = bench.new_file();
  std::ofstream file(path);
  std::mt19937_64 random(1);
  for (int card = 1; card <= 100; ++card) file << card << ' ';
  for (int count = 100; count < 100'000; ++count) {
    file << (skewed ? (count < 300 ? 1 + random() % 8 : 51 + random() % 50) : 1 + random() % 100)
         << ' ';
  }
  file << "\n";
  for (int card = 1; card <= 100; ++card) file << card << ' ';
  return path;
}

std::string deck_with_copies(Bench& bench) {
  constexpr std::array counts{1, 2, 1'000'000'000, 1'000'000'001};
  std::string path = bench.new_file();
  std::ofstream file(path);
  std::mt19937_64 random(2);
  file << "cards";
  for (int card = 1; card <= 1000; ++card)
    file << ' ' << card << 'x' << counts[random() % counts.size()];
  return path;
}

std::string deck_of_divisors(Bench& bench) {
  std::vector<std::uint64_t> divisors{1};
  std::uint64_t rest = 897612484786617600;
  for (std::uint64_t prime = 2; rest > 1; ++prime) {
    const std::size_t before = divisors.size();
    for (; rest % prime == 0; rest /= prime) {
      for (std::size_t i = 0; i < before; ++i)
        divisors.push_back(divisors[divisors.size() - before] * prime);
    }
  }
  std::ranges::shuffle(divisors, std::mt19937_64(3));
  std::string path = bench.new_file();
  std::ofstream file(path);
  file << "cards";
  for (std::size_t i = 0; i < 10'000; ++i) file << ' ' << divisors[i];
  return path;
}

}  // namespace

void cards_suite(Bench& bench) {
  const Measurement idle = bench.run(lastmove({"--version"}), 20);
  const auto beside_idle = [&](const std::string& work, const Process& process) {
    Bench::row(work, bench.run(process, 10), "`--version`", idle);
  };
  beside_idle("`judge`, 10^5 cards of 1..100", lastmove({"judge"}, contest_deck(bench, false)));
  beside_idle("the same, with few small cards", lastmove({"judge"}, contest_deck(bench, true)));
  beside_idle("1..1000, with 1, 2, 10^9 or 10^9+1 copies",
              lastmove({"solve", "-"}, deck_with_copies(bench)));
  beside_idle("10^4 divisors of 897612484786617600",
              lastmove({"solve", "-"}, deck_of_divisors(bench)));

  const Measurement million = bench.run(lastmove({"solve", "cards 1..10^6", "--count", "--json"}));
  const Measurement lemon = bench.run(baseline("lemon", {"cards", "1000000"}));
  require_agreement(counts_agree(million, lemon), "cards 1..10^6");
  Bench::row("`cards 1..10^6`", million, "LEMON", lemon);
  Bench::row("`cards 1..10^7`", bench.run(lastmove({"solve", "cards 1..10^7", "--time", "0"}), 1),
             "`cards 1..10^6`", million);
}

}  // namespace lastmove::bench
