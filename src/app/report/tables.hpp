// The members of `table`, as text, LaTeX, CSV, JSON and b-files.
#pragma once

#include <memory>

#include "app/report/sequences.hpp"
#include "model/solved_member.hpp"

namespace lastmove::report {

/// What a table is of, and what it shows.
struct TableHeading {
  const PositionFamily& family;
  const Options& options;
  std::optional<Outcome> only;

  std::string position() const { return (options.misere ? "misere " : "") + family.position; }
  /// Such as "Grundy values of kayles n". `of_outcomes` is for a table that shows no number.
  Message title(Phrase of_outcomes) const;
  /// Such as "Losses in {}".
  static Phrase members_with(Outcome outcome);
};

/// Prints members as they come. Only a b-file of an array holds more than a bounded number.
class TableWriter {
 public:
  virtual ~TableWriter() = default;

  /// Returns false if it wants no more.
  virtual bool add(const SolvedMember& member) = 0;
  virtual void finish(const Coverage& /*coverage*/) {}
  /// Instead of `finish`, if an error ends the table.
  virtual void abandon() {}
  /// After `finish`: what it has kept as memory, and not printed.
  virtual std::vector<std::string> release_columns() { return {}; }
};

// These borrow their arguments.

/// A line for one variable, a grid for two, and else, or with `only`, a row for each member.
std::unique_ptr<TableWriter> text_table(const TableHeading& heading, TextStyle style,
                                        TextSink print);
std::unique_ptr<TableWriter> latex_table(const TableHeading& heading, TextSink print);
std::unique_ptr<TableWriter> csv_table(const TableHeading& heading, TextSink print);
std::unique_ptr<TableWriter> json_table(const TableHeading& heading, TextSink print);
/// Throws InputError if the table is no one sequence.
std::unique_ptr<TableWriter> bfile_table(const TableHeading& heading, TextSink print,
                                         Budget& memory);

}  // namespace lastmove::report
