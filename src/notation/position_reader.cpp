#include "notation/position_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "notation/reading.hpp"
#include "notation/term_parts.hpp"

namespace lastmove::notation {
namespace {

// The last that claims it, so that 2048.lua is no code.
const Game* find_unnamed_game(const Scanner& text, std::span<const Game> games) {
  const auto found = std::find_if(games.rbegin(), games.rend(), [&](const Game& game) {
    return game.starts_unnamed != nullptr && game.starts_unnamed(text);
  });
  return found == games.rend() ? nullptr : &*found;
}

// A quote is a separator, unless it opens the name of a file.
void skip_to_term(Scanner& text, std::span<const Game> games) {
  text.skip([&](char32_t c) {
    return is_separator(c) && (c != '"' || find_unnamed_game(text, games) == nullptr);
  });
}

Play read_play(Scanner& text, std::span<const Game> games) {
  skip_to_term(text, games);
  Scanner ahead = text;
  if (ahead.word() != "misere" || find_unnamed_game(text, games) != nullptr) return Play::normal;
  text = ahead;
  skip_to_term(text, games);
  return Play::misere;
}

// Chinese names are often said with a word for "game" after them.
std::string_view without_suffix(std::string_view name) {
  for (const std::string_view suffix : {"博弈", "博奕", "游戏"}) {
    if (name.ends_with(suffix)) name.remove_suffix(suffix.size());
  }
  return name;
}

const Game* find_game(std::string_view name, std::span<const Game> games) {
  for (const Game& game : games) {
    if (game.name == name || std::ranges::count(game.aliases, name) > 0) return &game;
  }
  return nullptr;
}

const Game& read_name(Scanner& text, std::span<const Game> games) {
  if (const Game* game = find_unnamed_game(text, games)) return *game;
  const Scanner start = text;
  const std::string word = text.word();
  const std::string_view name = without_suffix(word);
  if (word.empty()) {
    start.fail(
        msg("a game is wanted here, not {}, as in 'nim 3 4 + kayles 5'", start.quoted_token()));
  }
  if (name == "misere") start.fail(msg("'misere' goes first, and holds for the whole sum"));
  const bool runs_on = is_digit(text.peek()) && static_cast<unsigned char>(word.back()) < 0x80;
  if (const Game* game = find_game(name, games); game && !runs_on) return *game;
  std::vector<std::string_view> names;
  for (const Game& game : games) names.push_back(game.name);
  names.emplace_back("misere");
  const auto near = nearest_word(name, names);
  if (near) start.fail(msg("unknown game {}: did you mean '{}'?", start.quoted_token(), *near));
  names.pop_back();
  start.fail(msg("unknown game {}: the games are {}", start.quoted_token(),
                 fmt::to_string(fmt::join(names, ", "))));
}

TermPtr read_numbers(const Game& game, TermReader& reader) {
  const VariantPtr variant = game.read_variant(reader);
  const std::size_t count = variant->item_count();
  if (variant->ignores_zeros()) reader.allow_empty_cells();
  return variant->term(count == 0 ? read_heaps(reader) : read_heaps(reader, count));
}

// A judge's input may follow the line that names the game. A number that stands alone on its line
// is then a count: of the next line, or at the top of all the rest.
void refuse_count_of_items(std::string_view position) {
  struct Row {
    Scanner start;
    std::int64_t words = 0;
  };
  std::vector<Row> rows;  // the first few
  std::int64_t after_second = 0;
  for (Scanner text(position), gap = text; text.skip(is_separator), !text.at_end(); gap = text) {
    if (rows.size() < 5 && (rows.empty() || text.since(gap).find('\n') != std::string_view::npos))
      rows.push_back({text});
    ++rows.back().words;
    after_second += rows.size() > 2 ? 1 : 0;
    text.skip_until(is_separator);
  }
  for (std::size_t i = 1; i + 1 < rows.size() && rows[i].words == 1; ++i) {
    const std::string_view rest = rows[i].start.rest();
    const auto count = plain_number(rest.substr(0, end_of_digits(rest, 0)));
    if ((i == 1 && count == after_second) || (count > 1 && count == rows[i + 1].words))
      rows[i].start.fail(
          msg("this could be the count of the numbers that follow: if so, remove it, and if "
              "not, put it on the line of the game"));
  }
}

}  // namespace

Position Reader::position(Scanner text, Budget& budget, std::vector<const Game*>* chosen) {
  constexpr std::size_t bytes_to_solve_a_term = 1200;
  if (!is_in_batch_) commas_ = {};
  Position position{read_play(text, games_)};
  Budget::Reservation held(budget, 0);
  do {
    budget.spend();
    skip_to_term(text, games_);
    const Scanner start = text;
    const Game& game = read_name(text, games_);
    TermReader reader(text, start, game.example, reading(budget), held);
    reader.add_term(game.read ? game.read(reader) : read_numbers(game, reader));
    for (TermPtr& term : reader.added_terms()) {
      if (position.terms.size() == limits::terms) {
        start.fail(
            msg("too many terms: a sum may have at most {}", limits::terms).due_to(Cause::limit));
      }
      held.grow(bytes_to_solve_a_term);
      position.terms.push_back(std::move(term));
      if (chosen) chosen->push_back(&game);
    }
    reader.finish();
  } while (text.accept('+'));
  if (!is_in_batch_) commas_.require_settled();
  position.bytes = held.bytes();
  return position;
}

Play play_of(Scanner text, std::span<const Game> games) { return read_play(text, games); }

bool starts_a_position(Scanner text, std::span<const Game> games) {
  if (has_digit(text.rest())) return true;
  read_play(text, games);
  return text.at_end() || find_unnamed_game(text, games) != nullptr ||
         find_game(without_suffix(text.word()), games) != nullptr;
}

std::string Reader::position_text(std::istream& input, Budget& budget) {
  ContentLines lines(input, reading(budget));
  const auto is_position = [&](std::string_view line) {
    return starts_a_position(Scanner(line), games_);
  };
  std::string text;
  for (std::size_t number = 1; const auto line = lines.next(is_position); number = lines.number()) {
    // These are kept, so that errors name the right line.
    const std::size_t endings = lines.number() - number;
    const std::size_t size = text.size() + endings + line->size();
    if (size > limits::position_bytes) {
      throw BadInput(
          msg("a position may hold at most {} bytes", limits::position_bytes).due_to(Cause::limit),
          lines.number());
    }
    budget.require_memory(static_cast<double>(size));
    host::reserve_long_text(text, size, budget.memory_left());
    text.append(endings, '\n');
    text += *line;
  }
  if (text.empty())
    throw BadInput(msg("the input holds no position: give one, such as 'nim 3 4 5'"));
  if (text.find('\n') != std::string::npos) refuse_count_of_items(text);
  return text;
}

GameChoice Reader::game(Scanner text, Budget& budget) {
  GameChoice choice{read_play(text, games_)};
  const Scanner start = text;
  choice.game = &read_name(text, games_);
  Budget::Reservation held(budget, 0);
  TermReader reader(text, start, choice.game->example, reading(budget), held);
  const bool has_parameter = text.peek() == ':' || !reader.is_named();
  if (choice.game->read_variant == nullptr) {
    text.skip_until(is_space);
  } else {
    try {
      choice.variant = choice.game->read_variant(reader);
    } catch (const InputError&) {
      if (has_parameter) throw;
    }
  }
  reader.refuse_parameter();
  text.skip(is_separator);
  if (!text.at_end())
    text.fail(
        msg("name only the game here, without {}. To go through its positions, see 'lastmove table "
            "--help'",
            text.quoted_token()));
  return choice;
}

}  // namespace lastmove::notation
