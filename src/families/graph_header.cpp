#include "families/graph_header.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "notation/scanner.hpp"

namespace lastmove {
namespace {

// The first word of a name: "node" for "Node_1" and for "node A".
std::string stem(std::string_view name) { return notation::Scanner(name).word(); }

bool is_column_name(std::string_view name) {
  constexpr auto words = std::to_array<std::string_view>(
      {"from",  "to",  "source", "target", "src",    "dst",   "dest",   "destination", "origin",
       "start", "end", "head",   "tail",   "parent", "child", "first",  "second",      "u",
       "v",     "n",   "m",      "node",   "vertex", "edge",  "column", "起点",        "终点",
       "从",    "到",  "源",     "目标",   "顶点",   "节点"});
  return std::ranges::count(words, stem(name)) > 0;
}

// As contests begin: the number of vertices and that of the edges, or just one of them.
bool are_counts(std::span<const std::string> line, const GraphBody& body) {
  const auto is_count = [](const std::string& name) {
    return is_numeral(name) && name.size() < 18;
  };
  if (!std::ranges::all_of(line, is_count)) return false;
  const bool counts_vertices = std::stoull(line.front()) >= body.names.size();
  const bool counts_edges = std::stoull(line.back()) == body.edges;
  if (line.size() == 2) return counts_vertices && counts_edges;
  return body.edges > 0 && (counts_edges || std::stoull(line[0]) == body.names.size());
}

}  // namespace

bool are_column_names(std::span<const std::string> line) {
  return line.size() == 2 && line[0] != line[1] && std::ranges::all_of(line, is_column_name);
}

bool could_be_header(std::span<const std::string> line, const GraphBody& body) {
  if (are_counts(line, body)) return true;
  if (line.size() == 2 && stem(line[0]) == "from" && stem(line[1]) == "to") return true;
  const auto fits_in = [&](const std::string& name) {
    const std::string word = stem(name);
    const auto is_alike = [&](const std::string& other) {
      return other != name && stem(other) == word;
    };
    return body.names.contains(name) || word.empty() ||
           std::ranges::any_of(body.names.words(), is_alike);
  };
  if (body.names.size() == 0 || std::ranges::any_of(line, fits_in)) return false;
  const auto all_others = [&](auto holds) {
    return std::ranges::all_of(body.names.words(), holds);
  };
  const auto is_number = [](const std::string& name) { return stem(name).empty(); };
  const auto is_one_word = [](const std::string& name) {
    return name.find(' ') == std::string::npos;
  };
  return are_column_names(line) ||
         (line.size() == 2 && stem(line[0]) == stem(line[1]) && line[0] != line[1]) ||
         all_others(is_number) ||
         (std::ranges::none_of(line, is_one_word) && all_others(is_one_word));
}

}  // namespace lastmove
