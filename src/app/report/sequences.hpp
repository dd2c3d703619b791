// Sequences and periods, as text, JSON and plots.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "app/report/json.hpp"
#include "app/report/plot.hpp"
#include "app/report/text.hpp"
#include "base/function_ref.hpp"
#include "lastmove/sequence.hpp"

namespace lastmove::report {

/// Takes a long text piece by piece.
using TextSink = FunctionRef<void(std::string_view)>;

enum class ValueFormat { plain, csv, bfile, json };

/// Prints values as they come: a line for each, or a list that begins a line of JSON.
class ValueList {
 public:
  /// `from` is the heap of the first value.
  ValueList(std::uint64_t from, ValueFormat format, TextSink print)
      : next_(from), format_(format), print_(print) {}

  void add(std::span<const std::uint32_t> values);
  void add(const ValueBuffer& values);

  /// In JSON, the result's fields follow the list. Otherwise, if it was stopped, the last line says
  /// `unknown`.
  template <class Result>
  void finish(const Result& result) {
    begin();
    if (format_ != ValueFormat::json) return result.stopped ? end_in_unknown() : void();
    write_fields(result, json_.close(']'));
    print_(json_.close('}').take() + '\n');
  }

  /// Ends a line that has begun, so that an error can have its own.
  void break_off();

 private:
  void begin();
  void end_in_unknown();

  std::uint64_t next_;
  ValueFormat format_;
  TextSink print_;
  bool has_begun_ = false;
  JsonWriter json_;
};

std::string to_text(const Sequence& sequence, TextStyle style);
std::string to_text(const Period& period, TextStyle style);
/// On one line, with no newline.
std::string to_row(const Period& period, Language language);

Picture plot_values(const std::string& rules, const ValueBuffer& values, std::uint64_t from);

}  // namespace lastmove::report
