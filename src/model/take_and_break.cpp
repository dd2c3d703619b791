#include "model/take_and_break.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cctype>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace lastmove {
namespace {

constexpr std::string_view code_digits = "0123456789ABCDEF";

// The three parts of a code such as 4.1[37], in capitals.
struct CodeText {
  char whole = '0';
  std::string head;
  std::string tail;

  std::string text() const {
    if (tail.empty()) return fmt::format("{}.{}", whole, head.empty() ? "0" : head);
    return fmt::format("{}.{}[{}]", whole, head, tail);
  }
};

CodeText split_code(std::string_view code) {
  const auto refuse = [&](const Message& why) {
    return BadInput(msg("'{}' is not a code: {}", printable(code), why));
  };
  const auto capitals = [&](std::string_view digits) {
    std::string result;
    for (const unsigned char digit : digits) result += static_cast<char>(std::toupper(digit));
    if (result.find_first_not_of(code_digits) != std::string::npos) {
      throw refuse(msg("its digits are 0 to 9 and A to F, as in 0.77 or 0.3F"));
    }
    return result;
  };
  const std::size_t point = code.find('.');
  if (point == std::string_view::npos) throw refuse(msg("it needs a point, as in 0.77"));
  const std::string whole = point == 0 ? "0" : capitals(code.substr(0, point));
  if (whole != "0" && whole != "4" && whole != "8" && whole != "C") {
    throw refuse(
        msg("a move that takes nothing must split, so 0, 4, 8 or C comes before the point"));
  }
  std::string_view head = code.substr(point + 1);
  std::string_view tail;
  if (const std::size_t open = head.find('['); open != std::string_view::npos) {
    if (!head.ends_with(']') || head.size() == open + 2) {
      throw refuse(msg("digits that repeat come last, in brackets, as in 0.1[37]"));
    }
    tail = head.substr(open + 1, head.size() - open - 2);
    head = head.substr(0, open);
  }
  if (head.empty() && tail.empty() && whole == "0")
    throw refuse(msg("it has no digit after the point"));
  if (head.size() + tail.size() > TakeAndBreak::longest_code) {
    throw refuse(
        msg("it has more than {} digits", TakeAndBreak::longest_code).due_to(Cause::limit));
  }
  return {whole[0], capitals(head), capitals(tail)};
}

// 0.770 is 0.77, and 0.3[33] is 0.[3].
void shorten(CodeText& code) {
  std::string& tail = code.tail;
  if (!tail.empty()) tail.resize((tail + tail).find(tail, 1));
  if (tail.empty()) tail = "0";
  while (code.head.ends_with(tail.back())) {
    code.head.pop_back();
    std::rotate(tail.begin(), tail.end() - 1, tail.end());
  }
  if (tail == "0") tail.clear();
  if (tail.empty() && code.head.empty()) code.head = "0";
}

template <class Int, class Offer>
bool each_member(NamedSet set, const Int& most, const Offer& offer) {
  Int before = 1;
  const auto next = [&](Int member) -> Int {
    switch (set) {
      case NamedSet::squares: return member + (before += 2);
      case NamedSet::fibonacci: return member + std::exchange(before, member);
      case NamedSet::powers: return 2 * member;
      case NamedSet::primes: break;
    }
    while (!is_prime(++member)) continue;
    return member;
  };
  for (Int n = set == NamedSet::primes ? 2 : 1; n <= most; n = next(n)) {
    if (!offer(n)) return false;
  }
  return true;
}

bool is_member(NamedSet set, const Integer& n) {
  if (set == NamedSet::primes) return is_prime(n);
  if (set == NamedSet::squares) return n > 0 && isqrt(n) * isqrt(n) == n;
  return !each_member(set, n, [&](const Integer& member) { return member != n; });
}

}  // namespace

std::string_view name(NamedSet set) {
  constexpr std::array names{"squares", "primes", "fibonacci", "powers"};
  return names.at(static_cast<std::size_t>(set));
}

std::string TakeAndBreak::tidy_code(std::string_view code) { return split_code(code).text(); }

TakeAndBreak TakeAndBreak::from_code(std::string_view code) {
  CodeText parts = split_code(code);
  shorten(parts);
  TakeAndBreak rules;
  rules.text_ = parts.text();

  const auto read = [&](char symbol) {
    const std::size_t bits = code_digits.find(symbol);
    rules.most_heaps_ = std::max<std::size_t>(rules.most_heaps_, std::bit_width(bits / 2));
    return Digit{static_cast<std::uint8_t>(bits)};
  };
  const std::string head = parts.whole + parts.head;
  for (std::size_t amount = 0; amount < head.size(); ++amount) {
    if (head[amount] != '0') rules.runs_.push_back({amount, amount, read(head[amount])});
  }
  for (const char symbol : parts.tail) rules.tail_.push_back(read(symbol));
  rules.tail_start_ = head.size();
  return rules;
}

TakeAndBreak TakeAndBreak::subtraction(
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges) {
  std::sort(ranges.begin(), ranges.end());
  TakeAndBreak rules;
  for (const auto& [first, last] : ranges) {
    if (rules.runs_.empty() || first > rules.tail_start_) {
      rules.runs_.push_back({first, last, plain_take});
    }
    rules.runs_.back().last = std::max(rules.runs_.back().last, last);
    rules.tail_start_ = rules.runs_.back().last + 1;
  }
  rules.text_ = "subtract";
  for (const TakeRun& run : rules.runs_) {
    rules.text_ += fmt::format("{}{}", &run == rules.runs_.data() ? ':' : ',', run.first);
    if (run.last == run.first) continue;
    rules.text_ += fmt::format("{}{}", run.last == run.first + 1 ? "," : "..", run.last);
  }
  return rules;
}

TakeAndBreak TakeAndBreak::subtraction(NamedSet set) {
  TakeAndBreak rules;
  rules.text_ = fmt::format("subtract:{}", name(set));
  rules.set_ = set;
  return rules;
}

TakeAndBreak TakeAndBreak::grundy() {
  TakeAndBreak rules = from_code("4.0");
  rules.text_ = "grundy";
  rules.splits_unequally_ = true;
  return rules;
}

bool TakeAndBreak::takes(std::uint64_t most, Sink<Take> sink) const {
  if (set_) {
    return each_member(*set_, most, [&](std::uint64_t amount) {
      return sink({amount, plain_take});
    });
  }
  for (const TakeRun& run : runs_) {
    if (run.first > most) break;
    for (std::uint64_t amount = run.first; amount <= std::min(run.last, most); ++amount) {
      if (!sink({amount, run.digit})) return false;
    }
  }
  for (std::uint64_t amount = tail_start_; !tail_.empty() && amount <= most; ++amount) {
    const Digit digit = tail_[clamped_size((amount - tail_start_) % tail_.size())];
    if (digit != Digit{} && !sink({amount, digit})) return false;
  }
  return true;
}

std::vector<std::size_t> TakeAndBreak::amounts_leaving(std::size_t heaps) const {
  std::vector<std::size_t> amounts;
  takes(tail_start_, [&](const Take& take) {
    if (take.digit.leaves(heaps)) amounts.push_back(clamped_size(take.amount));
    return true;
  });
  return amounts;
}

Digit TakeAndBreak::digit(const Integer& amount) const {
  if (set_) return is_member(*set_, amount) ? plain_take : Digit{};
  if (amount >= tail_start_) return tail_.empty() ? Digit{} : tail_digit(amount);
  const auto run = std::ranges::lower_bound(runs_, amount.word(), {}, &TakeRun::last);
  return run != runs_.end() && run->first <= amount ? run->digit : Digit{};
}

bool TakeAndBreak::takes_of_any_size(const Integer& most,
                                     FunctionRef<bool(const Integer&, Digit)> sink) const {
  if (set_) {
    return each_member(*set_, most,
                       [&](const Integer& amount) { return sink(amount, plain_take); });
  }
  // Only a tail goes further, and one by one nothing gets there.
  return takes(most.is_small() ? most.word() : INT64_MAX,
               [&](const Take& take) { return sink(take.amount, take.digit); });
}

bool TakeAndBreak::is_subtraction() const {
  const auto is_plain = [](Digit digit) { return digit == plain_take || digit == Digit{}; };
  return most_heaps_ == 1 && std::ranges::all_of(runs_, is_plain, &TakeRun::digit) &&
         std::ranges::all_of(tail_, is_plain);
}

}  // namespace lastmove
