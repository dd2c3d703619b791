#include "support/random_rules.hpp"

#include <fmt/ranges.h>

#include <vector>

namespace lastmove::test {
namespace {

// Fills in a pattern from the left. `$n` is a number, `$c` a condition, `$l` a list, `$b` a block,
// `$v` a local to assign to, and `$0` and `$1` new names, which `@0` and `@1` bring into reach.
class ProgramWriter {
 public:
  explicit ProgramWriter(Random& random) : random_(random) {}

  std::string whole() {
    return filled(R"(
      local steps, grid, K = {1, 3, 4}, {{1, 0}, {0, 1}, {2, 1}}, params[1]
      local names, named = {"one", "two"}, {dx = 2, [0] = 5, [-1] = 7}
      squares = {} for i = 1, 40 do squares[i] = math.floor(i ^ 2) end
      local insert, floor = table.insert, math.floor
      local function digits(n) if n < 10 then return n end return digits(n // 10) + n % 10 end
      function is_even(n) if n <= 0 then return true end return is_odd(n - 1) end
      function is_odd(n) return n > 0 and is_even(n - 1) end
      local function ordered(x, y) if x < y then return x, y end return y, x end
      local function total(first, ...) return first + select("#", ...) + sum({...}) end
      local function try(x, y) if x >= 0 and y >= 0 then move(x, y) end end
      function moves(a, b) local u, v, t = 1, b, {a, b, 3} $b $b $b move(u, v) end)",
                  4);
  }

 private:
  std::string any_of(std::initializer_list<const char*> patterns, int depth) {
    return filled(patterns.begin()[random_.between<std::size_t>(0, patterns.size() - 1)],
                  depth - 1);
  }

  std::string number(int depth) {
    if (depth <= 0 || random_.between(0, 3) == 0) {
      if (random_.between(0, 2) > 0)
        return names_[random_.between<std::size_t>(0, names_.size() - 1)];
      return any_of({"0", "1", "2", "7", "(-3)", "K", "#t", "t[1]", "t[2]", "steps[2]", "named.dx",
                     "grid[3][1]"},
                    0);
    }
    return any_of({"($n + $n)",
                   "($n - $n)",
                   "($n + $n - $n)",
                   "($n * $n)",
                   "($n // 3)",
                   "($n % 7)",
                   "($n // 4)",
                   "($n % 8)",
                   "($n // $n)",
                   "($n % $n)",
                   "($n & $n)",
                   "($n | $n)",
                   "($n ~ $n)",
                   "($n << $n % 5)",
                   "($n >> $n)",
                   "(~$n)",
                   "(- $n)",
                   "(a & -a)",
                   "(b & (b - 1))",
                   "min($n, $n)",
                   "max($n, $l, $n)",
                   "abs($n)",
                   "gcd($n, $n)",
                   "xor($l)",
                   "sum($l, 1)",
                   "isqrt(abs($n))",
                   "popcount($n)",
                   "trailing_zeros($n)",
                   "bit_length($n)",
                   "pow($n, 2)",
                   "floor_phi(abs($n))",
                   "nim_product($n, 5)",
                   "($c and $n or $n)",
                   "(t[$n] or 0)",
                   "(named[$n % 3 - 1] or 9)",
                   "squares[$n % 40 + 1]",
                   "(#$l)",
                   "digits(abs($n))",
                   "total($n, $n, $n)",
                   "total(1, table.unpack($l))",
                   "(ordered($n, $n))",
                   "floor($n / 3)",
                   "math.ceil($n / 2)",
                   "math.max($n, $n)",
                   "floor(math.sqrt(abs($n) % 999))",
                   "(select(2, ordered($n, $n)))",
                   "(function($0) @0 return $n end)(a)"},
                  depth);
  }

  std::string condition(int depth) {
    if (depth <= 0) return any_of({"a < b", "u == 1", "v >= 2", "t[4]", "t[3] == 3"}, 0);
    return any_of({"$n < $n", "$n <= $n", "$n == $n", "$n ~= $n", "$n > $n", "$n >= $n",
                   "($c and $c)", "($c or $c)", "(not ($c))", "is_prime($n)", "is_even($n % 9)",
                   "t[$n] == nil", "names[$n % 3] == 'one'"},
                  depth);
  }

  std::string list(int depth) {
    return any_of(
        {"t", "t", "steps", "({$n, $n})", "({$n, table.unpack(t)})", "divisors(abs($n) % 60 + 1)",
         "prime_factors(abs($n) % 60 + 2)", "map(t, function($0) @0 return $n end)",
         "map(steps, digits)", "({table.unpack(t, 1, 2)})"},
        depth);
  }

  std::string block(int depth) {
    if (depth <= 0) return any_of({"move($n, $n)", "u = u + 1", "try(u, v)"}, 2);
    return any_of(
        {"move($n, $n)",
         "move($n, $n, 'take ' .. $n)",
         "move({$n, $n})",
         "move(a, {$n}, names[1])",
         "try($n, $n)",
         "move(ordered($n, $n))",
         "move(table.unpack(t, 1, 2))",
         "split({$n, $n}, {$n, b, times = $n % 4})",
         "split({{$n, 1}, {2, $n}}, 'both')",
         "do local $0 = {} for i = 1, $n % 3 do insert($0, {i, a}) end split(table.unpack($0)) end",
         "$v = $n",
         "$v = $n $b",
         "u, v = $n, $n",
         "u, v = ordered($n, $n)",
         "t[1], t[2] = $n, $n",
         "t[$n % 3 + 1] = $n",
         "do local $0 = $n @0 $b $b end",
         "g = $n move(g, $n)",
         "if $c then $b end",
         "if $c then $b else $b end",
         "if $c then $b elseif $c then $b else $b end",
         "if $c then return end",
         "for $0 = 1, $n % 4 do @0 $b end",
         "for $0 = 3, 1, -1 do @0 $b end",
         "for $0 = 1, 5, $n % 3 + 1 do @0 $b end",
         "for $0 = 1, 3 do @0 if $c then break end $b end",
         "for $0 = 1, 3 do @0 if $c then goto $1 end $b ::$1:: end",
         "for $0 = 1, 2 do $0 = $0 * 2 @0 $b end",
         "for $0, $1 in ipairs({table.unpack($l, 1, 1)}) do @0 @1 $b end",
         "for _, $0 in ipairs(steps) do @0 $b end",
         "for _, $0 in ipairs(grid) do move(a - $0[1], b - $0[2]) end",
         "do local $0 = 0 while $0 < 3 and $c do $0 = $0 + 1 @0 $b end end",
         "do local $0 = 0 repeat local $1 = $0 $0 = $0 + 1 @1 $b until $1 > 1 end",
         "do local $0 = {} $0[$n] = 1 $0[$n] = 2 for k, x in pairs($0) do u = u ~ k + x end end",
         "table.sort(t)",
         "table.sort(t, function(x, y) return x > y end)",
         "insert(t, $n)",
         "insert(t, 2, $n) u = table.remove(t)",
         "t[#t + 1] = $n v = table.remove(t, 1)",
         "do local $0 = {} for i = 1, #t do $0[i] = t[i] - $n end move($0[1], $0[#$0]) end",
         "do local $0 = t $0[2] = $n end",
         "do local function $0($1) @1 $b end $0(a) $0(u) end",
         R"(do local function $0($1) @1 if $1 > 0 then local w = $n $0($1 - 1) move(w, $1) $b end end $0(2) end)",
         "do local $0 if $c then $0 = $n end if $0 then move($0, 0) end end"},
        depth);
  }

  std::string filled(std::string_view pattern, int depth) {
    const std::size_t in_reach = names_.size();
    const std::array fresh{fmt::format("x{}", ++named_), fmt::format("y{}", named_)};
    std::string code;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] == '@') {
        names_.push_back(fresh.at(pattern[++i] == '1' ? 1 : 0));
      } else if (pattern[i] != '$') {
        code += pattern[i];
      } else {
        const char kind = pattern[++i];
        code += kind == 'n'   ? number(std::min(depth, 2))
                : kind == 'c' ? condition(std::min(depth, 2))
                : kind == 'l' ? list(std::min(depth, 1))
                : kind == 'b' ? block(depth)
                : kind == 'v' ? any_of({"u", "v"}, 0)
                              : fresh.at(kind == '1' ? 1 : 0);
      }
    }
    names_.resize(in_reach);
    return code;
  }

  Random& random_;
  std::vector<std::string> names_{"a", "b", "u", "v"};
  int named_ = 0;
};

class GameWriter {
 public:
  GameWriter(Random& random, int numbers)
      : random_(random), names_(std::string("abc").substr(0, static_cast<std::size_t>(numbers))) {}

  std::string whole() {
    std::string code = fmt::format("function moves({})\n", fmt::join(names_, ", "));
    if (is_wild_)
      code += fmt::format("if min({0}) < {1} or max({0}) > 40 then return end\n",
                          fmt::join(names_, ", "), random_.between(-2, 0));
    for (int left = random_.between(1, 4); left > 0; --left) code += statement() + '\n';
    return code + "end";
  }

 private:
  char any_name() { return names_[random_.between<std::size_t>(0, names_.size() - 1)]; }

  // Adds what keeps its numbers from going below 0.
  std::string option(std::vector<std::string>& limits) {
    const char falling = any_name();
    std::vector<std::string> numbers;
    for (const char name : names_) {
      const int slope = name == falling
                            ? random_.between(1, 2)
                            : random_.between(is_wild_ ? -1 : 0, 3) / (is_wild_ ? 1 : 2);
      const int more = random_.between(0, 5) == 0 ? random_.between(is_wild_ ? -2 : 0, 2) : 0;
      const char start = is_wild_ && random_.between(0, 9) == 0 ? any_name() : name;
      numbers.push_back(slope == 0 && more == 0
                            ? std::string(1, start)
                            : fmt::format("{} - {} * t - {}", start, slope, more));
      if (is_wild_ && random_.between(0, 5) == 0)
        numbers.back() = random_.between(0, 2) == 0 ? "1" : "t";
      if (numbers.back().size() > 1 && (!is_wild_ || random_.between(0, 3) > 0))
        limits.push_back(numbers.back() + " >= 0");
    }
    return fmt::to_string(fmt::join(numbers, ", "));
  }

  std::string statement() {
    std::vector<std::string> limits{"true"};
    const std::string first = option(limits);
    const std::string move = !splits_ || random_.between(0, 1) == 0 ? fmt::format("move({})", first)
                             : random_.between(0, 2) > 0
                                 ? fmt::format("split({{{}}}, {{{}}})", first, option(limits))
                                 : fmt::format("split({{{}, times = t}})", first);
    const char name = any_name();
    const std::array conditions{fmt::format("{} % 3 > 0", name), std::string("t > 2"),
                                fmt::format("t % 4 ~= {} % 2", name),
                                fmt::format("3 * t < {}", name)};
    if (random_.between(0, 2) == 0)
      limits.push_back(conditions.at(random_.between<std::size_t>(0, 3)));
    const std::string body = fmt::format("if {} then {} end", fmt::join(limits, " and "), move);
    switch (random_.between(0, 7)) {
      case 0: return fmt::format("for t = 1, 3 do {} end", body);
      case 1: return fmt::format("for t = {}, 1, -1 do {} end", name, body);
      case 2:
        return fmt::format("for t = {}, {} // 2, {} do {} end", random_.between(1, 3), name,
                           random_.between(1, 3), body);
      case 3: return fmt::format("for t = 1, {} do if is_prime(t) then {} end end", name, body);
      case 4: return fmt::format("for t = 1, 99 do if t > {} then break end {} end", name, body);
      case 5:
        return fmt::format("for left = 0, {0} - 1 do local t = {0} - left {1} end", name, body);
      default: return fmt::format("for t = 1, max({}) do {} end", fmt::join(names_, ", "), body);
    }
  }

  Random& random_;
  std::string names_;
  bool is_wild_ = random_.between(0, 2) == 0;
  bool splits_ = !is_wild_ && random_.between(0, 2) == 0;
};

}  // namespace

Random random_for_rules(std::uint64_t seed) {
  return Random(seed + 1000 * static_cast<std::uint64_t>(testing::GTEST_FLAG(random_seed)));
}

std::string any_program(Random& random) { return ProgramWriter(random).whole(); }

std::string any_game(Random& random, int numbers) { return GameWriter(random, numbers).whole(); }

}  // namespace lastmove::test
