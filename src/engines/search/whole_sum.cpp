#include "engines/search/whole_sum.hpp"

#include <algorithm>
#include <array>
#include <memory_resource>

namespace lastmove::search {
namespace {

// Options are made for every state, so a small sum is worked on without allocating.
struct Scratch {
  explicit Scratch(Budget& budget) : memory(buffer.data(), buffer.size(), &budget) {}

  std::array<std::byte, 2048> buffer;
  std::pmr::monotonic_buffer_resource memory;
};

}  // namespace

bool WholeSum::Entry::operator<(const Entry& other) const {
  return kind != other.kind ? kind < other.kind
                            : std::ranges::lexicographical_compare(state, other.state);
}

WholeSum::WholeSum(Play play, std::span<const OwnedPart> parts) : play_(play) {
  const Rules* last = nullptr;
  for (const OwnedPart& part : parts) {
    if (part.rules.get() != last && kind_of(part.rules) == kinds_.size())
      kinds_.push_back({part.rules, part.rules->definition()});
    last = part.rules.get();
  }
  // So that the order of the terms does not change the definition, and with it the table.
  std::ranges::stable_sort(kinds_, {}, &Kind::definition);
}

// The number of kinds, if it is none of them.
std::size_t WholeSum::kind_of(const RulesPtr& rules) const {
  auto kind = std::ranges::find(kinds_, rules, &Kind::rules);
  if (kind == kinds_.end()) {
    const std::string definition = rules->definition();
    if (!definition.empty()) kind = std::ranges::find(kinds_, definition, &Kind::definition);
  }
  return static_cast<std::size_t>(kind - kinds_.begin());
}

template <class Numbers>
void WholeSum::write(const Entry& entry, Numbers& state) const {
  // One number for both the length and the kind, which keeps keys short.
  state.push_back(static_cast<std::int64_t>(entry.state.size() * kinds_.size() + entry.kind));
  for (const std::int64_t number : entry.state) state.push_back(number);
}

void WholeSum::read(State state, std::pmr::vector<Entry>& entries) const {
  while (!state.empty()) {
    const auto tag = static_cast<std::size_t>(state[0]);
    entries.push_back({tag % kinds_.size(), state.subspan(1, tag / kinds_.size())});
    state = state.subspan(1 + entries.back().state.size());
  }
}

std::optional<std::vector<std::int64_t>> WholeSum::state_of(
    std::span<const OwnedPart> parts) const {
  std::vector<Entry> entries;
  for (const OwnedPart& part : parts) {
    const bool is_as_before = !entries.empty() && (&part - 1)->rules == part.rules;
    entries.push_back({is_as_before ? entries.back().kind : kind_of(part.rules), part.state});
    if (entries.back().kind == kinds_.size()) return std::nullopt;
  }
  std::sort(entries.begin(), entries.end());
  std::vector<std::int64_t> state;
  for (const Entry& entry : entries) write(entry, state);
  return state;
}

std::string WholeSum::id() const {
  std::string id;
  for (const Kind& kind : kinds_) id += (id.empty() ? "" : " + ") + kind.rules->id();
  return id;
}

std::string WholeSum::definition() const {
  std::string definition = play_ == Play::misere ? "misere sum" : "sum";
  // An oracle changes values, so such a sum must not share a table with the plain one.
  if (oracle_) definition += " of outcomes";
  for (const Kind& kind : kinds_) {
    if (kind.definition.empty()) return "";
    // With its length, so that two lists of definitions cannot run together into the same text.
    definition += ' ' + std::to_string(kind.definition.size()) + ':' + kind.definition;
  }
  return definition;
}

// Rules that declare nothing come here only once search has found no cycle.
Ending WholeSum::ending() const {
  const auto is_certain = [](const Kind& kind) { return kind.rules->ending() == Ending::certain; };
  return std::ranges::all_of(kinds_, is_certain) ? Ending::certain : Ending::declared;
}

std::string WholeSum::spelled(State state) const {
  std::pmr::vector<Entry> entries;
  read(state, entries);
  std::string text;
  for (const Entry& entry : entries)
    text += (text.empty() ? "" : " + ") + kinds_[entry.kind].rules->spelled(entry.state);
  return text;
}

RulesPtr WholeSum::for_thread(const RulesPtr& /*self*/, Budget& budget) const {
  auto copy = std::make_shared<WholeSum>(*this);
  for (Kind& kind : copy->kinds_) {
    kind.rules = kind.rules->for_thread(kind.rules, budget);
    if (!kind.rules) return nullptr;
  }
  return copy;
}

bool WholeSum::options(State state, Budget& budget, Sink<Option> sink) const {
  Scratch scratch(budget);
  std::pmr::vector<Entry> entries(&scratch.memory);
  read(state, entries);
  return oracle_ ? options_left_open(entries, budget, sink) : all_options(entries, budget, sink);
}

// A known loss has no move, and a known win has one move, which ends the game. The oracle is asked
// about all the options before any is searched, since one of them may settle it.
bool WholeSum::options_left_open(std::span<const Entry> entries, Budget& budget,
                                 Sink<Option> sink) const {
  Scratch scratch(budget);
  std::pmr::vector<Part> parts(&scratch.memory);
  const auto known_outcome = [&](std::span<const Entry> sum) {
    parts.clear();
    for (const Entry& entry : sum) parts.push_back({kinds_[entry.kind].rules, entry.state});
    return oracle_(parts);
  };
  if (const Outcome known = known_outcome(entries); known != Outcome::unknown)
    return known == Outcome::lose || sink(Option{});

  std::pmr::vector<Entry> left(&scratch.memory);
  std::pmr::vector<std::int64_t> numbers(&scratch.memory);
  std::pmr::vector<std::size_t> ends(&scratch.memory);  // of each open option, in those
  const bool has_no_known_win = all_options(entries, budget, [&](Option option) {
    if (option.empty()) return false;
    left.clear();
    read(option[0], left);
    if (const Outcome known = known_outcome(left); known != Outcome::unknown)
      return known == Outcome::win;
    numbers.insert(numbers.end(), option[0].begin(), option[0].end());
    ends.push_back(numbers.size());
    return true;
  });
  if (!has_no_known_win) return sink(Option{});
  for (std::size_t begin = 0; const std::size_t end : ends) {
    if (!leave(sink, State(numbers).subspan(begin, end - begin))) return false;
    begin = end;
  }
  return true;
}

bool WholeSum::all_options(std::span<const Entry> entries, Budget& budget,
                           Sink<Option> sink) const {
  Scratch scratch(budget);
  bool any_move = false;
  std::pmr::vector<Entry> new_parts(&scratch.memory);
  std::pmr::vector<std::int64_t> next(&scratch.memory);
  for (const Entry& moved : entries) {
    // Equal parts are neighbours, and a move in any of them leaves the same sum.
    if (&moved != entries.data() && !(*(&moved - 1) < moved)) continue;
    const bool wants_more =
        kinds_[moved.kind].rules->options(moved.state, budget, [&](Option option) {
          any_move = true;
          new_parts.clear();
          for (const State part : option) new_parts.push_back({moved.kind, part});
          std::sort(new_parts.begin(), new_parts.end());
          // The other parts are still in order, so a merge spares sorting the whole sum.
          next.clear();
          auto new_part = new_parts.begin();
          for (const Entry& other : entries) {
            if (&other == &moved) continue;
            for (; new_part != new_parts.end() && *new_part < other; ++new_part)
              write(*new_part, next);
            write(other, next);
          }
          for (; new_part != new_parts.end(); ++new_part) write(*new_part, next);
          return leave(sink, next);
        });
    if (!wants_more) return false;
  }
  // The extra move of misère play. It leaves no state at all, which has the value 0.
  return any_move || play_ == Play::normal || sink(Option{});
}

}  // namespace lastmove::search
