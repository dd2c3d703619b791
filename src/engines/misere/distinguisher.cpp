// Conway's proof that forms which differ are unequal, carried out. A game distinguishes two others
// if just one of them is lost beside it. Two games are linked by a third if each is lost beside it.
//
// A link between H and an option of G distinguishes G from H. A link is built in turn from games
// that distinguish each from the other's options. So the recursion is on ever simpler pairs, and
// its results are memoised because the pairs recur.
#include <algorithm>

#include "engines/misere/forms.hpp"

namespace lastmove::misere {
namespace {

class Distinguisher {
  using Form = Forms::Form;

 public:
  explicit Distinguisher(Forms& forms) : forms_(forms), memory_(forms.budget(), 0) {}

  // A small game will often do, and is easier to check.
  Form distinguish(Form first, Form second) {
    constexpr std::size_t most_tried = 200;
    std::vector<Form> tried;
    // Each is lost beside just one Nim heap, so if those differ, either will do.
    for (const Form game : {first, second})
      tried.push_back(forms_.nim_heap(forms_.misere_value(game)));
    for (Form form = 0; form < std::min(forms_.size(), most_tried); ++form) tried.push_back(form);
    std::ranges::stable_sort(tried, {}, [&](Form form) { return forms_.birthday(form); });
    const auto found = std::ranges::find_if(
        tried, [&](Form form) { return loses(first, form) != loses(second, form); });
    return found == tried.end() ? construct(first, second) : *found;
  }

 private:
  template <class Key, class Value, class Find>
  Value memoised(std::map<Key, Value>& known, const Key& key, const Find& find) {
    if (const auto entry = known.find(key); entry != known.end()) return entry->second;
    forms_.budget().spend(8);
    memory_.grow(64);
    const Value value = find();
    return known[key] = value;
  }

  // Whether their sum is lost. It searches pairs, which spares building the form of the sum.
  bool loses(Form game, Form other) {
    if (game == 0 || other == 0) return forms_.misere_value(game + other) == 0;
    return memoised(losses_, std::pair(game, other), [&] {
      return std::ranges::none_of(forms_.options(game),
                                  [&](Form next) { return loses(next, other); }) &&
             std::ranges::none_of(forms_.options(other),
                                  [&](Form next) { return loses(game, next); });
    });
  }

  // A game beside which this one is lost: the same tree, with one more move at each end. The second
  // player copies each move in the other tree, and so the first must make that last move.
  Form mate(Form game) {
    return memoised(mates_, game, [&] {
      std::vector<Form> options;
      for (const Form option : forms_.options(game)) options.push_back(mate(option));
      return game == 0 ? forms_.nim_heap(1) : forms_.with_options(options);
    });
  }

  // Games can be linked unless one is an option of the other.
  bool can_link(Form first, Form second) const {
    return !std::ranges::binary_search(forms_.options(first), second) &&
           !std::ranges::binary_search(forms_.options(second), first);
  }

  // Its options are one answer for each option of either game: that option is lost beside it, and
  // the other game is won. So beside either game, every move in the sum leads to a won position.
  Form link(Form first, Form second) {
    std::vector<Form> answers;
    for (const Form option : forms_.options(first)) answers.push_back(lost_only_by(option, second));
    for (const Form option : forms_.options(second)) answers.push_back(lost_only_by(option, first));
    return answers.empty() ? forms_.nim_heap(1) : forms_.with_options(answers);
  }

  // If `other` and an option of `game` are both lost beside a link, `game` wins by moving there.
  Form construct(Form first, Form second) {
    if (loses(first, 0) != loses(second, 0)) return 0;
    for (const auto& [game, other] : {std::pair(first, second), std::pair(second, first)}) {
      for (const Form option : forms_.options(game)) {
        if (can_link(option, other)) return link(option, other);
      }
    }
    throw std::logic_error("two canonical forms are equal");
  }

  // A game beside which the first is lost and the second is won.
  Form lost_only_by(Form loser, Form winner) {
    return memoised(lost_only_by_, std::pair(loser, winner), [&] {
      std::vector<Form> options{construct(loser, winner)};
      if (loses(loser, options[0])) return options[0];
      // It distinguishes them the wrong way round, so make it an option: `winner` wins by moving to
      // it, and `loser` gains nothing by that. The mates answer the moves in `loser`, and those
      // moves answer them.
      for (const Form option : forms_.options(loser)) options.push_back(mate(option));
      return forms_.with_options(options);
    });
  }

  Forms& forms_;
  Budget::Reservation memory_;
  std::map<std::pair<Form, Form>, bool> losses_;
  std::map<Form, Form> mates_;
  std::map<std::pair<Form, Form>, Form> lost_only_by_;
};

}  // namespace

Forms::Form distinguisher(Forms::Form first, Forms::Form second, Forms& forms) {
  return Distinguisher(forms).distinguish(first, second);
}

}  // namespace lastmove::misere
