// The usual brute force in C++: recursion and std::map. Prints Grundy values, one a line.
#include <algorithm>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace {

int mex(const std::vector<int>& values) {
  std::vector<char> seen(values.size() + 1);
  for (const int value : values) seen[std::min(static_cast<std::size_t>(value), values.size())] = 1;
  return static_cast<int>(std::find(seen.begin(), seen.end() - 1, 0) - seen.begin());
}

int squares(int n) {
  static std::map<int, int> known;
  if (const auto found = known.find(n); found != known.end()) return found->second;
  std::vector<int> values;
  for (int k = 1; k * k <= n; ++k) values.push_back(squares(n - k * k));
  return known[n] = mex(values);
}

int wythoff(int a, int b) {
  static std::map<std::pair<int, int>, int> known;
  if (const auto found = known.find({a, b}); found != known.end()) return found->second;
  std::vector<int> values;
  for (int k = 1; k <= a; ++k) values.push_back(wythoff(a - k, b));
  for (int k = 1; k <= b; ++k) values.push_back(wythoff(a, b - k));
  for (int k = 1; k <= std::min(a, b); ++k) values.push_back(wythoff(a - k, b - k));
  return known[{a, b}] = mex(values);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const bool is_squares = std::string(argv[1]) == "squares";
  const int most = std::stoi(argv[2]);
  for (int a = 0; a <= most; ++a) {
    for (int b = 0; b <= (is_squares ? 0 : most); ++b)
      std::printf("%d\n", is_squares ? squares(a) : wythoff(a, b));
  }
}
