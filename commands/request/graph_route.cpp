// The text of a graph file as a position that needs no file, so that it fits in an address.
#include <set>
#include <sstream>

#include "app/api/call.hpp"
#include "base/text.hpp"
#include "commands/request/routes.hpp"
#include "model/figure.hpp"
#include "notation/graphs/graph_file.hpp"

namespace lastmove::request {
namespace {

// As `edges:` can spell them.
std::vector<std::string> plain_names(const GraphFile& file) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (Vertex v = 0; v < file.size(); ++v) {
    std::string& name = names.emplace_back();
    const std::string given(file.names.name(v));
    for (notation::Scanner text(given); !text.at_end(); text.advance()) {
      notation::Scanner next = text;
      next.advance();
      const bool is_plain = notation::is_letter(text.peek()) || notation::is_digit(text.peek());
      name += is_plain ? next.since(text) : "_";
    }
    while (!taken.insert(name).second) name += '_';
  }
  return names;
}

}  // namespace

std::string graph_route(const Fields& fields) {
  api::Call call(fields.options());
  Budget budget = call.budget();
  std::istringstream input(fields.text("text"));
  const std::string format = fields.text("format");
  const std::string game = fields.text("game");
  FormatKeys keys{.format = format,
                  .use = game == "graph"        ? EdgeUse::leads
                         : game == "hackenbush" ? EdgeUse::counts
                                                : EdgeUse::joins};
  const std::string more = fields.typed("keys").value_or("");
  notation::Scanner typed(more);
  Budget::Reservation held(budget, 0);
  notation::TermReader reader(typed, typed, "header=no", call.reader().reading(budget), held);
  while (const auto key = reader.next_key(FormatKeys::all)) keys.read(*key, reader);
  reader.finish();
  GraphFile file{read_graph(input, "", keys, call.reader().reading(budget))};
  if (game == "hackenbush") file.drop_mirror_images(budget);
  if (!fits_a_figure(file.size(), file.edges.size()))
    throw BadInput(
        msg("this graph is too large to draw: solve it with the program").due_to(Cause::limit));

  const std::vector<std::string> names = plain_names(file);
  std::string position = game + " edges:";
  std::vector<bool> is_joined(names.size());
  for (const auto [from, to] : file.edges) {
    position += names[from] + '-' + names[to];
    position += game == "graph" && !file.is_directed ? '-' + names[from] + ',' : ",";
    is_joined[from] = is_joined[to] = true;
  }
  for (std::size_t v = 0; v < names.size(); ++v) position += is_joined[v] ? "" : names[v] + ',';
  position.pop_back();
  if (game == "hackenbush" && !names.empty()) position += " ground=" + names[0];
  return json_object([&](JsonWriter& json) { json.field("position", position); });
}

}  // namespace lastmove::request
