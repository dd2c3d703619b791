// The generator is given the first values and the latest ones as if they were one sequence, and
// needs no other change: a split with a small part reads only those two ends. An even number of
// heaps is cut out, so every heap keeps its parity, on which rarity may depend.
//
// Invariant: values_[i] is the value of heap i below `reach`, and of heap i + cut_out_ from there
// on.

#include "engines/sequence/window.hpp"

#include <algorithm>
#include <utility>

namespace lastmove::sequence {

// The window takes at most half of the room, and the landmarks a fifth.
std::optional<Window::Shape> Window::Shape::within(std::size_t room, std::size_t depth) {
  constexpr std::size_t ample_reach = 1 << 20;
  if (room < 32 * std::max<std::size_t>(depth, 1024)) return std::nullopt;
  return Shape{std::max(std::min(room / 8, ample_reach), 4 * depth),
               std::min<std::size_t>(room / 6 / depth, 32)};
}

Window::Window(const TakeAndBreak& rules, std::size_t threads, Shape shape, Trail trail,
               Values values)
    : rules_(rules),
      threads_(threads),
      shape_(shape),
      trail_(std::move(trail)),
      replay_(rules, trail_),
      values_(std::move(values)) {
  // A trail from a smaller memory may be too short yet for a long reach.
  shape_.reach = std::min(shape_.reach, clamped_size(trail_.known / 2));
  trail_.reach = std::max<std::uint64_t>(trail_.reach, shape_.reach);
}

bool Window::extend(std::uint64_t count, bool seeks_period, Budget& budget) {
  while (known() < count && !(seeks_period && trail_.proves_period())) {
    make_room(budget);
    const std::size_t end = values_.size() + std::min(clamped_size(count - known()), shape_.reach);
    // A generator that throws is left invalid, so it is put back only on success.
    auto generator = generator_ ? std::move(generator_)
                                : split_generator(rules_, kernels_for(), threads_,
                                                  Horizon{shape_.reach, trail_.rarity});
    // The values before a stop are good, so the trail takes them in before the stop is passed on.
    bool has_settled = false;
    const auto stop = attempt([&] { has_settled = generator->extend(values_, end, budget); });
    update_trail();
    if (stop) throw OutOfReach(*stop);
    if (!has_settled) return false;
    generator_ = std::move(generator);
  }
  return true;
}

bool Window::adopt(std::span<const Value> stored, Budget& budget) {
  for (const Value value : stored) {
    if (value > Trail::largest_value || trail_.rarity.is_rare(known(), value)) return false;
    if (values_.size() >= room() || cut_out_ == 0) {
      update_trail();
      make_room(budget);
    }
    values_.push_back(value, budget);
  }
  update_trail();
  // How far back these values' options lay is not known, so they do not count towards a proof.
  trail_.settled_from = known();
  return true;
}

// Leaves room for `reach` more values. There is room for four times that, and a cut leaves two, so
// the copying is at most about one move for each heap.
void Window::make_room(Budget& budget) {
  const std::size_t reach = shape_.reach;
  const std::uint64_t middle = (known() - 2 * reach) / 2 * 2;
  if (values_.size() == 0) {
    // Resuming from a trail alone: both ends are replayed.
    Values ends;
    ends.reserve(room(), budget);
    recall(0, reach, ends, budget);
    recall(reach + middle, known(), ends, budget);
    values_ = std::move(ends);
    cut_out_ = middle;
  } else if (values_.size() + reach > room() || cut_out_ == 0) {
    const std::size_t more = clamped_size(middle - std::exchange(cut_out_, middle));
    values_.cut_out(reach, more, room(), budget);
  }
}

void Window::update_trail() {
  trail_.follow(values_.narrow(), clamped_size(known() - trail_.known));
  if (trail_.known >= trail_.landmarks.back().heap + shape_.reach)
    trail_.mark(values_.narrow(), shape_.landmarks);
}

std::span<const Narrow> Window::approach(std::uint64_t heap) {
  if (heap >= cut_out_ + shape_.reach && heap < cut_out_ + values_.size())
    return values_.narrow().subspan(clamped_size(heap - cut_out_));
  return replay_.approach(heap);
}

void Window::recall(std::uint64_t first, std::uint64_t end, Values& values, Budget& budget) const {
  for (Replay replay(rules_, trail_); first < end;) {
    const auto some = replay.from(first, end - first, budget);
    for (const Narrow value : some) values.push_back(value, budget);
    first += some.size();
  }
}

}  // namespace lastmove::sequence
