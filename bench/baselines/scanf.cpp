// What a contestant writes for a line of two Wythoff heaps, or of three Nim heaps.
#include <algorithm>
#include <cstdio>
#include <cstring>

int main(int argc, char** argv) {
  long long a = 0;
  long long b = 0;
  long long c = 0;
  if (argc == 2 && std::strcmp(argv[1], "nim") == 0) {
    while (std::scanf("%lld %lld %lld", &a, &b, &c) == 3)
      std::printf("%s\n", (a ^ b ^ c) == 0 ? "lose" : "win");
    return 0;
  }
  while (std::scanf("%lld %lld", &a, &b) == 2) {
    __extension__ const __int128 x = std::min(a, b);
    __extension__ const __int128 k = std::max(a, b) - x;
    const bool loses = x * x <= k * (x + k) && (x + 1) * (x + 1) > k * (x + k + 1);
    std::printf("%s\n", loses ? "lose" : "win");
  }
}
