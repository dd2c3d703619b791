// Chomp (Gale 1974). Squares, boards of two rows and the winner of a rectangle are known; the rest
// is a sieve or a table of values, or if those do not fit, a search.
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "games/boards/chomp_rules.hpp"
#include "games/boards/chomp_sieve.hpp"
#include "games/boards/chomp_values.hpp"
#include "games/catalogue.hpp"

namespace lastmove::games {
namespace {

class ChompTerm final : public Term {
 public:
  explicit ChompTerm(std::vector<Integer> rows) : rows_(std::move(rows)) {}

  std::string text() const override {
    constexpr std::size_t long_list = 100;
    if (rows_.size() > long_list && rows_[0] == rows_.back())
      return fmt::format("chomp {}x{}", rows_.size(), rows_[0].to_string());
    std::string text = "chomp";
    for (const Integer& row : rows_) (text += ' ') += row.to_string();
    return text;
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (Integer column = rows_[row] - 1; column >= (row == 0 ? 1 : 0); column -= 1) {
        budget.spend(word_count(column) * (1 + rows_.size() / 32));
        if (!sink(bite(row, column))) return false;
      }
    }
    return true;
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    static const RulesPtr rules = std::make_shared<const ChompRules>();
    const std::size_t height = rows_longer_than(0);
    if (rows_[0] + height > ChompRules::longest_outline) {
      budget.give_up(
          msg("no shortcut applies, and search takes at most {} rows and columns together",
              ChompRules::longest_outline));
    }
    std::vector<std::int64_t> rows;
    for (std::size_t row = 0; row < height; ++row) rows.push_back(rows_[row].small());
    return ChompRules::offer(rows, as_parts_of(rules, sink));
  }

  Figure figure() const override {
    const auto move_at = [this](std::span<const Integer> at) {
      return at[0] + at[1] > 0 ? std::optional(bite(at[0].index(), at[1])) : std::nullopt;
    };
    return {
        FigureKind::bar, rows_,
        msg("Eat a square, and all below it and to its right. No one may eat the poisoned corner."),
        move_at};
  }

  // A board is known by its outer corners. A reflection reverses them, and each one's two numbers.
  std::optional<std::string> normal_form(Budget& budget) const override {
    std::vector<Integer> corners;
    for (std::size_t height = 1; height <= rows_longer_than(0); ++height) {
      height = rows_longer_than(rows_[height - 1] - 1);
      budget.spend(word_count(rows_[height - 1]));
      corners.insert(corners.end(), {height, rows_[height - 1]});
    }
    std::string form = "chomp";
    const std::vector<Integer> reflected(corners.rbegin(), corners.rend());
    for (const Integer& number : corners < reflected ? corners : reflected)
      (form += ' ') += number.to_string();
    return form;
  }

  std::optional<Integer> longest_game() const override {
    return std::accumulate(rows_.begin(), rows_.end(), Integer(-1));
  }

  // The arms of an L are Nim heaps, and so is a row.
  std::optional<Valuation> valuation(Context& context) const override {
    if (rows_longer_than(1) > 1) return tabled_valuation(context);
    const Integer across = rows_[0] - 1;
    const Integer down = rows_longer_than(0) - 1;
    const auto moves_to = [=, this](const Nimber& target) {
      return MoveList{[=, this](Sink<Move> sink) {
        const Integer kept_across = target.integer() ^ down;
        const Integer kept_down = target.integer() ^ across;
        return (kept_across >= across || sink(bite(0, kept_across + 1))) &&
               (kept_down >= down || sink(bite(kept_down.index() + 1, 0)));
      }};
    };
    return Valuation{Nimber(across ^ down), Method::formula, moves_to};
  }

  std::optional<Verdict> verdict(Play play, Context& context) const override {
    if (play == Play::misere) return std::nullopt;
    const std::size_t height = rows_longer_than(0);
    if (height <= 2) return two_lines(rows_[0], height == 2 ? rows_[1] : 0, false);
    if (rows_[0] <= 2) return two_lines(height, rows_longer_than(1), true);
    if (rows_[height - 1] != rows_[0]) return sieved_verdict(context);
    if (rows_[0] == height) {
      return Verdict{Outcome::win, Method::formula,
                     msg("A square is won by leaving an L with equal arms, and then copying each "
                         "bite in the other arm."),
                     only(bite(1, 1))};
    }
    return Verdict{Outcome::win, Method::formula,
                   msg("A rectangle is won: if eating the last square had a winning reply, that "
                       "reply could be played first."),
                   sieved_wins(context)};
  }

 private:
  // A Table is a ChompSieve or a ChompValues. Nothing if the board is so small that search is as
  // quick, or too large for the memory.
  template <class Table>
  std::optional<std::vector<std::size_t>> rows_for(const Budget& budget) const {
    constexpr double least_positions = 1 << 12;
    const std::size_t height = rows_longer_than(0);
    if (rows_longer_than(1) < 2 || rows_[0] + height > ChompRules::longest_outline ||
        rows_[0] * height > limits::cells)
      return std::nullopt;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < height; ++row) rows.push_back(rows_[row].index());
    const double positions = ChompNumbering::positions_in(rows);
    if (positions < least_positions ||
        positions * Table::bytes_of_a_position > 0.75 * static_cast<double>(budget.memory_left()))
      return std::nullopt;
    return rows;
  }

  // Where it costs little more, it takes a rectangle that holds the last table too, and some room
  // to spare. So a run of boards needs few tables.
  template <class Table>
  static std::shared_ptr<const Table> table_for(std::vector<std::size_t> rows, Context& context) {
    constexpr double few_bytes = 1 << 19;
    auto table = context.cache.find<const Table>("chomp");
    if (table && table->numbering().covers(rows)) return table;
    const auto bytes_for = [](ChompNumbering::Rows board) {
      return ChompNumbering::positions_in(board) * Table::bytes_of_a_position;
    };
    const ChompNumbering::Rows last = table ? table->numbering().board() : rows;
    const double affordable = std::min(
        table ? std::max({few_bytes, 4 * bytes_for(last), 2 * bytes_for(rows)}) : few_bytes,
        static_cast<double>(context.budget.memory_left()) / 2);
    const std::size_t height = std::max(rows.size(), last.size());
    const std::size_t width = std::max(rows[0], last[0]);
    for (const auto& [down, across] :
         {std::pair(height, width > last[0] ? width + width / 4 : width),
          {height, width},
          {rows.size(), rows[0]}}) {
      const std::vector rectangle(down, across);
      if (down * across > ChompValues::most_squares || bytes_for(rectangle) > affordable) continue;
      rows = rectangle;
      break;
    }
    table.reset();
    const auto others = context.cache.make_room(nullptr, context.budget);
    return context.cache.keep("chomp", std::make_shared<const Table>(rows, context.budget));
  }

  bool moves_leaving(const std::vector<std::size_t>& rows,
                     FunctionRef<bool(ChompNumbering::Rows)> is_wanted, Budget& budget,
                     Sink<Move> sink) const {
    return moves(budget, [&](const Move& move) {
      std::vector<std::size_t> left = rows;
      for (std::size_t& row : std::span(left).subspan(*move.heap))
        row = std::min(row, move.place.index());
      return !is_wanted(left) || sink(move);
    });
  }

  MoveList sieved_wins(Context& context) const {
    const auto rows = rows_for<ChompSieve>(context.budget);
    if (!rows) return {};
    return {[this, rows = *rows, &context](Sink<Move> sink) {
      const auto sieve = table_for<ChompSieve>(rows, context);
      return moves_leaving(
          rows, [&](ChompNumbering::Rows left) { return sieve->loses(left); }, context.budget,
          sink);
    }};
  }

  std::optional<Valuation> tabled_valuation(Context& context) const {
    const auto rows = rows_for<ChompValues>(context.budget);
    if (!rows || rows->size() * rows->front() > ChompValues::most_squares) return std::nullopt;
    const auto table = table_for<ChompValues>(*rows, context);
    const auto moves_to = [this, rows = *rows, table, &context](const Nimber& target) {
      return MoveList{[=, this, &context](Sink<Move> sink) {
        const auto has_target = [&](ChompNumbering::Rows left) {
          return target.integer() == table->value(left);
        };
        return moves_leaving(rows, has_target, context.budget, sink);
      }};
    };
    return Valuation{Nimber(Integer(table->value(*rows))), Method::search, moves_to};
  }

  std::optional<Verdict> sieved_verdict(Context& context) const {
    const auto rows = rows_for<ChompSieve>(context.budget);
    if (!rows) return std::nullopt;
    const bool loses = table_for<ChompSieve>(*rows, context)->loses(*rows);
    return Verdict{lose_if(loses), Method::search,
                   loses ? phrase("Search finds no move that leaves the opponent a loss.")
                         : phrase("Search finds a move that leaves the opponent a loss."),
                   sieved_wins(context)};
  }

  std::size_t rows_longer_than(const Integer& length) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(rows_, length, std::greater<>()) -
                                    rows_.begin());
  }

  // Counted from 0.
  Move bite(std::size_t row, const Integer& column) const {
    const std::size_t end = rows_longer_than(column);
    Integer eaten;
    for (std::size_t i = row; i < end; ++i) eaten += rows_[i] - column;
    const auto after = [this, row, end, column] {
      std::vector<Integer> rows = rows_;
      std::ranges::fill(std::span(rows).subspan(row, end - row), column);
      return std::make_shared<ChompTerm>(std::move(rows));
    };
    return {msg("eat from row {}, column {}", row + 1, column + 1), row, eaten, after, column};
  }

  static MoveList only(Move move) {
    return {[move = std::move(move)](Sink<Move> sink) { return sink(move); }};
  }

  Verdict two_lines(const Integer& first, const Integer& second, bool are_columns) const {
    const Message line = are_columns ? phrase("column") : phrase("row");
    Verdict verdict{lose_if(first == second + 1), Method::formula,
                    msg("With at most two {0}s, a board is lost exactly when the first {0} is one "
                        "longer than the second.",
                        line)};
    if (verdict.outcome == Outcome::lose) return verdict;
    const std::size_t bitten = first == second ? 1 : 0;
    const Integer kept = first == second ? second - 1 : second + 1;
    verdict.winning = only(are_columns ? bite(kept.index(), bitten) : bite(bitten, kept));
    return verdict;
  }

  std::vector<Integer> rows_;
};

TermPtr read_chomp(notation::TermReader& reader) {
  std::vector<Integer> rows;
  if (const auto board = read_board_size(reader)) {
    if (board->rows * word_count(board->columns) > limits::heaps)
      reader.fail(
          msg("too many rows: a board may have at most {}", limits::heaps).due_to(Cause::limit));
    reader.hold(2 * board->rows.index() * byte_size(board->columns));
    reader.reading().budget.spend(board->rows.index() / 64);
    rows.assign(board->rows.index(), board->columns);
  }
  const bool is_board = !rows.empty();
  while (const auto item = reader.next_item()) {
    if (is_board || !item->is_one_number())
      item->place.fail(msg("write either one board, like 3x5, or each row, like 5 5 3"));
    if (!rows.empty() && item->first > rows.back())
      item->place.fail(msg("this row is longer than the one before it: put the longest first"));
    if (rows.size() == limits::heaps)
      item->place.fail(
          msg("too many rows: a board may have at most {}", limits::heaps).due_to(Cause::limit));
    reader.hold(2 * byte_size(item->first));
    rows.push_back(item->first);
  }
  if (rows.empty() || rows[0] == 0) reader.fail(msg("the board needs at least its first square"));
  return std::make_shared<ChompTerm>(std::move(rows));
}

}  // namespace

Game chomp() {
  return {.name = "chomp",
          .aliases = {"毒巧克力"},
          .rules = phrase("Eat a square, with all those to its right in its own and later rows. "
                          "The first square of the first row may not be eaten. Give the rows, "
                          "longest first, or a board such as 3x5."),
          .example = "chomp 5 5 3",
          .reach = phrase("alone in normal play about 16x17, two rows of any size, and squares up "
                          "to 10^7; values, about 14x15"),
          .read = read_chomp,
          .samples = {"chomp 3 2 1", "chomp 4x5", "chomp 7x2"}};
}

}  // namespace lastmove::games
