#include "app/report/cell_grid.hpp"

#include <utility>

namespace lastmove::report {

// Each cell moves towards the start, to one that has been emptied already.
void CellGrid::halve(std::size_t axis) {
  ++shifts_.at(axis);
  for (std::size_t column = 0; column < sides_[0]; ++column) {
    for (std::size_t row = 0; row < sides_[1]; ++row) {
      const Cell moved = std::exchange(at(column, row), {});
      (axis == 0 ? at(column / 2, row) : at(column, row / 2)) += moved;
    }
  }
}

}  // namespace lastmove::report
