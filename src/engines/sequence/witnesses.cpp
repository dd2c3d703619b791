// A witness is a split that the sieve tries in the hope of showing that a heap has an option of
// some value. Each costs an overlay in every block, and saves a search wherever it is the first to
// hit.
//
// They are chosen by greedy set cover. The frequencies of values say which splits should hit often,
// but many games nearly repeat, so that splits which look alike all hit the same heaps. Each choice
// is therefore tried on the last few blocks, whose answers are known.

#include "engines/sequence/sieve.hpp"

#include <algorithm>
#include <queue>

#include "math/hadamard.hpp"

namespace lastmove::sequence {

std::vector<double> frequencies(std::span<const Narrow> values, Value value_limit) {
  std::vector<double> shares(value_limit);
  for (const Narrow value : values) ++shares[value];
  for (double& share : shares) share /= static_cast<double>(values.size());
  return shares;
}

std::size_t WitnessChooser::trial_heaps(std::size_t known) {
  return block_heaps * std::clamp<std::size_t>(known >> 16, 1, 16);
}

WitnessChooser::WitnessChooser(std::span<const Narrow> known, std::span<const double> recent,
                               Slots slots, std::optional<Rarity> rarity, const Bitmaps& bitmaps,
                               const Kernels& kernels)
    : known_(known),
      slots_(slots),
      rarity_(rarity),
      bitmaps_(bitmaps),
      kernels_(kernels),
      costs_(kernels),
      trial_start_(known.size() - trial_heaps(known.size())),
      frequency_(recent.size()),
      search_cost_(recent.size()) {
  // The chance that a split has each value is the xor convolution of its parts' frequencies, which
  // the Walsh-Hadamard transform turns into a product. Transforming back multiplies by `limit`.
  const auto limit = static_cast<Value>(recent.size());
  std::vector<double> chances =
      frequencies(known.first(std::min<std::size_t>(known.size() / 2, 1 << 16)), limit);
  std::vector<double> large(recent.begin(), recent.end());
  hadamard_transform(chances);
  hadamard_transform(large);
  for (Value i = 0; i < limit; ++i) chances[i] *= large[i] / limit;
  hadamard_transform(chances);

  for (Value value = 0; value < limit; ++value) {
    // A search takes 1 / chance splits on average, but the heaps that the sieve misses are the
    // harder ones, so it counts double. No search passes half of the known heaps.
    const double splits = 2 / std::max(chances[value], 4 / static_cast<double>(known.size()));
    search_cost_[slots.slot(value)] = costs_.search_start + costs_.searched_split * splits;
    frequency_[slots.slot(value)] = recent[value];
  }
}

// The trial blocks, with a bit set wherever no witness is needed. A heap needs one only for a value
// below its own, and in a sparse game only for a rare one, since the rare heaps find the others.
std::vector<Tile> WitnessChooser::needing_no_witness(std::size_t group) const {
  std::vector<Tile> tiles((known_.size() - trial_start_) / block_heaps);
  for (std::size_t word = 0; word < 8; ++word) {
    const Value value = slots_.value(8 * group + word);
    const std::array is_rare{!rarity_ || rarity_->is_rare(0, value),
                             !rarity_ || rarity_->is_rare(1, value)};
    for (std::size_t heap = trial_start_; heap < known_.size(); ++heap) {
      const std::size_t place = heap - trial_start_;
      const bool needed = is_rare[heap % 2] && known_[heap] > value;
      std::uint8_t& byte = tiles[place / block_heaps].bytes[place % block_heaps];
      byte = static_cast<std::uint8_t>(byte | (needed ? 0 : 1) << word);
    }
  }
  return tiles;
}

std::vector<Run> WitnessChooser::choose(std::size_t group, std::span<const Run> all,
                                        double price) const {
  std::vector<Run> candidates(all.begin(), all.end());
  const std::size_t least_step = rarity_ ? 4 : 32;
  constexpr double prior_hits = 2;  // the prediction weighs as much as this many observed hits
  std::vector<Tile> covered = needing_no_witness(group);
  std::vector<Tile> trial;
  // For each value of the group, how many trial heaps still need a witness.
  Line clear = kernels_.count_clear(covered);
  // Of one more split, over all the trial blocks. A split is taken only if it saves more.
  const double cost = price * costs_.overlay * static_cast<double>(covered.size());

  const auto taken_from = [&](std::size_t index) {
    return all[index].distances.size() - candidates[index].distances.size();
  };

  // For one more split of a run: the hits to expect, and the cycles that they would save.
  const auto predict = [&](const Run& run) {
    std::pair<double, double> sums;
    for (std::size_t word = 0; word < 8; ++word) {
      const std::size_t slot = 8 * group + word;
      const double hits = static_cast<double>(clear.words[word]) * frequency_[slot ^ run.slot];
      sums.first += hits;
      sums.second += hits * search_cost_[slot];
    }
    return sums;
  };

  // Lazy greedy: savings fall as more is covered, so those in the queue serve as upper bounds, and
  // only the leader is judged again. If it keeps half of its saving it is near enough to the best.
  std::priority_queue<std::pair<double, std::size_t>> queue;
  const auto offer = [&](double saving, std::size_t index) {
    if (saving > cost && !candidates[index].distances.empty()) queue.emplace(saving, index);
  };
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (bitmaps_.occurs(group ^ candidates[i].slot / 8)) offer(predict(candidates[i]).second, i);
  }

  while (!queue.empty()) {
    const auto [queued_saving, index] = queue.top();
    queue.pop();
    Run& rest = candidates[index];
    const auto [hits, predicted] = predict(rest);
    if (predicted < queued_saving / 2) {
      offer(predicted, index);
      continue;
    }
    // Doubling what is taken from a run keeps the trials few.
    const std::size_t step = std::max(least_step, taken_from(index));
    const Run run{rest.slot, rest.distances.first(std::min(step, rest.distances.size()))};
    trial = covered;
    for (std::size_t block = 0; block < trial.size(); ++block) {
      bitmaps_.overlay(group ^ run.slot / 8, std::array{Overlay{run.distances, 0, run.slot % 8}},
                       -static_cast<std::ptrdiff_t>((trial.size() - block) * block_heaps),
                       &trial[block]);
    }
    const Line left = kernels_.count_clear(trial);
    double observed = 0;
    for (std::size_t word = 0; word < 8; ++word) {
      observed += static_cast<double>(clear.words[word] - left.words[word]);
    }
    const double expected = hits * static_cast<double>(run.distances.size());
    // The prediction, scaled by how the trial went. The prior keeps a few hits from deciding it.
    const double saving = predicted * (observed + prior_hits) / (expected + prior_hits);
    if (saving > cost && saving >= queued_saving / 2) {
      covered.swap(trial);
      clear = left;
      rest.distances = rest.distances.subspan(run.distances.size());
    }
    offer(saving, index);
  }
  std::vector<Run> chosen;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (taken_from(i) > 0) chosen.push_back({all[i].slot, all[i].distances.first(taken_from(i))});
  }
  return chosen;
}

}  // namespace lastmove::sequence
