// Says what a file is, when it is no edge list. Most formats fail as one, and are named afterwards
// by their usual words. Only those whose lines could pass for edges need a test of their own.
#include <set>

#include "base/text.hpp"
#include "notation/graphs/formats.hpp"

namespace lastmove {
namespace {

struct ForeignFormat {
  std::string_view name;
  std::string_view converter;  // an awk program if it is in quotes, and otherwise Python
  std::vector<std::string_view> extensions;
  std::vector<std::string_view> starts;  // of one of the first lines
  bool starts_are_proof = false;
  bool (*has_its_shape)(const GraphLines&, std::string_view extension) = nullptr;
};

// "id label" lines, a line with only #, and edges between the ids. With no labels it is an edge
// list.
bool is_tgf(const GraphLines& lines, std::string_view /*extension*/) {
  const auto& all = lines.opening();
  const auto mark = std::ranges::find(all, "#");
  if (mark == all.end()) return false;
  std::set<std::string> ids;
  std::set<std::string> labels;
  for (const std::string& line : std::span(all.begin(), mark)) {
    Words words(line);
    const std::string id = words.word();
    if (!id.empty() && !ids.insert(id).second) return false;
    if (const std::string label = words.word(); !label.empty())
      labels.insert(label == id ? "#" : label);
  }
  const auto is_id = [&](const std::string& word) { return ids.contains(word); };
  const auto joins_ids = [&](Words words) {
    return words.at_end() || (is_id(words.word()) && is_id(words.word()));
  };
  return !labels.empty() && std::ranges::none_of(labels, is_id) && mark + 1 != all.end() &&
         !Words(mark[1]).at_end() && std::all_of(mark + 1, all.end(), [&](const std::string& line) {
           return joins_ids(Words(line));
         });
}

// "# a", and then each neighbour of a on a line, perhaps with a weight.
bool is_lgl(const GraphLines& lines, std::string_view extension) {
  if (lines.opening().empty() || !lines.opening()[0].starts_with("# ")) return false;
  std::set<std::string> heads;
  std::set<std::string> neighbours;
  for (const std::string_view line : lines.opening()) {
    const bool is_head = line.starts_with("# ");
    Words words(line.substr(is_head ? 2 : 0));
    if (Words pair = words; extension != "lgl" && pair.count() && pair.count()) return false;
    (is_head ? heads : neighbours).insert(words.word());
    const std::string weight = words.word();
    if (!words.at_end() || weight.find_first_not_of("0123456789.e+-") != std::string::npos)
      return false;
  }
  return extension == "lgl" || std::ranges::any_of(heads, [&](const std::string& head) {
           return !head.empty() && neighbours.contains(head);
         });
}

// "digraph G {", perhaps with the brace on the next line.
bool is_dot(const GraphLines& lines, std::string_view /*extension*/) {
  const auto& all = lines.opening();
  for (std::size_t i = 0; i < std::min<std::size_t>(all.size(), 100); ++i) {
    const std::string word = Words(all[i]).word();
    const bool has_brace =
        all[i].find(" {") != std::string::npos || (i + 1 < all.size() && all[i + 1] == "{");
    if (has_brace && (word == "graph" || word == "digraph" || word == "strict")) return true;
  }
  return false;
}

// With a line for each bracket and each number, every vertex would be lone.
bool is_spread_json(const GraphLines& lines, std::string_view /*extension*/) {
  const auto& all = lines.opening();
  return all.size() > 1 && all[0] == "[" && all[1].ends_with('[');
}

// It numbers the vertices of each side from 1.
bool is_bipartite_konect(const GraphLines& lines, std::string_view /*extension*/) {
  Words banner(lines.opening().empty() ? std::string_view() : lines.opening()[0]);
  return banner.word() == "%" && banner.word() == "bip";
}

const std::vector<ForeignFormat>& foreign_formats() {
  static const std::vector<ForeignFormat> all{
      {"GraphML", "networkx.read_graphml(FILE)", {"graphml"}, {"<graphml"}, true},
      {"GEXF", "networkx.read_gexf(FILE)", {"gexf"}, {"<gexf"}, true},
      {"XML", "EDGES", {"xml"}, {"<?xml"}, true},
      {"Pajek", "networkx.read_pajek(FILE)", {"paj"}, {"*vertices", "*network"}, true},
      {"LEDA", "networkx.read_leda(FILE)", {"gw"}, {"leda.graph"}, true},
      {"LEMON LGF", "EDGES", {"lgf"}, {"@nodes"}, true},
      {"UCINET DL", "EDGES", {"dl"}, {"dl n=", "dl n ="}, true},
      {"TSPLIB", "EDGES", {"tsp", "hcp"}, {"dimension:", "dimension :"}},
      {"TGF", R"('/^#/ {e = 1; next} {print $1, e ? $2 : ""}')", {"tgf"}, {}, false, is_tgf},
      {"LGL", R"('/^#/ {print v = $2; next} NF {print v, $1}')", {"lgl"}, {}, false, is_lgl},
      {"KONECT bip", R"('!/^%/ {print "a" $1, "b" $2}')", {}, {}, false, is_bipartite_konect},
      {"GML",
       "networkx.read_gml(FILE, label='id')",
       {"gml"},
       {"graph [", "graph[", "node [", "node\n", "creator "}},
      {"Mermaid", "EDGES", {"mmd"}, {"graph td", "graph lr", "flowchart "}},
      {"DOT",
       "networkx.nx_pydot.read_dot(FILE)",
       {"dot", "gv"},
       {"digraph", "graph{"},
       false,
       is_dot},
      {"JSON",
       "networkx.node_link_graph(json.load(open(FILE)))",
       {},
       {"{\"", "\"nodes\"", "\"directed\""}},
      {"JSON", "json.load(open(FILE))", {"json"}, {"[[", "[{"}, false, is_spread_json},
      {"METIS",
       R"('!/^%/ && v++ {print v - 1; for (i = 1; i <= NF; i++) print v - 1, $i}')",
       {"metis"}},
      {"adjlist", "networkx.read_adjlist(FILE)", {"adjlist"}}};
  return all;
}

Message how_to_convert(const ForeignFormat& format) {
  if (format.converter == "EDGES")
    return msg(
        "this looks like {}, which lastmove does not read: write one edge a line, or in "
        "Python pass the pairs as in lastmove.solve(GAME, graph=[(1, 2), (2, 3)])",
        format.name);
  return {format.converter.starts_with('\'')
              ? phrase("this looks like {}, which lastmove does not read: convert it with "
                       "awk {} FILE, and read the result with header=no")
              : phrase("this looks like {}, which lastmove does not read: write one edge a line, "
                       "or in Python use lastmove.solve(GAME, graph={})"),
          format.name, format.converter};
}

bool has_a_start_of(const ForeignFormat& format, const GraphLines& lines) {
  const auto& rows = lines.opening_rows();
  for (std::string_view row : std::span(rows).first(std::min<std::size_t>(rows.size(), 5))) {
    row.remove_prefix(std::min(row.find_first_not_of(" \t"), row.size()));
    const std::string text = lower_case(row.substr(0, 20)) + "\n";
    for (const std::string_view start : format.starts) {
      if (text.starts_with(start)) return true;
    }
  }
  return false;
}

// Files of numbers that count what follows them.

using NumberRows = std::span<const std::vector<std::uint64_t>>;

// The leading whole numbers of each line that has any. METIS needs the empty lines too.
std::vector<std::vector<std::uint64_t>> numbers_in(const GraphLines& lines, bool keeps_empty) {
  std::vector<std::vector<std::uint64_t>> rows;
  for (const std::string& line : lines.opening()) {
    std::vector<std::uint64_t> row;
    Words words(line);
    while (const auto number = words.count()) row.push_back(*number);
    if (row.size() == 1 && !words.at_end()) return {};
    const bool is_empty = line.starts_with('%') || notation::is_empty_row(line);
    if (row.empty() && !is_empty && !rows.empty()) return {};
    if (!row.empty() || (keeps_empty && !rows.empty() && !line.starts_with('%')))
      rows.push_back(std::move(row));
  }
  return rows;
}

// How many graphs there are, each after `n m` or as a tree after `n`; or 0 if the rows are not
// such. Unless they are the whole file, the last may be cut off.
std::size_t count_cases(NumberRows rows, bool is_whole) {
  std::size_t cases = 0;
  for (; !rows.empty() && rows[0] != std::vector<std::uint64_t>{0, 0}; ++cases) {
    const std::uint64_t n = rows[0][0];
    const bool is_split = rows[0].size() == 1 && rows.size() > 1 && rows[1].size() == 1;
    const std::uint64_t m = is_split ? rows[1][0] : rows[0].size() > 1 ? rows[0][1] : n - 1;
    rows = rows.subspan(is_split ? 2 : 1);
    if (m == 0 || (m > rows.size() && is_whole)) return 0;
    const NumberRows edges =
        rows.first(static_cast<std::size_t>(std::min<std::uint64_t>(m, rows.size())));
    for (const auto& edge : edges) {
      if (edge.size() < 2 || edge[0] > n || edge[1] > n) return 0;
    }
    rows = rows.subspan(edges.size());
  }
  return rows.size() <= 1 ? cases : 0;
}

// `n m`, and then a line of neighbours for each vertex, so that each edge comes from both ends.
bool is_metis(NumberRows rows, bool is_whole, bool has_failed) {
  if (rows.size() < 2 || rows[0].size() < 2) return false;
  std::vector<std::array<std::uint64_t, 2>> forth;
  std::vector<std::array<std::uint64_t, 2>> back;
  for (std::size_t v = 1; v < rows.size(); ++v) {
    for (const std::uint64_t other : rows[v]) {
      if (other == v || other > rows[0][0]) return false;
      if (!is_whole && other >= rows.size()) continue;
      forth.push_back({v, other});
      back.push_back({other, v});
    }
  }
  std::ranges::sort(forth);
  std::ranges::sort(back);
  const bool is_triangle = rows[0][0] == 3 && rows[0][1] == 3;  // the same as an edge list
  return !forth.empty() && forth == back && (has_failed || !is_triangle) &&
         (!is_whole || forth.size() == 2 * rows[0][1]);
}

// `n`, and then for each vertex a count and so many successors.
bool are_counted_lists(NumberRows rows, bool is_whole) {
  const NumberRows lists = rows.subspan(1);
  return rows[0].size() == 1 &&
         (is_whole ? rows[0][0] == lists.size() : rows[0][0] > lists.size()) &&
         std::ranges::all_of(lists, [](const auto& list) { return list[0] + 1 == list.size(); }) &&
         std::ranges::any_of(lists, [](const auto& list) { return list.size() != 2; });
}

std::optional<Message> counted_format(const GraphLines& lines, const FormatKeys& keys,
                                      bool has_failed) {
  const bool is_whole = lines.opening_is_whole();
  const auto all = numbers_in(lines, false);
  const NumberRows rows = all;
  if (rows.size() < 2) return std::nullopt;
  if (rows[0].size() > 1 && rows[0][0] + 1 >= rows.size() &&
      is_metis(numbers_in(lines, true), is_whole, has_failed))
    return how_to_convert(*std::ranges::find(foreign_formats(), "METIS", &ForeignFormat::name));
  if (are_counted_lists(rows, is_whole))
    return msg(
        "each line looks like a count and so many successors, which lastmove does not read: "
        "convert it with awk {} FILE, and read the result with header=no",
        "'NR > 1 {print NR - 2; for (i = 2; i <= NF; i++) print NR - 2, $i}'");
  const bool is_lone = rows[0].size() == 1;
  const std::size_t announced = is_lone ? count_cases(rows.subspan(1), is_whole) : 0;
  if (announced > 0 && (is_whole ? announced == rows[0][0]
                                 : announced <= rows[0][0] && rows[0][0] < rows.size() / 16))
    return msg(
        "this could be a number of cases, before a contest's graphs: put each in a file of "
        "its own and add format=contest, or else add header=no");
  const std::size_t cases = count_cases(rows, is_whole);
  const bool is_weighted = has_failed && rows[0].size() == 2 && rows[1].size() > 2 && !keys.columns;
  if (cases == 1 && ((is_lone && rows[1].size() == 1) || is_weighted))
    return msg(
        "this looks like a contest's graph, after its numbers of vertices and edges: add "
        "format=contest, or else header=no");
  if (cases > 1 && !has_failed && is_whole)
    return msg(
        "this could be {} graphs of a contest, each after its size: put each in a file of its own "
        "and add format=contest, or else add header=no",
        cases);
  return std::nullopt;
}

}  // namespace

std::optional<Message> other_format(const GraphLines& lines, std::string_view extension,
                                    const FormatKeys& keys, bool has_failed) {
  for (const ForeignFormat& format : foreign_formats()) {
    const bool has_start = has_a_start_of(format, lines);
    if (has_failed ? has_start || std::ranges::count(format.extensions, extension) > 0
                   : (has_start && format.starts_are_proof) ||
                         (format.has_its_shape && format.has_its_shape(lines, extension)))
      return how_to_convert(format);
  }
  if (keys.columns) return std::nullopt;
  if (opens_as_matrix(lines)) return msg("this looks like an adjacency matrix: add format=matrix");
  if (opens_as_grid(lines)) return msg("this looks like the picture of a board: add format=grid");
  return keys.header == false ? std::nullopt : counted_format(lines, keys, has_failed);
}

}  // namespace lastmove
