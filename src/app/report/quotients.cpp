#include <fmt/ranges.h>

#include <algorithm>

#include "app/report/text.hpp"
#include "base/integer.hpp"
#include "base/text.hpp"

namespace lastmove {
namespace {

std::vector<std::string_view> names_of(const Quotient& quotient,
                                       std::span<const std::uint32_t> elements) {
  std::vector<std::string_view> names;
  for (const std::uint32_t x : elements) names.emplace_back(quotient.elements.at(x));
  return names;
}

Message quotient_extent(const Quotient& quotient) {
  if (const auto& period = quotient.period) {
    return msg("complete: period {} from heap {}", period->period, period->preperiod);
  }
  return {quotient.stopped ? phrase("exact up to heap {}, and unknown beyond")
                           : phrase("exact up to heap {}"),
          quotient.to};
}

// Breaks a list after its commas.
void add_wrapped(std::string_view list, report::TextReport& page) {
  constexpr std::size_t width = 96;
  while (list.size() > width && list.find(", ") != std::string_view::npos) {
    const std::size_t last = list.rfind(", ", width);
    const std::size_t end = last == std::string_view::npos ? list.find(", ") : last;
    page.line(fmt::format("  {}", list.substr(0, end + 1)));
    list.remove_prefix(end + 2);
  }
  page.line(fmt::format("  {}", list));
}

// A short period gets a row to itself, so that the columns repeat.
void add_heap_elements(const Quotient& quotient, report::TextReport& page) {
  const auto& period = quotient.period;
  constexpr std::size_t most_shown = 5000;
  const std::size_t all =
      period ? clamped_size(period->preperiod + period->period) : quotient.heap_elements.size();
  const std::size_t count = std::min(all, most_shown);
  const auto names = names_of(quotient, std::span(quotient.heap_elements).first(count));
  const std::size_t columns =
      period && period->period <= 12 ? clamped_size(12 / period->period * period->period) : 10;
  const std::size_t width = std::ranges::max(names, {}, &std::string_view::size).size() + 1;
  for (std::size_t first = 0; first < count; first += columns) {
    std::string row = fmt::format("  {:>{}}+ ", first, std::to_string(count).size());
    for (std::size_t heap = first; heap < std::min(first + columns, count); ++heap)
      row += fmt::format("{:>{}}", names[heap], width);
    page.line(row);
  }
  if (count < all) {
    page.line(msg("  … and {} more: see --json", all - count));
  } else if (period) {
    page.line(msg("  and then the last {} again, for ever", period->period));
  }
}

}  // namespace

std::string report::to_text(const Quotient& quotient, TextStyle style) {
  TextReport page(style);
  page.field(phrase("Rules"), printable(quotient.rules, longest_position_shown));
  page.field(phrase("Result"), page.bold(quotient_extent(quotient)));
  page.field(phrase("Order"), std::to_string(quotient.elements.size()));
  page.heading(phrase("Presentation"));
  add_wrapped(quotient.presentation, page);
  page.heading(msg("Losing elements ({})", quotient.losing_elements.size()));
  add_wrapped(fmt::to_string(fmt::join(names_of(quotient, quotient.losing_elements), ", ")), page);
  page.heading(phrase("The element of each heap"));
  add_heap_elements(quotient, page);
  return page.finish();
}

std::string report::to_row(const Quotient& quotient, Language language) {
  return msg("{:<8}  order {}, {} losing, {}", printable(quotient.rules, SIZE_MAX),
             quotient.elements.size(), quotient.losing_elements.size(), quotient_extent(quotient))
      .in(language);
}

std::string report::to_text(const CanonicalForm& found, TextStyle style) {
  TextReport page(style);
  page.field(phrase("Form"), found.form.value_or(page.say(msg("unknown"))));
  if (found.birthday)
    page.line(msg("Its birthday is {}, and its misère value is {}.", *found.birthday,
                  *found.misere_value));
  if (found.equal)
    page.line(*found.equal ? msg("The two are equal in every misère sum.")
                           : msg("The two are not equal."));
  if (found.distinguisher)
    page.line(msg("In misère play they have different winners beside: {}", *found.distinguisher));
  return page.finish();
}

std::string report::to_text(const Verification& result, TextStyle style) {
  const Phrase verdict = !result.valid   ? phrase("unknown: {}")
                         : *result.valid ? phrase("valid: {}")
                                         : phrase("rejected: {}");
  return Message(verdict, printable(result.reason, SIZE_MAX)).in(style.language) + '\n';
}

}  // namespace lastmove
