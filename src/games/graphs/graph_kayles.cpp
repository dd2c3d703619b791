// Kayles on a graph (Schaefer 1978). Each connected component is a game of its own: a path or a
// cycle is a heap, and any other is searched.
#include <algorithm>
#include <memory>

#include "games/catalogue.hpp"
#include "games/graphs/graph_figure.hpp"
#include "games/graphs/graph_form.hpp"
#include "games/graphs/kayles_board.hpp"
#include "games/heaps/chain_rules.hpp"

namespace lastmove::games {
namespace {

class GraphKaylesTerm final : public Term {
 public:
  GraphKaylesTerm(Pick pick, std::shared_ptr<KaylesBoard> board, std::vector<bool> is_present)
      : pick_(pick), board_(std::move(board)), is_present_(std::move(is_present)) {}

  std::string text() const override {
    std::vector<Vertex> gone;
    for (Vertex v = 0; v < file().size(); ++v) {
      if (!is_present_[v]) gone.push_back(v);
    }
    return (pick_ == Pick::vertex ? "node-kayles" : "arc-kayles") + file().text +
           file().spelled("gone", gone);
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    return each_choice(budget, [&](const Edge& choice) { return sink(make_move(choice)); });
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    return board_->components(is_present_, budget, [&](const Component& component) {
      if (component.shape != Shape::other) return sink({chains(), ChainRules::state(component)});
      const KaylesBoard::Subgraph& subgraph = board_->subgraph(pick_, component.vertices, budget);
      OptionList pieces(&budget);
      subgraph.rules->list_pieces(subgraph.bits(component.vertices), budget, pieces);
      return offer_parts(subgraph.rules, pieces, sink);
    });
  }

  Figure figure() const override {
    std::vector<Edge> edges;
    for (Vertex v = 0; v < file().size() && fits_a_figure(file().size(), edges.size()); ++v) {
      board_->graph().for_each_neighbour(v, [&](Vertex other) {
        if (v < other) edges.push_back({v, other});
        return true;
      });
    }
    if (!fits_a_figure(file().size(), edges.size())) return {};
    Figure figure =
        graph_figure(file(), edges,
                     pick_ == Pick::vertex ? msg("Take a vertex, and all its neighbours with it.")
                                           : msg("Take the two vertices at the ends of an edge."));
    for (Vertex v = 0; v < file().size(); ++v) {
      if (!is_present_[v]) figure.pieces[v].mark = FigurePiece::Mark::gone;
    }
    return figure;
  }

  std::optional<std::string> normal_form(Budget& budget) const override {
    const auto each_edge = [&](FunctionRef<void(Edge)> add) {
      for (Vertex v = 0; v < file().size(); ++v) {
        if (!is_present_[v]) continue;
        board_->graph().for_each_neighbour(v, [&](Vertex other) {
          add({v, other});
          return true;
        });
      }
    };
    return graph_form(pick_ == Pick::vertex ? "node-kayles" : "arc-kayles", is_present_, each_edge,
                      budget);
  }

  std::optional<Integer> longest_game() const override {
    return std::ranges::count(is_present_, true) / (pick_ == Pick::vertex ? 1 : 2);
  }

  std::optional<Valuation> valuation(Context& context) const override {
    const auto is_chain = [](const Component& component) {
      return component.shape != Shape::other;
    };
    if (!board_->components(is_present_, context.budget, is_chain)) return std::nullopt;
    return valuation_by_parts(*this, context);
  }

  std::optional<Verdict> verdict(Play play, Context& context) const override {
    if (play == Play::misere) return std::nullopt;
    const auto pairs = board_->mirror(pick_, is_present_, context.budget);
    if (!pairs) return std::nullopt;
    const Message reason =
        msg("A symmetry of the graph pairs each vertex with one that is not its "
            "neighbour, so the opponent can mirror every move.");
    const auto explain = [this, pairs, reason](Working& working) {
      working.push_back(reason);
      show(*pairs, working);
    };
    return Verdict{.outcome = Outcome::lose, .reason = reason, .explain = explain};
  }

  Working mirror(Budget& budget) const override {
    const auto pairs = board_->mirror_of_all(pick_, is_present_, budget);
    if (!pairs) return {};
    Working working{
        msg("A symmetry of the graph gives each vertex a partner that is not its "
            "neighbour. A move is mirrored by the same move on the partners.")};
    show(*pairs, working);
    return working;
  }

  bool regions(Budget& budget, Sink<Region> sink) const override {
    return board_->components(is_present_, budget, [&](const Component& component) {
      std::vector<bool> is_present(is_present_.size());
      for (const Vertex v : component.vertices) is_present[v] = true;
      const std::string first = file().spelled(std::ranges::min(component.vertices));
      const std::size_t size = component.vertices.size();
      return sink({size == 1 ? msg("the lone vertex {}", first)
                             : msg("the region of {} vertices that holds {}", size, first),
                   std::make_shared<GraphKaylesTerm>(pick_, board_, std::move(is_present))});
    });
  }

  // So that a move in a long chain costs no pass over the graph.
  MoveList moves_by_parts(const PartTest& is_wanted, Budget& budget) const override {
    const auto chains_only = places_in_chains(budget);
    if (!chains_only) return {};
    return {[this, places = *chains_only, is_wanted, &budget](Sink<Move> sink) {
      return each_choice(budget, [&](const Edge& choice) {
        const auto [chain, first] = places[choice.from];
        const std::int64_t second = places[choice.to].index;
        const std::int64_t reach = pick_ == Pick::vertex ? 1 : 0;
        const std::array<std::int64_t, 2> lengths =
            chain < 0 ? std::array<std::int64_t, 2>{-chain - 2 - reach, 0}
                      : std::array{std::min(first, second) - reach,
                                   chain - 1 - std::max(first, second) - reach};
        std::vector<State> leaves;
        for (const std::int64_t& length : lengths) {
          if (length > 0) leaves.emplace_back(&length, 1);
        }
        return !is_wanted({chains(), {&places[choice.from].chain, 1}}, false, leaves) ||
               sink(make_move(choice));
      });
    }};
  }

 private:
  struct Place {
    std::int64_t chain;  // its state
    std::int64_t index;  // along a path
  };

  const GraphFile& file() const { return board_->file(); }
  const RulesPtr& chains() const {
    return pick_ == Pick::vertex ? ChainRules::of_vertices() : ChainRules::of_edges();
  }

  void show(const std::vector<Edge>& pairs, Working& working) const {
    const auto pair_at = [&](std::size_t i) {
      return file().spelled(pairs[i].from) + "–" + file().spelled(pairs[i].to);
    };
    show_pairs(pairs.size(), pair_at, working);
  }

  // By vertex. Nothing unless every component is a chain.
  std::optional<std::vector<Place>> places_in_chains(Budget& budget) const {
    budget.require_memory(3.0 * sizeof(Place) * file().size());
    std::vector<Place> places(file().size());
    const bool are_chains = board_->components(is_present_, budget, [&](const Component& chain) {
      for (std::int64_t index = 0; const Vertex v : chain.vertices)
        places[v] = {ChainRules::state(chain)[0], index++};
      return chain.shape != Shape::other;
    });
    return are_chains ? std::optional(std::move(places)) : std::nullopt;
  }

  // A vertex is given as an edge to itself.
  bool each_choice(Budget& budget, Sink<Edge> sink) const {
    for (Vertex v = 0; v < file().size(); ++v) {
      if (!is_present_[v]) continue;
      budget.spend();
      const auto offer = [&](Vertex other) {
        return other < v || !is_present_[other] || sink({v, other});
      };
      if (!(pick_ == Pick::vertex ? offer(v) : board_->graph().for_each_neighbour(v, offer)))
        return false;
    }
    return true;
  }

  Move make_move(const Edge& choice) const {
    const auto after = [this, choice] {
      std::vector<bool> is_present = is_present_;
      is_present[choice.from] = is_present[choice.to] = false;
      if (pick_ == Pick::vertex) {
        board_->graph().for_each_neighbour(choice.from, [&](Vertex other) {
          is_present[other] = false;
          return true;
        });
      }
      return std::make_shared<GraphKaylesTerm>(pick_, board_, std::move(is_present));
    };
    const std::string first = file().spelled(choice.from);
    return {.text = pick_ == Pick::vertex ? msg("take {} and its neighbours", first)
                                          : msg("take {} and {}", first, file().spelled(choice.to)),
            .after = after,
            .pointed_at = pick_ == Pick::vertex ? std::vector<std::size_t>{choice.from}
                                                : std::vector<std::size_t>{choice.from, choice.to}};
  }

  Pick pick_;
  std::shared_ptr<KaylesBoard> board_;
  std::vector<bool> is_present_;
};

template <Pick pick>
TermPtr read_graph_kayles(notation::TermReader& reader) {
  std::vector<notation::TypedName> gone;
  const auto board = GraphSource(reader, EdgeUse::joins, {"gone"}, [&](std::string_view) {
                       gone = reader.names();
                     }).open<KaylesBoard>();
  if (const auto loop = board->first_loop(); loop && pick == Pick::edge) {
    reader.fail(msg(
        "{} is joined to itself, and in arc-kayles an edge takes two vertices: leave the loop out",
        board->file().spelled(*loop)));
  }
  std::vector<bool> is_present(board->file().size(), true);
  for (const Vertex v : board->file().vertices(gone)) is_present[v] = false;
  reader.hold(is_present.size() / 8);
  return std::make_shared<GraphKaylesTerm>(pick, board, std::move(is_present));
}

}  // namespace

Game node_kayles() {
  return {.name = "node-kayles",
          .aliases = {"顶点开勒斯"},
          .rules = phrase("Take a vertex of an undirected graph, and all its neighbours with it. "
                          "gone= lists the vertices that are taken already."),
          .example = "node-kayles grid:3,7",
          .reach = phrase("by search, about 70 vertices, or more if the graph is narrow or dense; "
                          "paths and cycles to 10^7"),
          .read = read_graph_kayles<Pick::vertex>,
          .samples = {"node-kayles examples/graphs/house.txt", "node-kayles grid:3,4 gone=2",
                      "node-kayles path:7", "node-kayles cycle:8", "node-kayles petersen:5,2",
                      "node-kayles cube:3", "node-kayles edges:a-b,a-c,a-d,e-f,f-g"}};
}

Game arc_kayles() {
  return {.name = "arc-kayles",
          .aliases = {"边开勒斯"},
          .rules = phrase("Take two neighbouring vertices of an undirected graph. gone= lists the "
                          "vertices that are taken already."),
          .example = "arc-kayles petersen:5,2",
          .reach = phrase("by search, about 35 vertices; paths and cycles to 10^7"),
          .read = read_graph_kayles<Pick::edge>,
          .samples = {"arc-kayles examples/graphs/house.txt", "arc-kayles grid:3,3 gone=2",
                      "arc-kayles path:7", "arc-kayles cycle:7", "arc-kayles complete:5",
                      "arc-kayles grid:2,4", "arc-kayles edges:a-b,a-c,a-d,e-f,f-g"}};
}

}  // namespace lastmove::games
