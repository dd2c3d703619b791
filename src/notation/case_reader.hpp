// The cases of a batch that has one on each line.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lastmove/lastmove.hpp"
#include "notation/layout_check.hpp"
#include "notation/position_reader.hpp"
#include "notation/reading.hpp"

namespace lastmove::notation {

/// What it views is valid until the next case is read.
struct Case {
  std::size_t line = 0;
  std::string_view text;
  std::span<const std::int64_t> numbers;  // if the text is only plain numbers
  std::optional<BadInput> error;
  std::optional<Message> stopped;  // why it could not be read within the limits
};

/// What the readers of a batch share: its lines, and the checks of the input as a whole.
class BatchInput {
 public:
  /// `limits` are those of each case. Borrows the layout and the reader.
  BatchInput(std::istream& input, const Layout& layout, const Limits& limits, Reader& reader,
             LayoutCheck layout_check);

  bool lacks_count() const { return layout_.cases && !promised_; }
  /// `count` is nothing at the end of the input. Throws InputError if it is no number of cases.
  void announce(const std::optional<Integer>& count);
  /// Throws InputError if all that were announced have come.
  void begin_case(const Scanner& place);
  /// Stands for a case whose line was too long. Unless that line `was_whole_case`, it is not known
  /// where the next begins, and the input has ended.
  Case give_up(const OutOfReach& stop, bool was_whole_case);
  bool has_given_up() const { return has_given_up_; }

  /// Throws InputError if cases are missing, or the input could be read in another way.
  void finish();
  /// The same after the case of zeros. `has_more` is whether anything follows that.
  void finish_at_zeros(bool has_more);

  Budget budget;
  Commas& commas;
  ContentLines lines;
  LayoutCheck check;

 private:
  const Layout& layout_;
  std::optional<std::uint64_t> promised_;
  std::uint64_t delivered_ = 0;
  bool has_given_up_ = false;
};

class CaseReader {
 public:
  /// Borrows both. `is_position` tells a first case from a title.
  CaseReader(BatchInput& input, const Layout& layout,
             FunctionRef<bool(std::string_view)> is_position)
      : input_(input), layout_(layout), is_position_(is_position) {}

  /// Throws InputError as BatchInput does.
  std::optional<Case> next();

 private:
  std::optional<Case> next_case();
  void read_count();
  void add_to_layout_check(const Case& next);

  BatchInput& input_;
  const Layout& layout_;
  FunctionRef<bool(std::string_view)> is_position_;
  std::vector<std::int64_t> numbers_;
};

/// Reads a line of plain numbers below 2^63 between spaces, fast. False if it holds anything else.
bool read_plain_numbers(std::string_view line, std::vector<std::int64_t>& numbers);

}  // namespace lastmove::notation
