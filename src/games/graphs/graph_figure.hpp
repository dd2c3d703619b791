#pragma once

#include "model/figure.hpp"
#include "notation/graphs/graph_file.hpp"

namespace lastmove {

/// Its pieces are the vertices, and after them the edges.
Figure graph_figure(const GraphFile& file, std::span<const Edge> edges, const Message& rules,
                    FigurePiece::Shape edge_shape = FigurePiece::Shape::line);

}  // namespace lastmove
