// The costliest facts of a search, on disk in the format of docs/formats.md. A search that has them
// soon finds its way back to where it was, so no stack is saved. Each fact is true by itself and
// the file only grows, so wherever a crash cuts it, what is left can be used.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "engines/search/fact.hpp"
#include "host/checkpoint_file.hpp"
#include "model/bit_rules.hpp"

namespace lastmove::search {

class SearchCheckpoint {
 public:
  SearchCheckpoint(const std::string& path, std::string subject);

  using Learn = FunctionRef<void(const std::string& definition, Key key, Fact fact)>;

  /// Drops a last block that was cut off. Throws InputError, and changes nothing, if the file is
  /// damaged or not ours.
  void load(Learn learn, Budget& budget, const Notes& notes);

  /// Adds stacked pieces under the rules with this definition. It must have been loaded.
  void add(const std::string& definition, std::span<Word> pieces, const Budget& budget);

  /// The effort from which a fact is worth its room. It follows the speed of the search.
  unsigned least_effort() const { return least_effort_; }

 private:
  void add_block(std::size_t rules, const std::string& body);
  void sync_and_throttle(double now);

  host::CheckpointFile file_;
  std::map<std::string, std::size_t> numbers_;  // by definition
  unsigned least_effort_ = 4;
  double last_sync_ = 0;
  std::uint64_t unsynced_bytes_ = 0;
};

}  // namespace lastmove::search
