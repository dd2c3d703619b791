#include "app/report/sequences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

#include "app/report/plot.hpp"
#include "base/text.hpp"

namespace lastmove::report {
namespace {

Message repetition_message(const Repetition& repetition) {
  Message cycle(phrase("period {} from heap {}"), repetition.period, repetition.preperiod);
  if (repetition.saltus == 0) return cycle;
  return msg("{}, with saltus {}", cycle, repetition.saltus);
}

Message period_verdict(const Period& period) {
  if (period.proved) return msg("proved: {}", repetition_message(*period.proved));
  if (!period.observed) {
    return msg("unknown: no period shows up to heap {}", period.computed);
  }
  return msg("unknown, but observed: {}, as far as heap {}", repetition_message(*period.observed),
             period.computed);
}

Message count_and_last(std::uint64_t count, std::optional<std::uint64_t> last) {
  if (!last) return phrase("none");
  return msg("{}, the last at heap {}", count, *last);
}

}  // namespace

void ValueList::begin() {
  if (std::exchange(has_begun_, true)) return;
  if (format_ == ValueFormat::csv) print_("heap,value\n");
  if (format_ == ValueFormat::json) json_.open('{').key("values").open('[');
}

void ValueList::add(std::span<const std::uint32_t> values) {
  constexpr std::size_t longest_line = 32;
  begin();
  if (format_ == ValueFormat::json) {
    for (const std::uint32_t value : values) json_.value(Decimal{value});
    return print_(json_.take());
  }
  std::string text(values.size() * longest_line, '\0');
  char* end = text.data();
  const auto put = [&](std::uint64_t number, char after) {
    end = std::to_chars(end, end + longest_line, number).ptr;
    *end++ = after;
  };
  for (const std::uint32_t value : values) {
    if (format_ != ValueFormat::plain) put(next_, format_ == ValueFormat::csv ? ',' : ' ');
    put(value, '\n');
    ++next_;
  }
  print_({text.data(), end});
}

void ValueList::add(const ValueBuffer& values) {
  std::vector<std::uint32_t> stretch;
  for (std::size_t i = 0; i < values.size; stretch.clear()) {
    while (i < values.size && stretch.size() < 4096) stretch.push_back(values[i++]);
    add(stretch);
  }
}

void ValueList::end_in_unknown() {
  if (format_ == ValueFormat::plain) print_("unknown\n");
  if (format_ == ValueFormat::csv) print_(fmt::format("{},unknown\n", next_));
  if (format_ == ValueFormat::bfile) print_(fmt::format("# {} unknown\n", next_));
}

void ValueList::break_off() {
  if (has_begun_ && format_ == ValueFormat::json) print_(json_.close(']').close('}').take() + '\n');
}

std::string to_text(const Sequence& sequence, TextStyle style) {
  TextReport page(style);
  page.field(phrase("Rules"), printable(sequence.rules, longest_position_shown));
  const std::uint64_t end = sequence.from + sequence.count;
  if (sequence.max_at) {
    page.field(phrase("Heaps"), msg("{} to {}", sequence.from, end - 1));
    page.field(phrase("Largest"), msg("{}, first at heap {}", sequence.max, *sequence.max_at));
    page.field(phrase("Zeros"), count_and_last(sequence.zeros, sequence.last_zero));
  }
  if (const auto& rare = sequence.rare) {
    const Phrase mask =
        rare->alternates ? phrase("{} (mask {}, alternating)") : phrase("{} (mask {})");
    page.field(phrase("Rare"), {mask, count_and_last(rare->count, rare->last), rare->mask});
  }
  if (sequence.stopped) {
    page.field(phrase("The rest"), msg("unknown from heap {}", end));
  }
  return page.finish();
}

std::string to_text(const Period& period, TextStyle style) {
  TextReport page(style);
  page.field(phrase("Rules"), printable(period.rules, longest_position_shown));
  if (period.outcomes) page.field(phrase("Of"), msg("wins and losses"));
  page.field(phrase("Result"), page.bold(period_verdict(period)));
  page.field(phrase("Computed"), msg("heaps 0 to {}", period.computed));
  return page.finish();
}

std::string to_row(const Period& period, Language language) {
  return fmt::format("{:<8}  {}", printable(period.rules, SIZE_MAX),
                     period_verdict(period).in(language));
}

Picture plot_values(const std::string& rules, const ValueBuffer& values, std::uint64_t from) {
  std::uint32_t max = 1;
  for (std::size_t i = 0; i < values.size; ++i) max = std::max(max, values[i]);
  const auto first = static_cast<std::int64_t>(from);
  const auto count = static_cast<std::int64_t>(values.size);
  Plot plot(msg("Grundy values of {}", printable(rules, 70)),
            {msg("heap"), first, first + std::max<std::int64_t>(count - 1, 0)},
            {msg("value"), 0, max});
  // Placing a point takes two divisions, so the equal values of a column are counted first.
  std::vector<std::uint64_t> copies(std::min<std::size_t>(max, plot.column_width()) + 1);
  for (std::size_t i = 0, in_column = 0; i < values.size; ++i) {
    const std::int64_t x = first + static_cast<std::int64_t>(i);
    if (values[i] < copies.size()) {
      ++copies[values[i]];
    } else {
      plot.add(x, values[i]);
    }
    if (++in_column != plot.column_width() && i + 1 < values.size) continue;
    in_column = 0;
    for (std::size_t value = 0; value < copies.size(); ++value)
      plot.add(x, static_cast<std::int64_t>(value), std::exchange(copies[value], 0));
  }
  return plot.picture();
}

}  // namespace lastmove::report
