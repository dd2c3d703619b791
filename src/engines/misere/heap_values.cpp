// Each heap takes the cheapest method that applies: the mex of smaller heaps, the formula for a
// tame heap, a quotient, or a search of whole sums. Misère values do not add, so only the first can
// use the values that are already found.
#include "engines/misere/heap_values.hpp"

#include <array>

#include "engines/misere/forms.hpp"
#include "engines/misere/genus.hpp"
#include "engines/search/whole_sum.hpp"

namespace lastmove::misere {
namespace {

// For rules under which each option is one state.
struct MisereMex {
  using Summary = std::uint32_t;

  void add(std::span<const Summary* const> option) { values.push_back(*option[0]); }
  Summary finish() const { return misere_mex(values); }

  std::vector<Summary> values;
};

// Nothing unless each move leaves at most one heap, and that a smaller one.
std::optional<std::uint32_t> from_smaller_heaps(const Part& heap, const sequence::Values& known,
                                                Budget& budget) {
  std::vector<std::uint32_t> values;
  const bool is_plain = heap.rules->options(heap.state, budget, [&](Option option) {
    budget.spend();
    if (option.size() > 1 ||
        (!option.empty() && (option[0][0] < 0 || option[0][0] >= heap.state[0])))
      return false;
    // The empty position is lost beside a Nim heap of 1.
    values.push_back(option.empty() ? 1 : known[static_cast<std::size_t>(option[0][0])]);
    return true;
  });
  return is_plain ? std::optional(misere_mex(std::move(values))) : std::nullopt;
}

}  // namespace

void find_heap_values(const RulesPtr& rules, std::size_t count, sequence::Values& values,
                      Budget& budget) {
  constexpr std::uint64_t work_for_a_quotient = 1 << 21;
  Cache cache;
  Context context{budget, cache};
  TamenessFinder tameness_finder(budget);
  std::array<std::int64_t, 1> size{};
  const auto whole = std::make_shared<search::WholeSum>(
      Play::normal, std::array{search::OwnedPart({rules, size})});
  TreeFold<MisereMex> sums(whole, budget);
  bool has_quotient = rules->take_and_break() != nullptr;
  search::Searcher searcher(context, 1);

  const auto value_of = [&](const Part& heap) -> std::uint32_t {
    if (const auto plain = from_smaller_heaps(heap, values, budget)) return *plain;
    // The folds below would never end on a cycle, so search rules one out first.
    if (rules->ending() != Ending::certain && !searcher.value(heap))
      budget.give_up(msg("play can go round, so there is no Grundy value"));
    if (const Tameness tameness = tameness_finder.of(heap); tameness.is_tame)
      return static_cast<std::uint32_t>(tameness.misere_value().small());
    const std::array<Integer, 1> sizes{heap.state[0]};
    Exponents exponents;
    if (has_quotient)
      attempt([&] {
        budget.within(work_for_a_quotient, [&] {
          exponents = exponents_by_quotient({{rules, sizes}}, context);
        });
      });
    // A larger heap needs these heaps too, so after one failure no quotient is tried again.
    has_quotient = !exponents.empty();
    if (has_quotient) return static_cast<std::uint32_t>(exponents[0].small());
    return sums.of(*whole->state_of(std::array{search::OwnedPart(heap)}));
  };
  for (std::size_t room = 0; values.size() < count; ++size[0]) {
    if (values.size() == room) values.reserve(room = std::min(count, 2 * room + 1024), budget);
    values.push_back(value_of({rules, size}), budget);
  }
}

}  // namespace lastmove::misere
