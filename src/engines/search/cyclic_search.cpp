#include "engines/search/cyclic_search.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace lastmove::search {

using matching::Vertex;

GameGraph::GameGraph(Vertex size, std::span<const matching::Edge> moves, Budget& budget) {
  budget.require_memory(32.0 * size + 4.0 * static_cast<double>(moves.size()));
  predecessors_ = {size, moves, matching::Direction::backward, budget.poll()};
  move_counts_.resize(size);
  for (const matching::Edge& move : moves) ++move_counts_[move.from];
}

std::vector<Vertex> GameGraph::ends() const {
  std::vector<Vertex> ends;
  for (Vertex v = 0; v < move_counts_.size(); ++v) {
    if (move_counts_[v] == 0) ends.push_back(v);
  }
  return ends;
}

// A vertex is won as soon as one successor is lost, and lost once all are won. Vertices are taken
// in order of distance, so the first lost successor is the quickest win, and the last won successor
// is the longest defence. Either way the distance is one more than that successor's.
std::vector<std::uint32_t> GameGraph::distances(Play play, Budget& budget,
                                                std::vector<Known> known) const {
  std::vector<std::uint32_t> distance(move_counts_.size(), none);
  std::vector<std::uint32_t> moves_left = move_counts_;  // 0 once a vertex is settled
  std::vector<Vertex> settled = ends();
  for (const Vertex v : settled) distance[v] = 0;
  for (const Known& earlier : known) {
    distance[earlier.vertex] = earlier.distance;
    moves_left[earlier.vertex] = 0;
  }
  // `settled` is a queue that stays in order of distance. The known vertices are a second one, read
  // from the back, and merging the two spares a priority queue.
  std::ranges::sort(known, std::greater(), &Known::distance);
  for (std::size_t next = 0; next < settled.size() || !known.empty();) {
    const bool known_is_nearer =
        next == settled.size() ||
        (!known.empty() && known.back().distance < distance[settled[next]]);
    const Vertex v = known_is_nearer ? known.back().vertex : settled[next++];
    if (known_is_nearer) known.pop_back();
    const bool loses = result_at(distance[v], play).outcome == Outcome::lose;
    budget.spend(1 + predecessors_.degree(v) / 16);
    predecessors_.for_each_neighbour(v, [&](Vertex u) {
      if (moves_left[u] == 0) return true;
      moves_left[u] = loses ? 0 : moves_left[u] - 1;
      if (moves_left[u] > 0) return true;
      distance[u] = distance[v] + 1;
      settled.push_back(u);
      return true;
    });
  }
  return distance;
}

// A topological sort from the ends. A vertex that can reach a cycle never runs out of moves.
std::vector<Vertex> GameGraph::acyclic_vertices(Budget& budget) const {
  std::vector<std::uint32_t> moves_left = move_counts_;
  std::vector<Vertex> finite = ends();
  for (std::size_t next = 0; next < finite.size(); ++next) {
    budget.spend(1 + predecessors_.degree(finite[next]) / 16);
    predecessors_.for_each_neighbour(finite[next], [&](Vertex u) {
      if (--moves_left[u] == 0) finite.push_back(u);
      return true;
    });
  }
  return finite;
}

// If the budget cuts this short it is done again, and the repeated moves do no harm.
void CyclicSearch::expand(std::uint32_t number) {
  sum_.options(positions_.state(number), budget_, [&](Option option) {
    moves_.push_back({number, positions_.number(option[0])});
    return true;
  });
}

// No old position leads to a new one, so old distances stand. The graph has only the new positions,
// and after them the boundary: the old ones that they move to.
void CyclicSearch::settle_new_positions() {
  using matching::Vertex;
  const auto old = static_cast<Vertex>(distances_.size());
  auto size = static_cast<Vertex>(expanded_ - old);
  tsl::robin_map<Vertex, Vertex> boundary;
  std::vector<GameGraph::Known> known;
  std::pmr::vector<matching::Edge> moves(&budget_);
  moves.reserve(moves_.size());
  const auto vertex_for = [&](Vertex number) {
    if (number >= old) return number - old;
    const auto [entry, is_new] = boundary.try_emplace(number, size);
    if (!is_new) return entry->second;
    // The loop keeps it from counting as an end. An old draw stays out of `known`, and never
    // settles.
    moves.push_back({size, size});
    if (distances_[number] != GameGraph::none) known.push_back({distances_[number], size});
    return size++;
  };
  for (const matching::Edge& move : moves_) {
    if (moves.size() % 64 == 0) budget_.spend();
    moves.push_back({move.from - old, vertex_for(move.to)});
  }
  const auto found = GameGraph(size, moves, budget_).distances(play_, budget_, std::move(known));
  distances_.insert(distances_.end(), found.begin(), found.end() - std::ssize(boundary));
  moves_.clear();
}

std::optional<Result> CyclicSearch::result(std::span<const OwnedPart> parts, Play play) {
  const auto state = play == play_ ? sum_.state_of(parts) : std::nullopt;
  if (!state) return std::nullopt;
  const std::uint32_t number = positions_.number(*state);
  if (number >= distances_.size()) {
    const Budget::Activity activity(
        budget_, [&] { return msg("{} positions laid out", positions_.size()); });
    // Breadth first, with the index as the queue: a new position gets the next number.
    for (; expanded_ < positions_.size(); ++expanded_)
      expand(static_cast<std::uint32_t>(expanded_));
    settle_new_positions();
  }
  return result_at(distances_[number], play_);
}

}  // namespace lastmove::search
