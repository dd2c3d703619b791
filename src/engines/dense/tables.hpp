// The tables of one game, and when to make one.
//
// A table solves a whole box, at a nanosecond or two for each move. Search costs fifty times that,
// but meets only the positions that play can reach. Which is less is not known beforehand, so they
// race: the table goes on only while search has had its share of all the work that the table seems
// to need. That counts earlier questions too, so many small searches end in one table.
#pragma once

#include <map>

#include "engines/dense/table.hpp"

namespace lastmove::dense {

class DenseTables {
 public:
  /// Those that the cache keeps for these rules. Null if the rules are no program.
  static std::shared_ptr<DenseTables> of(const Rules& rules, const Context& context);

  /// A search that prunes, or knows a symmetry, is likelier to need only a sliver of the box.
  DenseTables(language::TypedProgram moves, bool search_saves);

  std::size_t bytes() const;

  /// The value or the distance, or for outcomes 0 for a loss and more for a win. It does no work.
  std::optional<std::uint32_t> known(State position, Goal goal) const;

  enum class Winner : std::uint8_t {
    table,  // so the position is now `known`
    search,
    too_costly,  // in work or in memory
    none,        // no table can tell
  };
  /// `search` may be stopped and started again, and keeps what it has learnt.
  Winner race(State position, Goal goal, FunctionRef<void()> search, double most_work,
              std::size_t threads, const Context& context);

  /// For a caller that will ask about at least so many positions, between these: makes a table at
  /// once, unless it would be mostly of others. Returns whether there is one.
  bool prepare(std::span<const State> corners, double positions, Goal goal, const Context& context);
  /// The prepared table, or null. It may be for values where the goal is outcomes.
  const DenseTable* table_for(std::size_t length, Goal goal);
  /// Sweeps that table as far as this position, if it can.
  void reach(State position, Goal goal, std::size_t threads, const Context& context);

 private:
  /// For positions of one length, and one goal.
  struct Entry {
    language::TypedProgram moves;
    Goal goal;
    std::unique_ptr<DenseTable> table;
    std::optional<Box> plan;  // of the next table
    double searched = 0;      // the work of search, on all questions so far
    double swept = 0;         // and that of tables
    double next_plan = 0;     // how much of that pays for a new plan
    int widenings = 0;

    const Box* box() const { return table ? &table->box() : nullptr; }
  };

  Entry* entry_for(std::size_t length, Goal goal);
  std::optional<Box> plan_for(Entry& entry, std::span<const State> positions, Budget& budget) const;
  bool build(Entry& entry, const Box& box, const Context& context);
  /// It drops a table that cannot go on.
  void sweep(Entry& entry, std::int64_t end, std::size_t threads, const Context& context);
  static std::optional<Box> wider_box(Entry& entry);

  language::TypedProgram moves_;
  double share_of_search_;
  bool splits_;
  std::map<std::pair<std::size_t, Goal>, Entry> entries_;
};

}  // namespace lastmove::dense
