#include "explore/family/space.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

namespace lastmove::explore {
namespace {

Integer sum_of(const Variables& member) {
  Integer sum;
  for (const Variable& variable : member) {
    for (const std::int64_t number : variable.numbers) sum += number;
  }
  return sum;
}

bool comes_first(const Variables& a, const Variables& b) {
  return std::ranges::lexicographical_compare(a, b, {}, &Variable::numbers, &Variable::numbers);
}

// The members that wait their turn, smallest first.
class Frontier {
 public:
  explicit Frontier(Budget& budget) : budget_(budget) {}

  bool is_empty() const { return heap_.empty(); }

  void push(const Variables& member) {
    bytes_ += bytes_of(member);
    budget_.require_memory(static_cast<double>(bytes_));
    budget_.spend(1 + bytes_of(member) / 1024);
    heap_.emplace_back(sum_of(member), member);
    std::ranges::push_heap(heap_, is_later);
  }

  Variables pop() {
    std::ranges::pop_heap(heap_, is_later);
    Variables member = std::move(heap_.back().second);
    heap_.pop_back();
    bytes_ -= bytes_of(member);
    return member;
  }

 private:
  using Waiting = std::pair<Integer, Variables>;

  static bool is_later(const Waiting& a, const Waiting& b) {
    return a.first != b.first ? a.first > b.first : comes_first(b.second, a.second);
  }

  static std::size_t bytes_of(const Variables& member) {
    std::size_t bytes = 3 * sizeof(Waiting);
    for (const Variable& variable : member)
      bytes += sizeof variable + 32 + 8 * variable.numbers.size();
    return bytes;
  }

  Budget& budget_;
  std::vector<Waiting> heap_;
  std::size_t bytes_ = 0;
};

}  // namespace

bool is_smaller(const Variables& a, const Variables& b) {
  const auto order = sum_of(a) <=> sum_of(b);
  return std::is_eq(order) ? comes_first(a, b) : std::is_lt(order);
}

Space::Space(std::vector<Range> ranges) : ranges_(std::move(ranges)), at_least_(ranges_.size()) {
  for (const Range& range : ranges_) {
    groups_.push_back({{names_.size()}, range.lengths});
    leaders_.push_back(
        static_cast<std::size_t>(std::ranges::find(names_, range.leader) - names_.begin()));
    names_.push_back(range.name);
  }
}

bool Space::has_followers() const {
  return !std::ranges::all_of(ranges_, &std::string::empty, &Range::leader);
}

void Space::restrict(const std::vector<std::vector<std::size_t>>& sets, bool unordered,
                     bool distinct) {
  if (has_followers())
    throw BadInput(msg(
        "lists that have one length cannot be unordered or distinct: use a condition (--where)"));
  unordered_ = unordered;
  distinct_ = distinct;
  for (const std::vector<std::size_t>& set : sets) {
    if (set.size() < 2) continue;
    for (std::size_t i = 1; i < set.size(); ++i) {
      const Range& range = ranges_[set[i]];
      if (range.is_list || ranges_[set[0]].is_list ||
          range.intervals != ranges_[set[0]].intervals) {
        throw BadInput(
            msg("to be unordered or distinct, {} and {} must be numbers with the same range, or be "
                "one list",
                names_[set[0]], range.name));
      }
      if (unordered) at_least_[set[i]] = set[i - 1];
    }
    std::erase_if(groups_, [&](const Group& group) {
      return std::ranges::count(set, group.variables[0]) > 0;
    });
    groups_.push_back({set, {std::ssize(set), std::ssize(set)}});
  }
}

void Space::pin(std::size_t variable) {
  Range& range = ranges_[variable];
  range.intervals = {{range.least(), range.least()}};
  range.shortest = range.longest = 1;
  std::erase_if(groups_, [&](const Group& group) {
    return std::ranges::count(group.variables, variable) > 0;
  });
}

Space Space::with_ranges(std::vector<Range> ranges) const {
  Space other = *this;
  other.ranges_ = std::move(ranges);
  for (std::size_t i = 0; i < ranges_.size(); ++i) {
    const Range& leader = other.ranges_[leaders_[i]];
    if (leaders_[i] != i) other.ranges_[i].set_lengths(leader.shortest, leader.longest);
  }
  for (Group& group : other.groups_) {
    const Range& range = other.ranges_[group.variables[0]];
    if (range.is_list) group.lengths = range.lengths;
  }
  return other;
}

std::vector<std::int64_t> Space::least_numbers() const {
  std::vector<std::int64_t> least;
  least.reserve(ranges_.size());
  for (const Range& range : ranges_) least.push_back(range.least());
  return least;
}

bool Space::contains(const Variables& member) const {
  for (std::size_t i = 0; i < member.size(); ++i) {
    const auto is_outside = [&](std::int64_t number) { return ranges_[i].floor(number) != number; };
    const std::vector<std::int64_t>& numbers = member[i].numbers;
    if (numbers.size() < ranges_[i].shortest || numbers.size() > ranges_[i].longest ||
        numbers.size() != member[leaders_[i]].numbers.size() ||
        std::ranges::any_of(numbers, is_outside))
      return false;
  }
  return is_arranged(member) && !has_repeat(member);
}

bool Space::has_repeat(const Variables& member) const {
  return distinct_ && std::ranges::any_of(groups_, [&](const Group& group) {
           std::vector<std::int64_t> numbers;
           for (const std::size_t i : group.variables)
             numbers.insert(numbers.end(), member[i].numbers.begin(), member[i].numbers.end());
           std::ranges::sort(numbers);
           return std::ranges::adjacent_find(numbers) != numbers.end();
         });
}

bool Space::has_even_groups() const {
  return std::ranges::all_of(groups_, [&](const Group& group) {
    return std::ranges::all_of(group.variables, [&](std::size_t i) {
      return ranges_[i].intervals == ranges_[group.variables[0]].intervals;
    });
  });
}

std::vector<std::int64_t*> Space::numbers_of(const Group& group, Variables& member) {
  std::vector<std::int64_t*> numbers;
  for (const std::size_t i : group.variables) {
    for (std::int64_t& number : member[i].numbers) numbers.push_back(&number);
  }
  return numbers;
}

// Goes to the last choice that begins in the same hopeless way: with a repeat, or with a number
// that leaves too few for those after it.
void Space::skip_repeats(Variables& member) const {
  std::pair<std::size_t, std::size_t> first{member.size(), 0};  // a variable, and a place in it
  const bool is_even = has_even_groups();
  for (const Group& group : groups_) {
    const Range& range = ranges_[group.variables[0]];
    const std::vector<std::int64_t*> numbers = numbers_of(group, member);
    const Integer spare = range.size() - numbers.size();
    std::set<std::int64_t> seen;
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      const bool has_room =
          !is_even || (spare >= 0 && (!unordered_ || *numbers[k] <= range.at(spare + k)));
      if (has_room && seen.insert(*numbers[k]).second) continue;
      if (!has_room) *numbers[k] = range.most();
      first = std::min(first, range.is_list ? std::pair(group.variables[0], k)
                                            : std::pair(group.variables[k], std::size_t{0}));
      break;
    }
  }
  for (auto [i, kept] = std::pair(first.first, first.second + 1); i < member.size();
       ++i, kept = 0) {
    std::vector<std::int64_t>& numbers = member[i].numbers;
    if (kept == 0) numbers.resize(ranges_[i].longest);
    std::ranges::fill(std::span(numbers).subspan(kept), ranges_[i].most());
  }
}

Variables Space::variables() const {
  Variables variables;
  for (const Range& range : ranges_) variables.push_back({range.name, range.is_list});
  return variables;
}

Variables Space::first() const {
  Variables member;
  for (const Range& range : ranges_)
    member.push_back({range.name, range.is_list, std::vector(range.shortest, range.least())});
  return member;
}

bool Space::advance(Variable& variable, const Range& range) const {
  auto& numbers = variable.numbers;
  for (auto place = numbers.end(); place != numbers.begin();) {
    const auto next = range.after(*--place);
    if (!next) continue;
    *place = *next;
    std::fill(place + 1, numbers.end(), unordered_ ? *next : range.least());
    return true;
  }
  if (numbers.size() == range.longest || !range.leader.empty()) return false;
  numbers.assign(numbers.size() + 1, range.least());
  return true;
}

bool Space::advance(Variables& member) const {
  for (std::size_t moved = member.size(); moved-- > 0;) {
    if (!advance(member[moved], ranges_[moved])) continue;
    for (std::size_t i = moved + 1; i < member.size(); ++i) {
      const std::size_t length =
          leaders_[i] == i ? ranges_[i].shortest : member[leaders_[i]].numbers.size();
      member[i].numbers.assign(
          length, at_least_[i] ? member[*at_least_[i]].numbers[0] : ranges_[i].least());
    }
    return true;
  }
  return false;
}

bool Space::each(Budget& budget, Sink<Variables> sink) const {
  Variables member = first();
  do {
    for (const Variable& variable : member) budget.spend(1 + variable.numbers.size() / 64);
    if (has_repeat(member)) {
      skip_repeats(member);
    } else if (!sink(member)) {
      return false;
    }
  } while (advance(member));
  return true;
}

bool Space::is_arranged(const Variables& member) const {
  for (std::size_t i = 0; unordered_ && i < member.size(); ++i) {
    if (!std::ranges::is_sorted(member[i].numbers)) return false;
    if (at_least_[i] && member[i].numbers < member[*at_least_[i]].numbers) return false;
  }
  return true;
}

// Visits the member with one group in its next order, if the groups before that are sorted. Returns
// whether all are.
bool Space::each_next_order(Variables& member, FunctionRef<void()> visit) const {
  return std::ranges::all_of(groups_, [&](const Group& group) {
    const std::vector<std::int64_t*> numbers = numbers_of(group, member);
    std::vector<std::int64_t> order(numbers.size());
    std::ranges::transform(numbers, order.begin(), [](const std::int64_t* each) { return *each; });
    const bool is_sorted = std::ranges::is_sorted(order);
    const auto exchange = [&] {
      for (std::size_t k = 0; k < order.size(); ++k) std::swap(order[k], *numbers[k]);
    };
    if (std::ranges::next_permutation(order).found) {
      exchange();
      visit();
      exchange();
    }
    return is_sorted;
  });
}

// Visits the member with one number raised, if those before that are as small as they can be.
void Space::each_raised(Variables& member, bool keeps_apart, FunctionRef<void()> visit) const {
  for (const Group& group : groups_) {
    const std::vector<std::int64_t*> numbers = numbers_of(group, member);
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      const Range& range = ranges_[group.variables[std::min(k, group.variables.size() - 1)]];
      const std::int64_t was = *numbers[k];
      const std::int64_t next = *numbers[k] = range.after(was).value_or(was);
      const bool is_repeat = keeps_apart && k + 1 < numbers.size() && next == *numbers[k + 1];
      if (next != was && !is_repeat && is_arranged(member)) visit();
      *numbers[k] = was;
      if (was != (keeps_apart ? range.at(k) : range.least())) return;
    }
  }
}

// The members form a forest, in which a parent is smaller than its children. The roots are the
// smallest for each choice of lengths. Where numbers must differ the forest has no others, since
// those may be nearly all: numbers are raised only while they are sorted, and then put in each
// order.
bool Space::each_by_size(Budget& budget, Sink<Variables> sink) const {
  const bool keeps_apart = distinct_ && has_even_groups();
  Frontier frontier(budget);
  Space lengths = *this;
  lengths.distinct_ = false;
  for (Range& range : lengths.ranges_) range.intervals = {{range.least(), range.least()}};
  lengths.each(budget, [&](Variables root) {
    if (keeps_apart)
      make_distinct(root, [](const Range& range, std::size_t place) { return range.at(place); });
    if (!keeps_apart || !has_repeat(root)) frontier.push(root);
    return true;
  });
  while (!frontier.is_empty()) {
    Variables member = frontier.pop();
    if (!has_repeat(member) && !sink(member)) return false;
    const auto push = [&] { frontier.push(member); };
    if (!keeps_apart || unordered_ || each_next_order(member, push))
      each_raised(member, keeps_apart, push);
  }
  return true;
}

void Space::arrange(Variables& member) const {
  for (std::size_t i = 0; i < member.size(); ++i)
    member[i].numbers.resize(member[leaders_[i]].numbers.size(), ranges_[i].least());
  for (std::size_t i = 0; unordered_ && i < member.size(); ++i) {
    std::ranges::sort(member[i].numbers);
    for (std::size_t k = i; at_least_[k] && member[k].numbers < member[*at_least_[k]].numbers;
         k = *at_least_[k]) {
      std::swap(member[k].numbers, member[*at_least_[k]].numbers);
    }
  }
}

}  // namespace lastmove::explore
