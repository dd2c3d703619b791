// How a position of coins is written.
#include "base/limits.hpp"
#include "games/catalogue.hpp"
#include "games/coins/coin_rules.hpp"

namespace lastmove::games {
namespace {

std::shared_ptr<const CoinRules> read_coin_rules(notation::TermReader& reader) {
  if (!reader.has_parameter())
    reader.fail(msg("coins needs the most coins in a move, or 'twins' or 'ruler', after a colon"));
  std::vector<CoinRow> rows;
  do {
    if (rows.size() == most_coin_rows)
      reader.fail(msg("a product may have at most {} rows", most_coin_rows).due_to(Cause::limit));
    if (reader.accept_word("twins")) {
      rows.emplace_back(CoinRow::Kind::twins);
    } else if (reader.accept_word("ruler")) {
      rows.emplace_back(CoinRow::Kind::ruler);
    } else {
      const std::string_view rest = reader.text().rest();
      const std::string digits(rest.substr(0, notation::end_of_digits(rest, 0)));
      if (digits.empty() || digits.size() > 2 || std::stoi(digits) == 0)
        reader.fail_at(reader.place(),
                       msg("a row is 'twins', 'ruler', or the most coins in a move, from 1 to 99"));
      reader.text().skip_bytes(digits.size());
      rows.emplace_back(CoinRow::Kind::up_to, std::stoul(digits));
    }
  } while (reader.text().accept(','));
  return std::make_shared<CoinRules>(std::move(rows));
}

TermPtr read_coins(notation::TermReader& reader) {
  const auto rules = read_coin_rules(reader);
  const std::size_t rows = rules->rows().size();
  Changes ends;
  std::vector<Integer> coordinates;
  while (const auto item = reader.next_item()) {
    if (item->first < 1 || item->last > furthest_coin)
      item->place.fail(msg("a coin's place is from 1 to 10^18"));
    if (rows == 1) {
      for (int copy = 0; copy < 2 && item->copies > copy; ++copy)
        ends.insert(ends.end(), {{item->first.word()}, {item->last.word()}});
    } else if (item->count() + coordinates.size() > limits::heaps) {
      item->place.fail(
          msg("a product may have at most {} coordinates", limits::heaps).due_to(Cause::limit));
    }
    for (Integer place = item->first; rows > 1 && place <= item->last; ++place)
      coordinates.insert(coordinates.end(), item->copies.index(), place);
  }
  reader.refuse_stray_word();
  if (coordinates.size() % rows != 0)
    reader.fail(msg("each head has {} coordinates, so the last one lacks some", rows));
  reader.hold((ends.size() + 2 * coordinates.size() / rows) * sizeof(Coin));
  TermPtr term =
      rows == 1 ? rules->with_runs(std::move(ends)) : rules->term(std::move(coordinates));
  if (!term) reader.fail(msg("a head is given twice: list each once"));
  return term;
}

}  // namespace

Game coins() {
  return {.name = "coins",
          .aliases = {"翻硬币"},
          .rules = phrase("The numbers are the places of the heads. With coins:k turn over 1 to k "
                          "coins, with coins:twins two, and with coins:ruler an unbroken run; the "
                          "last must be a head. coins:A,B is the product of two such games."),
          .example = "coins:3 2 5 9",
          .reach = phrase("places to 10^18; with k above 3, by a table"),
          .read = read_coins,
          .read_variant = read_coin_rules,
          .samples = {"coins:3 2 5 7", "coins:1 2 4 5", "coins:2 3 6", "coins:4 3 7",
                      "coins:twins 2 5 7", "coins:ruler 3 4 7", "coins:twins,ruler 2 2 3 3",
                      "coins:3,2 3 2", "coins:twins,1,ruler 3 5 3"}};
}

}  // namespace lastmove::games
