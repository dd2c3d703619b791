// A summary keeps only a count and a last heap for each value, at even and at odd heaps. That is
// enough to choose the mask of the rare heaps afterwards, so each value is seen once and none is
// stored. After a proof, the tallies of any range follow from two periods.

#include "engines/sequence/listing.hpp"

#include <algorithm>

namespace lastmove::sequence {

// There is always a pair of tallies for each value up to `max`, so one test serves for both.
inline Summary::Tally& Summary::tally_for(std::uint64_t heap, Value value) {
  const std::size_t pair = 2 * std::size_t{std::min(value, most_tallied)};
  if (value > max) [[unlikely]] {
    max = value;
    max_at = heap;
    tallies.resize(pair + 2);
  }
  return tallies[pair + heap % 2];
}

void Summary::add(std::span<const Value> values) {
  std::uint64_t heap = next;
  for (const Value value : values) {
    Tally& tally = tally_for(heap, value);
    tally = {tally.count + 1, heap++};
  }
  next = heap;
}

void Summary::add_repeating(std::span<const Value> values, std::uint64_t stride,
                            std::uint64_t last) {
  for (const Value value : values) {
    const std::uint64_t again = (last - next) / stride;
    Tally& tally = tally_for(next, value);
    tally = {tally.count + 1 + again, std::max(tally.last, next + again * stride)};
    ++next;
  }
}

void Summary::fill_in(Sequence& sequence, const TakeAndBreak* rules) const {
  // Adds up the tallies that pass a test of the heap's parity and the value.
  const auto gather = [&](const auto& is_wanted, std::uint64_t& count,
                          std::optional<std::uint64_t>& last) {
    for (Value i = 0; i < tallies.size(); ++i) {
      if (tallies[i].count == 0 || !is_wanted(i % 2, i / 2)) continue;
      count += tallies[i].count;
      last = std::max(last.value_or(0), tallies[i].last);
    }
  };
  sequence.count = next - first;
  if (sequence.count == 0) return;
  sequence.max = max;
  sequence.max_at = max_at;
  gather([](Value, Value value) { return value == 0; }, sequence.zeros, sequence.last_zero);
  // Only games that split have rare heaps, and a mask needs every value tallied apart.
  if (rules == nullptr || rules->most_heaps() == 1 || max >= most_tallied) return;

  Census census(max);
  for (Value i = 0; i < tallies.size(); ++i) census.add(i % 2, i / 2, tallies[i].count);
  const Rarity rarity = census.sparsest(*rules);
  auto& rare = sequence.rare.emplace(Sequence::Rare{rarity.mask, rarity.alternates == 1});
  gather([&](Value parity, Value value) { return rarity.is_rare(parity, value); }, rare.count,
         rare.last);
}

void Listing::adopt(const Summary& stored) {
  if (!report_ && stored.first == summary_.first && stored.next <= last_ + 1) summary_ = stored;
}

bool Listing::advance(LongTable& table) {
  const std::optional<Repetition>& cycle = table.period();
  const std::uint64_t end = cycle ? last_ + 1 : std::min(last_ + 1, table.known());
  if (summary_.next >= end) return false;
  if (!report_ && cycle && cycle->saltus == 0 && summary_.next >= cycle->preperiod) {
    sum_up_the_rest(table);
  } else if (read(table, summary_.next, end)) {
    if (report_) report_(stretch_);
    summary_.add(stretch_);
  }
  return true;
}

bool Listing::read(LongTable& table, std::uint64_t first, std::uint64_t end) {
  constexpr std::size_t longest = 1 << 16;
  if (!table.list(first, std::min(clamped_size(end - first), longest), stretch_)) return false;
  if (stretch_.empty())
    throw OutOfReach(msg("a list holds no value above 2^32 - 1, but solve does"));
  return true;
}

// Even and odd heaps are counted apart, so this takes two periods. That may be several calls, so it
// works on a copy, and `summary_` stays true if the run stops between them.
void Listing::sum_up_the_rest(LongTable& table) {
  const std::uint64_t stride = 2 * table.period()->period;
  const std::uint64_t end = std::min(summary_.next + stride, last_ + 1);
  Summary& all = with_the_rest_ ? *with_the_rest_ : with_the_rest_.emplace(summary_);
  if (read(table, all.next, end)) all.add_repeating(stretch_, stride, last_);
  if (all.next < end) return;
  summary_ = all;
  summary_.next = last_ + 1;
}

}  // namespace lastmove::sequence
