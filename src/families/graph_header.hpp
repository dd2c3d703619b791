// The first line of a graph file may be an edge, a header or a title. Only the rest of the file can
// tell, and where it leaves a doubt the user is asked.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "families/vertex_names.hpp"

namespace lastmove {

/// What the lines after the first hold.
struct GraphBody {
  const VertexNames& names;
  std::size_t edges;
};

/// Whether these are words such as "from" and "to".
bool are_column_names(std::span<const std::string> line);

/// Whether a line could be a header: column names, a contest's `n m`, or unlike all that follows.
bool could_be_header(std::span<const std::string> line, const GraphBody& body);

}  // namespace lastmove
