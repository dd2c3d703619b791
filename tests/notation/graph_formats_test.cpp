#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>
#include <sstream>

#include "notation/graphs/formats.hpp"
#include "notation/position_reader.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

// The vertices and then the edges, as in "1 2 3: 1-2 2-3", with > for a directed one.
std::string drawn(const EdgeList& list) {
  std::string text;
  for (Vertex v = 0; v < list.names.size(); ++v) text += (v == 0 ? "" : " ") + list.names.name(v);
  text += ":";
  for (const Edge& edge : list.edges)
    text += " " + list.names.name(edge.from) + (list.is_directed ? ">" : "-") +
            list.names.name(edge.to);
  return text;
}

struct FormatCase {
  std::string bytes;
  std::string expected;
  FormatKeys keys{};
};

// The graph or the error, and then any notes.
std::string reading_of(const FormatCase& file) {
  std::string graph;
  std::string notes;
  const std::string error = error_of([&] {
    std::istringstream input(file.bytes);
    Budget budget;
    notation::Reader reader({}, Notes([&](std::string_view note) { (notes += " | ") += note; }));
    graph = drawn(read_graph(input, "", file.keys, reader.reading(budget)));
  });
  return (graph.empty() ? error : graph) + notes;
}

const std::string mtx_banner = "%%MatrixMarket matrix ";
const FormatKeys as_contest{"contest"};
const FormatKeys as_matrix{"matrix"};
const FormatKeys as_grid{"grid"};
const FormatKeys with_header{.header = true};
const FormatKeys first_columns{.columns = {{1, 2}}};

TEST(GraphFormats, AreReadByTheirOwnRules) {
  for (const FormatCase& file : std::vector<FormatCase>{
           {"4 2\n1 2\n4 2\n", "1 2 3 4: 1>2 4>2", as_contest},
           {"3\r\n1\r\n\r\n2,0\r\n", "0 1 2: 2>0", as_contest},
           {"c one\n\np edge 3 2\nn 1 7\ne 1 2\nc two\ne\t3 2 9\n", "1 2 3: 1-2 3-2"},
           {"p tw 3 1\n1 2\n", "1 2 3: 1-2", with_header},

           {"1 a\n0 a\n", "0 1 a: 1>a 0>a"},
           {"2 1\n1 2 9\n", "1 2: 1>2", as_contest},
           {"p edge 2 2\ne 1 2\n", "1 2: 1-2"},
           {mtx_banner + "coordinate unsigned-integer general\n2 2 1\n2 1 3\n", "1 2: 2>1"},
           {mtx_banner + "coordinate real general\n2 2 1\n1 2 0.0\n", "1 2:", {"mtx"}},
           {"0E+00;1E+00\n0E+00;0E+00\n", "1 2: 1>2", as_matrix},
           {"#. \n.. \t\n", "r1c2 r2c1 r2c2: r1c2-r2c2 r2c1-r2c2", as_grid},
           {"10\n00\n", "r1c2 r2c1 r2c2: r1c2-r2c2 r2c1-r2c2", {.format = "grid", .walls = "1"}},
           {"a,\"b\r\n\r\n\"\"c\"\nd,a\n", "a b\n\n\"c d: a>b\n\n\"c d>a"},
           {"1 2 {'a': 1, 'b': 2}\n", "1 2: 1>2", first_columns},
           {"p max 3 1\nn 1 s\na 3 1 5\n", "1 2 3: 3>1"},
           {mtx_banner + "coordinate pattern symmetric\n%\n3 3 2\n2 1\n3 3\n", "1 2 3: 2-1 3-3"},
           {mtx_banner + "coordinate complex general\n2 2 1\n1 2 0 -1e-9\n", "1 2: 1>2"},
           {mtx_banner + "array real general\n2 2\n0.0e+00\n.5\n-0\n0\n", "1 2: 2>1"},
           {mtx_banner + "array integer symmetric\n3 3\n0\n1\n0\n0\n7\n1\n", "1 2 3: 2-1 3-2 3-3"},
           {mtx_banner + "array integer skew-symmetric\n3 3\n0\n1\n2\n", "1 2 3: 3-1 3-2"},
           {"Dhc\n", "0 1 2 3 4: 0-1 1-2 2-3 0-4 3-4"},
           {">>graph6<<A_\n", "0 1: 0-1"},
           {":Cdv\n", "0 1 2 3: 0-1 1-2 2-3"},
           {"&BP_\n", "0 1 2: 0>1 1>2 2>0"},
           {"010\n001\n000\n", "1 2 3: 1>2 2>3", as_matrix},
           {"2\n[0, 1.0],\n[0, 1]\n", "1 2: 1>2 2>2", as_matrix},
           {"2 2\n#.\nS \n", "r1c2 r2c1 r2c2: r1c2-r2c2 r2c1-r2c2", as_grid},
           {"#.\n.#\n", "r1c2 r2c1: r1c2-r2c1", {.format = "grid", .steps = 8}},
           {"1;0,5;New York\n", "1 New York: New York>1", {.columns = {{3, 1}}}},
           {"% weights\n1 2 0.5\n2  3 1 x\n", "1 2 3: 1>2 2>3", first_columns},
           {"a b {}\nb c {'w': {1: 2}}\n{c} {}\n", "a b c {c} {}: a>b b>c {c}>{}"},
           {"Bo--,a\na,--x\n", "Bo-- a --x: Bo-->a a>--x"},
           {"1\n2\n#\n1 2\n", "1 2: 1>2", {.header = false}},
           {"3\n1 2\n1 3\n1 4\n", "1 2 3 4: 1>2 1>3 1>4", with_header},
           {"a-b\n", "a-b:", {"edges"}}}) {
    EXPECT_EQ(reading_of(file), file.expected) << file.bytes;
  }
}

TEST(GraphFormats, RefuseAFileThatBreaksTheirRules) {
  for (const FormatCase& file : std::vector<FormatCase>{
           {"3 2\n1 2\n", "2 edges are announced, but the file has 1", as_contest},
           {"3 1\n1 2\n2 3\n", "line 3: this is past the 1 edges", as_contest},
           {"3 2\n0 1\n1 3\n", "line 3: both 0 and 3", as_contest},
           {"3 1\n1 4\n", "line 2: '1 4' should give an edge", as_contest},
           {"1\n2 1\n1 2\n", "without a number of cases", as_contest},
           {"3 15000001\n", "line 1: a graph may have at most 15000000 edges", as_contest},
           {"p edge 99999999999999999999 1\n", "line 1: a graph may have at most 20000000 vert"},
           {"p edge 2 1\ne 0 1\n", "line 2: '0 1' should give an edge"},
           {"p edge 2 2\ne 1 2\na 1 2\n", "line 3: the file has both 'e' and 'a'"},
           {"p edge 3 3\ne 1 2\n", "3 edges are announced"},
           {"p cnf 2 1\n1 -2 0\n", "line 2: '1 -2 0' is no line of a DIMACS graph"},
           {"p edge 2 1\ne 1 2\n", "go only with format=edges", first_columns},
           {mtx_banner + "coordinate pattern general\n2 3 0\n", "line 2: a graph needs a square"},
           {mtx_banner + "coordinate real general\n2 2 1\n1 2\n", "line 3: '1 2' lacks the value"},
           {mtx_banner + "coordinate real general\n2 2 1\n1 2 0,5\n", "more values"},
           {mtx_banner + "coordinate pattern general\n2 2 1\n1 2\n2 1\n", "the file has 2"},
           {"Dh\n", "not a whole graph", {"graph6"}},
           {"A_\nBw\n", "line 2: the file holds more than one graph"},
           {"0 1\n2 0\n", "line 2: '2 0' is not a row", as_matrix},
           {"011\n101\n", "2 rows of 3 entries", as_matrix},
           {"...\n..\n", "line 2: this row is 2 wide", as_grid},
           {"3 2\n..\n..\n", "the picture is 2 by 2", as_grid},
           {". #\n. .\n", "every character is a cell", as_grid},
           {"5000 5000\n", "line 1: a graph may have at most", as_grid},
           {"2 5 1\n.....\n.....\n", "line 1: '2 5 1' is no row of a picture", as_grid},
           {"...\n...\n1 2\n", "line 3: '1 2' is no row of a picture", as_grid},
           {",1,\n,,1\n,,\n", "line 2: ',,1' has an empty cell", as_matrix},
           {",0,1\n0,7,8\n1,8,9\n", "could be a header", {.columns = {{2, 3}}}},
           {",from,to\n0,x,y\n1,y,z\n", "as in columns="},
           {"a b 0,5\nb c 1,5\n", "could separate two names or be part of one", first_columns},
           {"a,b,1\nb c 2\n", "line 2: 'b c 2' has no column 2", first_columns}}) {
    EXPECT_THAT(reading_of(file), HasSubstr(file.expected)) << file.bytes;
  }
}

TEST(GraphFormats, OthersAreRefusedByName) {
  for (const auto& [bytes, advice] : std::vector<std::pair<std::string, std::string>>{
           {"digraph my graph {\n x -> y\n}\n", "like DOT"},
           {"x -> y [color=red]\ny -> z\n", "could be part of another format"},
           {"x -> y -> z\nz -> w\n", "give each edge a line of its own"},
           {"x <-> y\n", "an arrow may only point right"},
           {"graph\n[\n node [\n id 1\n ]\n]\n", "like GML"},
           {"<?xml version='1.0'?>\n<graphml>\n</graphml>\n", "like GraphML"},
           {"% towns\n*Vertices 2\n1 x\n2 y\n*Edges\n1 2\n", "like Pajek"},
           {"1 x\n2 y\n#\n1 2\n", "like TGF"},
           {"# x\ny\nz\n# y\nz\n", "like LGL"},
           {"5 3\n2\n1 3\n2 5\n\n3\n", "like METIS"},
           {"4 4\n2 4\n1 3\n2 4\n1 3\n", "like METIS"},
           {"[[1, 2],\n [2, 3]]\n", "like JSON"},
           {"[\n [\n  1,\n  2\n ],\n [\n  2,\n  3\n ]\n]\n", "part of another format"},
           {"% bip unweighted\n1 1\n1 2\n", "like KONECT bip"},
           {"{\n \"nodes\": [\n", "like JSON"},
           {"3\n1 1\n1 2\n0\n", "like adjlist with counts"},
           {"2\n2 1\n1 2\n3 1\n2 3\n", "add format=contest"},
           {"Sample Input\n3 2\n1 2\n2 3\n", "add format=contest"},
           {"3\n2\n1 2\n2 3\n", "add format=contest"},
           {"3 2\n1 2 5\n2 3 5\n", "add format=contest"},
           {"011\n100\n100\n", "add format=matrix"},
           {"#####\n#S  #\n#####\n", "add format=grid"},
           {"x-y\ny-z\nz-w\n", "would be one vertex"},
           {"x,Gate # 7\nGate # 7,y\n", "this # could begin a comment"},
           {"id,to,from\n1,x,y\n", "as in columns="}}) {
    for (const FormatKeys& keys : {FormatKeys{}, with_header}) {
      const std::string said = reading_of({bytes, "", keys});
      EXPECT_THAT(said, testing::AllOf(testing::StartsWith("line "), HasSubstr(advice))) << bytes;
      EXPECT_THAT(said, testing::Not(HasSubstr("header=yes"))) << bytes;
    }
  }
}

// Large enough to go on past the opening that tells the format.
TEST(GraphFormats, GiveTheSameRandomGraph) {
  constexpr int n = 400;
  Random random(3);
  std::string pairs;
  std::string dimacs;
  std::vector<std::string> rows(n, std::string(n, '0'));
  std::string graph6{'~', '?', static_cast<char>('?' + n / 64), static_cast<char>('?' + n % 64)};
  std::size_t m = 0;
  for (std::size_t b = 0, bit = 0; b < n; ++b) {
    for (std::size_t a = 0; a < b; ++a, ++bit) {
      if (bit % 6 == 0) graph6 += '?';
      if (random.between(0, 1) == 0) continue;
      graph6.back() = static_cast<char>(graph6.back() + (32 >> bit % 6));
      rows[a][b] = '1';
      pairs += fmt::format("{} {}\n", a + 1, b + 1);
      dimacs += fmt::format("e {} {}\n", a + 1, b + 1);
      ++m;
    }
  }
  for (const FormatCase& file : std::vector<FormatCase>{
           {pairs, ""},
           {fmt::format("{} {}\n{}", n, m, pairs), "", as_contest},
           {fmt::format("p edge {} {}\n{}", n, m, dimacs), ""},
           {fmt::format("{0}coordinate pattern general\n{1} {1} {2}\n{3}", mtx_banner, n, m, pairs),
            ""},
           {fmt::to_string(fmt::join(rows, "\n")), "", as_matrix},
           {graph6, ""}}) {
    std::istringstream input(file.bytes);
    Budget budget;
    notation::Reader reader({}, Notes());
    std::vector<std::string> found(n, std::string(n, '0'));
    for (const Edge& edge : read_graph(input, "", file.keys, reader.reading(budget)).edges)
      found.at(edge.from).at(edge.to) = '1';
    EXPECT_TRUE(found == rows) << file.bytes.substr(0, 30);
  }
}

TEST(NamedGraphs, HaveTheirUsualEdges) {
  Budget budget;
  for (const auto& [name, graph] : std::vector<std::pair<std::string, std::string>>{
           {"path:0", ":"},
           {"Path:3", "1 2 3: 1-2 2-3"},
           {"cycle:4", "1 2 3 4: 1-2 1-4 2-3 3-4"},
           {"complete:3", "1 2 3: 1-2 1-3 2-3"},
           {"cube:2", "1 2 3 4: 1-2 1-3 2-4 3-4"},
           {"grid:2x3", "1 2 3 4 5 6: 1-2 1-4 2-3 2-5 3-6 4-5 5-6"},
           {"torus:2", "1 2 3 4: 1-2 1-3 2-4 3-4"},
           {"knights:2,3", "1 2 3 4 5 6: 1-6 3-4"},
           {"petersen:4,2", "1 2 3 4 5 6 7 8: 1-2 2-3 3-4 4-1 1-5 2-6 3-7 4-8 5-7 6-8"},
           {"edges:b-a-c,7", "7 b a c: b>a a>c"}}) {
    EXPECT_EQ(drawn(make_named_graph(name, budget)), graph);
  }
  for (const auto& [name, count] :
       std::vector<std::pair<std::string, std::size_t>>{{"kings:8", 210},
                                                        {"queens:8", 728},
                                                        {"knights:8", 168},
                                                        {"torus:3,5", 30},
                                                        {"cube:5", 80}}) {
    std::set<std::pair<Vertex, Vertex>> edges;
    for (const Edge& edge : make_named_graph(name, budget).edges) edges.emplace(edge.from, edge.to);
    EXPECT_EQ(edges.size(), count) << name;
  }
}

TEST(NamedGraphs, AreRefusedIfWrongOrTooLarge) {
  for (const auto& [name, message] : std::vector<std::pair<std::string, std::string>>{
           {"cycle:2", "column 7: a cycle has at least 3"},
           {"path:3,4", "takes one number"},
           {"grid:1,2,3", "write grid:r,c"},
           {"petersen:5,5", "write petersen:n,k"},
           {"edges:a->b", "write the edges like"},
           {"path:3 header=no", "leave out header=no"},
           {"path:0 at=1", "no vertex at all"},
           {"complete:6000", "at most 15000000 edges"},
           {"queens:4000", "at most 15000000 edges"},
           {"cube:10^30", "at most 20000000 vertices"},
           {"grid:2^32,2^32", "at most 20000000 vertices"}}) {
    EXPECT_THAT(error_of([&text = name] { Solver().solve("graph " + text); }), HasSubstr(message));
  }
  EXPECT_EQ(Solver().solve("geography grid:2000", {.limits = {.megabytes = 20}}).cause,
            Cause::memory);
}

TEST(NamedGraphs, NeedNoFileButYieldToOne) {
  const Answer answer = Solver().solve("geography grid:3,3", {.files = false});
  EXPECT_EQ(answer.moves.at(1).to, "geography grid:3,3 at=3");
  const ScratchFolder folder;
  folder.write("path:2", "x\n");
  EXPECT_THAT(shell("cd '" + folder.path("") + "'; lastmove solve geography path:2").out,
              HasSubstr("start at x"));
  const Counts counts = Solver().count({"geography grid:r,c", {"r=1..5", "c=1..4"}});
  EXPECT_EQ(counts.win, "6");  // those with an odd number of cells
}

TEST(GraphTerms, FollowTheDirectionOfTheirFormat) {
  const ScratchFolder folder;
  const auto at_two = [&](const std::string& bytes) {
    return Solver().solve("graph " + folder.write("g", bytes) + " at=2").outcome;
  };
  EXPECT_EQ(at_two("p edge 2 1\ne 1 2\n"), Outcome::draw);
  EXPECT_EQ(at_two("p sp 2 1\na 1 2 9\n"), Outcome::lose);
  EXPECT_EQ(at_two(mtx_banner + "coordinate pattern symmetric\n2 2 1\n2 1\n"), Outcome::draw);
  EXPECT_EQ(at_two(mtx_banner + "coordinate pattern general\n2 2 1\n2 1\n"), Outcome::win);
  const std::string stalk = folder.write("stalk", "010\n101\n010\n");
  EXPECT_EQ(Solver().solve("hackenbush " + stalk + " format=matrix ground=1").value, "2");
}

TEST(GraphTerms, NameACellByItsLetter) {
  const ScratchFolder folder;
  const std::string board =
      "geography " + folder.write("board", "oK#\n#.o\n") + " format=grid steps=8";
  EXPECT_EQ(Solver().solve(board + " at=K").position, board + " at=r1c2");
  for (const char* name : {" at=o", " at=r1c3", " at=r1c5", " at=1"})
    EXPECT_THAT(error_of([&] { Solver().solve(board + name); }), HasSubstr("has no vertex"));
}

TEST(GraphTerms, SeveralTokensAreASum) {
  const std::string graph = "graph edges:a-b,a-c,b-c";
  const Answer answer = Solver().solve(graph + " at=a,b,b");
  EXPECT_EQ(answer.position, fmt::format("{0} at=a + {0} at=b + {0} at=b", graph));
  EXPECT_EQ(answer.value, "2");
}

TEST(GraphTerms, ShareOneReadingOfTheirFile) {
  // A pipe can be read only once.
  const ScratchFolder folder;
  const std::string cases = folder.write("cases", "/dev/stdin at=a\n/dev/stdin at=b\n");
  EXPECT_EQ(shell("echo a b | lastmove batch graph --input " + cases).out, "win\nlose\n");
  EXPECT_EQ(shell("echo 1 2 | lastmove table 'geography /dev/stdin at=v' v=1..2").code, 0);
}

TEST(GraphTerms, TakeTheCallersGraphs) {
  const Options options{
      .files = false,
      .graphs = {{"g", {"x", "y", "z"}, {{0, 1}}}, {"", {"1", "2"}, {{1, 0}}, true}}};
  const Answer answer = Solver().solve("geography g at=x + graph at=1", options);
  EXPECT_EQ(answer.moves.at(0).to, "geography g at=y gone=x + graph at=1");
  EXPECT_THAT(error_of([] {
                Solver().solve("graph", {.graphs = {{"", {"x", "x"}}}});
              }),
              HasSubstr("a name of its own"));
  EXPECT_THAT(error_of([] {
                Solver().solve("graph", {.graphs = {{"", {"x"}, {{0, 1}}}}});
              }),
              HasSubstr("an edge ends at place 1"));
}

TEST(GraphTerms, ComeALineEachInTheGraph6Layout) {
  const std::string fenced = "```" + std::string(86, '?');  // 33 vertices
  const auto run = shell("lastmove batch geography --layout graph6",
                         ">>graph6<<A_\nBw\n\nB\n:Cdv\n" + fenced + "\n");
  EXPECT_EQ(run.out, "lose\nwin\nerror\nlose\nwin\n");
  EXPECT_THAT(run.err, HasSubstr("line 4: 'B' is not a whole graph"));
  EXPECT_THAT(shell("lastmove batch 'hackenbush ground=0' --layout graph6 --json", "Bw\n").out,
              HasSubstr(R"("hackenbush graph6:Bw ground=0")"));
  EXPECT_EQ(shell("lastmove batch 'nim 3' --layout graph6", "Bw\n").code, 2);
}

}  // namespace
}  // namespace lastmove::test
