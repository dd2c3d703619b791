#include "engines/misere/forms.hpp"

#include <algorithm>

namespace lastmove::misere {

std::uint32_t misere_mex(std::span<const std::uint32_t> values) {
  if (values.empty()) return 1;
  std::vector<bool> is_seen(values.size() + 1);
  for (const std::uint32_t value : values)
    is_seen[std::min<std::size_t>(value, values.size())] = true;
  return static_cast<std::uint32_t>(std::find(is_seen.begin(), is_seen.end() - 1, false) -
                                    is_seen.begin());
}

// Whether the game with these options equals the simpler one. It must have all that one's options,
// and each of its others must be reversible: it has a move to the simpler game. If the simpler game
// has no move it is won, so this one must be won too.
bool Forms::reverts_to(Form simpler, std::span<const Form> options) const {
  const std::span<const Form> shared = this->options(simpler);
  const auto is_answered = [&](Form option) {
    return std::ranges::binary_search(shared, option) ||
           std::ranges::binary_search(this->options(option), simpler);
  };
  const auto is_lost = [&](Form option) { return misere_value(option) == 0; };
  return std::ranges::includes(options, shared) && std::ranges::all_of(options, is_answered) &&
         (simpler != 0 || std::ranges::any_of(options, is_lost));
}

Forms::Form Forms::with_options(std::vector<Form> options) {
  if (options.empty()) return 0;
  std::ranges::sort(options);
  options.erase(std::unique(options.begin(), options.end()), options.end());
  budget_.spend(options.size());
  // A reversible option is newer than the simpler game, and so than all that game's options. So if
  // any is reversible the newest is, and only its options need be tried.
  for (const Form simpler : this->options(options.back())) {
    if (reverts_to(simpler, options)) return simpler;
  }
  return intern(std::move(options));
}

// The options must be sorted and distinct, and the game with them canonical.
Forms::Form Forms::intern(std::vector<Form> options) {
  constexpr std::uint32_t largest_birthday = 1000;  // what is done with forms recurses so deep
  if (const auto known = by_options_.find(options); known != by_options_.end())
    return known->second;
  memory_.grow(160 + options.capacity() * sizeof(Form));
  Entry entry{};
  std::vector<std::uint32_t> values;
  for (const Form option : options) {
    entry.birthday = std::max(entry.birthday, birthday(option) + 1);
    entry.is_nim_heap = entry.is_nim_heap && is_nim_heap(option);
    values.push_back(misere_value(option));
  }
  if (entry.birthday > largest_birthday)
    budget_.give_up(msg("a form may last at most {} moves", largest_birthday).due_to(Cause::limit));
  // n different Nim heaps, of which the largest is n - 1, are all those below n.
  entry.is_nim_heap = entry.is_nim_heap && entry.birthday == options.size();
  entry.misere_value = misere_mex(values);
  const auto form = static_cast<Form>(size());
  entry.options = &by_options_.emplace(std::move(options), form).first->first;
  entries_.push_back(entry);
  return form;
}

Forms::Form Forms::nim_heap(std::uint32_t size) {
  std::vector<Form> heaps{0};
  while (heaps.size() <= size) heaps.push_back(with_options(heaps));
  return heaps.back();
}

Forms::Form Forms::sum(Form first, Form second) {
  // Form 0 is the empty game, so this is the other form.
  if (first == 0 || second == 0) return first + second;
  const std::pair<Form, Form> key = std::minmax(first, second);
  if (const auto known = sums_.find(key); known != sums_.end()) return known->second;
  std::vector<Form> moves;
  for (const Form option : options(first)) moves.push_back(sum(option, second));
  for (const Form option : options(second)) moves.push_back(sum(first, option));
  const Form form = with_options(std::move(moves));
  memory_.grow(64);
  return sums_[key] = form;
}

struct Forms::Fold {
  using Summary = Form;

  void add(std::span<const Form* const> option) {
    Form total = 0;
    for (const Form* part : option) total = forms->sum(total, *part);
    options.push_back(total);
  }
  Form finish() const { return forms->with_options(options); }

  Forms* forms;
  std::vector<Form> options;
};

// Equal games can stand for each other in any sum. So each part is simplified by itself, and only
// the canonical forms are added.
Forms::Form Forms::of(const Position& position) {
  std::map<RulesPtr, TreeFold<Fold>> folds;
  Form total = 0;
  for (const TermPtr& term : position.terms) {
    term->parts(budget_, [&](const Part& part) {
      total = sum(total, folds.try_emplace(part.rules, part.rules, budget_, Fold{this})
                             .first->second.of(part.state));
      return true;
    });
  }
  return total;
}

}  // namespace lastmove::misere
