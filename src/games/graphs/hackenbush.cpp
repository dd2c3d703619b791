#include "math/theory/hackenbush.hpp"

#include <map>
#include <memory>
#include <span>
#include <string>

#include "base/bit_set.hpp"
#include "games/catalogue.hpp"
#include "games/graphs/graph_figure.hpp"
#include "model/bit_rules.hpp"
#include "notation/graphs/graph_file.hpp"

namespace lastmove::games {
namespace {

// Search for Hackenbush. Branches that meet only at the ground are separate games.

/// A state is the set of one branch's edges, as bits.
class BranchRules final : public Rules {
 public:
  /// Throws OutOfReach if the graph is too large to search.
  BranchRules(std::span<const Edge> edges, Vertex ground, Budget& budget) {
    constexpr std::size_t most = 20'000;
    if (edges.size() > most)
      budget.give_up(msg("no shortcut applies, and search takes at most {} edges", most));
    std::map<Vertex, Vertex> numbers{{ground, 0}};
    const auto number = [&](Vertex v) {
      const auto [entry, is_new] = numbers.try_emplace(v, size_);
      if (is_new) ++size_;
      return entry->second;
    };
    for (const Edge& edge : edges) {
      const auto [from, to] = std::minmax({number(edge.from), number(edge.to)});
      // A loop on the ground plays like a stalk of one edge.
      edges_.push_back({from, to == 0 ? size_++ : to});
    }
  }

  /// Offers the branches that these edges form. Those not joined to the ground fall.
  bool offer(std::span<const std::size_t> edges, Sink<Option> sink) const {
    std::vector<Vertex> leader(size_);
    std::iota(leader.begin(), leader.end(), 0);
    const auto find = [&](Vertex v) {
      while (leader[v] != v) v = leader[v] = leader[leader[v]];
      return v;
    };
    for (const std::size_t edge : edges) {
      if (edges_[edge].from != 0) leader[find(edges_[edge].from)] = find(edges_[edge].to);
    }
    std::map<Vertex, std::vector<std::int64_t>> branches;  // by leader
    for (const std::size_t edge : edges) {
      if (edges_[edge].from == 0) branches[find(edges_[edge].to)].resize(edges_.size() / 64 + 1);
    }
    for (const std::size_t edge : edges) {
      const auto branch = branches.find(find(edges_[edge].to));
      if (branch != branches.end()) branch->second[edge / 64] |= std::int64_t{1} << edge % 64;
    }
    std::vector<State> option;
    option.reserve(branches.size());
    for (const auto& branch : branches) option.emplace_back(branch.second);
    return sink(option);
  }

  std::string id() const override { return "hackenbush"; }

  std::string definition() const override {
    std::string definition = id();
    for (const auto [from, to] : edges_) define_by(std::array{from, to}, definition);
    return definition;
  }

  bool options(State state, Budget& budget, Sink<Option> sink) const override {
    std::vector<std::size_t> edges;
    for_each_bit(as_key(state), [&](std::size_t edge) { edges.push_back(edge); });
    // Each edge takes its turn at the front, where it is left out.
    for (std::size_t& cut : edges) {
      budget.spend(1 + edges_.size() / 32);
      std::swap(cut, edges.front());
      if (!offer(std::span(edges).subspan(1), sink)) return false;
    }
    return true;
  }

 private:
  std::vector<Edge> edges_;  // the ground is 0, and is each edge's `from` if it is an end
  Vertex size_ = 1;
};

// What all pictures on one graph share, whatever their ground.
struct SharedGraph {
  SharedGraph(GraphFile read, Budget& budget) : file(std::move(read)) {
    file.drop_mirror_images(budget);
  }

  std::size_t bytes() const { return file.bytes(); }

  GraphFile file;
};

// What all positions of one picture share.
struct GroundedGraph {
  std::shared_ptr<const SharedGraph> drawing;
  std::vector<Vertex> ground;          // in order
  std::shared_ptr<BranchRules> rules;  // made when search first needs them

  /// The edges, with all of the ground as its first vertex.
  std::vector<Edge> grounded_edges() const {
    const auto merged = [&](Vertex v) {
      return std::ranges::binary_search(ground, v) ? ground[0] : v;
    };
    std::vector<Edge> edges = drawing->file.edges;
    for (Edge& edge : edges) edge = {merged(edge.from), merged(edge.to)};
    return edges;
  }
};

class HackenbushTerm final : public Term {
 public:
  HackenbushTerm(std::shared_ptr<GroundedGraph> picture, std::vector<bool> gone)
      : picture_(std::move(picture)), gone_(std::move(gone)) {}

  std::string text() const override {
    std::string numbers;
    for (std::size_t edge = 0; edge < gone_.size(); ++edge) {
      if (gone_[edge]) numbers += (numbers.empty() ? " gone=" : ",") + std::to_string(edge + 1);
    }
    return "hackenbush" + file().text + file().spelled("ground", picture_->ground) + numbers;
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    return cuts(standing(budget), budget, sink);
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    auto& rules = picture_->rules;
    if (!rules)
      rules =
          std::make_shared<BranchRules>(picture_->grounded_edges(), picture_->ground[0], budget);
    return rules->offer(standing(budget), as_parts_of(rules, sink));
  }

  Figure figure() const override {
    if (!fits_a_figure(file().size(), gone_.size())) return {};
    Figure figure =
        graph_figure(file(), file().edges,
                     msg("Cut an edge. Whatever is no longer joined to the ground falls."));
    for (FigurePiece& piece : figure.pieces) piece.mark = FigurePiece::Mark::gone;
    Budget budget;
    for (const std::size_t edge : standing(budget)) {
      FigurePiece& line = figure.pieces[file().size() + edge];
      line.mark = figure.pieces[line.ends[0]].mark = figure.pieces[line.ends[1]].mark =
          FigurePiece::Mark::plain;
    }
    for (std::size_t edge = 0; edge < gone_.size(); ++edge)
      figure.pieces[file().size() + edge].label = std::to_string(edge + 1);
    for (const Vertex v : picture_->ground) figure.pieces[v].mark = FigurePiece::Mark::ground;
    return figure;
  }

  std::optional<Message> strategy(Play play) const override {
    if (play == Play::misere) return std::nullopt;
    return msg(
        "Leave branches whose Grundy values xor to 0. A plain stalk's is its number of edges.");
  }

  // Edges that meet only on the ground are in different branches.
  bool regions(Budget& budget, Sink<Region> sink) const override {
    const std::vector<Edge> edges = picture_->grounded_edges();
    std::vector<std::size_t> left = standing(budget);
    while (!left.empty()) {
      const std::size_t first = left[0];
      std::vector<bool> gone(edges.size(), true);
      std::vector<bool> is_reached(file().size());
      const auto joins = [&](std::size_t edge) {
        budget.spend();
        const auto [from, to] = edges[edge];
        if (edge != first && !is_reached[from] && !is_reached[to]) return false;
        is_reached[from] = is_reached[to] = true;
        is_reached[picture_->ground[0]] = gone[edge] = false;
        return true;
      };
      while (std::erase_if(left, joins) > 0) continue;
      if (!sink({msg("the branch with {}", edge_name(first)),
                 std::make_shared<HackenbushTerm>(picture_, std::move(gone))}))
        return false;
    }
    return true;
  }

  std::optional<Verdict> verdict(Play play, Context& context) const override {
    if (play == Play::misere) return std::nullopt;
    Budget& budget = context.budget;
    const auto values = analyse(budget);
    return Verdict{
        lose_if(values->value() == 0),
        Method::formula,
        msg("By the fusion and colon principles, the picture plays like a Nim heap of {}.",
            values->value()),
        cuts_to(values, Nimber(), budget),
        [this, values](Working& working) { explain(*values, working); },
        Nimber(values->value())};
  }

  std::optional<Valuation> valuation(Context& context) const override {
    const auto values = analyse(context.budget);
    return Valuation{Nimber(values->value()), Method::formula,
                     [this, values, &context](const Nimber& target) {
                       return cuts_to(values, target, context.budget);
                     }};
  }

 private:
  using Values = std::shared_ptr<const theory::Hackenbush>;

  const GraphFile& file() const { return picture_->drawing->file; }

  Values analyse(Budget& budget) const {
    budget.require_memory(100.0 * static_cast<double>(file().size() + gone_.size()));
    std::vector<Edge> edges = picture_->grounded_edges();
    const Vertex unused_vertex = file().size();
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      if (gone_[edge]) edges[edge] = {unused_vertex, unused_vertex};
    }
    return std::make_shared<theory::Hackenbush>(unused_vertex + 1, edges, picture_->ground[0],
                                                budget.poll());
  }

  std::vector<std::size_t> standing(Budget& budget) const {
    const Values values = analyse(budget);
    std::vector<std::size_t> edges;
    for (std::size_t edge = 0; edge < gone_.size(); ++edge) {
      if (values->is_standing(edge)) edges.push_back(edge);
    }
    return edges;
  }

  Message edge_name(std::size_t edge) const {
    return msg("edge {} ({}–{})", edge + 1, file().spelled(file().edges[edge].from),
               file().spelled(file().edges[edge].to));
  }

  bool cuts(const std::vector<std::size_t>& edges, Budget& budget, Sink<Move> sink) const {
    return std::ranges::all_of(edges, [&](std::size_t edge) {
      budget.spend();
      const auto after = [this, edge] {
        std::vector<bool> gone = gone_;
        gone[edge] = true;
        return std::make_shared<HackenbushTerm>(picture_, std::move(gone));
      };
      return sink({.text = msg("cut {}", edge_name(edge)),
                   .after = after,
                   .pointed_at = {file().size() + edge}});
    });
  }

  MoveList cuts_to(const Values& values, const Nimber& target, Budget& budget) const {
    return {[this, values, target, &budget](Sink<Move> sink) {
      return target.integer() >= gone_.size() ||  // a value is at most the number of edges
             cuts(values->cuts_to(static_cast<std::uint32_t>(target.integer().small())), budget,
                  sink);
    }};
  }

  void explain(const theory::Hackenbush& values, Working& working) const {
    constexpr std::size_t most_shown = 100;
    working.push_back(
        msg("An edge on a cycle is worth 1, as the cycle may be fused into one vertex. Any other "
            "edge is worth 1 more than what stands on it. Edges that meet add by xor."));
    std::vector<bool> is_bridge(gone_.size());
    values.for_each_bridge([&](std::size_t edge, std::uint32_t) { is_bridge[edge] = true; });
    Message::List on_cycles;
    for (std::size_t edge = 0; edge < gone_.size() && on_cycles.size() <= most_shown; ++edge) {
      if (values.is_standing(edge) && !is_bridge[edge]) on_cycles.push_back(edge_name(edge));
    }
    if (!on_cycles.empty() && on_cycles.size() <= most_shown)
      working.push_back(msg("  on a cycle, and so worth 1: {}", on_cycles));
    std::size_t bridges = 0;
    values.for_each_bridge([&](std::size_t edge, std::uint32_t above) {
      if (++bridges > most_shown) return;
      working.push_back(msg("  {} bears {}, so it is worth {}", edge_name(edge), above, above + 1));
    });
    if (bridges > most_shown) working.push_back(msg("  … and {} more", bridges - most_shown));
    working.push_back(msg("At the ground it all comes to {}.", values.value()));
  }

  std::shared_ptr<GroundedGraph> picture_;
  std::vector<bool> gone_;  // by edge; those that have fallen need not be marked
};

TermPtr read_hackenbush(notation::TermReader& reader) {
  std::vector<notation::TypedName> ground;
  std::vector<notation::Item> cut;
  const GraphSource source(reader, EdgeUse::counts, {"ground", "gone"}, [&](std::string_view key) {
    if (key == "ground") ground = reader.names();
    if (key == "gone") reader.list([&](const notation::Item& item) { cut.push_back(item); });
  });
  if (ground.empty()) reader.fail(msg("name the vertices on the ground with ground="));
  const auto drawing = source.open<SharedGraph>();
  const auto picture =
      std::make_shared<GroundedGraph>(GroundedGraph{drawing, drawing->file.vertices(ground)});
  std::vector<bool> gone(drawing->file.edges.size());
  for (const notation::Item& item : cut) {
    if (item.first == 0 || item.last > gone.size()) {
      item.place.fail(msg("there is no such edge: the graph has {}, numbered from 1", gone.size()));
    }
    std::fill_n(gone.begin() + static_cast<std::ptrdiff_t>(item.first.small() - 1),
                (item.last - item.first + 1).index(), true);
  }
  return std::make_shared<HackenbushTerm>(picture, std::move(gone));
}

}  // namespace

Game hackenbush() {
  return {.name = "hackenbush",
          .aliases = {"删边"},
          .rules = phrase("Cut an edge of the file's graph; whatever is no longer joined to the "
                          "ground falls. gone= lists edges by number."),
          .example = "hackenbush examples/graphs/house.txt ground=ground",
          .reach = phrase("10^7 edges; misère play by search, about 20"),
          .read = read_hackenbush,
          .samples = {"hackenbush examples/graphs/house.txt ground=left,right gone=7",
                      "hackenbush examples/graphs/house.txt ground=ground",
                      "hackenbush examples/graphs/flower.txt ground=0 gone=6"}};
}

}  // namespace lastmove::games
