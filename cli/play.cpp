#include "base/json.hpp"
#include "conversation.hpp"

namespace lastmove::cli {
namespace {

Seating read_seating(const Arguments& arguments) {
  if (arguments.has(option::with_friend)) {
    if (!arguments.has(option::first) && !arguments.has(option::level)) return {};
    throw BadInput(msg("with --friend the computer does not play: leave out --first and --level"));
  }
  Seating seating{arguments.text(option::first) == "computer" ? 0 : 1};
  if (const auto level = arguments.choice(option::level))
    seating.level = static_cast<play::Level>(*level);
  return seating;
}

std::string record_of(const play::Match& match) {
  JsonWriter json;
  json.open('{').field("position", match.turns()[0].position.text()).key("moves").open('[');
  for (std::size_t i = 0; i < match.moves().size(); ++i)
    json.open('{')
        .field("text", match.moves()[i].text)
        .field("to", match.turns()[i + 1].position.text())
        .close('}');
  const auto winner = match.winner();
  return json.close(']')
      .field("winner", winner ? std::optional(*winner + 1) : winner)
      .close('}')
      .take();
}

ExitCode run_play(const Arguments& arguments, Console& console) {
  if (arguments.words.empty())
    throw BadInput(msg("a position is missing: give one, such as 'juniper 30' or 'nim 3 4 5'"));
  const Seating seating = read_seating(arguments);
  try {
    play::Match match(arguments.joined(), arguments.options());
    converse(match, seating, console, arguments.wants_json());
    if (arguments.wants_json()) console.print_line(record_of(match));
    return answered;
  } catch (const OutOfReach& stop) {
    console.note(msg("the rest of the game is unknown: {}", stop.why()));
    return out_of_reach;
  }
}

}  // namespace

Command play_command() {
  return {
      "play",
      "POSITION",
      phrase("Play a game in the terminal"),
      {phrase("It draws the board and says how to type a move. You may also type hint, why, moves, "
              "undo\n"
              "or quit. The time limit applies to each of the computer's moves, and is 60 s unless "
              "given.")},
      "  lastmove play juniper 30\n"
      "  lastmove play misere nim 1 3 5 7 --first computer --level easy\n"
      "  lastmove play kayles 9 + chomp 3x4 --friend",
      {option::misere, option::first, option::level, option::with_friend},
      run_play};
}

}  // namespace lastmove::cli
