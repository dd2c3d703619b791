// The lines of a user's file that say something.
#pragma once

#include <istream>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/budget.hpp"
#include "base/cache.hpp"
#include "base/function_ref.hpp"
#include "base/message.hpp"
#include "host/line_reader.hpp"
#include "lastmove/graph.hpp"
#include "notation/digit_groups.hpp"

namespace lastmove::notation {

/// The graphs that come from the caller, and not from files.
struct CallersGraphs {
  std::span<const InputGraph> given;
  std::string implied;  // the name of the graph for a term that names none
  bool has_used_implied = false;
};

/// What reading has to work with.
struct Reading {
  Budget& budget;
  Notes& notes;
  Commas& commas;
  bool may_open_files;
  std::string_view encoding;  // of files; empty for UTF-8
  Cache& opened;              // keeps what files held, for the positions that follow
  CallersGraphs& graphs;
};

/// Whether a line opens or closes a block of code in Markdown.
bool is_fence(std::string_view line);

/// Whether a line is a comment, a fence or Excel's `sep=;`, or has only separators, as a
/// spreadsheet's empty row does.
bool is_empty_row(std::string_view line);

bool has_digit(std::string_view line);

/// Whether a line that stands above numbers is taken for a title or a header: it has words, and no
/// number but those that label it, as in "Sample Input 1" or "Heap 1,Heap 2".
bool is_title(std::string_view line);

/// Skips empty rows, comments and the titles at the top. What it returns is UTF-8, and is valid
/// until the next call.
class ContentLines {
 public:
  ContentLines(std::istream& input, const Reading& reading)
      : lines_(input, reading.budget, reading.encoding), commas_(reading.commas) {}

  /// `is_data` is asked about the lines at the top. Throws InputError for one that could be a title
  /// or data with a mistake in it.
  std::optional<std::string_view> next(FunctionRef<bool(std::string_view)> is_data);
  std::optional<std::string_view> next() {
    return next([](std::string_view) { return false; });
  }

  /// For data that may look like any of those. It skips only fences.
  std::optional<std::string_view> next_verbatim();

  std::size_t number() const { return lines_.number(); }
  /// The last of the titles, or nothing.
  const std::string& header() const { return header_; }

 private:
  bool skips_as_title(std::string_view line);

  host::LineReader lines_;
  Commas& commas_;
  std::string header_;
  std::size_t header_number_ = 0;
  bool is_at_top_ = true;
};

}  // namespace lastmove::notation
