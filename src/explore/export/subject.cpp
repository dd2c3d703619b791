#include "explore/export/subject.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "explore/family/long_members.hpp"
#include "language/members.hpp"
#include "language/read/tokens.hpp"

namespace lastmove::contest {
namespace {

using explore::Range;
using explore::Space;

PositionFamily with_these_ranges(PositionFamily family, std::span<const Range> ranges) {
  family.ranges.clear();
  for (const Range& range : ranges) family.ranges.push_back(range.text());
  return family;
}

// A declared formula must not vouch for itself.
Context unassuming(explore::Explorer& explorer) {
  return {explorer.budget(), explorer.engine().context().cache};
}

constexpr std::int64_t far_from_zero = 1000;
constexpr double usual_members = 20'000;

// So many numbers from the start of its limits. If those start far out, the numbers are near 0.
Range first_numbers(Range limits, std::int64_t count) {
  if (limits.intervals.size() == 1 && limits.size() > 1 && limits.least() > far_from_zero)
    limits.intervals[0].first = 1;
  if (limits.least() < -count && limits.most() > 0)
    limits = limits.within(-count / 2, limits.most());
  return limits.within(limits.least(), limits.at(count - 1));
}

// A formula must be tested on the least numbers that it will meet, unless those are far below 0.
Range fitted(const Range& given, Range limits) {
  if (limits.intervals.size() == 1 && limits.least() > given.most())
    limits.intervals[0].first = given.least();
  const bool is_near =
      Integer(given.least()) - limits.least() <= far_from_zero || limits.least() >= 0;
  Range range = limits.within(is_near ? limits.least() : given.least(), given.most());
  range.set_lengths(limits.shortest, std::clamp(given.longest, limits.shortest, limits.longest));
  return range;
}

// About so many members, in which the heaps get more room than the parameters.
std::vector<Range> small_ranges(explore::Explorer& at_limits, std::span<const Range> given,
                                double members) {
  constexpr std::int64_t few = 8;
  const Space& space = at_limits.space();
  std::vector<std::string> parameters;
  for (const auto& term :
       at_limits.written_terms().value_or(std::vector<notation::PositionTemplate::WrittenTerm>())) {
    if (term.parameters)
      parameters.insert(parameters.end(), term.parameters->begin(), term.parameters->end());
  }
  const std::vector<std::size_t> choose_rules = parameter_variables(parameters, space);
  std::vector<Range> ranges = space.ranges();
  const auto lists = std::ranges::count_if(ranges, &Range::is_list);
  std::vector<Range*> numbers;
  double taken = 1;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    Range& range = ranges[i];
    const bool is_parameter = std::ranges::count(choose_rules, i) > 0;
    if (const auto own = std::ranges::find(given, range.name, &Range::name); own != given.end()) {
      range = fitted(*own, range);
    } else if (range.is_list) {
      const bool is_alone = lists == 1 && ranges.size() == 1;
      const std::size_t longest = std::clamp<std::size_t>(is_alone     ? 5
                                                          : lists == 1 ? 3
                                                                       : 2,
                                                          range.shortest, range.longest);
      const double side =
          std::pow(members, 1 / static_cast<double>(std::max<std::size_t>(longest, 1)));
      range =
          first_numbers(range, std::clamp<std::int64_t>(std::llround(side), 2, is_alone ? 40 : 6));
      range.set_lengths(range.shortest, longest);
    } else if (is_parameter || range.size() <= few) {
      range = first_numbers(range, few);
    } else {
      numbers.push_back(&range);
      continue;
    }
    taken *= std::pow(static_cast<double>(std::min<Integer>(range.size(), 1'000'000).small()),
                      range.longest);
  }
  const double side =
      std::pow(members / taken, 1 / static_cast<double>(std::max<std::size_t>(numbers.size(), 1)));
  const double usual_side = ranges.size() == 1 ? 1000 : taken > 1 ? 200 : 64;
  const std::int64_t widest =
      std::max(std::llround(usual_side * std::sqrt(members / usual_members)), 6LL);
  for (Range* range : numbers)
    *range = first_numbers(*range, std::clamp<std::int64_t>(std::llround(side), 6, widest));
  return space.with_ranges(ranges).ranges();
}

}  // namespace

std::string ranges_text(std::span<const Range> ranges) {
  std::string text;
  for (const Range& range : ranges) (text += text.empty() ? "" : " ") += range.text();
  return text;
}

std::vector<std::string> range_names(std::span<const Range> ranges) {
  std::vector<std::string> names;
  for (const Range& range : ranges) names.push_back(range.name);
  return names;
}

std::vector<std::size_t> parameter_variables(std::span<const std::string> parameters,
                                             const Space& space) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < space.names().size(); ++i) {
    const auto mentions = [&](const std::string& code) {
      return std::ranges::count(language::tokens_of(code), space.names()[i]) > 0;
    };
    if (std::ranges::any_of(parameters, mentions)) places.push_back(i);
  }
  return places;
}

std::vector<Variables> samples_of(const Space& space,
                                  FunctionRef<bool(const Variables&)> is_wanted) {
  constexpr std::size_t short_list = 20;
  std::vector<Variables> samples;
  const auto offer = [&](Variables member) {
    if (is_wanted(member)) samples.push_back(std::move(member));
  };
  std::mt19937_64 random;
  const auto draw = [&](const Space& from, std::size_t count, int tries) {
    for (const std::size_t goal = samples.size() + count; samples.size() < goal && tries-- > 0;)
      offer(from.sample(random,
                        tries % 3 == 0 ? explore::SampleKind::mixed : explore::SampleKind::large));
  };
  // The costliest member is often at a corner, as where a step is least and a heap largest.
  const Variables least = space.smallest();
  const Variables most = space.largest();
  const std::size_t corners = std::size_t{1} << std::min<std::size_t>(most.size(), 5);
  for (std::size_t lowered = 0; lowered < corners; ++lowered) {
    Variables corner = most;
    for (std::size_t i = 0; i < corner.size(); ++i) {
      if ((lowered >> (i % 5) & 1) != 0) corner[i].numbers = least[i].numbers;
    }
    space.arrange(corner);
    if (std::ranges::count(samples, corner) == 0) offer(std::move(corner));
  }
  std::vector<Range> ranges = space.ranges();
  for (Range& range : ranges) range.set_lengths(range.longest, range.longest);
  for (int i = 0; i < 2; ++i) {
    if (auto full =
            wanted_like(space.with_ranges(ranges).sample(random, explore::SampleKind::large), space,
                        random, is_wanted))
      samples.push_back(std::move(*full));
  }
  ranges = space.ranges();
  for (Range& range : ranges)
    range.set_lengths(range.shortest, std::min(range.longest, range.shortest + short_list));
  const bool is_short = std::ranges::max(ranges, {}, &Range::shortest).shortest < 1000;
  draw(space.with_ranges(ranges), is_short ? 100 : 2, is_short ? 3000 : 3);
  return samples;
}

Subject::Subject(const PositionFamily& family, std::vector<Range> limits,
                 std::span<const Range> given, explore::Explorer& parent)
    : full_family_(with_these_ranges(family, limits)),
      at_limits_(full_family_, parent.options(), parent.reader(), unassuming(parent),
                 full_coverage_),
      given_(given.begin(), given.end()) {
  choose_small_ranges(usual_members);
}

void Subject::choose_small_ranges(double members) {
  const std::vector<Range> ranges = small_ranges(at_limits_, given_, members);
  small_.reset();
  small_family_ = with_these_ranges(full_family_, ranges);
  small_.emplace(small_family_, at_limits_.options(), at_limits_.reader(), unassuming(at_limits_),
                 small_coverage_);
}

void Subject::narrow_to_what_can_be_solved() {
  constexpr std::uint64_t most_work = 4'000'000;
  if (given_.size() == at_limits_.space().ranges().size()) return;
  for (const double share : {4, 16, 64}) {
    bool is_hard = true;
    small_->outside_the_family(most_work, [&] {
      samples_of(small_->space(), [&](const Variables& member) {
        const auto position = small_->passes_filter(member) ? small_->read(member) : std::nullopt;
        if (position) small_->solve(*position, false);
        return position.has_value();
      });
      is_hard = false;
    });
    if (!is_hard) return;
    choose_small_ranges(usual_members / share);
  }
}

Space Subject::reach() {
  std::vector<Range> ranges = at_limits_.space().ranges();
  for (std::size_t i = 0; i < ranges.size(); ++i)
    ranges[i].intervals[0].first = std::min(ranges[i].least(), small_->space().ranges()[i].least());
  return at_limits_.space().with_ranges(std::move(ranges));
}

const std::vector<Variables>& Subject::samples() {
  if (!samples_.empty()) return samples_;
  std::vector<Variables> others;
  samples_ = samples_of(at_limits_.space(), [&](const Variables& member) {
    // A filter that compares all pairs of a long list is given the benefit of the doubt.
    constexpr std::uint64_t work_on_the_filter = 1 << 17;
    bool passes = true;
    at_limits_.budget().within(work_on_the_filter,
                               [&] { passes = at_limits_.passes_filter(member); });
    if (!passes) return false;
    const bool is_position = at_limits_.read(member).has_value();
    if (!is_position && others.size() < 1000) others.push_back(member);
    return is_position;
  });
  if (others.size() > samples_.size()) {
    throw BadInput(
        msg("most input within the limits is no position, such as {}: add a condition (--where), "
            "or for a list of pairs give two lists, as in w=[1..9]x1..5 h=[1..9]x#w",
            printable(language::member_text(others.back()), 100)));
  }
  if (samples_.empty() && at_limits_.example()) samples_ = {*at_limits_.example()};
  return samples_;
}

}  // namespace lastmove::contest
