#include "games/graphs/graph_figure.hpp"

namespace lastmove {

Figure graph_figure(const GraphFile& file, std::span<const Edge> edges, const Message& rules,
                    FigurePiece::Shape edge_shape) {
  Figure figure{.rules = rules};
  for (Vertex v = 0; v < file.size(); ++v) figure.pieces.push_back({.label = file.names.name(v)});
  for (const auto [from, to] : edges)
    figure.pieces.push_back({.shape = edge_shape, .ends = {from, to}});
  return figure;
}

}  // namespace lastmove
