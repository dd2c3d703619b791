#include "games/graphs/graph_figure.hpp"

namespace lastmove {

bool fits_a_figure(const GraphFile& file, std::size_t edges) {
  return file.size() <= 120 && edges <= 500;
}

Figure graph_figure(const GraphFile& file, std::span<const Edge> edges, const Message& rules,
                    FigurePiece::Shape edge_shape) {
  Figure figure{.rules = rules};
  for (Vertex v = 0; v < file.size(); ++v) figure.pieces.push_back({.label = file.names.name(v)});
  for (const auto [from, to] : edges)
    figure.pieces.push_back({.shape = edge_shape, .ends = {from, to}});
  return figure;
}

}  // namespace lastmove
