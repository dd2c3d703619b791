// Undirected vertex geography. Moving to a vertex wins exactly when some maximum matching of the
// unvisited vertices leaves it out (Fraenkel, Scheinerman and Ullman 1993).

#include <algorithm>
#include <memory>

#include "games/catalogue.hpp"
#include "games/graphs/graph_figure.hpp"
#include "games/graphs/graph_form.hpp"
#include "games/graphs/walk_rules.hpp"
#include "host/memory.hpp"
#include "math/matching/blossom.hpp"
#include "model/result.hpp"
#include "notation/graphs/graph_file.hpp"

namespace lastmove::games {
namespace {

// What all positions on one graph share.
struct GeographyGraph {
  GeographyGraph(GraphFile read, Budget& /*budget*/) : file(std::move(read)) {}

  std::size_t bytes() const {
    return file.bytes() + roles.size() * sizeof(matching::Role) +
           (rules ? file.size() * std::size_t{file.size()} / 8 : 0);
  }

  GraphFile file;
  std::shared_ptr<WalkRules> rules;   // made when search first needs them
  std::vector<matching::Role> roles;  // in the whole graph, once they are needed
};

class GeographyTerm final : public Term {
 public:
  GeographyTerm(std::shared_ptr<GeographyGraph> shared, std::optional<Vertex> at,
                std::vector<Vertex> gone)
      : shared_(std::move(shared)), at_(at), gone_(std::move(gone)) {
    if (at_) std::erase(gone_, *at_);
  }

  std::string text() const override {
    return "geography" + file().text + (at_ ? " at=" + file().spelled(*at_) : "") +
           file().spelled("gone", gone_);
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    return moves_to(next_vertices(budget), budget, sink);
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    auto& rules = shared_->rules;
    if (!rules) {
      rules = std::make_shared<WalkRules>(file().size(), budget);
      for (const Edge& edge : file().edges) rules->join(edge.from, edge.to);
    }
    const std::vector<bool> open = unvisited();
    const std::vector<Vertex> next = next_vertices(budget);
    return sink(
        {rules, rules->state([&](std::size_t v) { return open[v]; },
                             [&](std::size_t v) { return std::ranges::binary_search(next, v); })});
  }

  std::optional<std::string> normal_form(Budget& budget) const override {
    const auto each_edge = [&](FunctionRef<void(Edge)> add) {
      for (const Edge& edge : file().edges) add(edge);
    };
    return graph_form("geography", unvisited(), each_edge, budget, next_vertices(budget));
  }

  Figure figure() const override {
    if (!fits_a_figure(file().size(), file().edges.size())) return {};
    Figure figure = graph_figure(
        file(), file().edges,
        msg("Choose a vertex to start at. Then move along an edge to a vertex not yet visited."));
    for (const Vertex v : gone_) figure.pieces[v].mark = FigurePiece::Mark::gone;
    if (at_) figure.pieces[*at_].mark = FigurePiece::Mark::lit;
    return figure;
  }

  std::optional<Message> strategy(Play play) const override {
    if (play == Play::misere) return std::nullopt;
    return msg("Move to a vertex that some maximum pairing of neighbours leaves out.");
  }

  std::optional<Verdict> verdict(Play play, Context& context) const override {
    if (play == Play::misere) return std::nullopt;
    Budget& budget = context.budget;
    const auto winners = std::make_shared<std::vector<Vertex>>(next_vertices(budget));
    if (winners->empty()) {
      return Verdict{Outcome::lose, Method::matching, msg("There is no vertex to move to.")};
    }
    const std::vector<matching::Role> roles = match(budget).role;
    std::erase_if(*winners, [&](Vertex v) { return roles[v] != matching::Role::avoidable; });
    const auto first = winners->empty() ? std::nullopt : std::optional(winners->front());
    const Message reason =
        first ? msg("Some maximum pairing of the unvisited vertices leaves out {}.",
                    file().spelled(*first))
              : msg("Every maximum pairing of the unvisited vertices covers all that can be moved "
                    "to.");
    const MoveList winning{
        [this, winners, &budget](Sink<Move> sink) { return moves_to(*winners, budget, sink); },
        [winners] { return Integer(winners->size()); }};
    return Verdict{lose_if(!first), Method::matching, reason, winning,
                   [this, first, &budget](Working& working) { explain(first, budget, working); }};
  }

  // Whoever moves from a start loses if the move to it wins. So one matching serves every start.
  Outcome bare_outcome(Play play, Context& context) const override {
    if (play == Play::misere || !at_ || !gone_.empty()) return Outcome::unknown;
    if (shared_->roles.empty())
      shared_->roles = GeographyTerm(shared_, std::nullopt, {}).match(context.budget).role;
    return lose_if(shared_->roles[*at_] == matching::Role::avoidable);
  }

 private:
  const GraphFile& file() const { return shared_->file; }

  std::vector<bool> unvisited() const {
    std::vector<bool> open(file().size(), true);
    for (const Vertex v : gone_) open[v] = false;
    if (at_) open[*at_] = false;
    return open;
  }

  std::vector<Vertex> next_vertices(Budget& budget) const {
    std::vector<bool> near(file().size(), !at_);
    budget.spend((file().size() + file().edges.size()) / 256);
    for (std::size_t i = 0; at_ && i < file().edges.size(); ++i) {
      const auto [a, b] = file().edges[i];
      if (a == at_ || b == at_) near[a] = near[b] = true;
    }
    const std::vector<bool> open = unvisited();
    std::vector<Vertex> next;
    for (Vertex v = 0; v < near.size(); ++v) {
      if (near[v] && open[v]) next.push_back(v);
    }
    return next;
  }

  std::shared_ptr<GeographyTerm> after(Vertex to) const {
    std::vector<Vertex> gone = gone_;
    if (at_) gone.insert(std::ranges::upper_bound(gone, *at_), *at_);
    return std::make_shared<GeographyTerm>(shared_, to, std::move(gone));
  }

  bool moves_to(const std::vector<Vertex>& vertices, Budget& budget, Sink<Move> sink) const {
    return std::ranges::all_of(vertices, [&](Vertex v) {
      budget.spend();
      return sink({.text = token_move(file(), !at_, v),
                   .after = [this, v] { return after(v); },
                   .pointed_at = {v}});
    });
  }

  // Of the unvisited vertices.
  matching::Matching match(Budget& budget) const {
    const Vertex size = file().size();
    const Budget::Activity activity(budget, [&] {
      return msg("matching {} vertices, {} million steps", size, budget.spent() / 1'000'000);
    });
    budget.require_memory(
        static_cast<double>(size * matching::bytes_per_vertex +
                            3 * matching::AdjacencyGraph::bytes(size, file().edges.size())));
    const auto match_along = [&](const std::vector<Edge>& edges) {
      const matching::AdjacencyGraph graph(size, edges, matching::Direction::both, budget.poll());
      return matching::maximum_matching<host::LargePageAllocator>(graph, budget.poll());
    };
    if (!at_ && gone_.empty()) return match_along(file().edges);
    const std::vector<bool> open = unvisited();
    std::vector<Edge> edges = file().edges;
    std::erase_if(edges, [&](const Edge& edge) { return !open[edge.from] || !open[edge.to]; });
    return match_along(edges);
  }

  void explain(std::optional<Vertex> first, Budget& budget, Working& working) const {
    const std::vector<Vertex> mate = (first ? after(*first)->match(budget) : match(budget)).mate;
    std::vector<Vertex> lesser;
    for (Vertex v = 0; v < mate.size(); ++v) {
      if (mate[v] != matching::no_vertex && v < mate[v]) lesser.push_back(v);
    }
    working.push_back(
        first ? msg("First {}. From then on, answer each vertex with its partner here:",
                    token_move(file(), !at_, *first))
              : msg("Whichever vertex is chosen, the opponent answers with its partner here:"));
    const auto pair_at = [&](std::size_t i) {
      return file().spelled(lesser[i]) + "–" + file().spelled(mate[lesser[i]]);
    };
    show_pairs(lesser.size(), pair_at, working);
    working.push_back(
        msg("No vertex without a partner can come up, for then a larger pairing would exist."));
  }

  std::shared_ptr<GeographyGraph> shared_;
  std::optional<Vertex> at_;
  std::vector<Vertex> gone_;  // in order
};

TermPtr read_geography(notation::TermReader& reader) {
  std::optional<notation::TypedName> at;
  std::vector<notation::TypedName> gone;
  const GraphSource source(reader, EdgeUse::joins, {"at", "gone"}, [&](std::string_view key) {
    if (key == "at") at = reader.name();
    if (key == "gone") gone = reader.names();
  });
  const auto shared = source.open<GeographyGraph>();
  return std::make_shared<GeographyTerm>(
      shared, at ? std::optional(shared->file.vertex(*at)) : std::nullopt,
      shared->file.vertices(gone));
}

}  // namespace

Game geography() {
  return {.name = "geography",
          .aliases = {"地理"},
          .rules = phrase("Move along an edge of the file's undirected graph to a vertex not yet "
                          "visited. Without at=, choose the start. gone= lists earlier vertices."),
          .example = "geography examples/graphs/house.txt at=roof",
          .reach = phrase("10^7 vertices; values and misère play by search, about 30"),
          .read = read_geography,
          .samples = {"geography examples/graphs/house.txt at=roof gone=left",
                      "geography examples/graphs/house.txt", "geography grid:2,3",
                      "geography examples/graphs/maze.csv header=yes"}};
}

}  // namespace lastmove::games
