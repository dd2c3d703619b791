#include "conversation.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "app/play/coach.hpp"
#include "app/play/lesson.hpp"
#include "base/text.hpp"
#include "drawing.hpp"
#include "host/files.hpp"
#include "host/line_reader.hpp"
#include "host/terminal.hpp"

namespace lastmove::cli {
namespace {

class Conversation {
 public:
  Conversation(play::Match& match, Seating seating, Console& console, bool is_aside)
      : match_(match), seating_(seating), console_(console), is_aside_(is_aside) {}

  void run() {
    introduce();
    write(draw_boards(match_));
    while (!match_.winner()) {
      if (match_.player() == seating_.computer) {
        let_the_computer_move();
      } else if (!let_the_person_move()) {
        return;
      }
      write(draw_boards(match_));
    }
    conclude();
  }

 private:
  void write(const std::string& text) {
    console_.print(is_aside_ ? "" : text);
    console_.flush();
    if (is_aside_) host::write_errors(text);
  }
  void say_text(const std::string& text) { write(printable(text, SIZE_MAX) + "\n"); }
  void say(const Message& message) { say_text(match_.say(message)); }

  // One line for each different thing that the boards have to say.
  void say_of_each_board(FunctionRef<std::string(std::size_t)> text_of) {
    std::set<std::string> said;
    for (std::size_t board = 0; board < match_.now().boards.size(); ++board) {
      if (const std::string text = text_of(board); said.insert(text).second) say_text(text);
    }
  }

  void introduce() {
    say_of_each_board([&](std::size_t board) { return match_.rules(board); });
    say_text(match_.goal());
    say_of_each_board(
        [&](std::size_t i) { return match_.say(match_.now().boards[i]->how_to_type()); });
    if (match_.now().boards.size() > 1) {
      say(msg("Move on one board. Put its number first, with a colon."));
    }
    say(msg("Or type hint, why, moves, undo, help or quit."));
  }

  Message name(std::size_t player) const {
    if (!seating_.computer) return msg("Player {}", player + 1);
    return player == seating_.computer ? phrase("Computer") : phrase("You");
  }

  void make(const play::Choice& choice) {
    say(msg("{}: {}", name(match_.player()), choice.text));
    match_.play(choice);
  }

  void let_the_computer_move() {
    const play::ComputerMove reply = choose_move(match_, seating_.level, random_);
    if (reply.is_guess) {
      say(msg("This is too large to solve in time, so the computer guesses."));
    }
    make(reply.choice);
  }

  std::optional<std::string> ask() {
    write(
        match_.say(seating_.computer ? phrase("Your move> ") : msg("{}> ", name(match_.player()))));
    const auto line = lines_.next();
    if (!line || !host::is_terminal(host::Stream::input))
      say_text(std::string(line.value_or("")));  // as an echo
    return line ? std::optional<std::string>(*line) : std::nullopt;
  }

  // Asks until the position changes. Returns false if the person leaves instead.
  bool let_the_person_move() {
    while (const auto line = ask()) {
      try {
        const play::TypedMove typed(*line);
        const auto is = [&](const Message& word, play::TypedMove::Words words) {
          return typed.spells(word) || std::ranges::any_of(words, [&](std::string_view other) {
                   return typed.spells(other);
                 });
        };
        if (is(msg("typed|quit"), {"q", "exit"})) return false;
        if (is(msg("typed|undo"), {"u", "back"})) {
          if (undo()) return true;
        } else if (is(msg("typed|hint"), {"hints", "h"})) {
          hint();
        } else if (is(msg("typed|moves"), {"m"})) {
          list_moves();
        } else if (is(msg("typed|why"), {"w"})) {
          say_why();
        } else if (is(msg("typed|help"), {"rules"}) || *line == "?") {
          introduce();
        } else if (!typed.spells("")) {
          make(match_.read(*line));
          return true;
        }
      } catch (const InputError& error) {
        say(why(error));
      } catch (const OutOfReach& stop) {
        say(msg("No answer: {}.", stop.why()));
      }
    }
    return false;
  }

  bool undo() {
    const std::size_t moves = seating_.computer ? 2 : 1;
    if (match_.moves().size() < moves) {
      say(msg("There is no move to take back."));
      return false;
    }
    for (std::size_t i = 0; i < moves; ++i) match_.undo();
    return true;
  }

  void say_verdict(Outcome outcome) {
    constexpr std::array<Phrase, 4> verdicts{
        {phrase("You can win."), phrase("Every move loses against best play. Hope for a mistake."),
         phrase("Neither side can force a win."),
         phrase("This is too large to solve in time: the result is unknown.")}};
    say(verdicts.at(static_cast<std::size_t>(outcome)));
  }

  void say_why() {
    const play::Lesson why = explain(match_);
    if (why.lines.empty()) say_verdict(why.outcome);
    for (const auto& [text, is_definition] : why.lines)
      say_text((is_definition ? "    " : "  ") + match_.say(text));
  }

  void hint() {
    const play::Hints hints = find_hints(match_);
    say_verdict(hints.outcome);
    for (const play::Choice& choice : hints.winning) say_marked(choice, Outcome::win);
    const auto wins = std::ranges::count(hints.marked, Outcome::win, &play::Hints::Marked::result);
    if (wins > std::ssize(hints.winning)) say(phrase("  … and more: type moves to see them all."));
    for (const auto& [choice, result] : hints.marked) {
      if (hints.outcome == Outcome::draw && result == Outcome::draw) say_marked(choice, result);
    }
    if (hints.assumed) say(*hints.assumed);
  }

  void list_moves() {
    const play::Hints hints = find_hints(match_);
    for (const auto& [choice, result] : hints.marked) say_marked(choice, result);
    for (const play::Choice& winner : hints.winning) {
      const auto is_it = [&](const auto& marked) { return marked.choice.name == winner.name; };
      if (std::ranges::none_of(hints.marked, is_it)) say_marked(winner, Outcome::win);
    }
    std::size_t legal = 0;
    Budget budget = match_.budget();
    for (const TermPtr& term : match_.now().position.terms)
      term->moves(budget, [&](const Move&) { return ++legal <= hints.marked.size(); });
    if (legal > hints.marked.size()) say(msg("  … not every move is listed."));
    if (hints.assumed) say(*hints.assumed);
  }

  void say_marked(const play::Choice& choice, Outcome result) {
    constexpr std::array<Phrase, 4> marks{
        {phrase("✓ wins "), phrase("✗ loses"), phrase("= draws"), phrase("? open ")}};
    say(msg("  {}  {}", Message(marks.at(static_cast<std::size_t>(result))), choice.text));
  }

  void conclude() {
    const std::size_t winner = *match_.winner();
    if (!seating_.computer) {
      say(msg("{} wins.", name(winner)));
    } else {
      say(winner == seating_.computer ? phrase("The computer wins.") : phrase("You win!"));
    }
    const play::Review found = review(match_, {name(0), name(1)});
    say(found.summary);
    if (!found.mistake) return;
    say(msg("The position was then: {}", match_.turns()[*found.mistake].position.text()));
  }

  play::Match& match_;
  Seating seating_;
  Console& console_;
  bool is_aside_;
  host::InputFile input_{"-"};
  Budget for_lines_;
  host::LineReader lines_{input_.stream(), for_lines_, match_.options().encoding};
  std::mt19937_64 random_{std::random_device()()};
};

}  // namespace

void converse(play::Match& match, Seating seating, Console& console, bool is_aside) {
  Conversation(match, seating, console, is_aside).run();
}

}  // namespace lastmove::cli
