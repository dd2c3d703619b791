#include "notation/case_reader.hpp"

#include <algorithm>
#include <utility>

#include "notation/graphs/formats.hpp"
#include "notation/items.hpp"

namespace lastmove::notation {
namespace {

// A case is held twice, as its line and as a position. Waiting for a line takes none of its time.
Limits limits_for_lines(const Limits& limits) {
  return {.seconds = 0, .megabytes = std::max<std::size_t>(Budget(limits).memory_left() >> 21, 1)};
}

bool is_all_zeros(std::string_view line) {
  Scanner text(line);
  text.skip([](char32_t c) { return c == '0' || is_separator(c); });
  return text.at_end();
}

// Brackets and semicolons are part of its code, so few rows are empty, and none is a title.
std::optional<std::string_view> next_graph6_line(ContentLines& lines) {
  auto line = lines.next_verbatim();
  while (line && is_between_graphs(*line)) line = lines.next_verbatim();
  return line;
}

// Steps past a word. A number may have the .0 that a spreadsheet gives it.
std::int64_t read_entry(Scanner& text) {
  std::int64_t number = is_digit(text.peek()) ? 0 : LayoutCheck::other;
  for (; is_digit(text.peek()) && number < INT64_MAX / 10; text.advance())
    number = 10 * number + (text.peek() - '0');
  if (text.accept('.')) text.skip([](char32_t c) { return c == '0'; });
  const bool is_whole = text.at_end() || is_separator(text.peek());
  text.skip_until(is_separator);
  return is_whole ? number : LayoutCheck::other;
}

}  // namespace

BatchInput::BatchInput(std::istream& input, const Layout& layout, const Limits& limits,
                       Reader& reader, LayoutCheck layout_check)
    : budget(limits_for_lines(limits)),
      commas(reader.begin_batch()),
      lines(input, reader.reading(budget)),
      check(std::move(layout_check)),
      layout_(layout) {}

void BatchInput::announce(const std::optional<Integer>& count) {
  if (!count) throw BadInput(msg("the number of cases is missing"), lines.number() + 1);
  if (*count < 0 || !count->is_small())
    throw BadInput(msg("this cannot be a number of cases"), lines.number());
  promised_ = count->word();
}

void BatchInput::begin_case(const Scanner& place) {
  if (delivered_++ == promised_)
    place.fail(msg("this is past the {} cases that were announced: fix that number or the layout",
                   *promised_));
}

Case BatchInput::give_up(const OutOfReach& stop, bool was_whole_case) {
  has_given_up_ = !was_whole_case || lacks_count() || delivered_++ == promised_;
  check.begin_row("", lines.number());
  check.add(LayoutCheck::other);
  check.end_case(false);
  const Message why = has_given_up_
                          ? phrase("the line is too long for the limits, so the rest is not read")
                          : phrase("the line is too long for the limits");
  return {.line = lines.number(), .stopped = why.due_to(stop.why().cause().value_or(Cause::reach))};
}

void BatchInput::finish() {
  if (promised_ && delivered_ < promised_)
    throw BadInput(
        msg("the input ends after {} of the {} cases that were announced", delivered_, *promised_),
        lines.number() + 1);
  if (!promised_ && delivered_ == 0 && !lines.header().empty())
    throw BadInput(msg("the input holds no case, but only a title"), lines.number());
  commas.require_settled();
  check.finish(lines.header());
}

void BatchInput::finish_at_zeros(bool has_more) {
  if (has_more)
    throw BadInput(msg("this follows the case of zeros, which should end the input: remove it, or "
                       "if the zeros are a case, leave out until-zero"),
                   lines.number());
  finish();
}

bool read_plain_numbers(std::string_view line, std::vector<std::int64_t>& numbers) {
  if (line.size() > 1 << 20) return false;  // that needs a budget
  numbers.clear();
  // Among tabs, a space may be inside a number, and a second tab leaves an empty cell.
  const char gap = line.find('\t') == std::string_view::npos ? ' ' : '\t';
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ' ' && gap == ' ') continue;
    const std::string_view digits = line.substr(at, end_of_digits(line, at) - at);
    const auto number = plain_number(digits);
    at += digits.size();
    if (!number || (at < line.size() && line[at] != gap)) return false;
    numbers.push_back(*number);
  }
  return !numbers.empty();
}

std::optional<Case> CaseReader::next() {
  try {
    return input_.has_given_up() ? std::nullopt : next_case();
  } catch (const OutOfReach& stop) {
    return input_.give_up(stop, true);
  }
}

void CaseReader::read_count() {
  const auto line = input_.lines.next();
  Scanner text(line.value_or(""), {input_.lines.number()});
  ItemList items(text, input_.commas);
  const auto count = items.next_or_end(input_.budget);
  if (count && (!count->is_one_number() || items.next_or_end(input_.budget)))
    count->place.fail(msg("the number of cases should stand alone on its line"));
  input_.announce(count ? std::optional(count->first) : std::nullopt);
}

std::optional<Case> CaseReader::next_case() {
  if (input_.lacks_count()) read_count();
  const auto line =
      layout_.graph6 ? next_graph6_line(input_.lines) : input_.lines.next(is_position_);
  if (!line) {
    input_.finish();
    return std::nullopt;
  }
  Case next{input_.lines.number(), *line};
  input_.begin_case(Scanner(*line, {next.line}));
  if (read_plain_numbers(*line, numbers_)) next.numbers = numbers_;
  if (layout_.until_zero && is_all_zeros(*line)) {
    input_.finish_at_zeros(input_.lines.next().has_value());
    return std::nullopt;
  }
  add_to_layout_check(next);
  return next;
}

void CaseReader::add_to_layout_check(const Case& next) {
  LayoutCheck& check = input_.check;
  check.begin_row(next.text, next.line);
  if (!next.numbers.empty()) return check.add_whole_case(next.numbers);
  for (Scanner text(next.text); text.skip(is_separator), !text.at_end();)
    check.add(read_entry(text));
  check.end_case(is_all_zeros(next.text));
}

}  // namespace lastmove::notation
