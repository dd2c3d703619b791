#include "games/coins/coin_rules.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "games/coins/head_filter.hpp"
#include "math/theory/nim_product.hpp"

namespace lastmove::games {
namespace {

// In order, and without those that come twice.
Changes without_pairs(Changes changes) {
  std::ranges::sort(changes);
  Changes odd;
  for (const Coin& coin : changes)
    !odd.empty() && odd.back() == coin ? odd.pop_back() : odd.push_back(coin);
  return odd;
}

class CoinsTerm final : public Term {
 public:
  CoinsTerm(std::shared_ptr<const CoinRules> rules, Changes changes, const Coin& corner)
      : rules_(std::move(rules)), changes_(std::move(changes)), corner_(corner) {}

  std::string text() const override {
    std::string text = rules_->id();
    const auto add = [&](const Coin& head) {
      fmt::format_to(std::back_inserter(text), " {}", fmt::join(coordinates(head), " "));
      return true;
    };
    for (std::size_t i = 0; i < changes_.size(); i += 2) {
      if (last_ == 0 && changes_[i + 1][0] - changes_[i][0] > 20)
        text += fmt::format(" {}..{}", changes_[i][0], changes_[i + 1][0] - 1);
      else
        each_in_run(i, add);
    }
    return text;
  }

  bool moves(Budget& budget, Sink<Move> sink) const override {
    return moves_changing_by(std::nullopt, rules_->rows(), budget, sink);
  }

  bool parts(Budget& budget, Sink<Part> sink) const override {
    std::vector<std::int64_t> state;
    each_head([&](const Coin& head) {
      budget.spend();
      budget.require_memory(24.0 * static_cast<double>(state.size()));
      for (const CoinRow::Place place : coordinates(head))
        state.push_back(static_cast<std::int64_t>(place));
      return true;
    });
    return sink({rules_, state});
  }

  std::optional<Message> strategy(Play play) const override {
    if (play == Play::misere) return std::nullopt;
    return msg("Leave heads whose Grundy values xor to 0.");
  }

  Figure figure() const override {
    Figure figure{.rules = rules_in_words()};
    if (!is_drawn() || corner_[last_] == 0) return figure;

    figure.move_at = std::bind_front(&CoinsTerm::move_at, this);
    const CoinRow::Place height = last_ == 0 ? 1 : corner_[0];
    for (int down = 1; down <= static_cast<int>(height); ++down) {
      for (int across = 1; across <= static_cast<int>(corner_[last_]); ++across) {
        figure.pieces.push_back(
            {.label = last_ == 0 ? std::to_string(across) : fmt::format("{},{}", down, across),
             .place = {{across, down}}});
      }
    }
    each_head([&](const Coin& head) {
      figure.pieces[piece_at(head)].mark = FigurePiece::Mark::lit;
      return true;
    });
    return figure;
  }

  std::optional<Verdict> verdict(Play play, Context& context) const override {
    if (play == Play::misere) return misere_verdict(context);
    const Valuation known = *valuation(context);
    const bool loses = known.value.is_zero();
    return Verdict{lose_if(loses),
                   known.method,
                   loses ? msg("The values of the heads xor to 0.")
                         : msg("The values of the heads xor to {}, not 0.", known.value.integer()),
                   loses ? MoveList() : known.moves_to(Nimber()),
                   [this, &context](Working& working) { explain(context, working); },
                   known.value};
  }

  std::optional<Valuation> valuation(Context& context) const override {
    Budget& budget = context.budget;
    const auto rows = std::make_shared<const std::vector<CoinRow>>(tabulated(context));
    CoinRow::Value total = 0;
    for (std::size_t i = 0; i < changes_.size(); i += 2) {
      budget.spend();
      CoinRow::Value value = rows->back().value({changes_[i][last_], changes_[i + 1][last_] - 1});
      for (std::size_t row = 0; row < last_; ++row)
        value = theory::nim_product(value, (*rows)[row].value(changes_[i][row]));
      total ^= value;
    }
    const auto moves_to = [this, rows, total, &budget](const Nimber& target) {
      return MoveList{
          [this, rows, change = target.integer() ^ Integer(total), &budget](Sink<Move> sink) {
            if (change == 0 || bit_length(change) > 64) return true;
            CoinRow::Value bits = 0;
            for (std::size_t bit = 0; bit < 64; ++bit)
              if (has_bit(change, bit)) bits |= CoinRow::Value{1} << bit;
            return moves_changing_by(bits, *rows, budget, sink);
          }};
    };
    return Valuation{
        Nimber(Integer(total)),
        std::ranges::all_of(*rows, &CoinRow::has_formula) ? Method::formula : Method::table,
        moves_to};
  }

 private:
  // Where a move turns one coin, the game lasts as many moves as there are heads.
  std::optional<Verdict> misere_verdict(Context& context) const {
    if (changes_.empty() ||
        !std::ranges::all_of(rules_->rows(), [](const CoinRow& row) { return row.most() == 1; }))
      return std::nullopt;
    const bool loses = !valuation(context)->value.is_zero();
    return Verdict{lose_if(loses),
                   Method::formula,
                   loses ? msg("Each move turns one head, and their number is odd.")
                         : msg("Each move turns one head, and their number is even."),
                   {[this, &context](Sink<Move> sink) { return moves(context.budget, sink); }}};
  }

  std::span<const CoinRow::Place> coordinates(const Coin& coin) const {
    return std::span(coin).first(last_ + 1);
  }

  std::size_t piece_at(const Coin& coin) const {
    return static_cast<std::size_t>((last_ == 0 ? 0 : (coin[0] - 1) * corner_[1]) + coin[last_] -
                                    1);
  }

  bool is_drawn() const {
    return last_ <= 1 && std::ranges::max(coordinates(corner_)) <= (last_ == 0 ? 100U : 12U);
  }

  std::optional<Move> move_at(std::span<const Integer> pieces) const {
    std::array<std::set<CoinRow::Place>, 2> places;
    for (const Integer& piece : pieces) {
      if (last_ == 1) places[0].insert(piece.index() / corner_[1] + 1);
      places.at(last_).insert(piece.index() % corner_[last_] + 1);
    }
    CoinTurns turns;
    Coin last{};
    std::size_t crossings = 1;
    for (std::size_t row = 0; row <= last_; ++row) {
      const auto turn = rules_->rows()[row].turn_at(places.at(row));
      if (!turn) return std::nullopt;
      turns[row] = *turn;
      last[row] = *places.at(row).rbegin();
      crossings *= places.at(row).size();
    }
    const bool is_head = !each_head([&](const Coin& head) { return head != last; });
    return is_head && crossings == pieces.size() ? std::optional(make_move(turns)) : std::nullopt;
  }

  bool each_in_run(std::size_t start, Sink<Coin> sink) const {
    for (Coin head = changes_[start]; head < changes_[start + 1]; ++head[last_]) {
      if (!sink(head)) return false;
    }
    return true;
  }

  bool each_head(Sink<Coin> sink) const {
    for (std::size_t i = 0; i < changes_.size(); i += 2) {
      if (!each_in_run(i, sink)) return false;
    }
    return true;
  }

  std::vector<CoinRow> tabulated(const Context& context) const {
    std::vector<CoinRow> rows = rules_->rows();
    for (std::size_t row = 0; row <= last_; ++row) rows[row].tabulate(corner_[row], context);
    return rows;
  }

  // The row with the most turns comes last, so that the turn there is worked out and not looked
  // for.
  bool moves_changing_by(std::optional<CoinRow::Value> change, std::span<const CoinRow> rows,
                         Budget& budget, Sink<Move> sink) const {
    HeadFilter filter(rows, change.value_or(0));
    return each_head([&](const Coin& head) {
      budget.spend();
      if (change && !filter.may_have_move(coordinates(head), budget)) return true;
      std::vector<std::size_t> order(rows.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(
          order, {}, [&](std::size_t row) { return rows[row].most() == 1 ? 1 : head[row]; });
      CoinTurns turns;
      const auto choose = [&](const auto& self, std::size_t step,
                              std::optional<CoinRow::Value> rest) -> bool {
        const std::size_t row = order[step];
        return rows[row].each_turn(
            head[row], step == last_ ? rest : std::nullopt, budget, [&](const CoinRow::Turn& turn) {
              turns[row] = turn;
              if (step == last_) return sink(make_move(turns));
              return self(self, step + 1,
                          rest ? std::optional(theory::nim_quotient(*rest, rows[row].value(turn)))
                               : std::nullopt);
            });
      };
      return choose(choose, 0, change);
    });
  }

  // As a coin for the start of each run, and the place after its end.
  void each_run(const CoinTurns& turns, FunctionRef<void(const Coin&, CoinRow::Place)> take,
                Coin coin = {}, std::size_t row = 0) const {
    for (const auto [first, last] : turns[row]) {
      coin[row] = first;
      if (row == last_) take(coin, last + 1);
      for (; row < last_ && coin[row] <= last; ++coin[row]) each_run(turns, take, coin, row + 1);
    }
  }

  Move make_move(const CoinTurns& turns) const {
    std::vector<std::string> sets;
    double coins = 1;
    for (const CoinRow::Turn& turn : std::span(turns).first(last_ + 1)) {
      std::vector<std::string> runs;
      for (const auto [first, last] : turn)
        runs.insert(runs.begin(),
                    first == last ? std::to_string(last) : fmt::format("{}..{}", first, last));
      sets.push_back(
          fmt::format(fmt::runtime(last_ == 0 ? "{}" : "{{{}}}"), fmt::join(runs, ", ")));
      coins *= static_cast<double>(turn.size() + turn[0].last - turn[0].first);
    }
    const auto after = [this, turns, coins] {
      if (last_ > 0 && coins > 1e5)
        throw OutOfReach(msg("a move turns too many coins to go on from").due_to(Cause::limit));
      Changes turned;
      each_run(turns, [&](Coin coin, CoinRow::Place end) {
        turned.push_back(coin);
        coin[last_] = end;
        turned.push_back(coin);
      });
      Changes changes;
      std::ranges::set_symmetric_difference(changes_, without_pairs(std::move(turned)),
                                            std::back_inserter(changes));
      return std::make_shared<CoinsTerm>(rules_, std::move(changes), corner_);
    };
    Move move{.text = msg("turn over {}", fmt::to_string(fmt::join(sets, " × "))), .after = after};
    if (!is_drawn()) return move;
    each_run(turns, [&](Coin coin, CoinRow::Place end) {
      for (; coin[last_] < end; ++coin[last_]) move.pointed_at.push_back(piece_at(coin));
    });
    return move;
  }

  Message rules_in_words() const {
    std::optional<Message> all;
    for (const CoinRow& row : rules_->rows()) {
      const Message some = row.kind() == CoinRow::Kind::up_to   ? msg("1 to {} places", row.most())
                           : row.kind() == CoinRow::Kind::twins ? msg("two places")
                                                                : msg("an unbroken run of places");
      all = all ? msg("{} by {}", *all, some) : some;
    }
    return msg("Turn over the coins at {}. The last of them must be a head, which is drawn lit.",
               *all);
  }

  void explain(const Context& context, Working& working) const {
    constexpr std::size_t most_shown = 32;
    const std::vector<CoinRow> rows = tabulated(context);
    working.push_back(last_ == 0 ? msg("Each head plays like a Nim heap of its Grundy value:")
                                 : msg("A head's Grundy value is the nim product ⊗ of the values "
                                       "that its coordinates have in their rows:"));
    std::vector<Integer> values;
    const bool is_whole = each_head([&](const Coin& head) {
      if (values.size() == most_shown) return false;
      std::vector<CoinRow::Value> factors;
      for (std::size_t row = 0; row <= last_; ++row) factors.push_back(rows[row].value(head[row]));
      values.emplace_back(std::accumulate(factors.begin(), factors.end(), CoinRow::Value{1},
                                          theory::nim_product<64>));
      const std::string product = last_ == 0 ? "" : fmt::format("{} = ", fmt::join(factors, " ⊗ "));
      working.push_back(msg("  the head at {} has the value {}",
                            fmt::to_string(fmt::join(coordinates(head), ",")),
                            product + values.back().to_string()));
      return true;
    });
    if (!is_whole) working.push_back(verbatim("  …"));
    if (is_whole && values.size() > 1) show_binary_columns(values, 2, context.budget, working);
  }

  std::shared_ptr<const CoinRules> rules_;
  std::size_t last_ = rules_->rows().size() - 1;
  Changes changes_;
  Coin corner_;  // no coin of the game lies beyond it
};

}  // namespace

TermPtr CoinRules::with_runs(Changes ends) const {
  const std::size_t last = rows_.size() - 1;
  std::vector<std::pair<Coin, Coin>> runs;
  Coin corner{};
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    runs.emplace_back(ends[i], ends[i + 1]);
    for (std::size_t row = 0; row <= last; ++row)
      corner[row] = std::max(corner[row], ends[i + 1][row]);
    ++ends[i + 1][last];
  }
  std::ranges::sort(runs);
  const auto overlap = [](const auto& run, const auto& next) { return next.first <= run.second; };
  if (std::ranges::adjacent_find(runs, overlap) != runs.end()) return nullptr;
  return std::make_shared<CoinsTerm>(shared(this), without_pairs(std::move(ends)), corner);
}

TermPtr CoinRules::term(std::vector<Integer> items) const {
  if (items.size() % rows_.size() != 0) return nullptr;
  Changes ends;
  Coin coin{};
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i] < 1 || items[i] > furthest_coin) return nullptr;
    coin[i % rows_.size()] = items[i].word();
    if ((i + 1) % rows_.size() == 0) ends.insert(ends.end(), 2, coin);
  }
  return with_runs(std::move(ends));
}

// It makes no term or move, since misère search does little else.
bool CoinRules::options(State state, Budget& budget, Sink<Option> sink) const {
  const std::size_t count = rows_.size();
  std::vector<Coin> heads(state.size() / count);
  for (std::size_t i = 0; i < state.size(); ++i)
    heads[i / count][i % count] = static_cast<CoinRow::Place>(state[i]);
  std::array<const CoinRow::Turn*, most_coin_rows> turns{};
  std::vector<Coin> turned;
  std::vector<Coin> left;
  std::vector<std::int64_t> next;
  // In order, since a turn has its last run first.
  const auto list_turned = [&](const auto& self, Coin coin, std::size_t row) -> void {
    if (row == count) {
      budget.spend();
      if (turned.size() == turned.capacity())
        budget.require_memory(8.0 * sizeof coin * static_cast<double>(turned.size()));
      return turned.push_back(coin);
    }
    for (auto run = turns[row]->rbegin(); run != turns[row]->rend(); ++run) {
      for (coin[row] = run->first; coin[row] <= run->last; ++coin[row]) self(self, coin, row + 1);
    }
  };
  const auto choose = [&](const auto& self, const Coin& head, std::size_t row) -> bool {
    if (row < count) {
      return rows_[row].each_turn(head[row], std::nullopt, budget, [&](const CoinRow::Turn& turn) {
        turns[row] = &turn;
        return self(self, head, row + 1);
      });
    }
    turned.clear();
    list_turned(list_turned, {}, 0);
    left.clear();
    std::ranges::set_symmetric_difference(heads, turned, std::back_inserter(left));
    next.clear();
    for (const Coin& coin : left)
      next.insert(next.end(), coin.begin(), coin.begin() + static_cast<std::ptrdiff_t>(count));
    return leave(sink, next);
  };
  return std::ranges::all_of(heads, [&](const Coin& head) { return choose(choose, head, 0); });
}

}  // namespace lastmove::games
