#include "notation/graphs/vertex_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/bit_set.hpp"
#include "base/text.hpp"
#include "notation/scanner.hpp"

namespace lastmove {
namespace {

// A name is verbatim, but for how its accents were saved, and a number in full-width digits.
std::string_view usual_form(std::string_view name, std::string& changed) {
  if (is_ascii(name)) return name;
  notation::Scanner text(name);
  changed = text.digits();
  if (!text.at_end()) changed = composed(name);
  return changed;
}

std::optional<Vertex> small_number(std::string_view name) {
  if (name.size() > 8 || !is_numeral(name)) return std::nullopt;
  return static_cast<Vertex>(notation::value_of_digits(name));
}

// Empty unless the name is like r2c3.
std::string cell_number(std::string_view name, Vertex columns) {
  const std::size_t c = name.find('c');
  if (!name.starts_with('r') || c == std::string_view::npos) return "";
  const std::uint64_t row = small_number(name.substr(1, c - 1)).value_or(0);
  const std::uint64_t column = small_number(name.substr(c + 1)).value_or(0);
  if (row == 0 || column == 0 || column > columns) return "";
  return std::to_string((row - 1) * columns + column - 1);
}

}  // namespace

bool is_numeral(std::string_view name) {
  return !name.empty() && (name[0] != '0' || name.size() == 1) &&
         std::ranges::all_of(name, [](char c) { return c >= '0' && c <= '9'; });
}

Vertex VertexNames::add(std::string_view name) {
  std::string changed;
  if (!is_ascii(name) && !index_of_word_.contains(name)) name = usual_form(name, changed);
  if (const auto number = small_number(name)) return add_small(*number);
  if (const auto known = index_of_word_.find(name); known != index_of_word_.end())
    return small + known->second;
  const auto index = static_cast<Vertex>(words_.size());
  index_of_word_.emplace(words_.emplace_back(name), index);
  ++size_;
  bytes_ += 160 + name.size();
  return small + index;
}

void VertexNames::put_first(std::span<const std::string> names) {
  for (const std::string& name : names) {
    if (const Vertex word = add(name); word >= small) first_words_.push_back(word - small);
  }
}

std::optional<Vertex> VertexNames::stand_in(std::string_view name) const {
  std::string changed;
  name = usual_form(name, changed);
  if (const auto number = small_number(name))
    return has_bit(small_, *number) ? number : std::nullopt;
  const auto found = index_of_word_.find(name);
  return found == index_of_word_.end() ? std::nullopt : std::optional(small + found->second);
}

void VertexNames::settle(std::span<Edge> edges, Budget& budget) {
  stand_ins_.reserve(size_);
  for (Vertex word = 0; word < small_.size(); ++word) {
    small_before_.push_back(static_cast<Vertex>(stand_ins_.size()));
    for (std::uint64_t bits = small_[word]; bits != 0; bits &= bits - 1) {
      stand_ins_.push_back(64 * word + static_cast<Vertex>(std::countr_zero(bits)));
    }
  }
  std::vector<Vertex> order(words_.size());
  std::iota(order.begin(), order.end(), 0);
  auto later = order.begin();
  for (const Vertex word : first_words_)
    later = std::stable_partition(later, order.end(), [&](Vertex i) { return i == word; });
  const auto names = std::stable_partition(order.begin(), order.end(),
                                           [&](Vertex i) { return is_numeral(words_[i]); });
  std::ranges::sort(order.begin(), names, {}, [&](Vertex i) {
    budget.spend();
    return std::pair(words_[i].size(), std::string_view(words_[i]));
  });
  vertex_of_word_.resize(order.size());
  for (const Vertex index : order) {
    vertex_of_word_[index] = static_cast<Vertex>(stand_ins_.size());
    stand_ins_.push_back(small + index);
  }
  for (Edge& edge : edges) {
    budget.spend();
    edge = {vertex_for(edge.from), vertex_for(edge.to)};
  }
}

Vertex VertexNames::vertex_for(Vertex stand_in) const {
  if (stand_in >= small) return vertex_of_word_[stand_in - small];
  const std::uint64_t lower = small_[stand_in / 64] & ((std::uint64_t{1} << stand_in % 64) - 1);
  return small_before_[stand_in / 64] + static_cast<Vertex>(std::popcount(lower));
}

std::optional<Vertex> VertexNames::find(std::string_view name) const {
  const auto found = stand_in(columns_ == 0 ? std::string(name) : cell_number(name, columns_));
  return found ? std::optional(vertex_for(*found)) : std::nullopt;
}

std::string VertexNames::name(Vertex v) const {
  if (columns_ > 0)
    return fmt::format("r{}c{}", stand_ins_[v] / columns_ + 1, stand_ins_[v] % columns_ + 1);
  return stand_ins_[v] < small ? std::to_string(stand_ins_[v]) : words_[stand_ins_[v] - small];
}

}  // namespace lastmove
