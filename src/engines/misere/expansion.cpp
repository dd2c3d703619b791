// A guess is made in four steps: `generate` lists its members, `find_outcomes` says which lose,
// `classes` finds those that no position tells apart, and `reduced` merges them into a candidate.
#include "engines/misere/expansion.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace lastmove::misere {

Expansion::Expansion(const Candidate& base, const HeapList& list, std::vector<Counter> counters,
                     Budget& budget)
    : base_(base), list_(list), counters_(std::move(counters)), budget_(budget) {
  auto codes = static_cast<double>(base.order());
  for (const Counter& counter : counters_) codes *= counter.tail + counter.cycle;
  if (codes >= none) budget.give_up(msg("the next guess at the quotient has over 2^32 elements"));
  budget.require_memory(codes * 128);
  budget.spend(static_cast<std::size_t>(codes) / 256);

  for (const Counter& counter : counters_) counter_states_ *= counter.tail + counter.cycle;
  for (const Element x : base.of_heap) of_heap_.push_back(x * counter_states_);
  of_heap_.resize(list.count());
  // A heap with a counter has the identity of the base, and a 1 in its own digit.
  std::uint32_t digit = 1;
  for (const Counter& counter : counters_) {
    of_heap_[counter.heap] = digit;
    digit *= counter.tail + counter.cycle;
  }
  number_.assign(base.order() * counter_states_, none);
  generate();
  find_outcomes();
}

// Multiplies the base elements, and adds the counters digit by digit, with no carry.
Expansion::Code Expansion::times(Code a, Code b) const {
  Code code = base_.times(static_cast<Element>(a / counter_states_),
                          static_cast<Element>(b / counter_states_)) *
              counter_states_;
  a %= counter_states_;
  b %= counter_states_;
  std::uint32_t digit = 1;
  for (auto counter = counters_.begin(); a != 0 && b != 0; ++counter) {
    const std::uint32_t size = counter->tail + counter->cycle;
    std::uint32_t count = a % size + b % size;
    while (count >= size) count -= counter->cycle;
    code += count * digit;
    a /= size;
    b /= size;
    digit *= size;
  }
  // One of the two has only zeros left, so the other's digits stand as they are.
  return code + (a + b) * digit;
}

Expansion::Code Expansion::product(std::span<const HeapNumber> heaps) const {
  Code code = 0;
  for (const HeapNumber heap : heaps) code = times(code, of_heap_[heap]);
  return code;
}

// Each generator in turn multiplies every member so far, new ones too. That visits positions in
// their order, so a member is first met at its earliest position.
void Expansion::generate() {
  members_.push_back({0, none, none});
  number_[0] = 0;
  for (HeapNumber heap = 0; heap < of_heap_.size(); ++heap) {
    if (number_[of_heap_[heap]] != none) continue;
    const auto generator = static_cast<std::uint32_t>(generators_.size());
    generators_.push_back({heap});
    for (std::uint32_t rest = 0; rest < members_.size(); ++rest) {
      if (rest % 32 == 0) budget_.spend();
      const Code code = times(members_[rest].code, of_heap_[heap]);
      if (number_[code] != none) continue;
      number_[code] = static_cast<std::uint32_t>(members_.size());
      members_.push_back({code, rest, generator});
    }
  }
  budget_.require_memory(4.0 * static_cast<double>(members_.size()) *
                         static_cast<double>(generators_.size() + 16));
  // An earliest position holds only generators, so no other heap's options are needed.
  for (Generator& generator : generators_) {
    budget_.spend(members_.size() / 32);
    for (const Member& member : members_)
      generator.action.push_back(number_[times(member.code, of_heap_[generator.heap])]);
    std::vector<Code>& options = generator.options;
    list_.for_each_option(generator.heap, budget_,
                          [&](auto left) { options.push_back(product(left)); });
    std::ranges::sort(options);
    options.erase(std::unique(options.begin(), options.end()), options.end());
  }
}

// A move leads to an earlier position, and so to a member whose outcome is already found. Member 0
// is the empty position, which is won.
void Expansion::find_outcomes() {
  loses_.resize(members_.size());
  for (std::uint32_t member = 1; member < members_.size(); ++member) {
    // Walks down the position, and tries the moves in one copy of each heap. `passed` is the
    // product of the heaps before the one at hand, and `rest` has those after it.
    bool wins = false;
    Code passed = 0;
    for (std::uint32_t at = member, tried = none; at != 0 && !wins; at = members_[at].rest) {
      const Generator& generator = generators_[members_[at].generator];
      if (std::exchange(tried, members_[at].generator) != members_[at].generator) {
        const Code others = times(passed, members_[members_[at].rest].code);
        budget_.spend(1 + generator.options.size() / 64);
        wins = std::ranges::any_of(
            generator.options, [&](Code option) { return loses_[number_[times(others, option)]]; });
      }
      passed = times(passed, of_heap_[generator.heap]);
    }
    loses_[member] = !wins;
  }
}

// Moore's refinement, as for the states of an automaton. It begins with the won and the lost
// members, and splits a class whenever a generator takes its members to different classes. Once a
// whole round of the generators splits nothing, no position tells two members of a class apart. The
// classes come out numbered by their first members.
std::vector<std::uint32_t> Expansion::classes() const {
  std::vector<std::uint32_t> classes(loses_.begin(), loses_.end());
  std::vector<std::uint32_t> finer(classes.size());
  struct FirstMember {
    std::uint32_t target = none;
    std::uint32_t finer = none;
  };
  // Most members go where the first of their class goes, so only the others need hashing.
  std::vector<FirstMember> first_of_class;
  tsl::robin_map<std::uint64_t, std::uint32_t> splits;
  std::uint32_t count = 2;
  for (std::size_t turn = 0, stable_turns = 0; stable_turns < generators_.size(); ++turn) {
    budget_.spend(1 + classes.size() / 128);
    const std::vector<std::uint32_t>& action = generators_[turn % generators_.size()].action;
    first_of_class.assign(count, {});
    splits.clear();
    count = 0;
    for (std::size_t member = 0; member < classes.size(); ++member) {
      const std::uint32_t target = classes[action[member]];
      FirstMember& first = first_of_class[classes[member]];
      if (first.target == none) first = {target, count++};
      if (first.target == target) {
        finer[member] = first.finer;
        continue;
      }
      // An odd factor mixes the bits, and keeps different pairs different.
      const auto [entry, is_new] = splits.try_emplace(
          (std::uint64_t{classes[member]} << 32 | target) * 0x9e3779b97f4a7c15, count);
      finer[member] = entry->second;
      if (is_new) ++count;
    }
    stable_turns = splits.empty() ? stable_turns + 1 : 0;
    classes.swap(finer);
  }
  return classes;
}

Candidate Expansion::reduced() const {
  const std::vector<std::uint32_t> merged = classes();
  // A class's first member has its earliest position, so the classes are in the order that a
  // Candidate needs.
  std::vector<std::uint32_t> first_members;
  for (std::uint32_t member = 0; member < merged.size(); ++member) {
    if (merged[member] == first_members.size()) first_members.push_back(member);
  }
  const std::size_t order = first_members.size();
  if (constexpr Element most = std::numeric_limits<Element>::max(); order > most) {
    budget_.give_up(msg("the next guess at the quotient has over {} elements", most));
  }
  budget_.require_memory(
      10.0 * static_cast<double>(order * order));  // with the copies in use, and a certificate

  const auto element = [&](std::uint32_t member) { return static_cast<Element>(merged[member]); };
  Candidate result{.table = {}};
  result.table.reserve(order * order);
  for (std::size_t y = 0; y < order; ++y) result.table.push_back(static_cast<Element>(y));
  for (const Code code : of_heap_) result.of_heap.push_back(element(number_[code]));
  // If x is a generator times `rest`, its row is that generator's action on the row of `rest`,
  // which is earlier. So a product costs one lookup. Elements with the same generator are
  // neighbours, and share `action`.
  std::vector<Element> action;
  for (std::size_t x = 1, last_generator = none; x < order; ++x) {
    budget_.spend(1 + order / 256);
    const Member& member = members_[first_members[x]];
    const Generator& generator = generators_[member.generator];
    if (std::exchange(last_generator, member.generator) != member.generator) {
      action.clear();
      for (const std::uint32_t y : first_members) action.push_back(element(generator.action[y]));
    }
    result.origins.push_back({element(member.rest), generator.heap});
    result.loses.push_back(loses_[first_members[x]]);
    result.table.resize((x + 1) * order);
    const Element* rest = &result.table[element(member.rest) * order];
    std::transform(rest, rest + order, &result.table[x * order],
                   [&](Element y) { return action[y]; });
  }
  return result;
}

namespace {

// A counter that tells apart whatever the heap's element did, and also the copies in the failure.
Counter counter_for(HeapNumber heap, const Candidate& candidate, const Heaps& failure) {
  const auto [old_tail, old_cycle] = candidate.powers_of(candidate.of_heap[heap]);
  const auto copies = static_cast<std::uint32_t>(std::ranges::count(failure, heap));
  const std::uint32_t tail = std::max(old_tail, copies + 1);
  std::uint32_t cycle = old_cycle;
  // A multiple of the old cycle loses nothing. That it is even and no shorter than the tail is only
  // a guess.
  while (cycle % 2 != 0 || cycle < tail) cycle += old_cycle;
  return {heap, tail, cycle};
}

// Uses the fewest counters that put the failure right, since each multiplies the size of the guess.
// Counting all its heaps is sure to.
Candidate repaired(const Candidate& candidate, const Heaps& failure, const HeapList& list,
                   Budget& budget) {
  Heaps distinct = failure;
  distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
  // The true outcome, since the candidate gets this position wrong.
  const bool loses = !candidate.loses[candidate.product(failure)];
  for (std::size_t count = 1;; ++count) {
    // Its permutations are the subsets of this size, those with the latest heaps first.
    std::vector<bool> chosen(count, true);
    chosen.resize(distinct.size());
    do {
      std::vector<Counter> counters;
      for (std::size_t i = 0; i < distinct.size(); ++i) {
        if (chosen[i]) counters.push_back(counter_for(distinct[i], candidate, failure));
      }
      const Expansion guess(candidate, list, counters, budget);
      if (guess.loses(failure) == loses) return guess.reduced();
    } while (std::prev_permutation(chosen.begin(), chosen.end()));
  }
}

}  // namespace

CheckedCandidate grow(const Candidate& old, const HeapList& list, Budget& budget) {
  // The first guess gives only the new heap a counter: 0, 1, and then even or odd.
  CheckedCandidate guess(Expansion(old, list, {{list.count() - 1, 2, 2}}, budget).reduced(),
                         budget);
  while (const auto failure = guess.first_failure(list, budget)) {
    guess = CheckedCandidate(repaired(guess.candidate(), *failure, list, budget), budget);
  }
  return guess;
}

}  // namespace lastmove::misere
