#include "engines/search/expander.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engines/search/packing.hpp"

namespace lastmove::search {

namespace {

std::uint32_t count_bits(State state) {
  int bits = 0;
  for (const std::int64_t number : state) bits += std::popcount(static_cast<Word>(number));
  return static_cast<std::uint32_t>(bits);
}

}  // namespace

Expander::Expander(const Rules& rules, const TranspositionTable& table, Budget& budget)
    : OptionList(&budget), rules_(rules), table_(table), budget_(budget) {}

State Expander::state_of(Key state) {
  if (bit_rules_ != nullptr) return as_state(state);
  unpack(state, state_);
  return state_;
}

Expander::Expanded Expander::expand(Key state, std::uint32_t cutoff) {
  expanded_ = {};
  cutoff_ = cutoff;
  clear();
  unsolved_by_option_.clear();
  unsolved_.clear();
  lookups_.clear();
  order_.clear();
  if (bit_rules_ != nullptr) {
    bit_rules_->list_options(state, Play::normal, budget_, *this);
  } else {
    list_in_batches(state);
  }
  // The first `expanded_.options` were looked up while the rules were listing.
  if (options.size() > expanded_.options) look_up_new_options();
  return expanded_;
}

bool Expander::wants_more() {
  look_up_new_options();
  return !expanded_.meets_cycle && (cutoff_ >= 64 || (expanded_.seen >> cutoff_ & 1) == 0);
}

// For rules that offer one option at a time. With a cutoff the batches are small, so that few
// options are made in vain.
void Expander::list_in_batches(Key state) {
  const std::size_t batch = cutoff_ < 64 ? 16 : 128;
  // Offsets into the list and the stacked options must fit 32 bits.
  constexpr std::size_t most_words = std::size_t{1} << 29;
  rules_.options_for_values(state_of(state), budget_, [&](lastmove::Option option) {
    const std::uint32_t number = add_option(0);
    for (const State part : option) {
      const auto begin = static_cast<std::uint32_t>(words.size());
      append_key(part, words);
      pieces.push_back({number, begin, static_cast<std::uint32_t>(words.size() - begin)});
      table_.prefetch(key(pieces[pieces.size() - 1]));  // it comes while the rules make more
    }
    if (options.size() < expanded_.options + batch) return true;
    if (words.size() + options.size() > most_words)
      budget_.give_up(msg("a position has too many moves"));
    return wants_more();
  });
}

// Whether a piece is solved cannot be foreseen, so these loops do not branch on it. They mask
// instead, and add to a list by always writing the next entry and then counting it or not.
void Expander::look_up_new_options() {
  const std::size_t first_piece = lookups_.size();
  const std::size_t first_option = unsolved_by_option_.size();
  if (pieces.size() > first_piece)
    budget_.spend(1 + (words.size() - pieces[first_piece].begin) / 32);
  std::size_t unsolved = unsolved_.size();
  std::size_t waiting = order_.size();
  lookups_.resize(pieces.size());
  unsolved_.resize(pieces.size());
  unsolved_by_option_.resize(options.size());
  order_.resize(options.size());
  Lookup* const lookups = lookups_.begin();
  UnsolvedPieces* const by_option = unsolved_by_option_.begin();

  // 1. Ask for every bucket before reading any.
  for (std::size_t i = first_piece; i < pieces.size(); ++i) {
    lookups[i].hash = hash_of(key(pieces[i]));
    table_.prefetch(pieces[i].length, lookups[i].hash);
  }
  for (std::size_t i = first_option; i < options.size(); ++i) by_option[i] = {};
  // 2. Xor each solved piece into its option's value, and list the others.
  bool meets_cycle = false;
  for (std::size_t i = first_piece; i < pieces.size(); ++i) {
    const auto [option, begin, length] = pieces[i];
    const Fact fact = lookups[i].fact = Fact(table_.find({&words[begin], length}, lookups[i].hash));
    const std::uint32_t solved_mask = 0U - static_cast<std::uint32_t>(fact.is_exact());
    options[option].value ^= fact.value() & solved_mask;
    meets_cycle |= (fact.value() & solved_mask) == Fact::endless;
    by_option[option].words += (1 + length) & ~solved_mask;
    unsolved_[unsolved] = static_cast<std::uint32_t>(i);
    unsolved += 1 & ~solved_mask;
  }
  // 3. An option that is wholly solved, with a value below 64, becomes one bit. The others wait.
  std::uint64_t seen = expanded_.seen;
  for (std::size_t i = first_option; i < options.size(); ++i) {
    const bool is_seen = (by_option[i].words | options[i].value / 64) == 0;
    seen |= static_cast<std::uint64_t>(is_seen) << options[i].value % 64;
    order_[waiting] = i;
    waiting += is_seen ? 0 : 1;
  }
  unsolved_.resize(unsolved);
  order_.resize(waiting);
  expanded_ = {seen, expanded_.meets_cycle || meets_cycle, options.size()};
}

std::optional<std::uint32_t> Expander::value() {
  if (unsolved_.size() > 0 || options.size() >= Fact::endless) return std::nullopt;
  auto least = static_cast<std::uint32_t>(std::countr_one(expanded_.seen));
  if (least < 64) return least;
  // The mex is at most the number of options, so all larger values can share one entry.
  const std::size_t most = options.size();
  is_seen_.resize(most + 2);
  std::ranges::fill(is_seen_, 0);
  for (const OptionList::Option& option : options)
    is_seen_[std::min<std::size_t>(option.value, most + 1)] = 1;
  while (is_seen_[least] != 0) ++least;
  return least;
}

// Users give no order. The most distant option is likely to be near the end of the game, so with
// that one first, most states find all their options solved and the stack stays low. One with more
// numbers, as after a split in misère play, is no nearer the end, and comes last.
std::uint32_t Expander::distance_key(std::uint32_t piece) {
  unpack(key(pieces[piece]), other_state_);
  if (other_state_.size() > state_.size()) return UINT32_MAX;
  float distance = 0;
  for (std::size_t i = 0; i < std::max(state_.size(), other_state_.size()); ++i) {
    distance += static_cast<float>(
        std::abs(static_cast<double>(i < state_.size() ? state_[i] : 0) -
                 static_cast<double>(i < other_state_.size() ? other_state_[i] : 0)));
  }
  // Floats that are not negative sort as their bits do, so this puts the most distant first.
  return ~std::bit_cast<std::uint32_t>(distance);
}

std::uint32_t Expander::bits_in(std::uint32_t piece) {
  unpack(key(pieces[piece]), other_state_);
  return count_bits(other_state_);
}

// Cheapest first: an easy option may have the target, and spare the search of the hard ones. The
// order changes only the time.
void Expander::sort_options() {
  // A user's state that loses bits with every move is likely to be a board, and is treated like
  // one: a piece costs by the square of its bits.
  const std::uint32_t bits = ending_ == Ending::declared ? count_bits(state_) : 0;
  looks_like_board_ = bits > 0 && std::ranges::all_of(unsolved_, [&](std::uint32_t i) {
                        return bits_in(i) < bits;
                      });
  const auto cost_of = [&](std::uint32_t piece) {
    if (bit_rules_ != nullptr) return bit_rules_->cost_of(key(pieces[piece]));
    const std::uint32_t size = looks_like_board_ ? std::min(bits_in(piece), 1U << 10) : 0;
    return 4 * size * size;
  };
  for (const std::uint32_t i : unsolved_) {
    const OptionList::Piece& piece = pieces[i];
    const std::uint32_t cost = cost_of(i);
    UnsolvedPieces& unsolved = unsolved_by_option_[piece.option];
    if (cost >= unsolved.most_cost) unsolved = {unsolved.words, i, cost};
    // A piece that was opened before has some of its options solved, so it costs less.
    options[piece.option].cost += cost - (lookups_[i].fact.bits() != 0 ? cost / 4 : 0);
  }
  // The cost goes above the number, so a plain sort will do, and ties keep the rules' order.
  for (std::uint64_t& entry : order_) {
    const auto option = static_cast<std::uint32_t>(entry);
    const bool is_by_distance =
        ending_ != Ending::certain && !looks_like_board_ && unsolved_by_option_[option].words != 0;
    entry |= std::uint64_t{is_by_distance ? distance_key(unsolved_by_option_[option].costliest)
                                          : options[option].cost}
             << 32;
  }
  // Options that are here only for their large values need no order.
  const auto is_solved = [&](std::uint64_t entry) {
    return unsolved_by_option_[static_cast<std::uint32_t>(entry)].words == 0;
  };
  std::sort(std::partition(order_.begin(), order_.end(), is_solved), order_.end());
}

std::span<Word> Expander::stack(std::pmr::memory_resource& memory) {
  if (order_.size() == 0) return {};
  sort_options();
  std::size_t length = order_.size();
  for (const std::uint32_t i : unsolved_) length += 1 + pieces[i].length;

  // One block for the frame. First write each option's head, and leave room for its pieces.
  Word* const start = static_cast<Word*>(memory.allocate(length * sizeof(Word), alignof(Word)));
  Word* head = start;
  for (const std::uint64_t entry : order_) {
    const auto number = static_cast<std::uint32_t>(entry);
    UnsolvedPieces& unsolved = unsolved_by_option_[number];
    const auto option = StackedOption::write(head, options[number].value, unsolved.words);
    unsolved.next = static_cast<std::uint32_t>(option.begin() - start);
    head = option.end();
  }
  // Then the pieces, in two passes, so that each option's costliest comes last.
  for (const bool is_last : {false, true}) {
    for (const std::uint32_t i : unsolved_) {
      UnsolvedPieces& unsolved = unsolved_by_option_[pieces[i].option];
      if ((i == unsolved.costliest) != is_last) continue;
      StackedPiece::write(start + unsolved.next, key(pieces[i]), lookups_[i].fact);
      unsolved.next += 1 + pieces[i].length;
    }
  }
  return {start, length};
}

}  // namespace lastmove::search
