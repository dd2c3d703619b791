// Finds options for a block of 512 heaps at once, one bit to a heap.
//
// Keep a bitmap for each value: which of the recent heaps have it. Now fix the small part of a
// split, a heap of value u. The heaps of the block for which that split is worth t are those whose
// other part is worth t xor u, and they are a stretch of that value's bitmap. Overlay many such
// stretches, and each bit that is set proves that a heap has an option of value t.
//
// The small parts are ours to choose. All the rare heaps together find every option of a common
// value. For any other value a few hundred parts, chosen so that t xor u is frequent, find one for
// nearly every heap. Those parts are the witnesses.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "engines/sequence/bitmaps.hpp"
#include "engines/sequence/rarity.hpp"
#include "host/threads.hpp"

namespace lastmove::sequence {

/// Rough costs, in processor cycles.
struct Costs {
  explicit Costs(const Kernels& kernels)
      : searched_split(4 / static_cast<double>(kernels.lanes)),
        overlay(320.0 / static_cast<double>(std::max<std::size_t>(kernels.lanes, 4))) {}

  double searched_split;      // one split of a search by vectors
  double overlay;             // one distance, for one tile
  double lone_split = 3;      // one split, looked up by itself
  double search_start = 100;  // setting a search up
};

/// The share of the heaps that has each value below the limit.
std::vector<double> frequencies(std::span<const Narrow> values, Value value_limit);

/// Chooses the splits that the sieve tries beyond those of the rare heaps. Its estimates decide
/// only how fast the sieve runs, and never a value.
class WitnessChooser {
 public:
  /// How many of the last known heaps the choice is tried on. The bitmaps must reach behind them.
  static std::size_t trial_heaps(std::size_t known);

  /// `recent` is the frequency of each value, and `rarity` is absent in a dense game.
  WitnessChooser(std::span<const Narrow> known, std::span<const double> recent, Slots slots,
                 std::optional<Rarity> rarity, const Bitmaps& bitmaps, const Kernels& kernels);

  /// Those parts of the runs that save more searching, for one group of values, than they
  /// cost at `price` times the usual.
  std::vector<Run> choose(std::size_t group, std::span<const Run> all, double price) const;

 private:
  std::vector<Tile> needing_no_witness(std::size_t group) const;

  std::span<const Narrow> known_;
  Slots slots_;
  std::optional<Rarity> rarity_;
  const Bitmaps& bitmaps_;
  const Kernels& kernels_;
  Costs costs_;
  std::size_t trial_start_;
  std::vector<double> frequency_;    // by slot
  std::vector<double> search_cost_;  // by slot
};

/// The rare heaps that were known when a sieve was made.
struct KnownRare {
  /// Absent for a dense game, which has no list either.
  std::optional<Rarity> rarity;
  /// All but heap 0, in order. The sieve takes those from `first_sieved` to `end_sieved`.
  std::vector<std::size_t> rare_heaps;
  std::size_t first_sieved = 0;
  std::size_t end_sieved = 0;
};

/// What the maker of a sieve knows already, and what it allows.
struct SieveSettings {
  std::optional<Rarity> rarity;  // if it is not to be chosen anew
  std::size_t common_from = 0;   // with that, no heap from here on is rare
  std::size_t reach = SIZE_MAX;  // how far back an option may lie
};

class Sieve {
 public:
  /// Splits that reach back two blocks can be sifted while the block before is being settled.
  enum Stage : std::size_t { early, late };

  /// For the blocks that follow `values`, and splits whose small part exceeds a block. With no pool
  /// to share the work, all of it is late.
  Sieve(const TakeAndBreak& rules, const Values& values, const SieveSettings& settings,
        host::ThreadPool* pool, const Kernels& kernels, Budget& budget);
  Sieve(const Sieve&) = delete;
  Sieve& operator=(const Sieve&) = delete;

  const KnownRare& known_rare() const { return known_rare_; }
  /// A power of two above every value so far, and so above the xor of any two.
  Value value_limit() const { return value_limit_; }
  /// Values from this on are too seldom reached to be worth sieving.
  Value sieved_values() const { return sieved_values_; }
  std::size_t tiles() const { return tile_groups_.size(); }
  std::size_t tasks(Stage stage) const { return tasks_[stage].size(); }
  /// At most how many distances one block takes.
  std::size_t distances() const { return distance_count_; }
  std::size_t bytes() const { return bytes_; }

  /// Adds one task's findings to the tiles of the block that starts `ahead` heaps after those that
  /// are recorded: 0, or if early it may be a block. Threads need tiles of their own.
  void sift(Stage stage, std::size_t task, std::ptrdiff_t ahead, std::span<Tile> tiles) const;

  /// Sets bit i of by_value[v] if heap i of the block was found to have an option of value v.
  void sort_by_value(std::span<const Tile> tiles, std::span<Line> by_value) const;

  /// Takes in the next block, whose values must be below value_limit().
  void record(std::span<const Narrow> block) { bitmaps_->record(block); }

 private:
  // All that one group's bitmaps are laid over. Done together, it finds them in the fastest cache.
  struct Task {
    std::size_t group;
    std::size_t farthest = 0;
    std::vector<Overlay> overlays;
  };

  void choose_sparse_or_dense(const TakeAndBreak& rules, std::span<const Narrow> known,
                              const SieveSettings& settings, std::size_t farthest);
  std::vector<Run> runs_of(std::span<const FixedOption> options);
  std::vector<Value> sieved_in(std::size_t group) const;
  bool is_ever_common(Value value) const;
  std::vector<std::vector<Run>> choose_witnesses(const WitnessChooser& chooser,
                                                 std::span<const Run> candidates,
                                                 host::ThreadPool* pool, Budget& budget) const;
  void add_tiles(std::span<const Run> rare_runs, std::vector<std::vector<Run>> witnesses,
                 bool shared);
  void add_tile(std::size_t group, std::span<const Run> runs, bool shared);

  const Kernels& kernels_;
  Value value_limit_;
  Value sieved_values_ = 0;
  Slots slots_;
  KnownRare known_rare_;
  std::vector<std::vector<std::uint32_t>> distances_;  // of the runs
  std::vector<std::size_t> tile_groups_;               // the group of values that each tile is for
  std::array<std::vector<Task>, 2> tasks_;             // by stage
  std::size_t distance_count_ = 0;
  std::size_t bytes_ = 0;
  std::optional<Bitmaps> bitmaps_;
};

/// The options that splits with these small parts give, without repeats and nearest first.
std::vector<FixedOption> options_of_splits(std::span<const std::size_t> parts,
                                           std::span<const std::size_t> amounts,
                                           std::span<const Narrow> values);

}  // namespace lastmove::sequence
