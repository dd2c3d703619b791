#include "notation/graphs/graph_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "host/files.hpp"
#include "notation/term_parts.hpp"

namespace lastmove {
namespace {

const InputGraph* find_given(const std::string& name, const notation::Reading& reading) {
  const auto found = std::ranges::find(reading.graphs.given, name, &InputGraph::name);
  return found == reading.graphs.given.end() ? nullptr : &*found;
}

notation::TypedName read_graph_name(notation::TermReader& reader) {
  notation::CallersGraphs& graphs = reader.reading().graphs;
  notation::Scanner ahead = reader.place();
  ahead.skip(notation::is_space);
  const bool has_implied = !graphs.implied.empty() || find_given("", reader.reading()) != nullptr;
  if (has_implied && reader.place().peek() != ':') {
    reader.text() = ahead;
    if (ahead.at_end() || ahead.peek() == '+' || reader.is_at_key()) {
      graphs.has_used_implied = true;
      return {ahead, graphs.implied};
    }
  }
  return read_file_name(reader);
}

EdgeList list_of(const InputGraph& graph, Budget& budget) {
  require_graph_size(graph.vertices.size(), graph.edges.size());
  EdgeList list{.is_directed = graph.directed};
  std::vector<Vertex> stand_ins;
  for (const std::string& name : graph.vertices) {
    budget.spend();
    budget.require_memory(static_cast<double>(list.bytes()));
    stand_ins.push_back(list.names.add(name));
    if (name.empty() || list.names.size() < stand_ins.size())
      throw BadInput(
          msg("each vertex needs a name of its own, which '{}' is not", printable(name)));
  }
  for (const auto& [from, to] : graph.edges) {
    if (std::max(from, to) >= stand_ins.size())
      throw BadInput(msg("an edge ends at place {}, but the graph has {} vertices, counted from 0",
                         std::max(from, to), stand_ins.size()));
    list.add({stand_ins[from], stand_ins[to]}, budget);
  }
  list.names.settle(list.edges, budget);
  return list;
}

}  // namespace

Vertex GraphFile::vertex(const notation::TypedName& name) const {
  if (const auto found = names.find(name.text)) return *found;
  if (const auto alias = aliases.find(name.text); alias != aliases.end()) return alias->second;
  if (size() == 0) name.place.fail(msg("the graph has no vertex at all"));
  name.place.fail(msg("the graph has no vertex '{}': name one that it has, such as {}",
                      printable(name.text), printable(spelled(0))));
}

std::vector<Vertex> GraphFile::vertices(std::span<const notation::TypedName> list) const {
  std::vector<Vertex> found;
  for (const notation::TypedName& name : list) found.push_back(vertex(name));
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

std::string GraphFile::spelled(std::string_view key, std::span<const Vertex> list) const {
  std::string words;
  for (const Vertex v : list)
    words += (words.empty() ? fmt::format(" {}=", key) : ",") + spelled(v);
  return words;
}

GraphSource::GraphSource(notation::TermReader& reader, EdgeUse use,
                         std::initializer_list<std::string_view> keys,
                         FunctionRef<void(std::string_view key)> read_value)
    : reader_(reader), name_(read_graph_name(reader)), keys_{.use = use} {
  std::vector<std::string_view> known(keys);
  known.insert(known.end(), FormatKeys::all.begin(), FormatKeys::all.end());
  while (const auto key = reader.next_key(known)) {
    if (keys_.read(*key, reader)) continue;
    const notation::Scanner start = reader.place();
    read_value(*key);
    notation::Scanner value(reader.place().since(start));
    do keys_.named.push_back(composed(read_name(value, [](char32_t c) { return c == ','; }).text));
    while (value.accept(','));
  }
  reader.finish();  // a mistake in the rest of the term should not wait for a long file

  const std::string& name = name_.text;
  is_file_ = find_given(name, reader.reading()) == nullptr &&
             (!is_named_graph(name) || (reader.reading().may_open_files && host::exists(name)));
  if (!is_file_ && !keys_.text().empty())
    name_.place.fail(msg("this graph is no file, so leave out{}", keys_.text()));
  // The commas of grid:3,4 need no quotes.
  notation::Scanner word(name);
  word.skip_until(notation::is_space);
  const bool is_bare = is_named_graph(name) && word.at_end();
  if (!name.empty())
    text_ = " " + (is_bare ? name : notation::quoted_if_needed(name)) + keys_.text();
}

GraphFile GraphSource::read() const {
  const notation::Reading& reading = reader_.reading();
  if (is_file_) {
    EdgeList list;
    read_file(name_, reading,
              [&](std::istream& input) { list = read_graph(input, name_.text, keys_, reading); });
    std::string text = text_ + list.settled_by;
    return {std::move(list), std::move(text)};
  }
  const InputGraph* given = find_given(name_.text, reading);
  try {
    return {given ? list_of(*given, reading.budget) : make_named_graph(name_.text, reading.budget),
            text_};
  } catch (const InputError& error) {
    name_.place.fail(why(error));
  }
}

Message token_move(const GraphFile& file, bool is_first, Vertex to) {
  return {is_first ? phrase("start at {}") : phrase("move to {}"), file.spelled(to)};
}

}  // namespace lastmove
