// A comma or a space between digits may separate two numbers, or stand inside one: 1,234 or 3,00.
#pragma once

#include <optional>

#include "base/integer.hpp"
#include "notation/scanner.hpp"

namespace lastmove::notation {

/// What one input has shown about its commas. 100,200 could be one number or two, unless another
/// part of the input, such as 3,4 or a header, has commas that can only separate.
struct Commas {
  bool separate = false;
  std::optional<BadInput> doubt;  // the first

  /// At the end of the input: throws the doubt, if nothing has settled it.
  void require_settled() const {
    if (doubt && !separate) throw BadInput(*doubt);
  }
};

/// Just after a double quote: reads a number with thousands in it, such as 1,234, if that fills the
/// quotes. It is how CSV writes one.
std::optional<Integer> read_quoted_thousands(Scanner& text);

/// Throws InputError if the number from `start` to `end` plainly goes on, as in 1,000 or 1'234.
void refuse_plain_thousands(const Scanner& start, const Scanner& end);

/// Watches the gaps in one list of numbers.
class DigitGroups {
 public:
  explicit DigitGroups(Commas& commas) : commas_(commas) {}

  /// For each number in turn, from `start` to `end`. `before` is the separator just before it,
  /// or 0. Throws InputError for a doubt that nothing could settle.
  void check(char32_t before, const Scanner& start, const Scanner& end);

 private:
  Commas& commas_;
  std::size_t groups_ahead_ = 0;  // that were checked with the first of them
};

}  // namespace lastmove::notation
