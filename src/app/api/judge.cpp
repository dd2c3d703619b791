#include <utility>

#include "app/api/call.hpp"
#include "games/cards/deck.hpp"
#include "notation/reading.hpp"

namespace lastmove {
namespace {

// With a deck, reads cards that must be in it.
Deck read_card_line(notation::Scanner line, notation::Commas& commas, Budget& budget,
                    const Deck* deck = nullptr) {
  DeckBuilder cards(budget);
  notation::ItemList items(line, commas);
  while (auto item = items.next_or_end(budget)) {
    if (deck) {
      require_in_deck(*item, *deck);
      item->copies = 1;
    }
    cards.add(*item);
  }
  return cards.finish();
}

// The deck, and the cards that may be taken first.
std::pair<Deck, Deck> read_problem(std::istream& input, api::Call& call, Budget& budget) {
  notation::Commas& commas = call.reader().begin_batch();
  notation::ContentLines lines(input, call.reader().reading(budget));
  const auto require_line = [&](const Message& why) {
    const auto line = lines.next();
    if (!line) throw BadInput(why, lines.number() + 1);
    return notation::Scanner(*line, {lines.number()});
  };
  const notation::Scanner first =
      require_line(msg("the deck is missing: give it on one line, such as '2 3 6'"));
  // Where it has only commas, to take them for thousands would leave a deck of one card.
  if (first.rest().find(',') != std::string_view::npos &&
      first.rest().find_first_not_of("0123456789,") == std::string_view::npos)
    commas.separate = true;
  Deck deck = read_card_line(first, commas, budget);
  const std::string_view line =
      require_line(
          msg("the second line is missing: after the deck, list the cards that may be taken first"))
          .rest();
  const Budget::Reservation copy(budget, line.size());
  const std::string second(line);
  const std::size_t second_number = lines.number();
  if (lines.next()) {
    throw BadInput(msg("there should be just two lines, the deck and the cards that may be taken "
                       "first, with no count before them"),
                   lines.number());
  }
  Deck choices = read_card_line(notation::Scanner(second, {second_number}), commas, budget, &deck);
  commas.require_settled();
  return {std::move(deck), std::move(choices)};
}

}  // namespace

Judgement judge(std::istream& input, const Options& options) try {
  host::wait_for(input);
  Judgement judgement;
  api::Call call(options);
  call.run(judgement, [&] {
    Budget budget = call.budget();
    const auto problem = read_problem(input, call, budget);
    const Deck& deck = problem.first;
    const Deck& choices = problem.second;
    avoidable_cards(deck, budget).for_each([&](Card card, std::int64_t) {
      if (choices.copies(card) > 0) judgement.card = card;
      return !judgement.card;
    });
    judgement.outcome = lose_if(!judgement.card);
  });
  return judgement;
} catch (...) {
  rethrow_in(options.language);
}

}  // namespace lastmove
