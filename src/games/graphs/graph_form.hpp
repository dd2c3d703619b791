#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/function_ref.hpp"
#include "math/matching/adjacency_graph.hpp"

namespace lastmove {

/// A Term::normal_form for a game on the vertices that are present, of which some may be marked.
/// `each_edge` offers the edges, either way round. Nothing for a large graph.
std::optional<std::string> graph_form(
    std::string_view game, const std::vector<bool>& is_present,
    FunctionRef<void(FunctionRef<void(matching::Edge)>)> each_edge, Budget& budget,
    std::span<const matching::Vertex> marked = {});

}  // namespace lastmove
