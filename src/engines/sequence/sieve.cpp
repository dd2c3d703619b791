// Plans the sieve of sieve.hpp: which splits to lay over which tiles. A plan is made once and
// serves many blocks. Whatever the estimates, two things hold of the result:
//
//   - Sound: a bit is set only for an option that the heap has.
//   - Complete for the sieved rare heaps: if a split with one of them has a common value below
//     sieved_values(), its bit is set. So the caller need not try those splits again.

#include "engines/sequence/sieve.hpp"

#include <algorithm>
#include <bit>
#include <new>
#include <numeric>

namespace lastmove::sequence {
namespace {

constexpr std::size_t near_part = block_heaps;  // parts up to this may have a partner in the block
constexpr std::size_t recent_heaps = 1 << 16;   // from which frequencies are judged
constexpr std::size_t sparse_witnesses = 1 << 15;  // how many splits to choose from
constexpr std::size_t dense_witnesses = 1 << 18;
constexpr std::size_t bitmap_allowance = 12 << 20;  // bytes, and one more for each heap

// A value is sieved if a block is likely to hold a heap that comes to it.
Value count_worth_sieving(std::span<const double> recent) {
  auto count = static_cast<Value>(recent.size());
  double above = 0;
  while (count > 1 && (above += recent[count - 1]) * block_heaps < 1) --count;
  return (count + 15) / 16 * 16;
}

}  // namespace

// The steps: bound how far back to look, list the splits of the rare heaps and of the possible
// witnesses, fill the bitmaps, and choose the witnesses.
Sieve::Sieve(const TakeAndBreak& rules, const Values& values, const SieveSettings& settings,
             host::ThreadPool* pool, const Kernels& kernels, Budget& budget)
    : kernels_(kernels),
      value_limit_(std::max<Value>(
          std::bit_ceil(
              (values.max() | Slots::dropped_bit(settings.rarity.value_or(Rarity()).mask)) + 1),
          16)) {
  const std::span<const Narrow> known = values.narrow();
  const std::vector<std::size_t> amounts = rules.amounts_leaving(2);
  const std::vector<double> recent =
      frequencies(known.last(std::min(known.size() / 2, recent_heaps)), value_limit_);
  sieved_values_ = count_worth_sieving(recent);

  // A part must leave room for its partner, and in Grundy's game must never equal it.
  const std::size_t room = (std::min(known.size(), settings.reach) - amounts.back() - 1) /
                           (rules.splits_unequally() ? 2 : 1);
  // About one for each value. Each takes a bit for each heap, or with its spare room a sixth of a
  // byte.
  const std::size_t bitmaps = values.max() + 32;
  const std::uint64_t allowance = std::min<std::size_t>(bitmap_allowance + known.size(), 1 << 30);
  const std::size_t farthest = std::min(room, clamped_size(6 * allowance / bitmaps));
  choose_sparse_or_dense(rules, known, settings, farthest);

  const auto& [rarity, rare_heaps, first, end] = known_rare_;
  const std::vector<Run> rare_runs =
      runs_of(options_of_splits(std::span(rare_heaps).first(end).subspan(first), amounts, known));
  const std::size_t wanted = (rarity ? sparse_witnesses : dense_witnesses) / amounts.size();
  std::vector<std::size_t> parts(std::min(std::max(farthest, near_part) - near_part, wanted));
  std::iota(parts.begin(), parts.end(), near_part + 1);
  const std::vector<Run> candidates = runs_of(options_of_splits(parts, amounts, known));

  // The bitmaps must reach the farthest option, even from the heaps on which witnesses are tried.
  const std::size_t last_part =
      std::max(near_part + parts.size(), end == 0 ? 0 : rare_heaps[end - 1]);
  const std::size_t history =
      last_part + amounts.back() + WitnessChooser::trial_heaps(known.size());
  bytes_ = clamped_size(std::uint64_t{bitmaps} * history / 6);
  budget.require_memory(static_cast<double>(bytes_) + static_cast<double>(known.size_bytes()));
  bitmaps_.emplace(known, history, slots_, value_limit_, kernels);

  const WitnessChooser chooser(known, recent, slots_, rarity, *bitmaps_, kernels);
  add_tiles(rare_runs, choose_witnesses(chooser, candidates, pool, budget), pool != nullptr);
}

// For each group of values.
std::vector<std::vector<Run>> Sieve::choose_witnesses(const WitnessChooser& chooser,
                                                      std::span<const Run> candidates,
                                                      host::ThreadPool* pool,
                                                      Budget& budget) const {
  // Overlays are cheaper when other threads lay them, and costlier in a dense game, where they miss
  // the fastest cache.
  const double price = (pool != nullptr ? 0.4 : 1) * (known_rare_.rarity ? 1.25 : 2.5);
  std::vector<std::vector<Run>> witnesses(value_limit_ / 8);
  const auto choose = [&](std::size_t group, std::size_t /*thread*/) {
    try {
      if (!sieved_in(group).empty()) witnesses[group] = chooser.choose(group, candidates, price);
    } catch (const std::bad_alloc&) {
      // A task may not throw, and witnesses only save time.
    }
  };
  if (pool != nullptr) pool->run([] {}, witnesses.size(), choose);
  for (std::size_t group = 0; group < witnesses.size(); ++group) {
    if (pool == nullptr) choose(group, 0);
    budget.spend(candidates.size());
  }
  return witnesses;
}

// A group that is sieved gets a tile, with its witnesses. If it has a common value, it also gets
// all the sieved rare heaps, which is what makes the sieve complete.
void Sieve::add_tiles(std::span<const Run> rare_runs, std::vector<std::vector<Run>> witnesses,
                      bool shared) {
  for (std::size_t group = 0; group < witnesses.size(); ++group) {
    for (std::vector<Task>& tasks : tasks_) tasks.push_back({group});
  }
  for (std::size_t group = 0; group < witnesses.size(); ++group) {
    const std::vector<Value> sieved = sieved_in(group);
    if (sieved.empty()) continue;
    std::vector<Run>& runs = witnesses[group];
    if (std::ranges::any_of(sieved, [&](Value value) { return is_ever_common(value); })) {
      runs.insert(runs.end(), rare_runs.begin(), rare_runs.end());
    }
    add_tile(group, runs, shared);
  }
  for (std::vector<Task>& tasks : tasks_) {
    std::erase_if(tasks, [](const Task& task) { return task.overlays.empty(); });
  }
}

// Sparse or dense: whichever proves more cheaply that a value is missing. In a dense game that
// takes a search of all the splits. In a sparse one it takes a look at each rare heap, by overlays
// if the bitmaps reach it and else singly. A rarity that the settings give is always kept.
void Sieve::choose_sparse_or_dense(const TakeAndBreak& rules, std::span<const Narrow> known,
                                   const SieveSettings& settings, std::size_t farthest) {
  const Rarity rarity = settings.rarity ? *settings.rarity : sparsest_rarity(rules, known);
  slots_ = Slots(rarity.mask, value_limit_);

  const Costs costs(kernels_);
  // Those with common values: half of them, or all if rarity alternates.
  const double tiles = sieved_values_ / (rarity.alternates == 1 ? 8.0 : 16.0);
  double saving = costs.searched_split * static_cast<double>(known.size());
  KnownRare sparse{rarity};
  for (std::size_t heap = 1; heap < (settings.rarity ? settings.common_from : known.size());
       ++heap) {
    if (!rarity.is_rare(heap, known[heap])) continue;
    saving -= heap <= farthest ? tiles * costs.overlay / block_heaps : costs.lone_split;
    if (saving < 0 && !settings.rarity) return;
    sparse.rare_heaps.push_back(heap);
    if (heap <= near_part) ++sparse.first_sieved;
    if (heap <= std::max(near_part, farthest)) ++sparse.end_sieved;
  }
  known_rare_ = std::move(sparse);
}

// One run for each value that the small parts have, since those splits read the same bitmap and
// share one shuffle. The runs point into `distances_`, whose inner buffers never move.
std::vector<Run> Sieve::runs_of(std::span<const FixedOption> options) {
  std::vector<std::vector<std::uint32_t>> by_value(value_limit_);
  for (const auto [distance, value] : options) {
    by_value[value].push_back(static_cast<std::uint32_t>(distance));
  }
  std::vector<Run> runs;
  for (Value value = 0; value < value_limit_; ++value) {
    if (by_value[value].empty()) continue;
    runs.push_back({slots_.slot(value), distances_.emplace_back(std::move(by_value[value]))});
  }
  return runs;
}

std::vector<Value> Sieve::sieved_in(std::size_t group) const {
  std::vector<Value> values;
  for (std::size_t slot = 8 * group; slot < 8 * group + 8; ++slot) {
    if (slots_.value(slot) < sieved_values_) values.push_back(slots_.value(slot));
  }
  return values;
}

bool Sieve::is_ever_common(Value value) const {
  const std::optional<Rarity>& rarity = known_rare_.rarity;
  return rarity && !(rarity->is_rare(0, value) && rarity->is_rare(1, value));
}

void Sieve::add_tile(std::size_t group, std::span<const Run> runs, bool shared) {
  const auto tile = static_cast<std::uint32_t>(tile_groups_.size());
  tile_groups_.push_back(group);
  for (const Run& run : runs) {
    const auto add = [&](Stage stage, std::span<const std::uint32_t> distances) {
      if (distances.empty()) return;
      // Slots keep xor, so the other part's slot is the option's xor the small part's. Its high
      // bits choose the bitmap to read, and the low three the shuffle within a byte.
      Task& task = tasks_[stage][group ^ run.slot / 8];
      task.overlays.push_back({distances, tile, run.slot % 8});
      task.farthest = std::max<std::size_t>(task.farthest, distances.back());
    };
    const auto first_early =
        shared ? std::ranges::lower_bound(run.distances, 2 * block_heaps) : run.distances.end();
    add(late, {run.distances.begin(), first_early});
    add(early, {first_early, run.distances.end()});
    distance_count_ += run.distances.size();
  }
}

void Sieve::sift(Stage stage, std::size_t task, std::ptrdiff_t ahead, std::span<Tile> tiles) const {
  const auto& [group, farthest, overlays] = tasks_[stage][task];
  // If the group has no heap within reach, its bytes are all 0 there and would add nothing.
  if (bitmaps_->occurs(group, farthest)) bitmaps_->overlay(group, overlays, ahead, tiles.data());
}

void Sieve::sort_by_value(std::span<const Tile> tiles, std::span<Line> by_value) const {
  for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
    const std::array<Line, 8> lines = kernels_.unpack(tiles[tile]);
    for (std::size_t word = 0; word < 8; ++word) {
      const Value value = slots_.value(8 * tile_groups_[tile] + word);
      if (value >= sieved_values_) continue;
      for (std::size_t i = 0; i < 8; ++i) by_value[value].words[i] |= lines[word].words[i];
    }
  }
}

// The parts rise, so each amount adds a sorted list. Two splits with the same distance and the same
// value are the same option at every heap, and one is enough.
std::vector<FixedOption> options_of_splits(std::span<const std::size_t> parts,
                                           std::span<const std::size_t> amounts,
                                           std::span<const Narrow> values) {
  const auto is_nearer = [](const FixedOption& a, const FixedOption& b) {
    return std::pair(a.distance, a.value) < std::pair(b.distance, b.value);
  };
  std::vector<FixedOption> options;
  for (const std::size_t amount : amounts) {
    const auto merged = static_cast<std::ptrdiff_t>(options.size());
    for (const std::size_t part : parts) options.push_back({part + amount, values[part]});
    std::inplace_merge(options.begin(), options.begin() + merged, options.end(), is_nearer);
    options.erase(std::unique(options.begin(), options.end()), options.end());
  }
  return options;
}

}  // namespace lastmove::sequence
