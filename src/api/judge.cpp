#include "api/call.hpp"
#include "families/deck_matching.hpp"
#include "notation/content_lines.hpp"

namespace lastmove {
namespace {

// With a deck, reads cards that must be in it.
Deck read_card_line(notation::Scanner line, Notes& notes, const Deck* deck = nullptr) {
  DeckBuilder cards;
  notation::ItemList items(line, notes);
  while (auto item = items.next_or_end()) {
    if (deck) {
      require_in_deck(*item, *deck);
      item->copies = 1;
    }
    cards.add(*item);
  }
  return cards.finish();
}

}  // namespace

Judgement judge(std::istream& input, const Options& options) {
  Notes notes(options.note);
  notation::ContentLines lines(input, notes);
  const auto require_line = [&](const char* cause) {
    const auto line = lines.next();
    if (!line) throw InputError(cause, lines.number() + 1);
    return notation::Scanner(*line, {lines.number()});
  };
  const Deck deck = read_card_line(
      require_line("the deck is missing: give it on one line, such as '2 3 6'"), notes);
  const std::string second(
      require_line(
          "the second line is missing: after the deck, list the cards that may be taken first")
          .rest());
  const std::size_t second_number = lines.number();
  if (lines.next()) {
    throw InputError(
        "there should be just two lines, the deck and the cards that may be taken first, with no "
        "count before them",
        lines.number());
  }
  const Deck choices = read_card_line(notation::Scanner(second, {second_number}), notes, &deck);

  Judgement judgement;
  judgement.stopped = attempt([&] {
    Budget budget(options.limits);
    avoidable_cards(deck, budget).for_each([&](Card card, std::int64_t) {
      if (choices.copies(card) > 0) judgement.card = card;
      return !judgement.card;
    });
    judgement.outcome = lose_if(!judgement.card);
  });
  return judgement;
}

}  // namespace lastmove
