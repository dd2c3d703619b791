#include "engines/dense/box.hpp"

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "language/run/machine.hpp"

namespace lastmove::dense {
namespace {

using Coordinates = std::vector<std::int64_t>;

// What random games show of the moves.
class Playouts {
 public:
  Playouts(const language::TypedProgram& moves, State first)
      : machine_(language::compile(moves)), low_(first.begin(), first.end()), high_(low_) {}

  void include(State position) {
    for (std::size_t i = 0; i < low_.size(); ++i) {
      low_[i] = std::min(low_[i], position[i]);
      high_[i] = std::max(high_[i], position[i]);
    }
  }

  void play_from(State start, Budget& budget) {
    constexpr std::size_t most_options = 3000;
    Coordinates position(start.begin(), start.end());
    for (std::size_t seen = 0; seen < most_options;) {
      const std::vector<State> options = options_of(position, budget);
      if (options.empty()) return;
      for (const State option : options) note(position, option);
      seen += options.size() + 8;
      const State next = options[static_cast<std::size_t>(random_() % options.size())];
      position.assign(next.begin(), next.end());
    }
    is_cut_short_ = true;
  }

  // A number that moves raise may go much further than a short game shows. So this looks for where
  // they stop raising it, by doubling and then halving.
  void find_ceiling(State start, std::size_t place, Budget& budget) {
    constexpr std::int64_t highest_ceiling = std::int64_t{1} << 36;
    Coordinates position(start.begin(), start.end());
    const auto rises_from = [&](std::int64_t number) {
      position[place] = number;
      return std::ranges::any_of(options_of(position, budget),
                                 [&](State option) { return option[place] > number; });
    };
    std::int64_t rising = high_[place];
    if (!is_cut_short_ || rising > highest_ceiling || rising < 0 || !rises_from(rising)) return;
    std::int64_t not_rising = rising;
    while (rises_from(not_rising = 2 * not_rising + 1)) {
      if ((rising = not_rising) > highest_ceiling) return;
    }
    while (not_rising - rising > 1) {
      const std::int64_t middle = std::midpoint(rising, not_rising);
      (rises_from(middle) ? rising : not_rising) = middle;
    }
    position[place] = rising;
    play_from(position, budget);
  }

  bool ever(std::size_t place, int sign) const {
    return std::ranges::any_of(changes_, [&](const auto& change) { return change[place] == sign; });
  }

  // Each axis in turn is one along which no move goes forward, of those that earlier axes leave
  // open.
  std::vector<Axis> axes() const {
    std::vector<Axis> rest;
    // A number that falls is taken to get to 0, unless it is seen to stop at 1.
    for (std::size_t i = 0; i < low_.size(); ++i)
      rest.push_back({i, ever(i, -1) && low_[i] > 1 ? 0 : low_[i], high_[i]});
    std::vector<Axis> ordered;
    for (std::set open = changes_; !rest.empty();) {
      const auto goes = [&](const Axis& axis, int sign) {
        return std::ranges::any_of(open,
                                   [&](const auto& change) { return change[axis.place] == sign; });
      };
      auto next = std::ranges::find_if(
          rest, [&](const Axis& axis) { return !goes(axis, 1) || !goes(axis, -1); });
      if (next == rest.end()) next = rest.begin();
      next->falls = goes(*next, 1) && !goes(*next, -1);
      std::erase_if(open, [&](const auto& change) { return change[next->place] != 0; });
      ordered.push_back(*next);
      rest.erase(next);
    }
    return ordered;
  }

  // As where stones may go from either heap to the other, but some are always lost.
  bool suit_diagonals(const std::vector<Axis>& axes) const {
    return axes.size() > 1 && axes[0].place == 0 && axes[1].place == 1 && ever(0, 1) &&
           !axes[0].falls && !axes[1].falls && !raises_first_two_;
  }

 private:
  // Of very many moves, the first will do.
  std::vector<State> options_of(State position, Budget& budget) {
    constexpr std::uint64_t most_work = 100;
    for (std::size_t i = 0; i < position.size(); ++i) machine_.variable(i) = position[i];
    if (attempt([&] { budget.within(most_work, [&] { machine_.run(budget); }); })) budget.check();
    std::vector<State> options;
    const language::MoveBuffer& made = machine_.moves();
    for (std::size_t begin = 0; const auto [end, copies] : made.parts) {
      if (end - begin == position.size())
        options.push_back(State(made.numbers).subspan(begin, end - begin));
      begin = end;
    }
    budget.spend(options.size() / 16);
    return options;
  }

  void note(State from, State to) {
    include(to);
    change_.clear();
    for (std::size_t i = 0; i < from.size(); ++i)
      change_.push_back(to[i] < from[i] ? -1 : to[i] > from[i] ? 1 : 0);
    changes_.insert(change_);
    raises_first_two_ = raises_first_two_ ||
                        (from.size() > 1 && Integer(to[0]) + to[1] > Integer(from[0]) + from[1]);
  }

  language::Machine machine_;
  std::mt19937_64 random_;
  Coordinates low_;
  Coordinates high_;
  bool is_cut_short_ = false;
  bool raises_first_two_ = false;  // their sum, that is
  std::vector<int> change_;
  std::set<std::vector<int>> changes_;  // the signs of those that moves have made
};

}  // namespace

std::optional<Box> Box::of(std::vector<Axis> axes, bool has_diagonal_order) {
  constexpr std::int64_t too_many = std::int64_t{1} << 48;
  constexpr std::int64_t edge = std::int64_t{1} << 61;
  Integer size = 1;
  for (auto axis = axes.rbegin(); axis != axes.rend(); ++axis) {
    axis->stride = size.small();
    size *= Integer(axis->high) - axis->low + 1;
    if (size >= too_many || axis->high > edge || axis->low < -edge) return std::nullopt;
  }
  return Box(std::move(axes), has_diagonal_order);
}

std::optional<Box> box_round(const language::TypedProgram& moves, std::span<const State> positions,
                             const Box* older, Budget& budget) {
  constexpr std::int64_t near_the_end = 7;
  Playouts playouts(moves, positions[0]);
  for (const State position : positions) {
    playouts.include(position);
    playouts.play_from(position, budget);
  }
  // A long game is not played out, but it is at its end that heaps go below 0.
  Coordinates late(positions[0].begin(), positions[0].end());
  for (std::size_t i = 0; i < late.size(); ++i) {
    if (playouts.ever(i, -1)) late[i] = std::min(late[i], near_the_end);
  }
  for (int game = 0; game < 4; ++game) playouts.play_from(late, budget);
  for (std::size_t i = 0; i < late.size(); ++i) {
    if (playouts.ever(i, 1)) playouts.find_ceiling(positions[0], i, budget);
  }

  std::vector<Axis> axes = playouts.axes();
  if (!Box::of(axes)) return std::nullopt;
  for (const Axis& old : older != nullptr ? older->axes() : std::vector<Axis>()) {
    Axis& axis = *std::ranges::find(axes, old.place, &Axis::place);
    const std::int64_t spare = axes.size() == 1 ? old.side() : old.side() / 2;
    axis.low =
        axis.low >= old.low
            ? old.low
            : std::min(axis.low, std::max(old.low - spare, std::min<std::int64_t>(axis.low, 0)));
    axis.high = axis.high <= old.high ? old.high : std::max(axis.high, old.high + spare);
  }
  const bool is_diagonal = playouts.suit_diagonals(axes);
  return Box::of(std::move(axes), is_diagonal);
}

}  // namespace lastmove::dense
