// The rows of `table`, as text, CSV, JSON and plots.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <utility>

#include "app/report/plot.hpp"
#include "app/report/sequences.hpp"
#include "lastmove/explore.hpp"

namespace lastmove::report {

/// Prints rows as they come, and holds no more than a bounded number of them.
class TableWriter {
 public:
  virtual ~TableWriter() = default;

  virtual void add(const Row& row) = 0;
  virtual void finish(const Coverage& /*coverage*/) {}
  /// Instead of `finish`, if an error ends the table.
  virtual void abandon() {}
};

// These borrow the printer.

/// A line for one variable, a grid for two, and else, or with `only_rows`, a row for each member.
std::unique_ptr<TableWriter> text_table(bool of_values, bool only_rows, TextStyle style,
                                        TextSink print);
std::unique_ptr<TableWriter> csv_table(TextSink print);
std::unique_ptr<TableWriter> json_table(TextSink print);

/// For two variables, the positions with one outcome; for one, its values or those positions.
class TablePlot {
 public:
  /// It keeps its points in `memory`, since the axes are not known until the last.
  TablePlot(std::string family, Outcome shown, bool of_values, std::pmr::memory_resource& memory)
      : family_(std::move(family)), shown_(shown), of_values_(of_values), points_(&memory) {}

  /// Throws InputError if the row has no place in a plane.
  void add(const Row& row);
  Picture picture() const;

 private:
  std::string family_;
  Outcome shown_;
  bool of_values_;
  std::optional<std::pair<PlotAxis, PlotAxis>> axes_;
  std::pmr::deque<std::pair<std::int64_t, std::int64_t>> points_;
};

}  // namespace lastmove::report
