#include <gtest/gtest.h>

#include <sstream>

#include "notation/graphs/formats.hpp"
#include "notation/position_reader.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

// The vertices in order and then the edges, or else the error.
std::string graph_in(const std::string& bytes, std::optional<bool> header = std::nullopt) {
  std::string summary;
  const std::string error = error_of([&] {
    std::istringstream input(bytes);
    Budget budget;
    notation::Reader reader({}, Notes());
    const EdgeList list = read_graph(input, "", {.header = header}, reader.reading(budget));
    for (Vertex v = 0; v < list.names.size(); ++v) summary += list.names.name(v) + "|";
    for (const Edge& edge : list.edges)
      summary += " " + std::to_string(edge.from) + std::to_string(edge.to);
  });
  return summary.empty() ? error : summary;
}

TEST(GraphFile, IsReadHoweverItWasSaved) {
  for (const std::string bytes :
       {"1 2\n2 3\n", "1\t2\r\n2\t3", "\uFEFF1,2\r2;3\r", " 1 , 2 ,\n,,\n\n2  3\n",
        "\"1\",\"2\"\n\"2\" \"3\"", "１，２\n2、3", "# edges\n1 2 # the first\n2 3",
        "sep=;\n1;2\n2;3", "[1, 2],\n(2 3)", "1 -> 2;\n2--3", "1 - 2\n2→3", "1 --> 2\n2=>3",
        "```\n1 2\n2 3\n```", "The edges:\n1 2\n2 3", "My little graph\n1 2\n2 3",
        "Edges\n1 2\n2 3", "Edges,,\n1,2,\n2,3,", "1 2\t\n2 3,",
        "\u200E1 2\u200D\n2\u202C 3\n\x1A\x1A"}) {
    EXPECT_EQ(graph_in(bytes), "1|2|3| 01 12") << bytes;
  }
}

TEST(GraphFile, KeepsNamesRepeatsAndLoops) {
  for (const auto& [bytes, graph] :
       Cases{{"北京,上海\n上海,Zoë\n", "北京|上海|Zoë| 01 12"},
             {"New York,Rio\nRio,\"say \"\"hi\"\"\"\n", "New York|Rio|say \"hi\"| 01 12"},
             {"a A\na A\na a\nz\n", "a|A|z| 01 01 00"},
             {"b 10\n9 01\n12345678901 b\n", "9|10|12345678901|b|01| 31 04 23"},
             {"u v\nv w\n", "u|v|w| 01 12"},
             {"Zoë,a\nb,Zoe\u0308\n", "Zoë|a|b| 01 20"}}) {
    EXPECT_EQ(graph_in(bytes), graph);
  }
}

TEST(GraphFile, AsksAboutAFirstLineThatCouldBeAHeader) {
  for (const std::string first :
       {"from,to", "Source Target", "起点,终点", "3 2", "5", "Left,Right", "My graph"}) {
    const std::string bytes = first + "\n1 2\n2 3\n";
    EXPECT_THAT(graph_in(bytes), HasSubstr("line 1: '" + first + "' could be a header"));
    EXPECT_EQ(graph_in(bytes, true), "1|2|3| 01 12");
  }
  for (const std::string first :
       {"city1,city2", "出发地,目的地", "父节点,子节点", "Departure,Arrival"})
    EXPECT_THAT(graph_in(first + "\nann,bob\n"), HasSubstr("could be a header"));
  EXPECT_EQ(graph_in("3 2\n1 2\n2 3\n", false), "1|2|3| 21 01 12");
  EXPECT_EQ(graph_in("Roads\nfrom,to\na,b\n", true), "a|b| 01");
  EXPECT_EQ(graph_in("3 2 1\n1 2\n2 3\n", true), "1|2|3| 01 12");
}

TEST(GraphFile, RefusesWhatItCannotBeSureOf) {
  for (const auto& [bytes, message] :
       Cases{{"1 2\n2 3 7\n", "line 2: '2 3 7' holds 3 names"},
             {"Rio,New York\nRio,Oslo\nSan Jose\n", "line 3: a space in 'San Jose'"},
             {"1,2\n2 3,4\n", "line 2: a space in '2 3,4'"},
             {"a b\nb \"c\n", "line 2, column 3: this quote is never closed"},
             {"a b\nb<->c\n", "line 2, column 1: an arrow may only point right"},
             {"a b\nb <- c\n", "line 2, column 3: an arrow may only point right"},
             {"1: 2\n2: 3\n", "line 1, column 1: '1:' could be part of another format"},
             {"digraph {\na -> b\n}", "line 1: this looks like DOT"},
             {"1\n4 3\n1 2\n2 3\n3 4\n", "line 1: this could be in the format contest"},
             {"??,a\n??,b\n", "line 1, column 1: '?\?' seems to have lost characters"},
             {"\xB1\xB1\xBE\xA9,\xB1\n", "line 1: this line is not in UTF-8"},
             {"a b\nb " + std::string(1'000'000, 'c'),
              "line 2: a line is one edge, and may hold at most"},
             {"# nothing\n", "there is no vertex"}}) {
    EXPECT_THAT(graph_in(bytes), HasSubstr(message));
  }
}

TEST(GraphFile, NamesArePrintedSoThatTheyReadBack) {
  const ScratchFolder folder;
  const std::string path = folder.write(
      "my + graph.csv", "a=b,\"c,d\"\n\"c,d\",\"e \"\"f\"\"\"\n\"e \"\"f\"\"\",+\n+,甲，乙\n");
  std::string position = "geography \"" + path + "\" at=a=b";
  EXPECT_THAT(error_of([&] { Solver().solve(position); }),
              HasSubstr("line 4: in '" + path + "', '+,甲，乙' holds 3 names"));
  folder.write("my + graph.csv",
               "a=b,\"c,d\"\n\"c,d\",\"e \"\"f\"\"\"\n\"e \"\"f\"\"\",+\n+,\"甲，乙\"\n");
  for (int move = 0; move < 4; ++move) {
    position = Solver().moves(position).moves.at(0).to;
    EXPECT_EQ(Solver().solve(position).position, position);
  }
  EXPECT_THAT(position, testing::EndsWith(R"( at="甲，乙" gone="a=b","c,d","e ""f""","+")"));
}

TEST(GraphFile, FaultsInTheTermAreRefused) {
  const std::string house = " examples/graphs/house.txt";
  for (const auto& [position, message] :
       Cases{{"graph at=1", "the name of a file must follow"},
             {"graph nowhere.txt", "column 7: cannot read 'nowhere.txt'"},
             {"graph" + house + " at=attic", "column 36: the graph has no vertex 'attic'"},
             {"geography" + house + " at=left,right", "only one name"},
             {"geography" + house + " gone=left,", "a name must follow"},
             {"geography" + house + " header=1", "yes or no"},
             {"hackenbush" + house, "ground="},
             {"hackenbush" + house + " ground=left gone=8", "the graph has 7"}}) {
    EXPECT_THAT(error_of([&, &text = position] { Solver().solve(text); }), HasSubstr(message));
  }
  EXPECT_THAT(error_of([&] { Solver().solve("graph" + house, {.files = false}); }),
              HasSubstr("no file may be opened"));
}

TEST(GraphFile, ArgumentsWithSpacesNeedOnlyTheShellsQuotes) {
  const ScratchFolder folder;
  const std::string path = folder.write("two words.csv", "Rio,New York\nNew York,Oslo\n");
  EXPECT_THAT(shell("lastmove solve graph '" + path + "' at='New York'").out,
              HasSubstr("move to Oslo"));
  const std::string rules =
      folder.write("two words.lua", "function moves(n) if n >= params[1] then move(0) end end");
  EXPECT_THAT(shell("lastmove solve '" + rules + ":3' 2").out, HasSubstr("lose"));
}

}  // namespace
}  // namespace lastmove::test
