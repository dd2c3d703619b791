// A graph file is answered in silence, or is refused with the key that settles its doubt.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

// The outcome, after any notes, or else the error. `term` has {} for the file.
std::string verdict_on(const std::string& bytes, const std::string& term) {
  const ScratchFolder folder;
  const std::string position = fmt::format(fmt::runtime(term), folder.write("graph", bytes));
  std::string said;
  const Options options{.note = [&](std::string_view note) { said += note; }};
  const std::string error =
      error_of([&] { said += name(Solver().solve(position, options).outcome); });
  return error == "no error" ? said : error;
}

TEST(GraphDoubts, AreNotRaisedByACleanFile) {
  // Each is a path on three vertices, on which whoever starts at an end wins.
  for (const std::string bytes : {"0,1\n1,2\n",
                                  "3 2\n2 1\n",
                                  "1\n2\n3\n1 2\n2 3\n",
                                  "s 1\n1 t\n",
                                  "1 2\n#\n2 3\n",
                                  "# a\na b\nb c\n",
                                  "C#,F#\nF#,Go\n",
                                  "#a,#b\n#b,#c\n",
                                  "12:30,13:45\n13:45,14:00\n",
                                  "Lyon (FR),Pisa (IT)\nPisa (IT),Oslo (NO)\n",
                                  "\"(0, 0)\",\"(0, 1)\"\n\"(0, 1)\",\"(1, 1)\"\n",
                                  "1.5 2.5\n2.5 3.5\n",
                                  "001 002\n002 003\n",
                                  "[[A]],[[B]]\n[[B]],[[C]]\n",
                                  "graph lr\nlr x\n",
                                  "a -- b\nb -- c\n",
                                  "1 2\n2 1\n1 3\n3 1\n",
                                  "My little graph\na,b\nb,c\n",
                                  "a b\n\t// a note\nb c\n",
                                  "a -> \"b \"\n\"b \" -> c\n",
                                  "# \xB1\xDF\na b\nb c\n",
                                  "Cafe\u0301,a\nb,Café\n"}) {
    EXPECT_EQ(verdict_on(bytes, "geography {}"), "win") << bytes;
  }
}

TEST(GraphDoubts, AreSettledByTheKeyThatTheyName) {
  struct Doubt {
    std::string bytes;
    std::string key;
    std::string outcome;  // with that key
    std::string term = "geography {}";
  };
  for (const Doubt& doubt : std::vector<Doubt>{
           {"Von;Nach\nUlm;Bonn\nBonn;Kiel\n", "header=yes", "win", "node-kayles {}"},
           {"Откуда,Куда\nа,б\n", "header=no", "lose", "node-kayles {}"},
           {"source,target\nsource,a\na,b\n", "header=yes", "win", "node-kayles {}"},
           {"node,peer\n1,2\n2,3\n", "header=yes", "win"},
           {"0,1\n7,8\n8,9\n", "header=yes", "win"},
           {"5 2\n1 2\n3 4\n", "format=contest", "win"},
           {"4 2\n1 2\n1 3\n1 4\n", "header=yes", "win"},
           {"4 3\n1 2\n2 3\n3 4\n1 2\n1 3\n", "header=yes", "lose", "graph {} at=4"},
           {",u,v\n0,1,3\n1,2,3\n", "format=edges", "win", "graph {} header=no columns=1,2 at=1"},
           {"# Undirected graph\n0 1\n1 2\n", "format=edges", "lose", "graph {} at=0"},
           {"\"a\",\"b\"\n\"b\",NA\n", "format=edges", "win"},
           {"a,b\nb,c #last\nc,d\n", "format=edges", "win"},
           {"a b 1\nb c 2\n", "columns=1,2", "win"},
           {"3 2\n1 2 9\n2 3 9\n", "format=contest", "win"},
           {"to,from\na,b\n", "columns=2,1", "win", "graph {} header=yes at=b"},
           {"1 2\n2 3\n0 0\n", "format=edges", "win"},
           {"1 2\n2 3\n3 4\nEND\n", "format=edges", "win"},
           {"1,2\n2,3\n3,4\n4,#REF!\n", "format=edges", "win"},
           {"1,2\n2,3\n3.0,4\n", "format=edges", "win"},
           {"a -> b\nb -> c (3)\na -> c (4)\n", "format=edges", "lose"},
           {"a -> b\nb -->|on| c\na --> c\n", "format=edges", "lose"},
           {"a,v1\na,b\nv１,b\n", "format=edges", "lose"},
           {"a,b\nb,c\n//c,d\n", "format=edges", "win"},
           {"a,b\nb,c\n,d\n", "format=edges", "win"},
           {"a - b\nb - c\n", "format=edges", "lose", "graph {} at=a"},
           {"a b\nb a\n", "format=edges", "lose", "hackenbush {} ground=a"},
           {"*.\n..\n", "walls=*", "win", "geography {} format=grid"},
           {"X.\n..\n", "walls=#", "lose", "geography {} format=grid"}}) {
    EXPECT_THAT(verdict_on(doubt.bytes, doubt.term),
                testing::AllOf(testing::StartsWith("line "), HasSubstr(doubt.key)))
        << doubt.bytes;
    EXPECT_EQ(verdict_on(doubt.bytes, doubt.term + " " + doubt.key), doubt.outcome) << doubt.bytes;
  }
}

TEST(GraphDoubts, AreSettledByAVertexThatTheTermNames) {
  const ScratchFolder folder;
  const Answer answer =
      Solver().solve("geography " + folder.write("graph", "a b\nc d\n") + " at=a");
  ASSERT_EQ(answer.outcome, Outcome::win);
  EXPECT_THAT(answer.moves.at(0).to, HasSubstr(" header=no"));
  EXPECT_EQ(Solver().solve(answer.moves.at(0).to).outcome, Outcome::lose);
}

TEST(GraphDoubts, ARowOfNamesIsNoTitle) {
  for (const std::string bytes :
       {"New York Boston\nBoston Albany\n", "a b c\nd e\ne f\n", "Friends\nAnn,Bob\nCy,Di\n"})
    EXPECT_THAT(verdict_on(bytes, "geography {}"), HasSubstr("could be a title, or list vertices"));
  EXPECT_EQ(verdict_on("root\n1 2\n2 3\n3 4\n", "geography {}"), "lose");
  EXPECT_EQ(verdict_on("root\n1 2\n2 3\n3 4\n", "geography {} format=edges header=no"), "win");
}

TEST(GraphDoubts, OutlastAHeaderThatWouldLoseSomething) {
  for (const auto& [bytes, fault] : std::vector<std::pair<std::string, std::string>>{
           {"5 1\n1 2\n", "write format=contest in place of header=yes"},
           {"# from to\n1 2\n2 3\n", "the header could be this comment"},
           {"u,v\na,b\nu,v\nb,c\n", "line 3: "}}) {
    EXPECT_THAT(verdict_on(bytes, "geography {} header=yes"), HasSubstr(fault)) << bytes;
  }
}

}  // namespace
}  // namespace lastmove::test
