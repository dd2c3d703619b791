#include "drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace lastmove::cli {
namespace {

using Numbers = std::vector<Integer>;

class Drawing {
 public:
  Drawing(const play::Match& match, std::size_t board)
      : match_(match),
        index_(board),
        board_(*match.now().boards[board]),
        offer_(match.offer(board)) {
    if (!board_.is_drawn()) return;  // it may have millions of pieces
    outline_ = match.outline(board).pieces();
    pieces_ = board_.pieces();
  }

  std::string draw() {
    switch (board_.drawn_as()) {
      case FigureKind::pieces: list(); break;
      case FigureKind::cards: cards(); break;
      case FigureKind::heaps: heaps(phrase("Heap {}")); break;
      case FigureKind::stairs: heaps(phrase("Stair {}")); break;
      case FigureKind::queen: queen(); break;
      case FigureKind::rows: rows(); break;
      case FigureKind::bar: bar(); break;
      case FigureKind::grid: grid(); break;
    }
    if (const auto& condition = board_.figure().condition; condition && !match_.winner())
      line(match_.say(*condition));
    return std::move(text_);
  }

 private:
  void line(std::string text) {
    text.erase(text.find_last_not_of(' ') + 1);
    text_ += "  " + printable(text, 400) + "\n";
  }

  bool is_legal(const play::Spot& spot) const {
    return std::ranges::count(offer_.choices, spot, &play::Choice::spot) > 0;
  }

  void list() {
    constexpr std::size_t most = 20;
    line(board_.term()->text());
    for (std::size_t i = 0; i < std::min(most, offer_.choices.size()); ++i)
      line(fmt::format("{:>5}  {}", offer_.choices[i].name, offer_.choices[i].text));
    if (offer_.choices.size() > most) line(match_.say(msg("       … and more")));
  }

  static std::map<Integer, Integer> copies_of(const Numbers& runs) {
    std::map<Integer, Integer> copies;
    for (std::size_t i = 0; i < runs.size(); i += 3) {
      for (Integer card = runs[i]; card <= runs[i + 1]; ++card) copies[card] = runs[i + 2];
    }
    return copies;
  }

  // Those that may be taken are in brackets.
  void cards() {
    const auto dealt = copies_of(outline_);
    const auto left = copies_of(pieces_);
    const auto face = [](const Integer& card, const Integer& copies) {
      return card.to_string() + (copies > 1 ? "x" + copies.to_string() : "");
    };
    std::size_t width = 0;
    for (const auto& [card, copies] : dealt) width = std::max(width, face(card, copies).size() + 2);
    const std::size_t in_a_row = std::clamp<std::size_t>(76 / (width + 1), 1, 10);
    std::string row;
    std::size_t drawn = 0;
    for (const auto& entry : dealt) {
      const Integer& card = entry.first;
      const std::string text = left.contains(card) ? face(card, left.at(card)) : ".";
      row += fmt::format("{:>{}} ", is_legal({card}) ? "[" + text + "]" : text + " ", width);
      if (++drawn % in_a_row == 0 || drawn == dealt.size()) line(std::exchange(row, {}));
    }
  }

  void heaps(Phrase label) {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      std::string stones;
      for (int n = 0; n < pieces_[i] && pieces_[i] <= play::Board::most_stones; ++n)
        stones += n % 5 == 0 ? " ●" : "●";
      line(
          fmt::format("{:<9}{:>3} {}", match_.say({label, i + 1}), pieces_[i].to_string(), stones));
    }
  }

  void queen() {
    const std::size_t x = pieces_[0].index();
    const std::size_t y = pieces_[1].index();
    const auto square = [&](std::size_t column, std::size_t row) {
      if (column == x && row == y) return 'Q';
      const bool is_reached = is_legal({x - column, 1, y - row, 2}) ||
                              (row == y && is_legal({x - column, 1})) ||
                              (column == x && is_legal({y - row, 2}));
      return is_reached ? '+' : '.';
    };
    std::string numbers = "  ";
    for (std::size_t column = 0; column <= outline_[0]; ++column)
      numbers += fmt::format("{:>3}", column);
    for (std::size_t row = outline_[1].index() + 1; row-- > 0;) {
      std::string text = fmt::format("{:>2}", row);
      for (std::size_t column = 0; column <= outline_[0]; ++column)
        text += fmt::format("{:>3}", square(column, row));
      line(text);
    }
    line(numbers);
    line(match_.say(msg("Heap 1 runs across, and has {}. Heap 2 runs up, and has {}.", x, y)));
  }

  void rows() {
    constexpr std::size_t in_a_line = 19;
    std::set<std::size_t> standing;
    for (std::size_t i = 0; i < pieces_.size(); i += 2) {
      for (std::size_t stone = pieces_[i].index(); stone <= pieces_[i + 1]; ++stone)
        standing.insert(stone);
    }
    for (std::size_t i = 0; i < outline_.size(); i += 2) {
      std::string stones;
      std::string numbers;
      for (std::size_t stone = outline_[i].index(); stone <= outline_[i + 1]; ++stone) {
        stones += standing.contains(stone) ? "   O" : "   .";
        numbers += fmt::format("{:>4}", stone);
        if (stone < outline_[i + 1] && stones.size() < 4 * in_a_line) continue;
        line(std::exchange(stones, {}) + (stone < outline_[i + 1] ? " ..." : ""));
        line(std::exchange(numbers, {}));
      }
    }
  }

  // Rows and columns are numbered from 1.
  void squares(std::size_t height, std::size_t width,
               FunctionRef<const char*(std::size_t row, std::size_t column)> square) {
    std::string numbers = "  ";
    for (std::size_t column = 1; column <= width; ++column)
      numbers += fmt::format("{:>3} ", column);
    line(numbers);
    for (std::size_t row = 1; row <= height; ++row) {
      std::string text = fmt::format("{:>2}", row);
      for (std::size_t column = 1; column <= width; ++column) text += square(row, column);
      line(text);
    }
  }

  void bar() {
    squares(outline_.size(), outline_[0].index(), [&](std::size_t row, std::size_t column) {
      if (column > pieces_[row - 1]) return "  . ";
      return is_legal({row, column}) ? " [ ]" : " [X]";
    });
  }

  void grid() {
    const std::size_t width = pieces_[1].index();
    std::map<Integer, const char*> covers;
    const auto cell = [&](const Integer& row, const Integer& column) {
      return (row - 1) * width + column - 1;
    };
    for (std::size_t i = 2; i < pieces_.size(); ++i) covers[pieces_[i]] = "  # ";
    for (const play::Choice& move : match_.moves()) {
      if (move.board != index_) continue;
      const bool lies_across = move.spot[0] == move.spot[2];
      covers[cell(move.spot[0], move.spot[1])] = lies_across ? "  <=" : "  ^ ";
      covers[cell(move.spot[2], move.spot[3])] = lies_across ? "==> " : "  v ";
    }
    squares(pieces_[0].index(), width, [&](std::size_t row, std::size_t column) {
      const auto cover = covers.find(cell(row, column));
      return cover == covers.end() ? "  . " : cover->second;
    });
  }

  const play::Match& match_;
  std::size_t index_;
  const play::Board& board_;
  Numbers outline_;
  Numbers pieces_;
  play::Match::Offer offer_;
  std::string text_;
};

}  // namespace

std::string draw_boards(const play::Match& match) {
  const std::size_t boards = match.now().boards.size();
  std::string text;
  for (std::size_t board = 0; board < boards; ++board) {
    text += '\n';
    if (boards > 1)
      text += match.say(msg("Board {}: {}\n", board + 1, std::string(match.game(board))));
    text += Drawing(match, board).draw();
  }
  return text + '\n';
}

}  // namespace lastmove::cli
