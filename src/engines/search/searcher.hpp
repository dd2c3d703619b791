// Grundy values by search. What is learnt of some rules goes into one table, which the cache keeps.
//
// The threads work in rounds of a few hundredths of a second. Between rounds only the caller's
// thread runs: it makes room in the table and writes the checkpoint.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "base/integer.hpp"
#include "model/bit_rules.hpp"

namespace lastmove::search {

class SearchCheckpoint;
class WorkerPool;
class Fact;
class TranspositionTable;

/// A part that outlives the call that offered it.
struct OwnedPart {
  explicit OwnedPart(const Part& part)
      : rules(part.rules), state(part.state.begin(), part.state.end()) {}

  Part part() const { return {rules, state}; }

  RulesPtr rules;
  std::vector<std::int64_t> state;
};

/// It lives for one call. After OutOfReach, what was learnt stays true and can be used. If rules
/// are declared to end and it meets a cycle, it throws InputError.
class Searcher {
 public:
  explicit Searcher(Context context, std::size_t threads = 1);
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  ~Searcher();

  /// Learns what the file holds, and from then on adds to it. The subject names the work.
  void resume(const std::string& path, std::string subject, const Notes& notes);

  /// Nothing if a cycle can be reached.
  std::optional<Nimber> value(const Part& part);

  /// Whether their values xor to this. None may reach a cycle.
  bool has_value(std::span<const OwnedPart> sum, Nimber value);

  /// How many positions it has opened.
  std::uint64_t opened() const { return opened_; }

  /// Lets the cache drop the tables.
  void release_tables();

 private:
  /// The table of the rules that were last asked about.
  struct CurrentTable {
    RulesPtr rules;
    std::string definition;
    std::shared_ptr<TranspositionTable> table;
  };

  std::shared_ptr<TranspositionTable> table_for(const std::string& definition);
  Fact look_up(const Part& part);
  Fact ask(const Part& part, std::uint32_t goal);
  Fact run(std::uint32_t goal);
  void save_records();
  Budget::Reservation reserve_for_tables();
  void make_room(TranspositionTable& table, std::size_t key_length);
  bool grow(TranspositionTable& table, std::size_t key_length);

  Budget& budget_;
  Cache& cache_;
  std::size_t threads_;
  std::unique_ptr<SearchCheckpoint> checkpoint_;
  std::map<std::string, std::shared_ptr<TranspositionTable>> tables_;   // by definition
  std::map<RulesPtr, std::shared_ptr<TranspositionTable>> own_tables_;  // of rules that have none
  CurrentTable current_;
  std::pmr::vector<Word> key_{&budget_};
  std::unique_ptr<WorkerPool> pool_;
  std::uint64_t opened_ = 0;
  bool has_dropped_ = false;
};

}  // namespace lastmove::search
