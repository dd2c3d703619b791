// Checks the outcome of every position, though there are infinitely many. Every move leads to an
// earlier position, so by induction the claim is right if:
//
// 1. The empty position is won, and a heap with no move changes no outcome.
// 2. No move joins two lost positions. A move changes one heap, so it is enough to try each heap
//    beside each element.
// 3. Every won position that has a move has one to a lost position. This is checked on a finite
//    list of samples, which stand for all the others: see GapSample and `keep`.
#include "verify/checker.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>

namespace lastmove::verify {
namespace {

// A position with a move, and its gaps: the elements beside which it is claimed to be won, though
// it has no winning move of its own. Condition 3 fails just when 0, the identity, is a gap.
struct GapSample {
  Sizes heaps;
  std::size_t element;
  std::vector<std::uint64_t> gaps;  // as bits

  bool has_gap(std::size_t z) const { return (gaps[z / 64] >> z % 64 & 1) != 0; }
  void add_gap(std::size_t z) { gaps[z / 64] |= std::uint64_t{1} << z % 64; }
};

class OutcomeCheck {
 public:
  OutcomeCheck(const Certificate& claim, const EarliestPositions& earliest, const Rules& rules,
               Budget& budget)
      : claim_(claim),
        earliest_(earliest),
        rules_(rules),
        budget_(budget),
        by_element_(claim.order) {}

  std::optional<Fault> run(std::size_t last_heap) {
    if (loses_[0])
      return Fault{msg("it is said to be lost, but a player with no move wins"), Sizes{}};
    std::size_t heap = 0;
    const Budget::Activity activity(budget_,
                                    [&] { return msg("checking heap {} of {}", heap, last_heap); });
    // A fault that was found at this heap may hold larger ones, and then the check of one of those
    // may find an earlier fault.
    for (; heap <= last_heap && !(fault_ && fault_->position->front() < heap); ++heap) {
      const auto options = option_elements(heap);
      if (!options)
        return Fault{msg("one of its moves leaves something other than smaller heaps"),
                     Sizes{heap}};
      check_heap(heap, *options);
    }
    return fault_;
  }

 private:
  std::size_t times(std::size_t x, std::size_t y) const { return claim_.table[x][y]; }

  void report(const Message& text, const Sizes& position) {
    if (!fault_ || position < *fault_->position) fault_ = {text, position};
  }

  // Each once. Nothing if a move leaves anything but smaller heaps, which would break the
  // induction.
  std::optional<std::vector<std::size_t>> option_elements(std::size_t heap) const {
    const auto size = static_cast<std::int64_t>(heap);
    std::vector<bool> seen(claim_.order);
    std::vector<std::size_t> elements;
    const bool all_smaller = rules_.options({&size, 1}, budget_, [&](Option option) {
      budget_.spend();
      std::size_t x = 0;
      for (const State part : option) {
        if (part.size() != 1 || part[0] < 0 || part[0] >= size) return false;
        x = times(x, claim_.heap_elements[static_cast<std::size_t>(part[0])]);
      }
      if (!seen[x]) elements.push_back(x);
      seen[x] = true;
      return true;
    });
    return all_smaller ? std::optional(elements) : std::nullopt;
  }

  void check_heap(std::size_t heap, const std::vector<std::size_t>& options) {
    GapSample alone{
        {heap}, claim_.heap_elements[heap], std::vector<std::uint64_t>(claim_.order / 64 + 1)};
    // Conditions 1 and 2, and the gaps of the heap alone. Only the element of the other heaps
    // matters, so its earliest position stands for them all.
    for (const auto& entry : earliest_.all) {
      const std::size_t z = entry.first;
      budget_.spend(1 + options.size() / 64);
      const bool loses = loses_[times(z, alone.element)];
      const bool has_win =
          std::ranges::any_of(options, [&](std::size_t x) { return loses_[times(z, x)]; });
      if (options.empty() && loses != loses_[z])
        report(msg("a heap with no move changes what is said of it"), joined(entry.second, {heap}));
      if (loses && has_win)
        report(msg("it is said to be lost, but has a move to a lost position"),
               joined(entry.second, {heap}));
      if (!loses && !has_win) alone.add_gap(z);
    }
    // Condition 3. If the heap alone is dominated, so is every sum with it.
    if (options.empty() || !keep(alone)) return;
    // Adds the heap to every sample, new ones too. In this order the positions come earliest first.
    for (std::size_t i = 0; i < samples_.size() && !samples_.back().has_gap(0); ++i)
      keep(sum(samples_[i], alone));
    if (samples_.back().has_gap(0))
      report(msg("it is said to be won, but has no move to a lost position"),
             samples_.back().heaps);
  }

  // A move in a sum is a move in one part, beside the other. So z is a gap of the sum just when
  // each part has a gap at z times the other's element.
  GapSample sum(const GapSample& a, const GapSample& b) const {
    budget_.spend(1 + claim_.order / 256);
    GapSample both{joined(a.heaps, b.heaps), times(a.element, b.element),
                   std::vector<std::uint64_t>(a.gaps.size())};
    for (std::size_t z = 0; z < claim_.order; ++z) {
      if (a.has_gap(times(b.element, z)) && b.has_gap(times(a.element, z))) both.add_gap(z);
    }
    return both;
  }

  // Keeps it unless it is dominated: an earlier position has the same element and all its gaps, and
  // so fails wherever it does. No pair of element and gaps is kept twice, so the list is finite.
  bool keep(const GapSample& sample) {
    std::vector<std::size_t>& peers = by_element_[sample.element];
    const auto dominates = [&](std::size_t peer) {
      return std::ranges::equal(sample.gaps, samples_[peer].gaps,
                                [](auto own, auto other) { return (own & ~other) == 0; });
    };
    budget_.spend(1 + peers.size() / 64);
    if (std::ranges::any_of(peers, dominates)) return false;
    memory_.grow(2 * (sizeof sample + 8 * (sample.heaps.size() + sample.gaps.size())));
    peers.push_back(samples_.size());
    samples_.push_back(sample);
    return true;
  }

  const Certificate& claim_;
  const EarliestPositions& earliest_;
  const Rules& rules_;
  Budget& budget_;
  Budget::Reservation memory_{budget_, 0};
  const std::vector<bool> loses_ = losing_flags(claim_);
  std::vector<GapSample> samples_;
  std::vector<std::vector<std::size_t>> by_element_;  // indexes into `samples_`
  std::optional<Fault> fault_;
};

}  // namespace

Sizes joined(const Sizes& a, const Sizes& b) {
  Sizes both(a.size() + b.size());
  std::ranges::merge(a, b, both.begin(), std::greater<>());
  return both;
}

std::vector<bool> losing_flags(const Certificate& claim) {
  std::vector<bool> loses(claim.order);
  for (const std::size_t x : claim.losing_elements) loses[x] = true;
  return loses;
}

// Each heap with a new element multiplies all that is found so far, new products too. That visits
// positions in their order, so an element is first met at its earliest.
EarliestPositions::EarliestPositions(const Certificate& claim) : all{{0, {}}} {
  std::vector<bool> is_found(claim.order);
  is_found[0] = true;
  for (std::size_t heap = 0; heap <= claim.to; ++heap) {
    if (is_found[claim.heap_elements[heap]]) continue;
    generators.push_back(heap);
    is_found[claim.heap_elements[heap]] = true;
    all.emplace_back(claim.heap_elements[heap], Sizes{heap});
    for (std::size_t i = 1; i < all.size(); ++i) {
      const std::size_t x = claim.table[all[i].first][claim.heap_elements[heap]];
      if (!is_found[x]) all.emplace_back(x, joined(all[i].second, {heap}));
      is_found[x] = true;
    }
  }
}

std::optional<Fault> check_outcomes(const Certificate& claim, std::size_t last_heap,
                                    const EarliestPositions& earliest, const Rules& rules,
                                    Budget& budget) {
  return OutcomeCheck(claim, earliest, rules, budget).run(last_heap);
}

}  // namespace lastmove::verify
