// The cases of a batch file, in the layouts that contests use.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/basics.hpp"
#include "notation/content_lines.hpp"
#include "notation/items.hpp"

namespace lastmove::notation {

struct Case {
  std::size_t line = 0;
  std::string_view text;  // valid until the next case is read
  std::optional<InputError> error;
};

class CaseReader {
 public:
  /// `is_position` tells a first case from a title.
  CaseReader(std::istream& input, bool has_case_count, bool counted, Notes& notes,
             FunctionRef<bool(std::string_view)> is_position)
      : lines_(input, notes),
        has_case_count_(has_case_count),
        counted_(counted),
        notes_(notes),
        is_position_(is_position) {}

  /// Throws InputError when it cannot tell where the next case begins, or the counts are wrong.
  std::optional<Case> next();

 private:
  std::optional<Case> next_line();
  std::optional<Case> next_counted();
  bool reach_a_token();
  Integer read_token();
  std::size_t read_count(const char* of_what);

  ContentLines lines_;
  bool has_case_count_;
  bool counted_;
  Notes& notes_;
  FunctionRef<bool(std::string_view)> is_position_;
  std::optional<std::size_t> promised_;
  std::size_t delivered_ = 0;
  Scanner line_{""};
  bool line_has_spaces_ = false;
  std::optional<ItemList> items_;
  std::string numbers_;
};

/// Reads a line of plain numbers below 2^63 between spaces, fast. False if it holds anything else.
bool read_plain_numbers(std::string_view line, std::vector<std::int64_t>& numbers);

}  // namespace lastmove::notation
