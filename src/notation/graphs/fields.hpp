// The names on one line of an edge list.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "notation/scanner.hpp"

namespace lastmove {

struct EdgeRow {
  std::size_t number = 0;  // of its line
  std::string text;

  std::vector<std::string> names;
  std::size_t cells = 0;          // in a table
  std::size_t empty_columns = 0;  // before the first name
  bool has_empty_corner = false;  // its first cell, in a table that has its ends elsewhere
  bool split_at_spaces = false;
  bool has_spaced_name = false;  // outside quotes
  bool has_arrow = false;
  bool has_headless_arrow = false;  // as in "a -- b"

  std::string quoted() const { return "'" + printable(text) + "'"; }
};

[[noreturn]] void refuse_foreign_syntax(const notation::Scanner& start, std::string_view name);
/// Throws InputError if an encoding has spoilt the name, which could make two names the same.
void refuse_lost_characters(const notation::Scanner& start, std::string_view name);

/// A table has one: a tab, or else the commoner of comma and semicolon, if most rows have it; or
/// else a space.
char32_t table_delimiter(std::span<const std::string_view> rows);

// These two fill in the row from its text. They return false if that ends inside double quotes.

/// Splits at commas, semicolons, tabs and arrows, or where these give only one name, at spaces.
/// Leaves out empty fields, brackets around the whole line, a comment and networkx's attributes.
bool split_names(EdgeRow& row);

/// Splits a row of a table at this one character, and keeps the empty cells.
bool split_cells(EdgeRow& row, char32_t delimiter);

}  // namespace lastmove
