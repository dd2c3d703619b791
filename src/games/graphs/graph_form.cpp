#include "games/graphs/graph_form.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/bit_set.hpp"
#include "games/graphs/nauty.hpp"

namespace lastmove {

// It spells out the whole graph, so equal forms are the same game whatever order nauty gives.
std::optional<std::string> graph_form(
    std::string_view game, const std::vector<bool>& is_present,
    FunctionRef<void(FunctionRef<void(matching::Edge)>)> each_edge, Budget& budget,
    std::span<const matching::Vertex> marked) {
  constexpr std::size_t most_vertices = 4096;
  const auto size = static_cast<std::size_t>(std::ranges::count(is_present, true));
  if (size == 0 || size > most_vertices) return std::nullopt;
  budget.spend(1 + is_present.size() / 256 + size * size / 64);
  budget.require_memory(2.0 * static_cast<double>(is_present.size()) +
                        static_cast<double>(size * size) / 2);
  std::vector<std::uint16_t> number(is_present.size());
  for (std::size_t v = 1; v < number.size(); ++v)
    number[v] = static_cast<std::uint16_t>(number[v - 1] + (is_present[v - 1] ? 1 : 0));
  VertexSets neighbours(size, (size + 63) / 64);
  each_edge([&](matching::Edge edge) {
    if (edge.from == edge.to || !is_present[edge.from] || !is_present[edge.to]) return;
    set_bit(neighbours[number[edge.from]], number[edge.to]);
    set_bit(neighbours[number[edge.to]], number[edge.from]);
  });
  std::vector<std::size_t> colours(size);
  for (const matching::Vertex v : marked) colours[number[v]] = 1;
  const auto order = canonical_order(neighbours, colours, budget);
  if (!order) return std::nullopt;

  std::string form = fmt::format("{} {} {} ", game, size, marked.size());
  const std::size_t start = form.size();
  form.resize(start + size * size / 16 + 1);
  for (std::size_t later = 0, bit = 0; later < size; ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier, ++bit) {
      if (has_bit(neighbours[(*order)[later]], (*order)[earlier]))
        form[start + bit / 8] = static_cast<char>(form[start + bit / 8] | 1 << bit % 8);
    }
  }
  return form;
}

}  // namespace lastmove
