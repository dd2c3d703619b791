// A run's values on disk, in the formats of docs/formats.md.
//
// Version 1 has all the values. It only grows, by blocks that each have a checksum, so a save costs
// only the new values and a crash can spoil only the block being written. Version 2 has the trail
// of a run that has forgotten values. It is small, and each save replaces it in one step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "engines/sequence/listing.hpp"
#include "engines/sequence/long_table.hpp"
#include "host/checkpoint_file.hpp"
#include "model/rules.hpp"

namespace lastmove::sequence {

class ValueCheckpoint {
 public:
  /// It borrows the rules. `outcomes` is as for a ValueTable.
  ValueCheckpoint(const std::string& path, const Rules& rules, bool outcomes);

  /// Checks the whole file, and gives the table up to `most` of its values, or its trail. Drops a
  /// last block that was cut off. Throws InputError, and changes nothing, if the file is damaged or
  /// not ours.
  void load(LongTable& table, std::uint64_t most, Budget& budget, const Notes& notes);

  /// What a trail was stored with.
  const std::optional<Summary>& summary() const { return summary_; }

  /// Stores what the file lacks. It must have been loaded. The summary may be null.
  void save(const LongTable& table, const Summary* summary);

 private:
  void load_values(std::uint64_t offset, LongTable& table, std::uint64_t most, Budget& budget,
                   const Notes& notes);
  void save_values(const Values& values);
  [[noreturn]] void refuse_block(std::uint64_t offset) const;

  host::CheckpointFile file_;
  const TakeAndBreak* takes_;
  std::uint64_t saved_ = 0;
  std::optional<Summary> summary_;
};

}  // namespace lastmove::sequence
