// A line is known by where it begins: slide a position back along it until the first axis that
// changes is less than one step from 0. The other offsets may then be outside the box.
#include "engines/dense/lines.hpp"

#include <algorithm>

namespace lastmove::dense {
namespace {

using language::constant;
using language::Op;
using language::Tree;

std::size_t leading_axis(const LineDirection& direction) {
  return static_cast<std::size_t>(
      std::ranges::find_if(direction, [](std::int64_t step) { return step != 0; }) -
      direction.begin());
}

}  // namespace

double Lines::count(const Box& box, const LineDirection& direction) {
  const std::size_t leading = leading_axis(direction);
  const std::int64_t steps = (box.axes()[leading].side() - 1) / direction[leading];
  auto lines = static_cast<double>(direction[leading]);
  for (std::size_t i = 0; i < direction.size(); ++i) {
    if (i != leading)
      lines *= static_cast<double>(box.axes()[i].side()) +
               static_cast<double>(steps) * static_cast<double>(std::abs(direction[i]));
  }
  return lines;
}

Lines::Lines(const Box& box, LineDirection direction, std::size_t bytes_of_each)
    : direction_(std::move(direction)),
      bytes_(static_cast<std::size_t>(count(box, direction_)) * bytes_of_each),
      memory_(bytes_) {
  for (const Axis& axis : box.axes()) sides_.push_back(axis.side());
}

Tree Lines::address() const { return constant(address_of(memory_.data())); }

Tree Lines::through(std::span<const Tree> offsets) const {
  const std::size_t leading = leading_axis(direction_);
  const std::int64_t step = direction_[leading];
  const std::int64_t most_steps = (sides_[leading] - 1) / step;
  Tree line;
  const auto add = [&](const Tree& term) { line = line ? sum(line, term) : term; };
  std::int64_t stride = 1;
  std::int64_t for_each_step = 0;
  std::int64_t least = 0;
  for (std::size_t i = offsets.size(); i-- > 0;) {
    if (i == leading) continue;
    add(times(offsets[i], stride));
    for_each_step -= direction_[i] * stride;
    least -= std::max<std::int64_t>(direction_[i], 0) * most_steps * stride;
    stride *= sides_[i] + most_steps * std::abs(direction_[i]);
  }
  const Tree& along = offsets[leading];
  if (for_each_step != 0)
    add(times(step == 1 ? along : binary(Op::divide, along, constant(step)), for_each_step));
  if (step > 1) add(times(binary(Op::modulo, along, constant(step)), stride));
  return line ? sum(line, -least) : constant(0);
}

}  // namespace lastmove::dense
