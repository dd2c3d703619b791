// For each of the benchmark's games, the table that a contestant would write: one array, plain
// loops, and no more looks once a move wins.
//
// Usage: plain_table GAME N. It prints how many of the positions with numbers from 0 to N lose.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

namespace {

using Number = std::int64_t;

// Whether each position wins.
class Wins {
 public:
  explicit Wins(Number size) : cells_(static_cast<std::size_t>(size)) {}

  char& operator[](Number index) { return cells_[static_cast<std::size_t>(index)]; }
  bool loses(Number index) { return (*this)[index] == 0; }
  Number losses() const { return std::count(cells_.begin(), cells_.end(), 0); }

  /// Whether one of so many steps back from the index loses.
  bool has_loss_behind(Number index, Number step, Number steps) {
    for (Number k = 1; k <= steps; ++k) {
      if (loses(index - k * step)) return true;
    }
    return false;
  }

 private:
  std::vector<char> cells_;
};

char flag(bool wins) { return wins ? 1 : 0; }

Number squares(Number most) {
  Wins wins(most + 1);
  for (Number n = 0; n <= most; ++n) {
    bool is_won = false;
    for (Number k = 1; k * k <= n && !is_won; ++k) is_won = wins.loses(n - k * k);
    wins[n] = flag(is_won);
  }
  return wins.losses();
}

Number digits(Number most) {
  Wins wins(most + 1);
  for (Number n = 0; n <= most; ++n) {
    bool is_won = false;
    for (Number higher = n; higher > 0 && !is_won; higher /= 10)
      is_won = higher % 10 != 0 && wins.loses(n - higher % 10);
    wins[n] = flag(is_won);
  }
  return wins.losses();
}

Number cut(Number most) {
  const auto side = static_cast<std::size_t>(most + 1);
  std::vector<unsigned> values(side * side);
  std::vector<std::size_t> seen_at(4 * side, SIZE_MAX);
  for (std::size_t w = 0, at = 0; w < side; ++w) {
    for (std::size_t h = 0; h < side; ++h, ++at) {
      for (std::size_t left = 2; left <= w / 2; ++left)
        seen_at[values[left * side + h] ^ values[at - left * side]] = at;
      for (std::size_t top = 2; top <= h / 2; ++top)
        seen_at[values[w * side + top] ^ values[at - top]] = at;
      while (seen_at[values[at]] == at) ++values[at];
    }
  }
  return std::count(values.begin(), values.end(), 0);
}

Number wythoff(Number most) {
  const Number side = most + 1;
  Wins wins(side * side);
  for (Number a = 0, at = 0; a < side; ++a) {
    for (Number b = 0; b < side; ++b, ++at)
      wins[at] = flag(wins.has_loss_behind(at, 1, b) || wins.has_loss_behind(at, side, a) ||
                      wins.has_loss_behind(at, side + 1, std::min(a, b)));
  }
  return wins.losses();
}

Number three(Number most) {
  const Number row = most + 1;
  const Number plane = row * row;
  Wins wins(plane * row);
  for (Number x = 0, at = 0; x < row; ++x) {
    for (Number y = 0; y < row; ++y) {
      for (Number z = 0; z < row; ++z, ++at) {
        const auto along = [&](Number step, Number steps) {
          return wins.has_loss_behind(at, step, steps);
        };
        wins[at] =
            flag(along(1, z) || along(row, y) || along(row + 1, std::min(y, z)) ||
                 along(plane, x) || along(plane + 1, std::min(x, z)) ||
                 along(plane + row, std::min(x, y)) || along(plane + row + 1, std::min({x, y, z})));
      }
    }
  }
  return wins.losses();
}

Number primes(Number most) {
  std::vector<bool> is_composite(static_cast<std::size_t>(most + 1));
  std::vector<Number> takes;
  Wins wins(most + 1);
  for (Number n = 2; n <= most; ++n) {
    if (!is_composite[static_cast<std::size_t>(n)]) {
      takes.push_back(n);
      for (Number multiple = n * n; multiple <= most; multiple += n)
        is_composite[static_cast<std::size_t>(multiple)] = true;
    }
    wins[n] = flag(std::ranges::any_of(takes, [&](Number take) { return wins.loses(n - take); }));
  }
  return wins.losses();
}

// Every jump lowers x + y, so it goes by antidiagonals.
Number knight(Number most) {
  constexpr std::array<std::array<Number, 2>, 4> jumps{{{2, 1}, {1, 2}, {2, -1}, {-1, 2}}};
  const Number side = most + 1;
  Wins wins(side * side);
  for (Number sum = 0; sum <= 2 * most; ++sum) {
    for (Number x = std::max<Number>(sum - most, 0); x <= std::min(sum, most); ++x) {
      wins[x * side + sum - x] = flag(std::ranges::any_of(jumps, [&](const auto& jump) {
        const Number to_x = x - jump[0];
        const Number to_y = sum - x - jump[1];
        return to_x >= 0 && to_y >= 0 && to_x <= most && to_y <= most &&
               wins.loses(to_x * side + to_y);
      }));
    }
  }
  return wins.losses();
}

Number slide(Number most) {
  const Number side = most + 1;
  Wins wins(side * side * side * side);
  for (Number a = 0, at = 0; a < side; ++a) {
    for (Number b = 0; b < side; ++b) {
      for (Number c = 0; c < side; ++c) {
        for (Number d = 0; d < side; ++d, ++at)
          wins[at] =
              flag(wins.has_loss_behind(at, 1, d - c) || wins.has_loss_behind(at, side, c - b) ||
                   wins.has_loss_behind(at, side * side, b - a) ||
                   wins.has_loss_behind(at, side * side * side, a));
      }
    }
  }
  return wins.losses();
}

Number fibonacci(Number most) {
  const Number side = most + 1;
  Wins wins(side * side);
  for (Number n = 0; n < side; ++n) {
    for (Number limit = 0; limit < side; ++limit) {
      bool is_won = false;
      for (Number take = 1; take <= std::min(n, limit) && !is_won; ++take)
        is_won = wins.loses((n - take) * side + std::min(n - take, 2 * take));
      wins[n * side + limit] = flag(is_won);
    }
  }
  return wins.losses();
}

Number divisor(Number most) {
  Wins wins(most + 1);
  for (Number n = 0; n <= most; ++n) {
    bool is_won = false;
    for (Number d = 2; d * d <= n && !is_won; ++d)
      is_won = n % d == 0 && (wins.loses(n - d) || wins.loses(n - n / d));
    wins[n] = flag(is_won);
  }
  return wins.losses();
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::map<std::string, Number (*)(Number)> games{
      {"squares", squares},     {"digits", digits},  {"cut", cut},       {"wythoff", wythoff},
      {"three", three},         {"primes", primes},  {"knight", knight}, {"slide", slide},
      {"fibonacci", fibonacci}, {"divisor", divisor}};
  std::puts(std::to_string(games.at(arguments[1])(std::stoll(arguments[2]))).c_str());
}
