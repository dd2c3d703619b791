// Octal games and Grundy's game. A block of heaps takes two steps:
//
//   1. The sieve strikes out, for each heap, values that some option is known to have.
//   2. Heap by heap, the options that lie within the block strike out more. The values left are
//      tried from the smallest, each by an exact search, until one is found that no option has.
//
// In a sparse game that search is all but empty for a common value, since the first step has seen
// nearly every rare heap. In a dense game it compares every split, a vector at a time.
//
// With threads, step 1 for the next block runs beside step 2 for this one. Nothing is guessed, so
// nothing is ever taken back.
//
// A game is sparse if few of its heaps are rare (see rarity.hpp), and else dense. A plan is a sieve
// and what goes with it. It is made anew now and then, as the values change.
//
// Invariant: in a sparse game `rare_heaps_` has every rare heap so far but heap 0. The near options
// cover those up to a block, the sieve the next ones, and has_rare_part the rest.

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "engines/sequence/generator.hpp"
#include "engines/sequence/near_options.hpp"
#include "engines/sequence/sieve.hpp"
#include "host/threads.hpp"

namespace lastmove::sequence {
namespace {

class SplitGenerator final : public Generator {
 public:
  SplitGenerator(const TakeAndBreak& rules, const Kernels& kernels, std::size_t threads,
                 std::optional<Horizon> horizon)
      : rules_(rules),
        kernels_(kernels),
        threads_(threads),
        horizon_(horizon),
        shrinking_(rules.amounts_leaving(1)),
        splitting_(rules.amounts_leaving(2)),
        gap_(rules.splits_unequally() ? 1 : 0),
        near_options_(kernels) {}

  bool extend(Values& values, std::size_t count, Budget& budget) override {
    // From here on, a part of up to a block always leaves a larger partner, whatever is taken.
    const std::size_t first_sieved = 2 * (block_heaps + clamped_size(rules_.tail_start()));
    if (values.size() < first_sieved) {
      plain_generator(rules_)->extend(values, std::min(count, first_sieved), budget);
    }
    while (values.size() < count) {
      if (values.max() > largest_value || is_stuck_) return false;
      if (!sieve_ && !horizon_ && has_too_many_values(values)) {
        plain_generator(rules_)->extend(values, std::min(count, values.size() * 9 / 8), budget);
        continue;
      }
      if (!sieve_) plan(values, budget);
      if (kernels_.lanes == 1 && !rarity_) {
        // Without vectors, nothing beats the plain loop on a dense game.
        plain_generator(rules_)->extend(
            values, std::min(count, values.size() + clamped_size(lifetime_)), budget);
        sieve_.reset();
        continue;
      }
      advance(values, count, budget);
      budget.spend(block_heaps + sieve_work_ + std::exchange(splits_searched_, 0) / 4096);
    }
    return true;
  }

  std::size_t bytes() const override { return sieve_ ? sieve_->bytes() : 0; }

 private:
  static constexpr Value largest_value = UINT16_MAX / 2;  // so that the next one fits, too

  // A sieve's time and memory go with the square of the largest value.
  bool has_too_many_values(const Values& values) const {
    const std::size_t square = std::size_t{values.max()} * values.max();
    return square > std::min<std::uint64_t>(std::uint64_t{30} * splitting_.size() * values.size(),
                                            8'000'000 + values.size());
  }

  // If the last rare heap came in the first 64th of the values, the rarity is kept. That saves the
  // new sieve its passes over all of them.
  SieveSettings sieve_settings(const Values& values) const {
    if (horizon_) return {horizon_->rarity, horizon_->reach, horizon_->reach};
    if (rare_heaps_.empty() || 64 * rare_heaps_.back() > values.size()) return {};
    return {rarity_, rare_heaps_.back() + 1};
  }

  void plan(const Values& values, Budget& budget) {
    // Handing over a block costs microseconds, so threads join only where there is enough to share.
    const bool shared = threads_ > 1 && sieve_work_ >= 20 && values.size() > 16 * block_heaps;
    if (!shared) pool_.reset();
    if (shared && !pool_) pool_.emplace(threads_);

    sieve_.emplace(rules_, values, sieve_settings(values), shared ? &*pool_ : nullptr, kernels_,
                   budget);
    const std::span<const std::size_t> rare = sieve_->known_rare().rare_heaps;
    const bool steady = !rare.empty() && 2 * rare.back() < values.size();
    rarity_ = sieve_->known_rare().rarity;
    rare_heaps_.assign(rare.begin(), rare.end());
    low_common_ = {};
    // Bits 0 to 63 are for even heaps, and the rest for odd ones.
    for (Value bit = 0; rarity_ && bit < 128; ++bit)
      low_common_[bit / 64] |= std::uint64_t{rarity_->is_rare(bit / 64, bit % 64) ? 0U : 1U}
                               << bit % 64;
    // These options may lie in the heap's own block, so the sieve cannot see them.
    near_options_ = NearOptions(kernels_);
    near_options_.cover(sieve_->sieved_values() - 1);
    const auto near_parts = rare.first(sieve_->known_rare().first_sieved);
    for (const FixedOption& option : options_of_splits(near_parts, splitting_, values.narrow())) {
      near_options_.add(option);
    }
    for (const std::size_t amount : shrinking_) near_options_.add({amount, 0});

    struck_.assign((sieve_->sieved_values() + 63) / 64 * 64, {});
    tiles_.fill(std::vector(shared ? threads_ : 1, std::vector<Tile>(sieve_->tiles())));
    sieve_work_ = sieve_->distances() / 128;
    // Planning is costly, so a plan lasts in proportion to the heaps so far, and plans are few. It
    // lasts longest once the rare heaps seem to have ended.
    const std::uint64_t age = std::max<std::uint64_t>(values.size(), blocks_ * block_heaps);
    lifetime_ =
        std::max<std::uint64_t>(steady ? 3 * age : age / (age < 1 << 17 ? 3 : 1), 4 * block_heaps);
    place_ = 0;
    stale_work_ = 0;
    // The first block has none before it, beside which its early stage could have run.
    if (pool_) sift_early(0, [] {});
  }

  // Finishes the block, unless `count` comes first, and sieves the next.
  void advance(Values& values, std::size_t count, Budget& budget) {
    const std::size_t end = values.size() + block_heaps - place_;
    if (count < end) return settle(values, count, budget);
    if (pool_) {
      sift_early(1, [&] { settle(values, end, budget); });
    } else {
      settle(values, end, budget);
    }

    // Rare heaps that came after the plan are tried one by one. The plan is dropped once that work
    // passes a rough cost of planning, and must be dropped if a value no longer fits the bitmaps.
    stale_work_ += block_heaps * (rare_heaps_.size() - sieve_->known_rare().rare_heaps.size());
    if (lifetime_ <= block_heaps || stale_work_ > 4 * end + 2'000'000 || is_stuck_ ||
        values.max() >= sieve_->value_limit()) {
      return sieve_.reset();
    }
    sieve_->record(values.narrow().last(block_heaps));
    lifetime_ -= block_heaps;
    ++blocks_;
    place_ = 0;
  }

  void sift_early(std::size_t blocks_ahead, FunctionRef<void()> meanwhile) {
    const auto ahead = static_cast<std::ptrdiff_t>(blocks_ahead * block_heaps);
    pool_->run(meanwhile, sieve_->tasks(Sieve::early), [&](std::size_t task, std::size_t thread) {
      sieve_->sift(Sieve::early, task, ahead, tiles_of(blocks_ahead)[thread]);
    });
  }

  // Two blocks are under way at once, and each thread has its own tiles for each.
  std::vector<std::vector<Tile>>& tiles_of(std::size_t blocks_ahead) {
    return tiles_[(blocks_ + blocks_ahead) % 2];
  }

  // Ends with a set of values for each heap of the block, laid out as `struck_` says. The tiles are
  // left clear, for the block after the next.
  void finish_sifting() {
    for (std::size_t task = 0; task < sieve_->tasks(Sieve::late); ++task) {
      sieve_->sift(Sieve::late, task, 0, tiles_of(0)[0]);
    }
    std::ranges::fill(struck_, Line{});
    for (std::vector<Tile>& tiles : tiles_of(0)) {
      sieve_->sort_by_value(tiles, struck_);
      std::ranges::fill(tiles, Tile{});
    }
    for (std::size_t first = 0; first < struck_.size(); first += 64) {
      kernels_.transpose(&struck_[first]);
    }
  }

  // Step 2, up to heap `end`. Runs of easy heaps take the quick way, and each other the general
  // one.
  void settle(Values& values, std::size_t end, Budget& budget) {
    if (place_ == 0) finish_sifting();
    while (settle_without_search(values, end),
           values.size() < end && values.max() <= largest_value) {
      const std::size_t heap = values.size();
      near_options_.visit(values.end());
      const Value value = least_missing(values.narrow().data(), heap);
      if (rarity_ && rarity_->is_rare(heap, value)) {
        // With a horizon the search saw only some splits. It can show that a rare value is an
        // option, but never that it is none.
        is_stuck_ = horizon_.has_value();
        if (is_stuck_) return;
        rare_heaps_.push_back(heap);
      }
      values.push_back(value, budget);
      ++place_;
      // With a long code, one block can take seconds.
      if (splits_searched_ > 1 << 22) budget.spend(std::exchange(splits_searched_, 0) / 4096);
    }
  }

  // When the sieve has every rare heap, a common value that it leaves needs no search. This takes
  // heaps for as long as their least value left is such a one.
  void settle_without_search(Values& values, std::size_t end) {
    if (!rarity_ || sieve_->known_rare().end_sieved != rare_heaps_.size() ||
        values.max() >= NearOptions::filled_values || sieve_->sieved_values() > 80) {
      return;
    }
    // The value must be sieved, fit one word, and be no new maximum, which count_written would
    // miss.
    const Value limit = std::min({values.max() + 1, sieve_->sieved_values(), Value{64}});
    const std::uint64_t allowed = UINT64_MAX >> (64 - limit);
    const std::size_t heap = values.size();
    const auto struck = [lines = struck_.data(), first = place_](std::size_t i) {
      return lines[(first + i) % 64].words[(first + i) / 64];
    };
    const std::size_t count =
        near_options_.fill(values.end(), end - heap, struck,
                           {allowed & low_common_[heap % 2], allowed & low_common_[1 - heap % 2]});
    values.count_written(count);
    place_ += count;
  }

  // The mex: the least value that no option has. It goes through the values 64 at a time.
  Value least_missing(const Narrow* values, std::size_t heap) {
    for (Value first = 0;; first += 64) {
      std::uint64_t left = UINT64_MAX;
      if (first < struck_.size()) left = ~struck_[first + place_ % 64].words[place_ / 64];
      if (left != 0) left &= ~near_options_.word(first);
      if (left != 0) left = least_of(left, first, values, heap);
      if (left != 0) return first + static_cast<Value>(std::countr_zero(left));
    }
  }

  // Strikes values out of `left`, in which bit i is first + i, until no option has the least one.
  std::uint64_t least_of(std::uint64_t left, Value first, const Narrow* values, std::size_t heap) {
    // The near options leave out values this large, so the moves that leave one heap are read here.
    if (first + 64 > near_options_.limit()) {
      for (const std::size_t amount : shrinking_) {
        const Value place = values[heap - amount] - first;
        left &= ~(static_cast<std::uint64_t>(place < 64) << place % 64);
      }
    }
    // In a dense game one pass over the splits serves all 64 values. In a sparse one, a rare value
    // is nearly always an option and its search ends early, and a common one needs only the rare
    // parts.
    if (!rarity_) return strike_splits(left, first, values, heap);
    for (; left != 0; left &= left - 1) {
      const Value value = first + static_cast<Value>(std::countr_zero(left));
      if (rarity_->is_rare(heap, value) ? strike_splits(left & (0 - left), first, values, heap) != 0
                                        : !has_rare_part(value, values, heap)) {
        break;
      }
    }
    return left;
  }

  // The exact search: returns those values of `left` that no split has. With a horizon, both parts
  // must be among the values that are held.
  std::uint64_t strike_splits(std::uint64_t left, Value first, const Narrow* values,
                              std::size_t heap) {
    for (const std::size_t amount : splitting_) {
      const std::size_t stones = heap - amount;
      const std::size_t most = horizon_ ? horizon_->reach - amount - 1 : (stones - gap_) / 2;
      left = kernels_.strike_splits(values, stones, most, static_cast<Narrow>(first), left);
      if (left == 0) break;
      splits_searched_ += stones;
    }
    return left;
  }

  // Whether a split with a rare part has the value. Looks only where nothing else has.
  bool has_rare_part(Value value, const Narrow* values, std::size_t heap) {
    const KnownRare& known_rare = sieve_->known_rare();
    const auto among = [&](std::size_t first, std::size_t end) {
      return first < end &&
             has_split_among(std::span(rare_heaps_).first(end).subspan(first), values, heap, value);
    };
    const bool sieved = value < sieve_->sieved_values();
    return (value >= near_options_.limit() && among(0, known_rare.first_sieved)) ||
           among(sieved ? known_rare.end_sieved : known_rare.first_sieved, rare_heaps_.size());
  }

  bool has_split_among(std::span<const std::size_t> parts, const Narrow* values, std::size_t heap,
                       Value value) {
    // A split that is looked up by itself is counted as several of a search by vectors.
    splits_searched_ += 8 * parts.size();
    for (const std::size_t amount : splitting_) {
      const std::size_t stones = heap - amount;
      for (const std::size_t part : parts) {
        if (part >= stones) break;
        if ((values[part] ^ values[stones - part]) != value) continue;
        if (gap_ == 0 || 2 * part != stones) return true;
      }
    }
    return false;
  }

  const TakeAndBreak& rules_;
  const Kernels& kernels_;
  std::size_t threads_;
  std::optional<Horizon> horizon_;
  bool is_stuck_ = false;  // at a heap that only the values beyond the horizon could settle
  std::vector<std::size_t> shrinking_;  // amounts that leave one heap
  std::vector<std::size_t> splitting_;  // amounts that leave two
  std::size_t gap_;                     // the least difference between those two

  std::optional<Sieve> sieve_;
  NearOptions near_options_;
  std::optional<Rarity> rarity_;
  std::array<std::uint64_t, 2> low_common_{};  // the common values below 64, at even and odd heaps
  std::vector<std::size_t> rare_heaps_;        // the plan's, then those found since
  std::uint64_t blocks_ = 0;
  std::size_t place_ = 0;  // of the next heap in its block
  // Bit b of struck_[first + i % 64].words[i / 64] says that heap i of the block has an option of
  // value first + b, where `first` is a multiple of 64.
  std::vector<Line> struck_;
  std::array<std::vector<std::vector<Tile>>, 2> tiles_;  // by the block's parity, and by thread

  std::uint64_t lifetime_ = 0;       // the heaps until the next plan
  std::size_t stale_work_ = 0;       // spent on rare heaps that a new plan would sieve
  std::size_t sieve_work_ = 0;       // for one block, in the budget's units
  std::size_t splits_searched_ = 0;  // and not yet charged to the budget
  std::optional<host::ThreadPool> pool_;
};

}  // namespace

std::unique_ptr<Generator> split_generator(const TakeAndBreak& rules, const Kernels& kernels,
                                           std::size_t threads, std::optional<Horizon> horizon) {
  return std::make_unique<SplitGenerator>(rules, kernels, threads, horizon);
}

}  // namespace lastmove::sequence
