// The textbook program for a heap game's values: mark every option, and take the least value left.
// Usage: plain_loop 0.CODE|AMOUNT,AMOUNT,... LAST_HEAP. Prints the Fletcher sum of the values.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Take {
  std::size_t amount;
  int digit;
};

std::vector<Take> read_takes(const std::string& rules) {
  std::vector<Take> takes;
  if (rules.rfind("0.", 0) == 0) {
    for (std::size_t i = 2; i < rules.size(); ++i) takes.push_back({i - 1, rules[i] - '0'});
    return takes;
  }
  std::istringstream list(rules);
  for (std::string amount; std::getline(list, amount, ',');)
    takes.push_back({std::stoul(amount), 3});
  return takes;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const std::vector<Take> takes = read_takes(argv[1]);
  std::vector<std::uint16_t> values(std::stoul(argv[2]) + 1);
  std::vector<std::uint8_t> marks(1 << 16);
  std::uint16_t* const value = values.data();
  std::uint8_t* const seen = marks.data();
  std::size_t limit = 1;
  std::uint16_t sum = 0;
  std::uint16_t sum_of_sums = 0;
  for (std::size_t heap = 0; heap < values.size(); ++heap) {
    std::fill_n(seen, limit, 0);
    for (const auto [amount, digit] : takes) {
      if (amount > heap) break;
      const std::size_t rest = heap - amount;
      if ((digit & (rest == 0 ? 1 : 2)) != 0) seen[value[rest]] = 1;
      if ((digit & 4) == 0) continue;
      for (std::size_t part = 1; 2 * part <= rest; ++part)
        seen[value[part] ^ value[rest - part]] = 1;
    }
    while (seen[value[heap]] != 0) ++value[heap];
    if (value[heap] == limit) limit *= 2;
    sum += value[heap];
    sum_of_sums += sum;
  }
  std::printf("checksum: %X\n", static_cast<unsigned>(sum_of_sums) << 16 | sum);
}
