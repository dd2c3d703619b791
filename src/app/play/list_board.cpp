// Games that are played from a list of their moves, which may point at the pieces of a figure.
#include <algorithm>
#include <numeric>
#include <set>

#include "app/play/board.hpp"
#include "base/limits.hpp"
#include "base/message.hpp"

namespace lastmove::play {
namespace {

// A spot is {the move's number in the list}.
class ListBoard : public Board {
 public:
  using Board::Board;

  FigureKind drawn_as() const override { return FigureKind::pieces; }

  Message how_to_type() const override { return msg("Type a move, or its number in the list."); }

  Spot read(const TypedMove& typed, Budget& budget) const override {
    if (!typed.has_words()) return typed.values();
    const auto is_spelt = [&](const Move& move) { return typed.spells(move.text); };
    int matches = 0;
    const auto is_second = [&](const Move& move) { return is_spelt(move) && ++matches == 2; };
    if (!number_where(budget, is_second, most_listed).empty()) {
      throw IllegalMove(msg("Several moves have that name: type the number of one."));
    }
    return number_where(budget, is_spelt);
  }

  Move move_at(const Spot& spot, Budget& budget) const override {
    require_length(spot, 1, 1);
    if (spot[0] > furthest_number) throw IllegalMove(msg("The list stops at {}.", furthest_number));
    std::optional<Move> found;
    Integer number;
    term()->moves(budget, [&](const Move& move) {
      if (++number == spot[0]) found = move;
      return number < spot[0];
    });
    if (found) return std::move(*found);
    throw IllegalMove(msg("The list has no move {}.", abridged(spot[0])));
  }

  Spot spot_of(const Move& move, Budget& budget) const override {
    // A user's rules may give several moves one label.
    return number_where(budget, [&](const Move& listed) {
      return listed.text == move.text && listed.after()->text() == move.after()->text();
    });
  }

  // As for any board that is not drawn, but without a search for each move's number.
  bool choices(Budget& budget, ChoiceSink sink) const override {
    const std::size_t most = figure().pieces.empty() ? most_listed : most_drawn;
    std::size_t number = 0;
    return term()->moves(budget, [&](const Move& move) {
      if (++number <= most) sink({number}, move);
      return number <= most;
    });
  }

 protected:
  static constexpr std::size_t most_drawn = 10 * most_listed;

  /// Empty if it is not among the first `most`.
  Spot number_where(Budget& budget, FunctionRef<bool(const Move&)> is_wanted,
                    std::size_t most = furthest_number) const {
    Spot spot;
    std::size_t number = 0;
    term()->moves(budget, [&](const Move& move) {
      if (++number <= most && is_wanted(move)) spot = {number};
      return number < most && spot.empty();
    });
    return spot;
  }

 private:
  static constexpr std::size_t furthest_number = limits::edges;
};

// Pieces can be chosen in more ways than any list holds, so a spot may also be written out: {0},
// and then the pieces.
class PointedBoard final : public ListBoard {
 public:
  using ListBoard::ListBoard;

  Move move_at(const Spot& spot, Budget& budget) const override {
    if (spot.size() < 2 || spot[0] != 0) return ListBoard::move_at(spot, budget);
    std::set<Integer> at;
    for (const Integer& number : std::span(spot).subspan(1)) {
      if (number < 1 || number > figure().pieces.size() || !at.insert(number - 1).second)
        throw IllegalMove(msg("That is not a move. {}", how_to_type()));
    }
    return legal_move({at.begin(), at.end()});
  }

  Spot spot_of(const Move& move, Budget& budget) const override {
    Spot spot = number_where(
        budget, [&](const Move& listed) { return listed.text == move.text; }, most_drawn);
    if (!spot.empty()) return spot;
    spot = {0};
    for (const std::size_t piece : move.pointed_at) spot.emplace_back(piece + 1);
    std::ranges::sort(spot);
    return spot;
  }
};

// A heap can split in more ways than any list holds, so a spot may also be written out:
// {take, heap}, and then the parts if there are several.
class SplitBoard final : public ListBoard {
 public:
  using ListBoard::ListBoard;

  Message how_to_type() const override {
    return msg(
        "Type a move's number in the list, or one like '2 from 1, leaving 3 and 5' or 'split heap "
        "1 into 3 and 5'.");
  }

  Spot read(const TypedMove& typed, Budget& /*budget*/) const override {
    Spot spot = typed.values();
    if (spot.size() < 2 || !typed.numbers()[0].names_a_heap()) return spot;
    if (typed.has_word({"split", "堆分成"})) {
      spot.insert(spot.begin(), 0);
    } else {
      std::swap(spot[0], spot[1]);
    }
    return spot;
  }

  Move move_at(const Spot& spot, Budget& budget) const override {
    constexpr std::size_t most_parts = 3;
    require_length(spot, 1, 2 + most_parts);
    if (spot.size() == 1) return ListBoard::move_at(spot, budget);
    const std::size_t heap = heap_holding(spot[1], spot[0]);
    const Integer rest = figure().numbers[heap] - spot[0];
    std::vector<Integer> at(spot.begin() + 2, spot.end());
    std::ranges::sort(at);
    if (!at.empty() && (at[0] == 0 || std::accumulate(at.begin(), at.end(), Integer()) != rest)) {
      throw IllegalMove(msg("The parts must add up to {}, and none may be empty.", abridged(rest)));
    }
    at.insert(at.begin(), {heap, spot[0]});
    return legal_move(at);
  }

  Spot spot_of(const Move& move, Budget& budget) const override {
    Spot spot = number_where(
        budget, [&](const Move& listed) { return listed.text == move.text; }, most_listed);
    if (!spot.empty()) return spot;
    // The next term has the parts in the heap's place, and no empty heaps.
    const std::vector<Integer>& heaps = figure().numbers;
    const auto moved = heaps.begin() + static_cast<std::ptrdiff_t>(*move.heap);
    const auto is_full = [](const Integer& heap) { return heap > 0; };
    const std::vector<Integer> next = move.after()->figure().numbers;
    const auto first = next.begin() + std::count_if(heaps.begin(), moved, is_full);
    const auto end = next.end() - std::count_if(moved + 1, heaps.end(), is_full);
    spot = {*move.take, *move.heap + 1};
    if (end - first > 1) spot.insert(spot.end(), first, end);
    return spot;
  }
};

// A large position of a user's rules. A spot may also be written out: {0, part}, and then the
// numbers that the move leaves.
class WrittenBoard final : public ListBoard {
 public:
  using ListBoard::ListBoard;

  Message how_to_type() const override {
    return figure().several_heaps
               ? msg("Type a move's number in the list, or what it leaves, as in 'move to 3 5'.")
               : msg("Type a move's number in the list, or one like 'take 2 from heap 1' or 'heap "
                     "1 to 5'.");
  }

  Spot read(const TypedMove& typed, Budget& budget) const override {
    constexpr std::size_t furthest_name = 20'000;
    const auto is_spelt = [&](const Move& move) { return typed.spells(move.text); };
    if (!typed.has_words() || !number_where(budget, is_spelt, most_listed).empty())
      return ListBoard::read(typed, budget);
    const std::vector<Integer>& heaps = figure().numbers;
    const bool is_one_game = figure().several_heaps;
    std::optional<Integer> named;
    std::vector<Integer> numbers;
    for (const TypedMove::Number& number : typed.numbers())
      number.names_a_heap() || number.before == "part" ? void(named = number.value)
                                                       : numbers.push_back(number.value);
    Spot spot{0, named.value_or(1)};
    if (typed.has_word({"take", "from", "取"}) && numbers.size() == 1 && !heaps.empty() &&
        (named || !is_one_game)) {
      const std::size_t heap = heap_holding(spot[1], numbers[0]);
      if (!is_one_game) return {0, spot[1], heaps[heap] - numbers[0]};
      spot[1] = 1;
      spot.insert(spot.end(), heaps.begin(), heaps.end());
      spot[2 + heap] -= numbers[0];
      return spot;
    }
    if (!typed.has_word({"to", "into", "到", "成", "为"}))
      return number_where(budget, is_spelt, furthest_name);
    spot.insert(spot.end(), numbers.begin(), numbers.end());
    return spot;
  }

  Move move_at(const Spot& spot, Budget& budget) const override {
    if (spot.size() < 2 || spot[0] != 0 || spot[1] < 1 || !spot[1].is_small())
      return ListBoard::move_at(spot, budget);
    if (auto move = figure().move_to(spot[1].index() - 1, std::span(spot).subspan(2), budget))
      return std::move(*move);
    throw IllegalMove(msg("No move leaves that."));
  }

  Spot spot_of(const Move& move, Budget& budget) const override {
    const auto is_same = [&](const Move& listed) {
      return listed.text == move.text && listed.written == move.written;
    };
    Spot spot = number_where(budget, is_same, most_listed);
    if (!spot.empty()) return spot;
    spot = move.written;
    ++spot[0];
    spot.insert(spot.begin(), 0);
    return spot;
  }
};

}  // namespace

BoardPtr list_board(TermPtr term, Figure figure) {
  if (figure.move_to) return std::make_shared<WrittenBoard>(std::move(term), std::move(figure));
  if (figure.move_at && !figure.pieces.empty())
    return std::make_shared<PointedBoard>(std::move(term), std::move(figure));
  if (figure.move_at) return std::make_shared<SplitBoard>(std::move(term), std::move(figure));
  return std::make_shared<ListBoard>(std::move(term), std::move(figure));
}

}  // namespace lastmove::play
