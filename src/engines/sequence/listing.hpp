// Hands on the values of a range of heaps as a table comes to know them, and sums them up.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engines/sequence/long_table.hpp"
#include "lastmove/sequence.hpp"
#include "model/take_and_break.hpp"

namespace lastmove::sequence {

/// What a Sequence says of the values of the heaps from `first` up to `next`.
struct Summary {
  struct Tally {
    std::uint64_t count = 0;
    std::uint64_t last = 0;
  };
  /// Values from this on are tallied together.
  static constexpr Value most_tallied = UINT16_MAX + 1;

  /// The values of the next heaps.
  void add(std::span<const Value> values);
  /// The same, where each value comes again every `stride` heaps up to `last`. The stride is even.
  void add_repeating(std::span<const Value> values, std::uint64_t stride, std::uint64_t last);

  /// The rules may be null.
  void fill_in(Sequence& sequence, const TakeAndBreak* rules) const;

  std::uint64_t first = 0;
  std::uint64_t next = 0;
  Value max = 0;
  std::uint64_t max_at = first;
  /// Of each value, at even heaps and at odd ones.
  std::vector<Tally> tallies = std::vector<Tally>(2);

 private:
  Tally& tally_for(std::uint64_t heap, Value value);
};

class Listing {
 public:
  /// With no `report`, heaps that only repeat earlier values are summed up without being listed.
  Listing(std::uint64_t first, std::uint64_t last, ValueReport report)
      : last_(last), report_(std::move(report)), summary_{first, first} {}

  const Summary& summary() const { return summary_; }
  bool is_done() const { return summary_.next > last_; }

  /// Goes on from an earlier run's summary, if that is all that is wanted of those heaps.
  void adopt(const Summary& stored);

  /// Takes the next stretch that the table knows, and says whether there was one. It is far longer
  /// than what a generator adds between two looks at the clock. Throws OutOfReach at a value that
  /// does not fit 32 bits.
  bool advance(LongTable& table);

 private:
  bool read(LongTable& table, std::uint64_t first, std::uint64_t end);
  void sum_up_the_rest(LongTable& table);

  std::uint64_t last_;
  ValueReport report_;
  Summary summary_;
  std::optional<Summary> with_the_rest_;  // which is true only once it has two whole periods
  std::vector<Value> stretch_;
};

}  // namespace lastmove::sequence
