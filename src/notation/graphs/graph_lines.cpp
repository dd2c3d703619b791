#include "notation/graphs/graph_lines.hpp"

#include "base/text.hpp"

namespace lastmove {

GraphLines::GraphLines(std::istream& input, const notation::Reading& reading)
    : lines_(input, reading.budget, reading.encoding), budget_(reading.budget) {
  constexpr std::size_t opening_bytes = 1 << 20;
  for (std::size_t bytes = 0; !is_whole_ && bytes < opening_bytes;) {
    const auto line = lines_.next();
    is_whole_ = !line;
    if (!line) break;
    budget().require_memory(static_cast<double>(bytes += line->size() + 32));
    opening_.emplace_back(*line);
  }
  for (const std::string& line : opening_) {
    if (!notation::is_empty_row(line) && !line.starts_with('%')) rows_.emplace_back(line);
  }
}

void GraphLines::require_utf8(std::size_t number) const {
  if (number == number_ || number - 1 < opening_.size())
    host::require_utf8(number == number_ ? last_ : opening_[number - 1], number);
}

std::optional<std::string_view> GraphLines::next_row() {
  while (const auto line = next()) {
    if (line->empty() || line->front() == '%') continue;
    const bool is_plain = line->front() >= '0' && line->front() <= '9';
    if (!is_plain && notation::is_empty_row(*line)) continue;
    is_past_titles_ = is_past_titles_ || !notation::is_title(*line);
    if (is_past_titles_) return line;
  }
  return std::nullopt;
}

std::string Words::word() {
  std::string word;
  if (at_end()) return word;
  for (; !text_.at_end() && !notation::is_separator(text_.peek()); text_.advance())
    text_.peek() < 0x80 ? word += static_cast<char>(text_.peek()) : word += text_.typed();
  return lower_case(word);
}

void Words::refuse_vertex(Vertex least, std::size_t most) const {
  throw BadInput(msg("'{}' should give an edge as two whole numbers from {} to {}",
                     printable(line_), least, most));
}

}  // namespace lastmove
