#include "app/play/match.hpp"

#include <algorithm>
#include <utility>

#include "base/message.hpp"

namespace lastmove::play {
namespace {

// Steps past "2:", "board 2", "on board 2," or "在第 2 盘", if the text begins so.
std::optional<Integer> read_board_number(notation::Scanner& text) {
  notation::Scanner rest = text;
  std::string word;
  for (rest.skip(notation::is_space); notation::is_letter(rest.peek());
       rest.skip(notation::is_space)) {
    word = rest.word();
  }
  const std::string digits = rest.digits();
  rest.skip(notation::is_space);
  const bool is_named = word == "board" || word == "term" || rest.rest().starts_with("盘");
  if (digits.empty() || !(is_named || (word.empty() && rest.peek() == ':'))) return std::nullopt;
  if (rest.rest().starts_with("盘")) rest.advance();
  text = rest;
  return Integer::from_digits(digits);
}

}  // namespace

Message describe(std::span<const BoardPtr> boards, std::size_t board, const Move& move) {
  const Message text = boards[board]->describe(move);
  return boards.size() > 1 ? msg("on board {}, {}", board + 1, text) : text;
}

Match::Match(std::string_view position, Options options)
    : call_(std::move(options)), reading_(call_.budget()) {
  Turn start{call_.position(notation::Scanner(position), reading_, &games_)};
  for (const TermPtr& term : start.position.terms) start.boards.push_back(lay_out(term));
  turns_.push_back(std::move(start));
}

std::optional<std::size_t> Match::winner() const {
  if (!analyst().is_over(now().position)) return std::nullopt;
  return now().position.play == Play::misere ? player() : 1 - player();
}

std::string Match::rules(std::size_t board) const {
  return say(now().boards[board]->figure().rules.value_or(games_[board]->rules));
}

std::string Match::goal() const {
  return say(now().position.play == Play::misere ? phrase("Whoever makes the last move loses.")
                                                 : phrase("Whoever makes the last move wins."));
}

const Board& Match::outline(std::size_t board) const {
  const FigureKind kind = now().boards[board]->drawn_as();
  const auto is_alike = [&](const Turn& turn) { return turn.boards[board]->drawn_as() == kind; };
  return *std::ranges::find_if(turns_, is_alike)->boards[board];
}

Match::Offer Match::offer(std::size_t board) const {
  Budget budget = call_.budget();
  Offer offer;
  offer.is_cut_short =
      !now().boards[board]->choices(budget, [&](const Spot& spot, const Move& move) {
        offer.choices.push_back(named(now(), board, spot, move));
      });
  return offer;
}

Choice Match::read(std::string_view typed) const {
  if (now().boards.size() == 1) return read_on(0, TypedMove(typed));
  notation::Scanner text(typed);
  const auto board = read_board_number(text);
  const TypedMove move(text.rest());
  if (!board) return read_anywhere(move);
  if (*board < 1 || *board > now().boards.size())
    throw IllegalMove(msg("There is no board {}.", abridged(*board)));
  return read_on(board->index() - 1, move);
}

Choice Match::read_on(std::size_t board, const TypedMove& typed) const {
  Budget budget = call_.budget();
  const Board& on = *now().boards[board];
  return choice(now(), board, on.move_at(on.read(typed, budget), budget));
}

// A move in a sum needs no board if only one has it.
Choice Match::read_anywhere(const TypedMove& typed) const {
  constexpr std::size_t most_reasons = 4;
  std::vector<Choice> found;
  Message reasons = phrase("No board has that move.");
  for (std::size_t board = 0; board < now().boards.size() && found.size() < 2; ++board) {
    try {
      found.push_back(read_on(board, typed));
    } catch (const IllegalMove& illegal) {
      if (board >= most_reasons) continue;
      reasons = msg("{} Board {}: {}", reasons, board + 1, illegal.why());
    }
  }
  if (found.size() == 1) return found[0];
  if (found.empty()) throw IllegalMove(reasons);
  throw IllegalMove(
      msg("More than one board has that move. Put the board's number first, like '{}'.",
          found[0].name));
}

Choice Match::choice(const Turn& turn, std::size_t board, const Move& move) const {
  Budget budget = call_.budget();
  return named(turn, board, turn.boards[board]->spot_of(move, budget), move);
}

Choice Match::named(const Turn& turn, std::size_t board, Spot spot, const Move& move) const {
  std::string name;
  for (const Integer& number : spot) name += (name.empty() ? "" : " ") + number.to_string();
  if (turn.boards.size() > 1) name.insert(0, std::to_string(board + 1) + ":");
  return {board, std::move(spot), move, std::move(name), say(describe(turn.boards, board, move))};
}

void Match::play(Choice choice) {
  Turn next = now();
  next.boards[choice.board] = now().boards[choice.board]->after(choice.move);
  next.position.terms[choice.board] = next.boards[choice.board]->term();
  turns_.push_back(std::move(next));
  moves_.push_back(std::move(choice));
}

void Match::undo() {
  moves_.pop_back();
  turns_.pop_back();
}

}  // namespace lastmove::play
