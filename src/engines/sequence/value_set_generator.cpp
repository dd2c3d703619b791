// Codes with a repeating tail, or with splits in three. Both would make the plain loop cubic, and
// both are cured by remembering sets of values:
//
//   - A split in three is one heap beside a split in two, whose set of values is on record.
//   - A tail of q digits offers a heap all that it offered the heap q smaller, and q takes more.

#include <algorithm>
#include <bit>
#include <vector>

#include "engines/sequence/generator.hpp"

namespace lastmove::sequence {
namespace {

class ValueSet {
 public:
  bool contains(Value value) const {
    return value / 64 < words_.size() && ((words_[value / 64] >> value % 64) & 1) != 0;
  }
  std::size_t word_count() const { return words_.size(); }

  void clear() { words_.clear(); }
  void insert(Value value) {
    if (value / 64 >= words_.size()) words_.resize(std::bit_ceil(std::size_t{value} / 64 + 1));
    words_[value / 64] |= std::uint64_t{1} << value % 64;
  }

  // Inserts v xor `offset` for each v in `other`.
  void merge(const ValueSet& other, Value offset) {
    const std::size_t needed = std::max(other.words_.size(), std::size_t{offset} / 64 + 1);
    if (needed > words_.size()) words_.resize(std::bit_ceil(needed));
    for (std::size_t i = 0; i < other.words_.size(); ++i) {
      std::uint64_t word = other.words_[i];
      if (word == 0) continue;
      // An xor permutes the set. Each of the offset's low six bits swaps neighbouring fields of a
      // word, and its higher bits choose another word. So 64 values move in at most six steps.
      std::uint64_t low = UINT32_MAX;
      for (Value side = 32; side > 0; side /= 2, low ^= low << side) {
        if ((offset & side) != 0) word = (word & low) << side | ((word >> side) & low);
      }
      words_[i ^ offset / 64] |= word;
    }
  }

 private:
  std::vector<std::uint64_t> words_;  // none, or a power of two
};

class ValueSetGenerator final : public Generator {
 public:
  explicit ValueSetGenerator(const TakeAndBreak& rules)
      : rules_(rules), tails_(std::max<std::size_t>(rules.tail().size(), 1)) {}

  bool extend(Values& values, std::size_t count, Budget& budget) override {
    for (; heap_ < count; ++heap_) {
      budget.spend(1 + (rules_.tail().size() + rules_.runs().size()) / 16);
      if (rules_.most_heaps() == 3) record_pairs(values, budget);
      // This set has the options of the heap q smaller by takes in the tail. A take q larger leaves
      // the same stones from this heap, so only the tail's first q takes add anything.
      Tail& tail = tails_[heap_ % tails_.size()];
      for (std::size_t i = 0; i < rules_.tail().size(); ++i) {
        add_options({rules_.tail_start() + i, rules_.tail()[i]}, values, tail.options, budget);
      }
      // Heaps that are known already only fill the sets. The takes before the tail are the head,
      // and their options are found anew for each heap.
      if (heap_ < values.size()) continue;

      head_.clear();
      single_.clear();
      for (const TakeRun& run : rules_.runs()) add_head_options(run, values, budget);
      while (tail.options.contains(tail.full_below)) ++tail.full_below;
      Value value = tail.full_below;
      while (tail.options.contains(value) || head_.contains(value) ||
             std::find(single_.begin(), single_.end(), value) != single_.end()) {
        ++value;
      }
      budget.spend((value - tail.full_below) / 64);
      values.push_back(value, budget);
    }
    return true;
  }

  std::size_t bytes() const override { return pair_bytes_; }

 private:
  // The set only grows, so the search for a missing value never goes back below `full_below`.
  struct Tail {
    ValueSet options;
    Value full_below = 0;
  };

  // A lone value stays out of the set, which would take long to clear when values are large.
  void add_head_options(const TakeRun& run, const Values& values, Budget& budget) {
    if (run.first < heap_ && run.digit.leaves(1))
      single_.push_back(values[clamped_size(heap_ - run.first)]);
    const Digit others{static_cast<std::uint8_t>(run.digit.bits & ~2)};
    add_options({run.first, others}, values, head_, budget);
  }

  void add_options(const Take& take, const Values& values, ValueSet& set, Budget& budget) const {
    if (take.amount > heap_) return;
    const std::size_t stones = clamped_size(heap_ - take.amount);
    if (take.digit.leaves(0) && stones == 0) set.insert(0);
    if (take.digit.leaves(1) && stones > 0) set.insert(values[stones]);
    if (take.digit.leaves(2)) add_pairs(stones, values, set, budget);
    // The smallest of three parts is at most a third, so these reach every split.
    for (std::size_t a = 1; take.digit.leaves(3) && 3 * a <= stones; ++a) {
      set.merge(pairs_[stones - a], values[a]);
      budget.spend(1 + set.word_count() / 64);
    }
  }

  static void add_pairs(std::size_t stones, const Values& values, ValueSet& set, Budget& budget) {
    for (std::size_t a = 1; 2 * a <= stones; ++a) set.insert(values[a] ^ values[stones - a]);
    budget.spend(stones / 256);
  }

  void record_pairs(const Values& values, Budget& budget) {
    add_pairs(heap_, values, pairs_.emplace_back(), budget);
    pair_bytes_ += 2 * sizeof(ValueSet) + 8 * pairs_.back().word_count();
    budget.require_memory(static_cast<double>(pair_bytes_));
  }

  const TakeAndBreak& rules_;
  std::size_t heap_ = 0;
  std::vector<Tail> tails_;  // by the heap's remainder
  ValueSet head_;
  std::vector<Value> single_;
  std::vector<ValueSet> pairs_;  // the values of the splits in two of each number of stones
  std::size_t pair_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Generator> value_set_generator(const TakeAndBreak& rules) {
  return std::make_unique<ValueSetGenerator>(rules);
}

}  // namespace lastmove::sequence
