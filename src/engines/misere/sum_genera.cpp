#include "engines/misere/sum_genera.hpp"

#include <algorithm>
#include <bit>

namespace lastmove::misere {

const std::vector<SumGenera::Leaves>& SumGenera::moves_in(std::int64_t heap) {
  if (const auto known = moves_by_heap_.find(heap); known != moves_by_heap_.end())
    return known->second;
  constexpr std::size_t bytes_of_a_move = 96;
  std::vector<Leaves> moves;
  rules_->options({&heap, 1}, budget_, [&](Option option) {
    budget_.spend();
    if (moves.size() == moves.capacity())
      budget_.require_memory(2.0 * bytes_of_a_move * static_cast<double>(moves.size()));
    Leaves& leaves = moves.emplace_back();
    for (const State part : option) {
      const auto index = static_cast<std::uint64_t>(part[0]);
      if (const auto small = index < as_small_.size() ? as_small_[static_cast<std::size_t>(index)]
                                                      : std::nullopt) {
        leaves.small = (leaves.small + (*small & 2U)) ^ (*small & 1U);
      } else {
        leaves.heaps.push_back(part[0]);
      }
    }
    std::ranges::sort(leaves.heaps);
    return true;
  });
  std::ranges::sort(moves, {}, &Leaves::key);
  const auto is_same = [](const Leaves& a, const Leaves& b) { return a.key() == b.key(); };
  moves.erase(std::unique(moves.begin(), moves.end(), is_same), moves.end());
  memory_.grow(bytes_of_a_move * moves.size());
  return moves_by_heap_[heap] = std::move(moves);
}

// A game whose options are all Nim heaps is the Nim heap of their mex, if 0 or 1 is among them.
void SumGenera::note_if_small(std::int64_t heap) {
  unsigned seen = 0;
  bool has_only_nim_heaps = true;
  for (const Leaves& leaves : moves_in(heap)) {
    has_only_nim_heaps = has_only_nim_heaps && leaves.heaps.empty() && leaves.small <= 3;
    seen |= 1U << leaves.small % 4;
  }
  const auto mex = static_cast<SmallHeaps>(std::countr_one(seen));
  const bool is_small = has_only_nim_heaps && mex <= 3 && (seen == 0 || seen % 4 != 0);
  as_small_.push_back(is_small ? std::optional(mex) : std::nullopt);
}

std::uint32_t SumGenera::number(State heaps) {
  const std::uint32_t sum = sums_.number(heaps);
  genera_.resize(sums_.size());
  return sum;
}

// The last two of a genus repeat for ever.
std::uint32_t SumGenera::exponent(std::uint32_t sum, std::size_t twos) const {
  const auto [start, length] = genera_[sum];
  return exponents_[start + (twos < length ? twos : length - 2 + (twos - length) % 2)];
}

void SumGenera::open(std::uint32_t sum) {
  frames_.push_back({sum, moves_.size(), moves_.size()});
  const State state = sums_.state(sum);
  heaps_.assign(state.begin(), state.end());
  for (std::size_t moved = 0; moved < heaps_.size(); ++moved) {
    if (moved > 0 && heaps_[moved] == heaps_[moved - 1]) continue;
    for (const Leaves& leaves : moves_in(heaps_[moved])) {
      left_ = heaps_;
      left_.erase(left_.begin() + static_cast<std::ptrdiff_t>(moved));
      for (const std::int64_t heap : leaves.heaps)
        left_.insert(std::ranges::upper_bound(left_, heap), heap);
      moves_.push_back({number(left_), leaves.small});
    }
  }
}

// Exponent k is a mex over the moves of the sum beside k heaps of 2. A move in one of those leaves
// exponent k - 1, or it xor 1. Once every option alternates, the first repeat lasts for ever.
void SumGenera::close() {
  const Frame frame = frames_.back();
  const std::span<const Move> moves = std::span(moves_).subspan(frame.first_move);
  std::size_t longest = 2;
  for (const Move& move : moves) longest = std::max(longest, genera_[move.sum].second);
  const std::size_t start = exponents_.size();
  const auto repeats = [&] { return exponents_.back() == exponents_[exponents_.size() - 3]; };
  for (std::size_t k = 0; k <= longest || !repeats(); ++k) {
    is_seen_.assign(moves.size() + 4, 0);
    const auto see = [&](std::size_t value) { is_seen_[std::min(value, moves.size() + 3)] = 1; };
    for (const Move& move : moves) see(exponent(move.sum, k + move.small / 2) ^ move.small % 2);
    if (k > 0) {
      see(exponents_.back());
      see(exponents_.back() ^ 1U);
    } else if (moves.empty()) {
      see(0);  // with no move at all, the player wins
    }
    exponents_.push_back(
        static_cast<std::uint32_t>(std::ranges::find(is_seen_, 0) - is_seen_.begin()));
  }
  while (exponents_.size() > start + 2 && repeats()) exponents_.pop_back();
  genera_[frame.sum] = {start, exponents_.size() - start};
  moves_.resize(frame.first_move);
  frames_.pop_back();
}

std::uint32_t SumGenera::misere_value(std::int64_t heap) {
  while (std::ssize(as_small_) <= heap) note_if_small(std::ssize(as_small_));
  frames_.clear();
  moves_.clear();
  const std::uint32_t root = number({&heap, 1});
  if (!is_solved(root)) open(root);
  while (!frames_.empty()) {
    if (Frame& frame = frames_.back(); frame.next_move == moves_.size()) {
      close();
    } else if (const std::uint32_t sum = moves_[frame.next_move++].sum; !is_solved(sum)) {
      open(sum);
    }
  }
  return exponent(root, 0);
}

}  // namespace lastmove::misere
