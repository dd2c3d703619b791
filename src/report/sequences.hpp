// Sequences and periods, as text, JSON and plots.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/function_ref.hpp"
#include "lastmove/sequence.hpp"
#include "report/picture.hpp"
#include "report/text.hpp"

namespace lastmove::report {

/// Takes a long text piece by piece.
using Printer = FunctionRef<void(std::string_view)>;

enum class ValueFormat { plain, csv, bfile };

/// A line for each value. `from` is the heap of the first.
void print_values(const ValueBuffer& values, std::uint64_t from, ValueFormat format, Printer print);

/// The line that ends such a list if it stopped short of this heap.
std::string unknown_value_line(std::uint64_t heap, ValueFormat format);

/// Prints a line of JSON with the key "values" added at its end.
void print_with_values(std::string_view json, const ValueBuffer& values, Printer print);

std::string to_text(const Sequence& sequence, TextStyle style);
std::string to_text(const Period& period, TextStyle style);
/// On one line, with no newline.
std::string to_row(const Period& period, Language language);

Picture plot_values(const std::string& rules, const ValueBuffer& values, std::uint64_t from);

}  // namespace lastmove::report
