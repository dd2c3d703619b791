#include "explore/family/space.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "lastmove/basics.hpp"
#include "notation/items.hpp"
#include "notation/templates.hpp"

namespace lastmove::explore {
namespace {

using notation::Scanner;

std::vector<Interval> merged(std::vector<Interval> intervals) {
  std::ranges::sort(intervals, {}, &Interval::first);
  std::vector<Interval> apart;
  for (const Interval& next : intervals) {
    if (apart.empty() || Integer(apart.back().last) + 1 < next.first) {
      apart.push_back(next);
    } else {
      apart.back().last = std::max(apart.back().last, next.last);
    }
  }
  return apart;
}

std::vector<Interval> read_intervals(Scanner& text) {
  std::vector<Interval> intervals;
  do {
    text.skip(notation::is_space);
    const bool is_padded = text.peek() == '0' && notation::is_digit(text.next().peek());
    if (is_padded && !intervals.empty()) text.fail(msg("write thousands like 1000 or 1_000"));
    const notation::Item item = notation::read_signed_range(text);
    intervals.push_back({item.first.small(), item.last.small()});
  } while (text.accept(','));
  return merged(std::move(intervals));
}

void read_leader(Scanner& text, Range& range, std::span<const Range> earlier) {
  const std::string_view name = notation::leading_name(text.rest());
  const auto leader = std::ranges::find(earlier, name, &Range::name);
  if (leader == earlier.end() || !leader->is_list || leader->is_too_long())
    text.fail(msg("after x# comes the name of an earlier list, as in w=[1..9]x1..6 h=[1..9]x#w"));
  text.skip_bytes(name.size());
  range.leader = leader->leader.empty() ? leader->name : leader->leader;
  range.set_lengths(leader->shortest, leader->longest);
}

void read_lengths(Scanner& text, Range& range, std::span<const Range> earlier,
                  bool may_be_too_long) {
  if (!text.accept(']') || !(text.accept('x') || text.accept('X') || text.accept(U'×')))
    text.fail(msg("a list needs its lengths, as in d=[1..9]x1..6"));
  if (text.accept('#')) return read_leader(text, range, earlier);
  const notation::Item lengths = notation::read_signed_range(text);
  const bool fits = lengths.last <= limits::list_length;
  if (lengths.first < 0 || lengths.last > limits::counted_length || (!fits && !may_be_too_long))
    text.fail(msg("a list has from 0 to {} numbers (count with --mod takes up to 10^18)",
                  limits::list_length));
  range.lengths = {lengths.first.small(), lengths.last.small()};
  range.shortest = fits ? lengths.first.index() : 1;
  range.longest = fits ? lengths.last.index() : 1;
}

std::string text_of(Interval interval) {
  return std::to_string(interval.first) +
         (interval.first < interval.last ? ".." + std::to_string(interval.last) : "");
}

Range read_range(Scanner& text, std::span<const Range> earlier, bool may_be_too_long) {
  Range range{std::string(notation::leading_name(text.rest()))};
  text.skip_bytes(range.name.size());
  text.skip(notation::is_space);
  if (range.name.empty() || !text.accept('='))
    text.fail(msg("write a range like n=0..100, after the position as one argument in quotes"));
  text.skip(notation::is_space);
  range.is_list = text.accept('[');
  range.intervals = read_intervals(text);
  if (range.is_list) read_lengths(text, range, earlier, may_be_too_long);
  if (!text.at_end() && !notation::is_space(text.peek()))
    text.fail(msg("{} does not belong here", text.quoted_token()));
  return range;
}

}  // namespace

std::string Range::text() const {
  std::string numbers;
  for (const Interval interval : intervals)
    (numbers += numbers.empty() ? "" : ",") += text_of(interval);
  if (!is_list) return name + '=' + numbers;
  return name + "=[" + numbers + "]x" + (leader.empty() ? text_of(lengths) : '#' + leader);
}

void Range::set_lengths(std::size_t least, std::size_t most) {
  shortest = least;
  longest = most;
  lengths = {static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)};
}

Range Range::within(std::int64_t first, std::int64_t last) const {
  Range part = *this;
  std::erase_if(part.intervals,
                [&](Interval each) { return each.last < first || each.first > last; });
  for (Interval& each : part.intervals)
    each = {std::max(each.first, first), std::min(each.last, last)};
  if (part.intervals.empty()) part.intervals = {{floor(last), floor(last)}};
  return part;
}

Integer Range::size() const {
  Integer size;
  for (const auto [first, last] : intervals) size += Integer(last) - first + 1;
  return size;
}

std::optional<std::int64_t> Range::after(std::int64_t number) const {
  const auto next = std::ranges::upper_bound(intervals, number, {}, &Interval::last);
  return next == intervals.end() ? std::nullopt : std::optional(std::max(next->first, number + 1));
}

std::int64_t Range::floor(const Integer& number) const {
  std::int64_t found = least();
  for (const auto [first, last] : intervals) {
    if (first <= number) found = std::min<Integer>(number, last).small();
  }
  return found;
}

std::int64_t Range::at(Integer index) const {
  for (const auto [first, last] : intervals) {
    if (index + first <= last) return (index + first).small();
    index -= Integer(last) - first + 1;
  }
  return most();
}

void read_ranges(std::string_view text, std::vector<Range>& ranges, bool may_be_too_long) {
  try {
    for (Scanner rest(text); rest.skip(notation::is_space), !rest.at_end();) {
      Range range = read_range(rest, ranges, may_be_too_long);
      if (std::ranges::count(ranges, range.name, &Range::name) > 0)
        rest.fail(msg("{} has a range already", range.name));
      ranges.push_back(std::move(range));
    }
  } catch (const InputError& error) {
    throw BadInput(msg("in the range '{}': {}", printable(text), why(error)));
  }
}

}  // namespace lastmove::explore
