// Counts the winning first moves with LEMON's maximum matching.
//
//   lemon_baseline cards N      the deck 1..N
//   lemon_baseline edges        pairs of vertex numbers on standard input
#include <lemon/matching.h>
#include <lemon/smart_graph.h>

#include <algorithm>
#include <cstdio>
#include <string>

using Graph = lemon::SmartGraph;

int main(int argc, char** argv) {
  Graph graph;
  const auto join = [&](int a, int b) {
    while (graph.nodeNum() <= std::max(a, b)) graph.addNode();
    graph.addEdge(Graph::nodeFromId(a), Graph::nodeFromId(b));
  };
  if (argc == 3) {
    const int n = std::stoi(argv[2]);
    for (int a = 1; a <= n; ++a) {
      for (int b = 2 * a; b <= n; b += a) join(a - 1, b - 1);
    }
  } else {
    for (int a = 0, b = 0; std::scanf("%d %d", &a, &b) == 2;) join(a, b);
  }

  lemon::MaxMatching<Graph> matching(graph);
  matching.run();
  int winning = 0;
  for (Graph::NodeIt v(graph); v != lemon::INVALID; ++v) {
    if (matching.status(v) == lemon::MaxMatching<Graph>::EVEN) ++winning;
  }
  std::printf("%d\n", winning);
}
