// The formats of graph files. Each has a file of its own, and a row in formats.cpp. Their readers
// throw InputError, which is given the number of the current line unless it has one.
#pragma once

#include <array>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/graphs/edge_list.hpp"
#include "notation/graphs/graph_lines.hpp"
#include "notation/term_reader.hpp"

namespace lastmove {

/// What an edge means to a game. A doubt about a file matters only if it could change that.
enum class EdgeUse {
  joins,   // its ends are neighbours
  leads,   // one way, so direction and loops matter
  counts,  // it is a piece, so repeats and loops matter
};

/// What a term says about its file.
struct FormatKeys {
  static constexpr auto all =
      std::to_array<std::string_view>({"header", "format", "columns", "steps", "walls"});

  std::string_view format;  // empty to go by the file
  std::optional<bool> header;
  std::optional<std::array<std::size_t, 2>> columns;  // counted from 1
  std::optional<int> steps;
  std::optional<std::string> walls;

  // These are no keys.
  EdgeUse use = EdgeUse::joins;
  std::vector<std::string> named;  // the vertices that the term names, and which so must be some

  bool names(std::string_view vertex) const;
  /// Reads the value, if the key is one of these.
  bool read(std::string_view key, notation::TermReader& reader);
  /// As in " format=grid steps=8".
  std::string text() const;
};

EdgeList read_graph(std::istream& input, std::string_view path, const FormatKeys& keys,
                    const notation::Reading& reading);

EdgeList read_edges(GraphLines& lines, const FormatKeys& keys);
EdgeList read_contest(GraphLines& lines, const FormatKeys& keys);
EdgeList read_dimacs(GraphLines& lines, const FormatKeys& keys);
EdgeList read_mtx(GraphLines& lines, const FormatKeys& keys);
EdgeList read_graph6(GraphLines& lines, const FormatKeys& keys);
EdgeList read_matrix(GraphLines& lines, const FormatKeys& keys);
EdgeList read_grid(GraphLines& lines, const FormatKeys& keys);

bool opens_as_contest(const GraphLines& lines);
bool opens_as_dimacs(const GraphLines& lines);
bool opens_as_mtx(const GraphLines& lines);
bool opens_as_graph6(const GraphLines& lines);
bool opens_as_matrix(const GraphLines& lines);
bool opens_as_grid(const GraphLines& lines);

// Faults that several formats can have.
[[noreturn]] void refuse_count_of_edges(std::uint64_t found, std::uint64_t announced);
void require_board_size(std::uint64_t rows, std::uint64_t columns);

/// The digits of a whole number in any form that programs write, such as 2.0 or 2E+00.
std::optional<std::string> whole_number_in(const std::string& word);

/// Whether a line of a file in graph6 is empty, a comment or only the header.
bool is_between_graphs(std::string_view line);
/// Without spaces around it, or the header that may begin a file.
std::string_view bare_graph6(std::string_view line);
/// One line of graph6, sparse6 or digraph6.
EdgeList decode_graph6(std::string_view code, Budget& budget);

/// Whether it begins as `grid:3,4` does, with a kind of graph and a colon.
bool is_named_graph(std::string_view name);
EdgeList make_named_graph(std::string_view name, Budget& budget);

/// Throws InputError if the file is in a format that is not read. Once it `has_failed` as an edge
/// list, less evidence will do.
void refuse_foreign_format(const GraphLines& lines, const std::string& extension, bool has_failed);

}  // namespace lastmove
