// Names of files and vertices. They are verbatim, and stand in double quotes where they need to.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "notation/scanner.hpp"

namespace lastmove::notation {

struct TypedName {
  Scanner place;
  std::string text;
};

/// Reads a text in double quotes, if one starts here. As in CSV, a quote inside it is doubled.
std::optional<std::string> read_quoted(Scanner& text);

/// Reads a quoted text, or else all that comes before the first character that ends it.
template <class Predicate>
TypedName read_name(Scanner& text, Predicate ends_it) {
  const Scanner start = text;
  if (auto quoted = read_quoted(text)) return {start, std::move(*quoted)};
  text.skip_until(ends_it);
  return {start, std::string(text.since(start))};
}

/// In double quotes, as `read_quoted` takes it.
std::string quoted(std::string_view name);

/// The name as a position must spell it.
std::string quoted_if_needed(std::string_view name);

}  // namespace lastmove::notation
