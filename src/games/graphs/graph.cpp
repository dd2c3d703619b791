// A token on a directed graph, where cycles can give draws.
#include <algorithm>
#include <array>
#include <memory>

#include "engines/search/cyclic_search.hpp"
#include "games/catalogue.hpp"
#include "games/graphs/graph_figure.hpp"
#include "notation/graphs/graph_file.hpp"

namespace lastmove::games {
namespace {

// A state is the token's vertex. One more vertex, with a move to each of the others, stands for the
// choice of the start. Each analysis covers all vertices, and is made when it is first needed.
class Digraph final : public Rules {
 public:
  Digraph(GraphFile file, Budget& budget) : file_(std::move(file)) {
    std::vector<Edge> edges = std::move(file_.edges);
    const std::size_t given = edges.size();
    arcs_ = file_.is_directed ? given : 2 * given;
    budget.require_memory(24.0 * static_cast<double>(arcs_ + file_.size()));
    edges.reserve(arcs_ + file_.size());
    for (std::size_t i = 0; i < arcs_ - given; ++i) edges.push_back({edges[i].to, edges[i].from});
    for (Vertex v = 0; v < file_.size(); ++v) edges.push_back({start(), v});
    successors_ = {start() + 1, edges, matching::Direction::forward, budget.poll()};
    game_.emplace(start() + 1, edges, budget);
  }

  const GraphFile& file() const { return file_; }
  std::size_t arcs() const { return arcs_; }
  std::size_t bytes() const { return file_.bytes() + arcs_ * sizeof(Edge); }
  Vertex start() const { return file_.size(); }

  std::string id() const override { return "graph"; }

  std::string definition() const override {
    std::string definition = id();
    for (Vertex v = 0; v < start(); ++v) define_by(successors(v), definition += ';');
    return definition;
  }

  bool options(State state, Budget& /*budget*/, Sink<Option> sink) const override {
    return successors_.for_each_neighbour(static_cast<Vertex>(state[0]), [&](Vertex to) {
      return leave(sink, std::array{std::int64_t{to}});
    });
  }

  /// In order, and without repeats.
  std::vector<Vertex> successors(Vertex v) const {
    std::vector<Vertex> next;
    successors_.for_each_neighbour(v, [&](Vertex to) {
      next.push_back(to);
      return true;
    });
    std::ranges::sort(next);
    next.erase(std::unique(next.begin(), next.end()), next.end());
    return next;
  }

  Result result(Vertex v, Play play, Budget& budget) {
    auto& distances = distances_[play == Play::misere ? 1 : 0];
    if (distances.empty()) distances = game_->distances(play, budget);
    return search::result_at(distances[v], play);
  }

  /// Nothing if a cycle can be reached.
  std::optional<Nimber> value(Vertex v, Budget& budget) {
    if (values_.empty()) values_ = find_values(budget);
    return values_[v] == search::GameGraph::none ? std::nullopt : std::optional(Nimber(values_[v]));
  }

 private:
  std::vector<std::uint32_t> find_values(Budget& budget) const {
    std::vector<std::uint32_t> values(start() + 1, search::GameGraph::none);
    std::vector<Vertex> last_seen_from(values.size(), matching::no_vertex);  // by value
    for (const Vertex v : game_->acyclic_vertices(budget)) {
      budget.spend(1 + successors_.degree(v) / 16);
      successors_.for_each_neighbour(v, [&](Vertex to) {
        last_seen_from[values[to]] = v;
        return true;
      });
      for (values[v] = 0; last_seen_from[values[v]] == v;) ++values[v];
    }
    return values;
  }

  GraphFile file_;
  std::size_t arcs_;
  matching::AdjacencyGraph successors_;
  std::optional<search::GameGraph> game_;
  std::array<std::vector<std::uint32_t>, 2> distances_;
  std::vector<std::uint32_t> values_;
};

class GraphTerm final : public Term {
 public:
  GraphTerm(std::shared_ptr<Digraph> graph, Vertex at) : graph_(std::move(graph)), at_(at) {}

  std::string text() const override {
    return "graph" + file().text + (is_placed() ? " at=" + file().spelled(at_) : "");
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    return moves_where([](Vertex) { return true; }, budget).each(sink);
  }

  bool parts(Budget& /*budget*/, Sink<Part> sink) const override {
    return sink({graph_, std::array{std::int64_t{at_}}});
  }

  Figure figure() const override {
    if (!fits_a_figure(file().size(), graph_->arcs())) return {};
    std::vector<Edge> arrows;
    for (Vertex v = 0; v < file().size(); ++v) {
      for (const Vertex to : graph_->successors(v)) arrows.push_back({v, to});
    }
    Figure figure =
        graph_figure(file(), arrows,
                     is_placed() ? msg("Move the token along an arrow.")
                                 : msg("Put the token on a vertex. Then move it along an arrow."),
                     FigurePiece::Shape::arrow);
    if (is_placed()) figure.pieces[at_].mark = FigurePiece::Mark::lit;
    return figure;
  }

  bool has_cycles(Context& context) const override { return !graph_->value(at_, context.budget); }

  std::optional<Verdict> verdict(Play play, Context& context) const override {
    Budget& budget = context.budget;
    const Result result = graph_->result(at_, play, budget);
    const auto loses = [this, play, &budget](Vertex v) {
      return graph_->result(v, play, budget).outcome == Outcome::lose;
    };
    return Verdict{result.outcome,
                   Method::table,
                   result_reason(result),
                   moves_where(loses, budget),
                   [this, play, &budget](Working& working) { explain(play, budget, working); },
                   play == Play::normal ? graph_->value(at_, budget) : std::nullopt,
                   result.distance};
  }

  std::optional<Valuation> valuation(Context& context) const override {
    Budget& budget = context.budget;
    const auto value = graph_->value(at_, budget);
    if (!value) return std::nullopt;
    const auto moves_to = [this, &budget](const Nimber& target) {
      return moves_where(
          [this, &budget, target](Vertex v) { return graph_->value(v, budget) == target; }, budget);
    };
    return Valuation{*value, Method::table, moves_to};
  }

 private:
  const GraphFile& file() const { return graph_->file(); }
  bool is_placed() const { return at_ != graph_->start(); }

  MoveList moves_where(std::function<bool(Vertex)> holds, Budget& budget) const {
    return {[this, holds = std::move(holds), &budget](Sink<Move> sink) {
      return std::ranges::all_of(graph_->successors(at_), [&](Vertex v) {
        budget.spend();
        const auto after = [this, v] { return std::make_shared<GraphTerm>(graph_, v); };
        return !holds(v) || sink({.text = token_move(file(), !is_placed(), v),
                                  .after = after,
                                  .pointed_at = {v}});
      });
    }};
  }

  void explain(Play play, Budget& budget, Working& working) const {
    constexpr Vertex most_shown = 1000;
    working.push_back(msg(
        "Work back from the vertices with no move. A vertex is won if some move leads to a lost "
        "one, lost if all lead to won ones, and otherwise drawn. For the player to move:"));
    for (Vertex v = 0; v < std::min(file().size(), most_shown); ++v) {
      const Message result = result_text(graph_->result(v, play, budget));
      const auto value = play == Play::normal ? graph_->value(v, budget) : std::nullopt;
      working.push_back(value
                            ? msg("  {}: {}, value {}", file().spelled(v), result, value->integer())
                            : msg("  {}: {}", file().spelled(v), result));
    }
    if (file().size() > most_shown) {
      working.push_back(msg("  … and {} more", file().size() - most_shown));
    }
  }

  std::shared_ptr<Digraph> graph_;
  Vertex at_;
};

TermPtr read_tokens(notation::TermReader& reader) {
  std::vector<notation::TypedName> at;
  const auto graph = GraphSource(reader, EdgeUse::leads, {"at"}, [&](std::string_view) {
                       at = reader.names();
                     }).open<Digraph>();
  if (at.empty()) return std::make_shared<GraphTerm>(graph, graph->start());
  // Each token is a game of its own.
  const auto token = [&](const notation::TypedName& name) {
    return std::make_shared<GraphTerm>(graph, graph->file().vertex(name));
  };
  for (const notation::TypedName& name : std::span(at).first(at.size() - 1))
    reader.add_term(token(name));
  return token(at.back());
}

}  // namespace

Game graph() {
  return {
      .name = "graph",
      .aliases = {"有向图"},
      .rules = phrase("Move a token along an edge of the file's directed graph. Cycles can give "
                      "draws. Without at=, choose the start."),
      .example = "graph examples/graphs/maze.csv header=yes at=gate",
      .reach = phrase("10^7 edges; a sum with cycles by search"),
      .read = read_tokens,
      .samples = {"graph examples/graphs/maze.csv header=yes", "graph examples/graphs/house.txt"}};
}

}  // namespace lastmove::games
