// Formats that lastmove does not read. Most fail as an edge list, and are then named by their
// extension or their first word. Those whose lines could pass for edges need a test of their own.
#include <set>

#include "base/text.hpp"
#include "notation/graphs/formats.hpp"

namespace lastmove {
namespace {

// The first two words of each line, with the sign # as a word.
using WordPairs = std::vector<std::array<std::string, 2>>;

WordPairs word_pairs(const GraphLines& lines) {
  WordPairs pairs;
  for (const std::string_view line : lines.opening()) {
    const bool is_marked = line.starts_with('#');
    Words words(line.substr(is_marked ? 1 : 0));
    pairs.push_back({is_marked ? "#" : words.word(), words.word()});
  }
  return pairs;
}

// "id label" lines, a line with only #, and edges between the ids.
bool is_tgf(WordPairs lines) {
  std::erase(lines, WordPairs::value_type());
  const auto mark = std::ranges::find(lines, std::array<std::string, 2>{"#", ""});
  std::set<std::string> ids;
  for (auto line = lines.begin(); line != mark; ++line) ids.insert((*line)[0]);
  const auto has_label = [&](const auto& line) {
    return !line[1].empty() && (line[1] == line[0] || !ids.contains(line[1]));
  };
  const auto joins_ids = [&](auto& line) { return ids.contains(line[0]) && ids.contains(line[1]); };
  return lines.end() - mark > 1 && std::ssize(ids) == mark - lines.begin() &&
         std::any_of(lines.begin(), mark, has_label) &&
         std::all_of(mark + 1, lines.end(), joins_ids);
}

// "# a", and then each neighbour of a on a line, perhaps with a weight.
bool is_lgl(WordPairs lines) {
  std::erase(lines, WordPairs::value_type());
  std::set<std::string> heads;
  for (const auto& [first, second] : lines) {
    if (first == "#")
      heads.insert(second);
    else if (heads.empty() || (is_numeral(first) && is_numeral(second)) ||
             second.find_first_not_of("0123456789.e+-") != std::string::npos)
      return false;
  }
  return std::ranges::any_of(lines, [&](const auto& line) { return heads.contains(line[0]); });
}

// `n m`, and then a line of neighbours for each vertex, so that each edge comes from both ends.
bool is_metis(WordPairs lines) {
  std::erase_if(lines, [](const auto& line) { return line[0].starts_with('%'); });
  const std::uint64_t n = lines.empty() ? 0 : Words(lines[0][0]).count().value_or(0);
  const auto is_empty = [](const auto& line) { return line[0].empty(); };
  // A triangle is the same either way.
  if (n < 3 || n >= lines.size() || lines[0][1].empty() || (n == 3 && lines[0][1] == "3") ||
      !std::ranges::all_of(std::span(lines).subspan(n + 1), is_empty))
    return false;
  for (std::size_t v = 1; v <= n; ++v) {
    for (const std::string& word : lines[v]) {
      const std::uint64_t other = Words(word).count().value_or(0);
      if (!word.empty() && (other == v || other - 1 >= n ||
                            std::ranges::count(lines[other], std::to_string(v)) == 0))
        return false;
    }
  }
  return true;
}

// `n`, and then for each vertex a count and so many successors.
bool are_counted_lists(WordPairs lines) {
  std::erase(lines, WordPairs::value_type());
  const auto is_list = [](const auto& line) {
    return is_numeral(line[0]) && (line[0] == "0") == line[1].empty();
  };
  return lines.size() > 2 && lines[0][0] == std::to_string(lines.size() - 1) &&
         lines[0][1].empty() && std::all_of(lines.begin() + 1, lines.end(), is_list) &&
         std::ranges::count(lines, WordPairs::value_type{"0", ""}) > 0;
}

// It numbers the vertices of each side from 1.
bool is_bipartite_konect(WordPairs lines) {
  lines.resize(1);
  return lines[0][0] == "%" && lines[0][1] == "bip";
}

struct ForeignFormat {
  std::string_view name;
  std::string_view converter;
  std::string_view extensions;
  std::vector<std::string_view> signatures{};  // at the start of one of the first lines
  bool (*has_its_shape)(WordPairs) = nullptr;
};

const std::vector<ForeignFormat>& foreign_formats() {
  static const std::vector<ForeignFormat> all{
      {"GraphML", "networkx.read_graphml", " graphml ", {"<graphml"}},
      {"GEXF", "networkx.read_gexf", " gexf ", {"<gexf"}},
      {"XML", "", " xml ", {"<?xml"}},
      {"Pajek", "networkx.read_pajek", " paj ", {"*vertices", "*network"}},
      {"LEDA", "networkx.read_leda", " gw ", {"leda.graph"}},
      {"LEMON LGF", "", " lgf ", {"@nodes"}},
      {"UCINET DL", "", " dl ", {"dl n=", "dl n ="}},
      {"TSPLIB", "", " tsp hcp "},
      {"GML", "networkx.read_gml", " gml ", {"graph [", "graph[", "node ["}},
      {"Mermaid", "", " mmd ", {"graph td", "graph lr", "flowchart td", "flowchart lr"}},
      {"DOT",
       "networkx.nx_pydot.read_dot",
       " dot gv ",
       {"digraph ", "digraph{", "graph {", "strict "}},
      {"JSON", "json.load", " json ", {"{\"", "\"nodes\":", "\"directed\":", "[[", "[{"}},
      {"METIS",
       "awk '!/^%/ && v++ {print v - 1; for (i = 1; i <= NF; i++) print v - 1, $i}'",
       " metis ",
       {},
       is_metis},
      {"adjlist with counts",
       "awk 'NR > 1 {print NR - 2; for (i = 2; i <= NF; i++) print NR - 2, $i}'",
       "",
       {},
       are_counted_lists},
      {"adjlist", "networkx.read_adjlist", " adjlist "},
      {"TGF", R"(awk '/^#/ {e = 1; next} {print $1, e ? $2 : ""}')", " tgf ", {}, is_tgf},
      {"LGL", "awk '/^#/ {print v = $2; next} NF {print v, $1}'", " lgl ", {}, is_lgl},
      {"KONECT bip", R"(awk '!/^%/ {print "a" $1, "b" $2}')", "", {}, is_bipartite_konect}};
  return all;
}

// One of only words could also begin an edge list, so it counts only once that has failed.
bool has_signature_of(const ForeignFormat& format, const GraphLines& lines, bool has_failed) {
  for (std::size_t i = 0; i < std::min<std::size_t>(lines.opening_rows().size(), 5); ++i) {
    const std::string start = lower_case(trimmed(lines.opening_rows()[i]).substr(0, 20));
    for (const std::string_view mark : format.signatures) {
      if (start.starts_with(mark) && (has_failed || mark.find_first_of("<*@.=") < mark.size()))
        return true;
    }
  }
  return false;
}

}  // namespace

void refuse_foreign_format(const GraphLines& lines, const std::string& extension, bool has_failed) {
  const WordPairs pairs = word_pairs(lines);
  for (const ForeignFormat& format : foreign_formats()) {
    if (!has_signature_of(format, lines, has_failed) &&
        !(has_failed && format.extensions.find(' ' + extension + ' ') != std::string::npos) &&
        (format.has_its_shape == nullptr || !format.has_its_shape(pairs)))
      continue;
    const Message fault =
        msg("this looks like {}, which lastmove does not read: write one edge a line", format.name);
    throw BadInput(format.converter.empty()
                       ? fault
                       : msg("{}, or convert it with {}", fault, format.converter),
                   1);
  }
}

}  // namespace lastmove
