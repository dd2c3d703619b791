// The textbook loop: mark the value of every option, and take the least value left unmarked. It has
// no shortcut that could be wrong, so the other generators are tested against it.

#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "engines/dense/tables.hpp"
#include "engines/search/searcher.hpp"
#include "engines/sequence/generator.hpp"

namespace lastmove::sequence {
namespace {

class PlainGenerator final : public Generator {
 public:
  explicit PlainGenerator(const TakeAndBreak& rules) : rules_(rules) {}

  bool extend(Values& values, std::size_t count, Budget& budget) override {
    for (std::vector<std::size_t>& amounts : amounts_) amounts.clear();
    rules_.takes(count, [&](const Take& take) {
      for (std::size_t heaps = 0; heaps < amounts_.size(); ++heaps) {
        if (take.digit.leaves(heaps)) amounts_.at(heaps).push_back(clamped_size(take.amount));
      }
      return true;
    });
    while (values.size() < count) {
      // An xor of earlier values is below the next power of two. One more entry is never marked.
      const std::size_t possible = std::bit_ceil(std::size_t{values.max()} + 1) + 1;
      if (possible > seen_.size()) budget.require_memory(static_cast<double>(possible));
      seen_.assign(possible, 0);
      values.visit([&](auto known) { mark_options(known, budget); });
      const auto unmarked = std::find(seen_.begin(), seen_.end(), 0);
      values.push_back(static_cast<Value>(unmarked - seen_.begin()), budget);
    }
    return true;
  }

 private:
  template <class T>
  void mark_options(std::span<const T> known, Budget& budget) {
    const std::size_t heap = known.size();
    const T* value = known.data();
    std::uint8_t* seen = seen_.data();
    // Marks base xor each split of `stones` whose smaller heap is at least `least`.
    const std::size_t gap = rules_.splits_unequally() ? 1 : 0;
    const auto mark_splits = [&](std::size_t stones, std::size_t least, Value base) {
      for (std::size_t a = least; 2 * a + gap <= stones; ++a) {
        seen[base ^ value[a] ^ value[stones - a]] = 1;
      }
      budget.spend(1 + stones / 256);
    };

    if (std::binary_search(amounts_[0].begin(), amounts_[0].end(), heap)) seen[0] = 1;
    for (const std::size_t amount : amounts_[1]) {
      if (amount >= heap) break;
      seen[value[heap - amount]] = 1;
    }
    for (const std::size_t amount : amounts_[2]) {
      if (amount >= heap) break;
      mark_splits(heap - amount, 1, 0);
    }
    // Three parts, of which a is the smallest, so that no split is met in another order.
    for (const std::size_t amount : amounts_[3]) {
      for (std::size_t a = 1; 3 * a + amount <= heap; ++a) {
        mark_splits(heap - amount - a, a, value[a]);
      }
    }
    budget.spend(1 + (amounts_[1].size() + seen_.size()) / 256);
  }

  const TakeAndBreak& rules_;
  std::array<std::vector<std::size_t>, 4> amounts_;  // by the number of heaps that they leave
  std::vector<std::uint8_t> seen_;
};

// Any game on single heaps, by a dense table or else by search.
class RulesGenerator final : public Generator {
 public:
  explicit RulesGenerator(RulesPtr rules) : rules_(std::move(rules)) {}

  bool extend(Values& values, std::size_t count, Budget& budget) override {
    const Context context{budget, cache_};
    search::Searcher searcher(context);
    const std::array<std::int64_t, 2> ends{static_cast<std::int64_t>(count) - 1, 0};
    const std::array corners{State(ends).first(1), State(ends).last(1)};
    auto tables = dense::DenseTables::of(*rules_, context);
    if (tables &&
        !tables->prepare(corners, static_cast<double>(count), dense::Goal::values, context))
      tables.reset();
    while (values.size() < count) {
      const auto heap = static_cast<std::int64_t>(values.size());
      auto known = tables ? tables->known({&heap, 1}, dense::Goal::values) : std::nullopt;
      if (tables && !known) {
        tables->reach({&heap, 1}, dense::Goal::values, 1, context);
        known = tables->known({&heap, 1}, dense::Goal::values);
      }
      if (known) {
        values.push_back(*known, budget);
        if (heap % 64 == 0) budget.spend(8);
        continue;
      }
      // Heaps go in rising order and the cache lasts, so earlier searches shorten this one.
      const auto value = searcher.value({rules_, State(&heap, 1)});
      if (!value) {
        throw BadInput(
            msg("play from heap {} can go on for ever, so it has no value; 'table' shows who wins",
                heap));
      }
      values.push_back(static_cast<Value>(value->integer().small()), budget);
    }
    return true;
  }

 private:
  RulesPtr rules_;
  Cache cache_;
};

}  // namespace

std::unique_ptr<Generator> plain_generator(const TakeAndBreak& rules) {
  return std::make_unique<PlainGenerator>(rules);
}

std::unique_ptr<Generator> rules_generator(RulesPtr rules) {
  return std::make_unique<RulesGenerator>(std::move(rules));
}

}  // namespace lastmove::sequence
