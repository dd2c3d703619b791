// A table as a picture. A variable that has just one number takes no axis. Of the others, one gives
// a scatter plot, two a grid of square cells, and a third a grid for each of its numbers.
#pragma once

#include <deque>
#include <map>

#include "app/report/palette.hpp"
#include "app/report/tables.hpp"

namespace lastmove::report {

class TablePlot {
 public:
  /// Borrows the heading. Throws InputError if the family has no such picture.
  TablePlot(const TableHeading& heading, Budget& memory);

  void add(const Variables& member, const Result& result);
  /// It may be asked only once.
  Picture picture(bool is_stopped);

 private:
  static constexpr std::size_t most_slices = 64;

  std::optional<Integer> number_in(const Result& result) const;
  void add_point(std::int64_t x, const Result& result);
  Picture scatter_plot(const Message& title) const;
  CellGrid::Pair<Scale> fit_scales();
  void mark_rest_of_column();
  Picture grids(const Message& title);

  const TableHeading& heading_;
  Outcome shown_ = heading_.only.value_or(Outcome::lose);
  bool has_numbers_ = heading_.options.value || heading_.options.distance;
  std::vector<std::size_t> places_;  // of the variables that vary
  std::vector<PlotAxis> axes_;       // as far as members have gone
  // For one variable. The other axis is not known until the last point.
  std::pmr::deque<std::pair<std::int64_t, std::int64_t>> points_;
  // For more.
  CellGrid::Pair<std::size_t> sides_{};
  int panel_pixels_ = 0;
  std::map<std::int64_t, CellGrid> slices_;
  CellGrid::Pair<std::uint64_t> last_{};  // the offsets of the latest member
  std::optional<Integer> base_;  // is taken from each number, since a double would blur large ones
};

}  // namespace lastmove::report
