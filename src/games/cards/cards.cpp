// The divisor-or-multiple card game, and Juniper Green, which is one deal of it.
#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "base/limits.hpp"
#include "games/cards/deck.hpp"
#include "games/catalogue.hpp"
#include "games/graphs/walk_rules.hpp"
#include "model/result.hpp"

namespace lastmove::games {
namespace {

bool are_joined(Card a, Card b) { return std::max(a, b) % std::min(a, b) == 0; }

// Which cards may be taken now. At most one of these is set.
struct AllowedCards {
  std::optional<Deck> pick;
  bool even = false;
  std::optional<Card> last;

  bool allows(Card card) const {
    if (last) return are_joined(card, *last);
    return pick ? pick->copies(card) > 0 : !even || card % 2 == 0;
  }

  std::optional<Message> condition() const {
    if (last) {
      return msg("The card must divide {0}, or be a multiple of {0}.", *last);
    }
    if (pick) return msg("The first card must be one of {}.", pick->text(' '));
    if (even) return msg("The first card must be even.");
    return std::nullopt;
  }

  std::string text() const {
    if (last) return " last=" + std::to_string(*last);
    if (pick) return " pick=" + pick->text(',');
    return even ? " pick=even" : "";
  }
};

// The cards as dealt, with a vertex for each copy. All later positions share it, and so one search.
class Deal {
 public:
  explicit Deal(std::shared_ptr<const Deck> dealt) : dealt_(std::move(dealt)) {}

  bool offer(const Deck& deck, const AllowedCards& choice, Budget& budget, Sink<Part> sink) {
    if (!rules_) rules_ = make_rules(budget);
    const auto on_table = [&](std::size_t v) {
      return cards_[v].second < deck.copies(cards_[v].first);
    };
    const auto allowed = [&](std::size_t v) { return choice.allows(cards_[v].first); };
    return sink({rules_, rules_->state(on_table, allowed)});
  }

 private:
  std::shared_ptr<WalkRules> make_rules(Budget& budget) {
    double size = 0;
    for (const Deck::Run& run : dealt_->runs()) {
      size += static_cast<double>(run.last - run.first + 1) * static_cast<double>(run.copies);
    }
    auto rules = std::make_shared<WalkRules>(size, budget);
    cards_.clear();
    dealt_->for_each([&](Card card, std::int64_t copies) {
      for (std::int64_t copy = 0; copy < copies; ++copy) {
        budget.spend(cards_.size() / 32);
        for (std::size_t v = 0; v < cards_.size(); ++v) {
          if (card % cards_[v].first == 0) rules->join(v, cards_.size());
        }
        if (copy > 0) rules->mark_twins(cards_.size() - 1);
        cards_.emplace_back(card, copy);
      }
      return true;
    });
    return rules;
  }

  std::shared_ptr<const Deck> dealt_;
  std::shared_ptr<WalkRules> rules_;                  // made when search first needs it
  std::vector<std::pair<Card, std::int64_t>> cards_;  // the value, and which copy
};

class CardsTerm final : public Term {
 public:
  CardsTerm(Deck deck, AllowedCards choice, const std::shared_ptr<Deal>& deal = nullptr)
      : deck_(std::make_shared<Deck>(std::move(deck))),
        choice_(std::move(choice)),
        deal_(deal ? deal : std::make_shared<Deal>(deck_)) {}

  std::string text() const override {
    return (deck_->runs().empty() ? "cards" : "cards " + deck_->text(' ')) + choice_.text();
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    return moves_among(*deck_, budget, sink);
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    return deal_->offer(*deck_, choice_, budget, sink);
  }

  std::optional<Message> strategy(Play play) const override {
    if (play == Play::misere) return std::nullopt;
    return msg(
        "Pair cards that divide one another, and take a card that some maximum pairing leaves "
        "out.");
  }

  Figure figure() const override {
    std::vector<Integer> runs;
    for (const Deck::Run& run : deck_->runs())
      runs.insert(runs.end(), {run.first, run.last, run.copies});
    const auto move_at = [this](std::span<const Integer> at) {
      return choice_.allows(at[0].small()) ? std::optional(take(at[0].small())) : std::nullopt;
    };
    return {FigureKind::cards, runs,
            msg("Take a card that divides the one taken before it, or is a multiple of it."),
            move_at, choice_.condition()};
  }

  std::optional<Verdict> verdict(Play play, Context& context) const override {
    if (play == Play::misere) return std::nullopt;
    Budget& budget = context.budget;
    if (moves(budget, [](const Move&) { return false; })) {
      return Verdict{Outcome::lose, Method::matching, msg("No card may be taken.")};
    }
    const auto winners = std::make_shared<Deck>();
    avoidable_cards(*deck_, budget).for_each([&](Card card, std::int64_t) {
      if (choice_.allows(card)) winners->append({card, card, 1});
      return true;
    });
    const auto first =
        winners->runs().empty() ? std::nullopt : std::optional(winners->runs()[0].first);
    const Message reason =
        first ? msg("Some maximum pairing of the cards by divisibility leaves out card {}.", *first)
              : msg("Every maximum pairing of the cards by divisibility covers all that may be "
                    "taken.");
    const MoveList winning{
        [this, winners, &budget](Sink<Move> sink) { return moves_among(*winners, budget, sink); },
        [winners] { return Integer(winners->different_cards()); }};
    return Verdict{lose_if(!first), Method::matching, reason, winning,
                   [this, first, &budget](Working& working) { explain(first, budget, working); }};
  }

 private:
  bool moves_among(const Deck& cards, Budget& budget, Sink<Move> sink) const {
    return cards.for_each([&](Card card, std::int64_t) {
      budget.spend();
      return !choice_.allows(card) || sink(take(card));
    });
  }

  Move take(Card card) const {
    const auto after = [this, card] {
      return std::make_shared<CardsTerm>(deck_->without(card), AllowedCards{.last = card}, deal_);
    };
    return {msg("take card {}", card), std::nullopt, card, after};
  }

  void explain(std::optional<Card> first, Budget& budget, Working& working) const {
    const std::vector<CardPairs> pairs = pair_up(first ? deck_->without(*first) : *deck_, budget);
    working.push_back(
        first ? msg("Take card {}. From then on, answer each card with its partner here:", *first)
              : msg("Whichever card is taken, the opponent answers with its partner here:"));
    const auto pair_at = [&](std::size_t i) {
      const auto [smaller, larger, count] = pairs[i];
      return fmt::format("{}–{}{}", smaller, larger, count > 1 ? fmt::format(" (×{})", count) : "");
    };
    show_pairs(pairs.size(), pair_at, working);
    working.push_back(
        msg("No card without a partner can come up, for then a larger pairing would exist."));
  }

  std::shared_ptr<const Deck> deck_;
  AllowedCards choice_;
  std::shared_ptr<Deal> deal_;
};

TermPtr read_cards(notation::TermReader& reader) {
  DeckBuilder cards(reader.reading().budget);
  reader.allow_empty_cells();
  while (const auto item = reader.next_item()) cards.add(*item);
  Deck deck = cards.finish();

  AllowedCards choice;
  while (const auto key = reader.next_key({"pick", "last"})) {
    if (!choice.text().empty()) reader.fail(msg("give either pick= or last=, not both"));
    if (key == "last") {
      const notation::Item last = reader.number();
      choice.last = as_card(last.first, last.place);
    } else if (reader.accept_word("even")) {
      choice.even = true;
    } else {
      DeckBuilder picks(reader.reading().budget);
      reader.list([&](const notation::Item& item) {
        require_in_deck(item, deck);
        picks.add({item.place, item.first, item.last});
      });
      choice.pick = picks.finish();
    }
  }
  return std::make_shared<CardsTerm>(std::move(deck), std::move(choice));
}

TermPtr read_juniper(notation::TermReader& reader) {
  const Integer largest = read_heaps(reader, 1)[0];
  if (largest > limits::different_cards) {
    reader.fail(msg("too many cards: juniper takes a number up to {}", limits::different_cards)
                    .due_to(Cause::limit));
  }
  if (reader.is_at_key())
    reader.place().fail(
        msg("juniper is only the opening: write a later position with cards, as in 'cards 1..57 "
            "59..100 last=58'"));
  Deck deck;
  deck.append({1, largest.small(), 1});
  return std::make_shared<CardsTerm>(std::move(deck), AllowedCards{.even = true});
}

constexpr Phrase cards_reach = phrase(
    "10^7 different cards, each up to 10^18; Grundy values, about 30 cards; misère play, about 50");

}  // namespace

Game cards() {
  return {.name = "cards",
          .aliases = {"取牌", "卡片", "约数与倍数"},
          .rules = phrase("Take a card that divides, or is a multiple of, the card taken before "
                          "it. pick= limits the first card; last= names the card just taken."),
          .example = "cards 2 3 6 pick=3,6",
          .reach = cards_reach,
          .read = read_cards,
          .samples = {"cards", "cards 1..9", "cards 1x3 2x2 3 5 6x2", "cards 2 3 6 pick=3,6",
                      "cards 1x4 2 3 5 7", "cards 2 3 4x2 6 12 last=24",
                      "cards 2 3 5 6e17 10^17x3 10^18"}};
}

Game juniper() {
  return {
      .name = "juniper",
      .aliases = {"约数倍数牌"},
      .rules = phrase("Juniper Green, with the cards 1 to n. The first card taken must be even. "
                      "Each later one must divide the one before it, or be a multiple of it."),
      .example = "juniper 100",
      .reach = cards_reach,
      .read = read_juniper,
      .samples = {"juniper 1", "juniper 10"}};
}

}  // namespace lastmove::games
