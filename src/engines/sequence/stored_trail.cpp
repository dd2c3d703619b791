// A checksum catches damage, but not a file that was made to pass it. So reading trusts no count: a
// loop ends when the bytes do or has a small bound, and the result is checked before it is used.

#include "engines/sequence/stored_trail.hpp"

#include <algorithm>

#include "host/checkpoint_file.hpp"

namespace lastmove::sequence {
namespace {

// Past the end it gives 0 and remembers the overrun, so that the caller can check once, at the end.
class StoredNumbers {
 public:
  explicit StoredNumbers(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t next(std::size_t width = 8) {
    has_overrun_ = has_overrun_ || rest_.size() < width;
    if (has_overrun_) return 0;
    return host::number_at(std::exchange(rest_, rest_.substr(width)), 0, width);
  }
  Value next_value() { return static_cast<Value>(next(4)); }

  bool has_overrun() const { return has_overrun_; }
  bool ends_here() const { return !has_overrun_ && rest_.empty(); }

 private:
  std::string_view rest_;
  bool has_overrun_ = false;
};

// The values are trusted, but nothing in the file may lead a replay or a window out of bounds.
bool is_sound(const Trail& trail, const TakeAndBreak& rules) {
  const auto& [mask, alternates, phase] = trail.rarity;
  if (mask == 0 || mask > Trail::largest_value || alternates > 1 || phase > 1 ||
      trail.landmarks.empty())
    return false;
  const std::span<const Narrow> first = trail.landmarks[0].before;
  // The landmarks rise, and their values fit the tables of a sieve.
  std::uint64_t earlier = 0;
  for (const auto& [heap, before] : trail.landmarks) {
    if (std::exchange(earlier, heap) >= heap || before.empty() ||
        std::ranges::max(before) > Trail::largest_value)
      return false;
  }
  // The first starts at heap 0 and is deep enough for its rare heaps. There are enough heaps for
  // both ends of a window, no sum of two numbers can overflow, and a repeat lies among the known
  // heaps.
  return trail.landmarks[0].heap == first.size() &&
         first.size() >= Trail::depth_for(rules, trail.rarity.common_from(first)) &&
         trail.known >= std::max<std::uint64_t>({earlier, 4 * first.size(), 4096}) &&
         std::max({trail.known, trail.settled_from, trail.reach, trail.period, trail.repeated}) <=
             largest_listed_heap + 1 &&
         (trail.period == 0 ||
          (trail.repeated >= first.size() && trail.repeated + trail.period <= trail.known));
}

}  // namespace

std::string write_trail(const Trail& trail, const std::optional<Summary>& summary) {
  std::string bytes;
  const auto put = [&](std::size_t width, std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers) host::put_number(number, width, bytes);
  };
  put(4, {trail.rarity.mask, trail.rarity.alternates, trail.rarity.phase});
  put(8, {trail.known, trail.settled_from, trail.reach, trail.period, trail.repeated});
  put(4, {trail.depth(), trail.landmarks.size()});
  for (const auto& [heap, before] : trail.landmarks) {
    put(8, {heap});
    for (const Narrow value : before) host::put_number(value, 2, bytes);
  }
  put(4, {summary ? summary->tallies.size() / 2 : 0});
  if (summary) {
    put(8, {summary->first, summary->next, summary->max_at});
    for (const auto& [count, last] : summary->tallies) put(8, {count, last});
  }
  return host::sealed(std::move(bytes));
}

std::optional<StoredTrail> read_trail(std::string_view bytes, const TakeAndBreak* rules) {
  if (!Trail::suits(rules) || bytes.size() < 4 || !host::is_sealed(bytes)) return std::nullopt;
  StoredNumbers numbers(bytes.substr(0, bytes.size() - 4));
  StoredTrail stored;
  Trail& trail = stored.trail;
  // Braces evaluate from left to right, here and below, which the arguments of a call need not.
  trail.rarity = {numbers.next_value(), numbers.next_value(), numbers.next_value()};
  for (std::uint64_t* number :
       {&trail.known, &trail.settled_from, &trail.reach, &trail.period, &trail.repeated})
    *number = numbers.next();
  const Value depth = numbers.next_value();
  for (Value left = numbers.next_value(); left > 0 && !numbers.has_overrun(); --left) {
    auto& before = trail.landmarks.emplace_back(Landmark{numbers.next(), {}}).before;
    while (before.size() < depth && !numbers.has_overrun())
      before.push_back(static_cast<Narrow>(numbers.next(2)));
  }
  if (const Value values = numbers.next_value(); values > 0) {
    Summary summary{numbers.next(), numbers.next(), values - 1, numbers.next()};
    if (summary.max > INT16_MAX || summary.first > summary.next ||
        summary.next > largest_listed_heap + 1)
      return std::nullopt;
    summary.tallies.resize(2 * std::size_t{values});
    // The counts may not add up to more than the heaps, so no sum of them overflows.
    std::uint64_t heaps_left = summary.next - summary.first;
    for (Summary::Tally& tally : summary.tallies) {
      tally = {numbers.next(), numbers.next()};
      if (tally.count > heaps_left) return std::nullopt;
      heaps_left -= tally.count;
    }
    stored.summary = std::move(summary);
  }
  if (!numbers.ends_here() || !is_sound(trail, *rules)) return std::nullopt;
  return stored;
}

}  // namespace lastmove::sequence
