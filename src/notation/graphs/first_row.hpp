// The first row of an edge list may be an edge or a header. Only the rest of the file can tell.
#pragma once

#include "notation/graphs/fields.hpp"
#include "notation/graphs/formats.hpp"

namespace lastmove {

/// The rows after it, before their names are settled.
struct Body {
  const EdgeList& list;
  std::size_t edges_in_a_run;  // up to the first lone name that follows an edge
};

/// Whether its numbers could count the vertices and edges, as in a contest.
bool could_count(const EdgeRow& row, const Body& body);

/// Whether they could, or its names never come again, or it has a word where all else are numbers.
bool could_be_header(const EdgeRow& row, const Body& body);

/// For a row that could be a header. Throws InputError, unless the term names a vertex that only it
/// has.
void require_named_by_term(const EdgeRow& row, const Body& body, const FormatKeys& keys);

/// Throws InputError if the header says something about the graph that would be lost with it.
void require_droppable(const EdgeRow& header, const Body& body, const FormatKeys& keys);

/// Whether any edge but these has this end.
bool has_other_edge(const EdgeList& list, Vertex end, Edge except);

}  // namespace lastmove
