// The next value is a function of the last `depth` values, so this is cycle detection: once a
// stretch comes again, all that followed it does too, for as long as no heap is rare. Each new
// stretch is compared with the landmarks by a rolling hash, as in the Rabin-Karp search for
// strings, so a heap costs a few steps whatever the depth.

#include "engines/sequence/trail.hpp"

#include <algorithm>

#include "engines/sequence/sieve.hpp"

namespace lastmove::sequence {
namespace {

// With fewer, a landmark in the preperiod could hold the only lasting place for ever.
constexpr std::size_t fewest_landmarks = 6;

// A hash of a stretch that can be moved along by one heap in two steps. A match is then compared.
constexpr std::uint32_t hash_base = 9;

std::uint32_t stretch_hash(std::span<const Narrow> values) {
  std::uint32_t hash = 0;
  for (const Narrow value : values) hash = hash * hash_base + value;
  return hash;
}

}  // namespace

// In Grundy's game a rare part must also be past being half of the heap.
std::size_t Trail::depth_for(const TakeAndBreak& rules, std::size_t common_from) {
  return (rules.splits_unequally() ? 2 : 1) * common_from + clamped_size(rules.tail_start());
}

Trail Trail::starting(const TakeAndBreak& rules, Rarity rarity, std::span<const Narrow> values,
                      std::size_t common_from) {
  const auto first = values.first(depth_for(rules, common_from));
  return {rarity, {{first.size(), {first.begin(), first.end()}}}, first.size()};
}

const Landmark& Trail::landmark_for(std::uint64_t heap) const {
  return *std::prev(std::ranges::upper_bound(landmarks, heap + depth(), {}, &Landmark::heap));
}

void Trail::follow(std::span<const Narrow> values, std::size_t count) {
  known += count;
  if (period != 0) return;
  // A filter on the hash's low bits spares nearly every heap the loop over the landmarks.
  constexpr std::size_t buckets = 1 << 14;
  std::vector<std::uint8_t> is_watched(buckets);
  std::vector<std::uint32_t> hashes;
  for (const Landmark& landmark : landmarks)
    is_watched[hashes.emplace_back(stretch_hash(landmark.before)) % buckets] = 1;
  const std::size_t length = depth();
  std::uint32_t weight_of_oldest = 1;
  for (std::size_t i = 0; i < length; ++i) weight_of_oldest *= hash_base;

  const Narrow* stretch = values.last(count + length).data();
  std::uint32_t hash = stretch_hash({stretch, length});
  for (std::size_t left = count; left-- > 0;) {
    hash = hash * hash_base + (stretch[length] - weight_of_oldest * stretch[0]);
    ++stretch;
    for (std::size_t i = 0; is_watched[hash % buckets] != 0 && i < hashes.size(); ++i) {
      const auto& [heap, before] = landmarks[i];
      if (hashes[i] != hash || !std::equal(before.begin(), before.end(), stretch)) continue;
      // The first match gives the least period. If rarity alternates it is even, since the
      // stretch's last value is common at both heaps.
      repeated = heap;
      period = known - left - heap;
      return;
    }
  }
}

// The one that goes leaves the least gap, so they stay evenly spread. The last three stay, so that
// a run can resume without a long replay.
void Trail::mark(std::span<const Narrow> values, std::size_t most) {
  const auto before = values.last(depth());
  landmarks.push_back({known, {before.begin(), before.end()}});
  while (landmarks.size() > std::max<std::size_t>(most, fewest_landmarks)) {
    const auto gap_without = [](auto landmark) { return landmark[1].heap - landmark[-1].heap; };
    auto spare = landmarks.begin() + 1;
    for (auto other = spare; other != landmarks.end() - 3; ++other) {
      if (gap_without(other) < gap_without(spare)) spare = other;
    }
    landmarks.erase(spare);
  }
}

// A repeat settles only the common values. A whole period must also have been checked for rare
// heaps, by options that lie within the repeating part or the first values.
bool Trail::proves_period() const {
  return period != 0 && known >= std::max(repeated + reach, settled_from) + period;
}

Replay::Replay(const TakeAndBreak& rules, const Trail& trail) : trail_(trail) {
  // Only a move that leaves one heap, or a split with a rare part, can give a common value.
  const std::span<const Narrow> first = trail.landmarks[0].before;
  std::vector<std::size_t> rare_heaps;
  for (std::size_t heap = 1; heap + rules.tail_start() <= first.size(); ++heap) {
    if (trail.rarity.is_rare(heap, first[heap])) rare_heaps.push_back(heap);
  }
  options_ = options_of_splits(rare_heaps, rules.amounts_leaving(2), first);
  for (const std::size_t amount : rules.amounts_leaving(1)) options_.push_back({amount, 0});

  // One more common value than there are options, so that one of them must be missing.
  for (std::size_t parity = 0; parity < 2; ++parity) {
    for (Value value = 0; value <= UINT16_MAX && common_[parity].size() <= options_.size();
         ++value) {
      if (!trail.rarity.is_rare(parity, value))
        common_[parity].push_back(static_cast<Narrow>(value));
    }
  }
  seen_.resize(UINT16_MAX + 1);
}

std::span<const Narrow> Replay::approach(std::uint64_t heap) {
  // A heap past the known ones is replayed from a landmark that is moved on by whole periods.
  const bool repeats = trail_.period != 0 && heap >= trail_.known;
  const std::uint64_t periods_on =
      repeats ? (heap - trail_.repeated) / trail_.period * trail_.period : 0;
  const Landmark& landmark = trail_.landmark_for(heap - periods_on);
  // Go on from the values at hand, unless they are past the heap or the landmark is nearer.
  if (values_.empty() || heap < first_ || first_ + values_.size() < landmark.heap + periods_on) {
    values_ = landmark.before;
    first_ = landmark.heap + periods_on - values_.size();
  }
  if (heap >= first_ + values_.size()) compute_more();
  return std::span(values_).subspan(std::min(clamped_size(heap - first_), values_.size()));
}

std::span<const Narrow> Replay::from(std::uint64_t heap, std::uint64_t most, Budget& budget) {
  for (;; budget.check()) {
    const std::span<const Narrow> found = approach(heap);
    budget.spend(found.size());
    if (!found.empty()) return found.first(std::min(clamped_size(most), found.size()));
  }
}

// These heaps are known to be common, so there is no search: each gets the least common value that
// the fixed options lack. One call reads about 2^22 options at most, so that the caller can stop.
void Replay::compute_more() {
  constexpr std::size_t most_at_once = 1 << 15;
  // Only the last `depth` values are needed. Dropping the rest in bulk keeps the copying linear.
  if (const std::size_t old = values_.size() - trail_.depth(); old > trail_.depth()) {
    values_.erase(values_.begin(), values_.begin() + static_cast<std::ptrdiff_t>(old));
    first_ += old;
  }
  const std::size_t start = values_.size();
  values_.resize(start + std::min(1 + (1 << 22) / (options_.size() + 1), most_at_once));
  std::uint8_t* seen = seen_.data();
  for (std::size_t place = start; place < values_.size(); ++place) {
    const std::vector<Narrow>& common = common_[(first_ + place) % 2];
    std::fill_n(seen, common.back() + 1, 0);
    const Narrow* next = &values_[place];
    for (const auto [distance, value] : options_) seen[*(next - distance) ^ value] = 1;
    values_[place] = *std::find_if(common.begin(), common.end() - 1,
                                   [&](Narrow value) { return seen[value] == 0; });
  }
}

// A landmark before the one that came again would have come again sooner, if it ever did. So the
// preperiod ends between those two.
Repetition repetition_of(const TakeAndBreak& rules, const Trail& trail, Budget& budget) {
  const std::uint64_t end = trail.repeated - trail.depth();
  std::uint64_t heap = end == 0 ? 0 : trail.landmark_for(end - 1).heap - trail.depth();
  Repetition found{trail.period, heap};
  Replay earlier(rules, trail);
  Replay later(rules, trail);
  while (heap < end) {
    const auto some = earlier.from(heap, end - heap, budget);
    const auto others = later.from(heap + trail.period, some.size(), budget);
    for (std::size_t i = 0; i < others.size(); ++i) {
      if (some[i] != others[i]) found.preperiod = heap + i + 1;
    }
    heap += others.size();
  }
  return found;
}

}  // namespace lastmove::sequence
