// Proofs about a family: for `prove`, and for the commands that say when what they report is
// proved.
#pragma once

#include "engines/prove/prover.hpp"
#include "explore/family/count.hpp"

namespace lastmove::explore {

/// Runs the prover to its end. Returns a formula that says what it has proved, if there is one.
std::optional<std::string> prove_family(prove::Prover& prover, Explorer& explorer);

struct FarVerdict {
  bool is_proved = false;
  /// The smallest member against it, and the truth there: its value, or 1 for a loss and 0 for a
  /// win.
  std::optional<std::pair<Variables, std::int64_t>> against;
};

/// Such a range is taken as it is, and not as the start of one with no end.
inline bool is_a_choice(const Range& range) {
  return range.intervals.size() > 1 || range.size() == 1;
}

/// What a moment's work can show of a formula, if the ranges had no ends.
FarVerdict try_at_every_size(const std::string& formula, bool of_values, Explorer& explorer);

/// What a proof is worth, to save going through the members. It is 0 where those are few.
std::uint64_t work_for_a_proof(Explorer& explorer);
/// About how many lie between the ends of the ranges.
double members_spanned(const Space& space);

/// Returns false if there is no proof to count by.
bool count_by_proof(const std::string& summand, std::uint64_t work, Explorer& explorer,
                    Tally& tally);

/// In the order of Space::each. Returns false, with nothing done, if there is no proof.
bool each_loss_by_proof(std::uint64_t work, Explorer& explorer, Sink<Variables> sink);

/// From all its numbers in a row. Nothing if one passes 64 bits.
std::optional<Variables> member_from(std::span<const Integer> numbers, const Space& space);

}  // namespace lastmove::explore
