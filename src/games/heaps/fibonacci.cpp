#include "math/theory/fibonacci.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/text.hpp"
#include "games/catalogue.hpp"
#include "games/heaps/rule_texts.hpp"
#include "math/theory/fibonacci_table.hpp"

namespace lastmove::games {
namespace {

// A take may be at most k times the one before. A state is the heap, then this turn's limit.
class FibonacciRules final : public Rules, public Variant {
 public:
  explicit FibonacciRules(Integer k) : k_(std::move(k)) {}

  const Integer& k() const { return k_; }
  std::string id() const override { return k_ == 2 ? "fibonacci" : "fibonacci:" + k_.to_string(); }
  std::optional<RuleText> rule_text(std::size_t /*items*/) const override {
    return rule_texts::fibonacci(k_);
  }

  std::size_t item_count() const override { return 1; }
  TermPtr term(std::vector<Integer> heap) const override;

  bool options(State state, Budget& /*budget*/, Sink<Option> sink) const override {
    for (std::int64_t take = 1; take <= state[1]; ++take) {
      const std::int64_t rest = state[0] - take;
      if (!leave(sink, std::array{rest, std::min(k_ * take, Integer(rest)).small()})) return false;
    }
    return true;
  }

  // An opening is lost just if the heap is in the sequence, and in misère play never.
  Outcome quick_outcome(std::span<const std::int64_t> heap, Play play) const override {
    constexpr int largest_k = 4000;  // it keeps up to 44 k numbers
    if (heap.size() != 1) return Outcome::unknown;
    if (play == Play::misere || heap[0] <= k_ + 1) return lose_if(play == Play::normal);
    if (k_ > largest_k) return Outcome::unknown;
    for (; sequence_.current() <= heap[0]; sequence_.up())
      losing_openings_.push_back(sequence_.current().small());
    return lose_if(std::ranges::binary_search(losing_openings_, heap[0]));
  }

  bool list_losing(const Integer& to, Play play, Context& context,
                   Sink<std::span<const Integer>> sink) const override {
    if (play == Play::misere || !sink(std::array{Integer(0)})) return true;
    theory::SchwenkSequence<Integer> sequence(k_);
    Budget::Reservation window(context.budget, 0);
    for (Integer held = 0; sequence.current() <= to && sink({&sequence.current(), 1});
         sequence.up()) {
      if (++held < window_length()) window.grow(byte_size(to));
    }
    return true;
  }

  /// The most numbers that a SchwenkSequence keeps: about k log k.
  Integer window_length() const { return k_ * (bit_length(k_) + 2); }

 private:
  Integer k_;
  // Only `quick_outcome` uses these, so the threads of a search never do.
  mutable std::vector<std::int64_t> losing_openings_{0};
  mutable theory::SchwenkSequence<Integer> sequence_{k_};  // at the next of them
};

class FibonacciTerm final : public Term {
 public:
  /// With no limit this is the opening, where all but one stone may be taken.
  FibonacciTerm(std::shared_ptr<const FibonacciRules> rules, Integer heap,
                const std::optional<Integer>& limit)
      : rules_(std::move(rules)),
        heap_(std::move(heap)),
        opening_(!limit || heap_ == 0),
        limit_(heap_ == 0 ? heap_ : std::min(limit.value_or(heap_ - 1), heap_)) {}

  std::string text() const override {
    return rules_->id() + " " + heap_.to_string() + (opening_ ? "" : " max=" + limit_.to_string());
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    for (Integer take = 1; take <= limit_; ++take) {
      budget.spend();
      if (!sink(move(take))) return false;
    }
    return true;
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    return sink({rules_, std::array{state_word(heap_, budget), state_word(limit_, budget)}});
  }

  std::optional<Message> strategy(Play play) const override {
    if (play == Play::misere || rules_->k() != 2) return std::nullopt;
    return msg(
        "Write the heap as a sum of Fibonacci numbers (1, 2, 3, 5, 8, …), each as large as can be. "
        "Take the least of them.");
  }

  Figure figure() const override {
    const auto move_at = [this](std::span<const Integer> at) {
      return at[1] <= limit_ ? std::optional(move(at[1])) : std::nullopt;
    };
    const Message times = rules_->k() == 2 ? msg("twice") : msg("{} times", abridged(rules_->k()));
    return {FigureKind::heaps,
            {heap_},
            msg("First take any number but all; after that, at most {} as many as were just taken.",
                times),
            move_at,
            msg("The limit this turn is {}.", abridged(limit_))};
  }

  std::optional<Verdict> verdict(Play play, Context& context) const override {
    if (limit_ == 0) {
      return Verdict{lose_if(play == Play::normal), Method::formula, msg("There is no move.")};
    }
    // Misère play is normal play for all but the last stone.
    const Integer stones = play == Play::misere ? heap_ - 1 : heap_;
    if (stones == 0) {
      return Verdict{Outcome::lose, Method::formula, msg("The last stone must be taken.")};
    }
    Budget& budget = context.budget;
    const Budget::Activity activity(
        budget, [&] { return msg("writing the heap as a sum for {}", printable(rules_->id())); });
    if (stones > rules_->k() + 1) {
      const Integer bytes = std::min(rules_->window_length(), stones) * byte_size(stones);
      budget.require_memory(static_cast<double>(std::min(bytes, Integer(INT64_MAX)).small()));
    }
    const auto poll = [&budget, work = word_count(stones) / 64 + 1] { budget.spend(work); };
    const auto sum = std::make_shared<const theory::SchwenkSum<Integer>>(stones, rules_->k(), poll);
    Integer least;
    sum->for_each_term(poll, [&](const Integer& term) {
      least = term;
      return false;
    });
    const bool loses = least > limit_;
    const auto each = [this, sum, poll](Sink<Move> sink) {
      return sum->for_each_winning_take(limit_, poll,
                                        [&](const Integer& take) { return sink(move(take)); });
    };
    const auto explain = [this, sum, poll, stones](Working& working) {
      std::vector<std::string> terms;
      const bool whole = sum->for_each_term(poll, [&](const Integer& term) {
        terms.insert(terms.begin(), abridged(term));
        return terms.size() < 30;
      });
      show_sum(stones, fmt::format("{}{}", whole ? "" : "… + ", fmt::join(terms, " + ")), working);
    };
    const Message reason(
        loses ? phrase("The least term in the {0} of {1} is {2}, more than the limit of {3}.")
              : phrase("The least term in the {0} of {1} is {2}, within the limit of {3}."),
        Message(rules_->k() == 2 ? phrase("Zeckendorf sum") : phrase("greedy sum")),
        abridged(stones), abridged(least), abridged(limit_));
    return Verdict{lose_if(loses), Method::formula, reason, {each}, explain};
  }

  std::optional<Valuation> valuation(Context& context) const override {
    if (limit_ == 0) return Valuation{};
    constexpr std::size_t largest_table = 10'000'000;  // it would take hours
    if (heap_ > largest_table) {
      context.budget.give_up(
          msg("no formula gives the value of {} in Fibonacci Nim, and no table is so large",
              abridged(heap_)));
    }
    const auto table = context.cache.find_or_make<theory::FibonacciTable>(rules_->id());
    if (table->size() <= heap_.index()) {
      const auto others = context.cache.make_room(table.get(), context.budget);
      const Budget::Activity activity(context.budget, [&] {
        return msg("Fibonacci Nim values tabled up to {} of {}", table->size(), heap_.index());
      });
      table->extend(heap_.index(), std::min(rules_->k(), Integer(largest_table)).index(),
                    [&](std::size_t work) {
                      context.budget.spend(work);
                      context.budget.require_memory(static_cast<double>(table->bytes()));
                    });
    }
    return Valuation{Nimber(table->at(heap_.index(), limit_.index())), Method::table};
  }

 private:
  Move move(const Integer& take) const {
    return {msg("take {}", take), 0, take, [this, take] {
              return std::make_shared<FibonacciTerm>(rules_, heap_ - take, take * rules_->k());
            }};
  }

  void show_sum(const Integer& stones, const std::string& terms, Working& working) const {
    if (stones < heap_) {
      working.push_back(
          msg("In misère play, set one stone aside and play to take the last of the rest."));
    }
    working.push_back({rules_->k() == 2
                           ? phrase("The Zeckendorf sum, of Fibonacci numbers taken largest first:")
                           : phrase("The sum of losing openings, taken largest first:")});
    working.push_back(verbatim("  " + abridged(stones) + " = " + terms));
    working.push_back(
        msg("Each term is more than {} times the next. Whoever can take the least term wins, since "
            "the other player then never can.",
            abridged(rules_->k())));
  }

  std::shared_ptr<const FibonacciRules> rules_;
  Integer heap_;
  bool opening_;
  Integer limit_;  // at most the heap
};

TermPtr FibonacciRules::term(std::vector<Integer> heap) const {
  return std::make_shared<FibonacciTerm>(shared(this), std::move(heap[0]), std::nullopt);
}

std::shared_ptr<const FibonacciRules> read_fibonacci_rules(notation::TermReader& reader) {
  return std::make_shared<FibonacciRules>(reader.has_parameter() ? reader.number(1).first : 2);
}

TermPtr read_fibonacci(notation::TermReader& reader) {
  const auto rules = read_fibonacci_rules(reader);
  const Integer heap = read_heaps(reader, 1)[0];
  std::optional<Integer> limit;
  while (reader.next_key({"max"})) limit = reader.number().first;
  return std::make_shared<FibonacciTerm>(rules, heap, limit);
}

}  // namespace

Game fibonacci() {
  return {
      .name = "fibonacci",
      .aliases = {"斐波那契"},
      .rules = phrase("First take any number but the whole heap; then at most twice the take "
                      "before. max= gives this turn's limit, and fibonacci:k allows k times."),
      .example = "fibonacci 12",
      .reach = phrase("any size; values up to about 100,000 stones"),
      .read = read_fibonacci,
      .read_variant = read_fibonacci_rules,
      .samples = {"fibonacci 1", "fibonacci 2", "fibonacci 21", "fibonacci 35", "fibonacci 4 max=0",
                  "fibonacci:1 34", "fibonacci:3 32", "fibonacci:5 30", "fibonacci:10^20 6"}};
}

}  // namespace lastmove::games
