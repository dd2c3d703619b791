// A table as a few arrays, for a reader that takes it as memory. Numbers have 64 bits, in the
// machine's order of bytes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/report/tables.hpp"

namespace lastmove::report {

class PackedTable final : public TableWriter {
 public:
  /// After these, each variable has two: its numbers, and if it is a list, each member's length.
  enum Column : std::uint8_t {
    outcomes,   // a byte each, as Outcome
    values,     // -1 for none, and for one that is too wide: the JSON has those
    distances,  // -1 for none
    /// A byte that says how many it shares with the start of the one before, the rest, and a 0.
    positions,
    first_of_variables
  };

  /// It prints the rest as JSON.
  PackedTable(const TableHeading& heading, TextSink print, Budget& memory)
      : heading_(heading), print_(print), held_(memory, 0) {}

  bool add(const SolvedMember& member) override;
  void finish(const Coverage& coverage) override;
  std::vector<std::string> release_columns() override { return std::move(columns_); }

  /// The members again, as far as a plot needs them: with no lists, and no positions.
  static void replay(std::span<const std::string_view> columns,
                     FunctionRef<void(const Variables&, const Result&)> take);

 private:
  void append(std::size_t column, std::int64_t number);

  const TableHeading& heading_;
  TextSink print_;
  Budget::Reservation held_;
  std::vector<std::string> columns_;
  std::vector<std::pair<std::size_t, std::string>> wide_values_;  // by the member's number
  std::string position_;
  std::string position_before_;
};

}  // namespace lastmove::report
