#include <array>
#include <memory>

#include "app/play/coach.hpp"
#include "app/play/lesson.hpp"
#include "app/play/opponent.hpp"
#include "commands/request/routes.hpp"
#include "notation/scanner.hpp"

namespace lastmove::request {
namespace {

using play::Choice;
using play::Match;

// Whether the game should be over by then is the route's to say.
enum class Stage { any, going, over };

std::unique_ptr<Match> replay(const Fields& fields, Stage stage = Stage::any) {
  auto match = std::make_unique<Match>(fields.text("position"), fields.options());
  for (const std::string& move : fields.texts("moves")) match->play(match->read(move));
  if (stage != Stage::any && match->winner().has_value() != (stage == Stage::over))
    throw BadInput(stage == Stage::over ? msg("the game is not over") : msg("the game is over"));
  return match;
}

std::string decimal(const Integer& number) { return number.to_string(); }

auto choice_fields(const Choice& choice) {
  return [&choice](JsonWriter& json) {
    json.field("board", choice.board)
        .list("spot", choice.spot, decimal)
        .field("pieces", choice.move.pointed_at)
        .field("name", choice.name)
        .field("text", choice.text);
  };
}

auto piece_fields(const FigurePiece& piece) {
  return [&piece](JsonWriter& json) {
    constexpr std::array shapes{"disc", "line", "arrow"};
    constexpr std::array marks{"plain", "gone", "lit", "ground"};
    json.field("shape", shapes.at(static_cast<std::size_t>(piece.shape)))
        .field("mark", marks.at(static_cast<std::size_t>(piece.mark)))
        .field("label", piece.label)
        .field("ends", piece.ends)
        .field("place", piece.place);
  };
}

void write_board(const Match& match, std::size_t index, JsonWriter& json) {
  constexpr std::array kinds{"pieces", "cards", "heaps", "stairs", "queen", "rows", "bar", "grid"};
  const play::Board& board = *match.now().boards[index];
  const Figure& figure = board.figure();
  const bool is_drawn = board.is_drawn();
  const Match::Offer offer = match.offer(index);
  json.open('{').field("game", match.game(index)).field("term", board.term()->text());
  json.field("kind", is_drawn ? kinds.at(static_cast<std::size_t>(board.drawn_as())) : "list")
      .field("rules", match.rules(index));
  json.field("condition",
             figure.condition ? std::optional(match.say(*figure.condition)) : std::nullopt);
  json.field("howToType", match.say(board.how_to_type()));
  json.list("outline", is_drawn ? match.outline(index).pieces() : play::Spot(), decimal);
  const bool has_few_heaps = figure.kind == FigureKind::pieces && figure.numbers.size() <= 40;
  json.list("pieces", is_drawn || has_few_heaps ? board.pieces() : play::Spot(), decimal);
  json.list("drawing", figure.pieces, piece_fields);
  json.field("mostStones", play::Board::most_stones).field("severalHeaps", figure.several_heaps);
  json.list("choices", offer.choices, choice_fields)
      .field("moreChoices", offer.is_cut_short)
      .close('}');
}

// The position as it was typed, so that `juniper 30` keeps its name.
std::string_view without_misere(std::string_view position) {
  notation::Scanner text(position);
  text.skip(notation::is_separator);
  if (text.word() != "misere") return position;
  text.skip(notation::is_space);
  return text.rest();
}

// Begins the reply.
JsonWriter match_json(const Match& match, const Fields& fields) {
  constexpr std::size_t most_boards = 24;
  const play::Turn& now = match.now();
  if (now.boards.size() > most_boards)
    throw BadInput(
        msg("the page has room for a sum of {} games", most_boards).due_to(Cause::limit));
  JsonWriter json;
  json.open('{').key("match").open('{').field("start", without_misere(fields.text("position")));
  json.field("misere", now.position.play == Play::misere).field("goal", match.goal());
  json.key("boards").open('[');
  for (std::size_t i = 0; i < now.boards.size(); ++i) write_board(match, i, json);
  json.close(']')
      .list("moves", match.moves(), choice_fields)
      .field("winner", match.winner())
      .close('}');
  return json;
}

}  // namespace

std::string boards_route(const Fields& fields) {
  Match match(fields.text("position"), fields.options());
  std::optional<std::string> illegal;
  for (const std::string& move : fields.texts("moves")) {
    try {
      match.play(match.read(move));
    } catch (const InputError& error) {
      illegal = match.say(why(error));
      break;
    }
  }
  return match_json(match, fields).field("illegal", illegal).close('}').take();
}

std::string reply_route(const Fields& fields) {
  std::mt19937_64 random(std::random_device{}());
  const auto match = replay(fields, Stage::going);
  const commands::OptionValue level{commands::option::level, "level", fields.text("level")};
  const play::ComputerMove reply =
      choose_move(*match, static_cast<play::Level>(level.choice()), random);
  match->play(reply.choice);
  return match_json(*match, fields).field("guess", reply.is_guess).close('}').take();
}

std::string hints_route(const Fields& fields) {
  const auto match = replay(fields);
  const play::Hints hints = find_hints(*match);
  JsonWriter json;
  json.open('{').field("outcome", hints.outcome).list("winning", hints.winning, choice_fields);
  if (hints.assumed) json.field("assumed", match->say(*hints.assumed));
  json.key("results").open('{');
  for (const auto& [choice, result] : hints.marked) json.field(choice.name, result);
  return json.close('}').close('}').take();
}

std::string why_route(const Fields& fields) {
  const auto match = replay(fields);
  const play::Lesson why = explain(*match);
  const auto worded = [&](const Message& line) { return match->say(line); };
  const auto line_fields = [&](const play::Lesson::Line& line) {
    return [&](JsonWriter& json) {
      json.field("text", worded(line.text)).field("isDefinition", line.is_definition);
    };
  };
  return json_object([&](JsonWriter& json) {
    json.field("outcome", why.outcome)
        .list("lines", why.lines, line_fields)
        .list("more", why.more, worded);
  });
}

std::string squares_route(const Fields& fields) {
  const auto match = replay(fields);
  JsonWriter json;
  json.open('[');
  for (std::size_t i = 0; i < match->now().boards.size(); ++i)
    json.value(losing_squares(*match, i));
  return json.close(']').take();
}

std::string review_route(const Fields& fields) {
  const auto match = replay(fields, Stage::over);
  std::vector<std::string> players = fields.texts("players");
  players.resize(2);
  const play::Review found = review(*match, {verbatim(players[0]), verbatim(players[1])});
  return json_object([&](JsonWriter& json) {
    json.field("text", match->say(found.summary)).field("move", found.mistake);
  });
}

}  // namespace lastmove::request
