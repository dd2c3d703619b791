// The rows of `table`, as text, CSV and plots.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lastmove/explore.hpp"
#include "report/plot.hpp"
#include "report/sequences.hpp"

namespace lastmove::report {

/// A line for one variable, a grid for two, and else a row for each member.
class TableText {
 public:
  /// With `only_rows` there is always a row for each member.
  TableText(bool of_values, bool only_rows, TextStyle style, Printer print)
      : of_values_(of_values), as_rows_(only_rows), style_(style), print_(print) {}

  void add(const Row& row);
  void finish();

 private:
  std::string cell(const Row& row);
  void print_row(const Row& row) const;
  void print_line();
  void print_grid();

  bool of_values_;
  bool as_rows_;
  TextStyle style_;
  Printer print_;
  std::vector<Row> held_;
  std::size_t lines_ = 0;
  std::string marks_;  // those that need a legend
};

std::string csv_header(const Row& row);
std::string csv_line(const Row& row);

/// For two variables, the positions with one outcome; for one, its values or those positions.
class TablePlot {
 public:
  TablePlot(std::string family, Outcome shown, bool of_values)
      : family_(std::move(family)), shown_(shown), of_values_(of_values) {}

  /// Throws InputError if the row has no place in a plane.
  void add(const Row& row);
  Picture picture() const;

 private:
  std::string family_;
  Outcome shown_;
  bool of_values_;
  std::optional<std::pair<Axis, Axis>> axes_;
  std::vector<std::pair<std::int64_t, std::int64_t>> points_;
};

}  // namespace lastmove::report
