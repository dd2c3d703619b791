// How a table is laid out for people, in text and in LaTeX alike.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "app/report/tables.hpp"

namespace lastmove::report {

class TableLayout : public TableWriter {
 public:
  bool add(const SolvedMember& member) final;
  void finish(const Coverage& coverage) final;

 protected:
  struct Cell {
    std::int64_t line;  // with one variable, the same as the column
    std::int64_t column;
    std::string text;  // a number, or a mark
  };
  static constexpr std::string_view marks = ".LD?";  // in the order of Outcome

  explicit TableLayout(const TableHeading& heading) : heading_(heading) {}

  const TableHeading& heading() const { return heading_; }
  /// Of the variables of a line or a grid.
  const std::vector<std::string>& names() const { return names_; }
  /// What their cells hold, such as "value".
  Message measure() const;

  virtual void print_row(const Row& row) = 0;
  /// These two get a large table in bands.
  virtual void print_line(std::span<const Cell> cells) = 0;
  virtual void print_grid(std::span<const Cell> cells) = 0;
  virtual void print_end(const std::vector<Message>& legend, bool is_stopped) = 0;

 private:
  std::string cell_text(const Result& result);
  bool is_full_before(const Cell& next) const;
  void print_held();

  const TableHeading& heading_;
  Row row_{.counts_moves = heading_.options.distance};
  std::vector<std::string> names_;
  std::vector<Cell> held_;
  std::size_t widest_ = 0;  // of those
  std::array<bool, marks.size()> is_marked_{};
  std::optional<bool> do_even_distances_lose_;
};

}  // namespace lastmove::report
