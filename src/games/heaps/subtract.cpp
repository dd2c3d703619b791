#include <memory>
#include <utility>
#include <vector>

#include "games/catalogue.hpp"
#include "games/heaps/take_and_break_game.hpp"

namespace lastmove::games {
namespace {

TakeAndBreak read_amounts(notation::TermReader& reader) {
  if (!reader.has_parameter()) reader.fail(msg("subtract needs its amounts after a colon"));
  for (const NamedSet set : named_sets) {
    if (reader.accept_word(name(set))) return TakeAndBreak::subtraction(set);
  }
  if (notation::is_letter(reader.place().peek())) {
    reader.fail_at(reader.place(),
                   msg("{} is no set: write squares, primes, fibonacci, powers, or the amounts",
                       reader.place().quoted_token()));
  }
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
  reader.list([&](const notation::Item& item) {
    if (item.first < 1) item.place.fail(msg("an amount must be at least 1"));
    if (item.last > TakeAndBreak::largest_amount)
      item.place.fail(msg("an amount may be at most 10^18").due_to(Cause::limit));
    if (item.copies != 1) item.place.fail(msg("the amounts are a set, so they have no copies"));
    reader.reading().budget.spend();
    ranges.emplace_back(item.first.word(), item.last.word());
  });
  return TakeAndBreak::subtraction(std::move(ranges));
}

std::shared_ptr<const TakeAndBreakGame> read_subtract(notation::TermReader& reader) {
  const TakeAndBreak rules = read_amounts(reader);
  return std::make_shared<TakeAndBreakGame>(rules.text(), rules);
}

}  // namespace

Game subtract() {
  return {.name = "subtract",
          .aliases = {"减法"},
          .rules = phrase("Take one of the amounts from one heap. They are a list, or squares, "
                          "primes, fibonacci or powers (of two)."),
          .example = "subtract:1,3,4 100",
          .reach = phrase("any size once a period is proved; else heaps to about 10^6 or more"),
          .read_variant = read_subtract,
          .samples = {"subtract:1,3,4 7", "subtract:2,5..7 9 8", "subtract:squares 20",
                      "subtract:primes 16", "subtract:fibonacci 14", "subtract:powers 9 4"}};
}

}  // namespace lastmove::games
