#include "app/api/call.hpp"

#include "base/text.hpp"
#include "games/catalogue.hpp"
#include "games/user/user_game.hpp"

#include "host/machine.hpp"

namespace lastmove::api {
namespace {

// All the shards of a job may be on this machine, so together they take what one call would.
std::size_t usual_megabytes(std::size_t shards) {
  constexpr std::uint64_t least_share = 64;
  static const std::uint64_t half_the_machine = host::memory_bytes() >> 21;
  static const std::uint64_t half_the_cap = host::memory_cap() >> 21;
  const std::uint64_t share = half_the_machine / std::max<std::size_t>(shards, 1);
  return static_cast<std::size_t>(
      std::min({std::max(share, least_share), half_the_machine, half_the_cap}));
}

Options completed(Options options) {
  static const auto most = static_cast<std::size_t>(host::memory_cap() >> 20);
  if (!options.limits.seconds) options.limits.seconds = LASTMOVE_USUAL_SECONDS;
  if (options.limits.megabytes == 0) options.limits.megabytes = usual_megabytes(options.shards);
  options.limits.megabytes = std::min(options.limits.megabytes, most);
  return options;
}

// The caller's games come first, so that a later release cannot take their names.
std::vector<Game> with_catalogue(std::span<const GameRules> own) {
  std::vector<Game> games;
  for (const GameRules& rules : own) games.push_back(game_of(rules));
  if (!own.empty()) games.insert(games.end(), catalogue().begin(), catalogue().end());
  return games;
}

}  // namespace

Call::Call(Options options)
    : options_(completed(std::move(options))),
      games_(with_catalogue(options_.games)),
      reader_(games(), Notes(options_.note, options_.language), options_.files, options_.encoding) {
  reader_.graphs().given = options_.graphs;
}

std::span<const Game> Call::games() const { return games_.empty() ? catalogue() : games_; }

Position Call::position(const notation::Scanner& text, Budget& budget,
                        std::vector<const Game*>* chosen) {
  Position position = reader_.position(text, budget, chosen);
  if (options_.misere) position.play = Play::misere;
  return position;
}

notation::GameChoice Call::game(std::string_view text, Budget& budget) {
  notation::GameChoice choice = reader_.game(notation::Scanner(text), budget);
  if (options_.misere) choice.play = Play::misere;
  return choice;
}

bool Call::names_misere(std::string_view text) const {
  return notation::play_of(notation::Scanner(text), games()) == Play::misere;
}

RulesPtr Call::heap_rules(std::string_view text, Play play) {
  Budget loading = budget();
  const auto [typed_play, entry, variant] = game(text, loading);
  if (typed_play == Play::misere && play == Play::normal)
    throw BadInput(msg(
        "misère play has no Grundy values: for that play, see 'quotient' and 'sequence --misere'"));
  if (variant && variant->heap_rules()) return {variant, variant->heap_rules()};
  if (!variant && entry->read_variant) {
    throw BadInput(msg("{} needs more to name its rules, as in '{}'", entry->name,
                       entry->example.substr(0, entry->example.find(' '))));
  }
  throw BadInput(msg("{} is not played on single heaps, as kayles, 0.6 and grundy are",
                     printable(variant ? variant->id() : entry->name, 200)));
}

}  // namespace lastmove::api
