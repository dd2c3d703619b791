// The heaps of one HeapGame, in their order.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "model/term.hpp"
#include "model/variant.hpp"

namespace lastmove {

// Games on separate heaps, where a move changes one heap and may split it.

class HeapTerm;

struct HeapMove {
  Integer take;
  std::vector<Integer> leaves;  // from the left; empty heaps may be among them
};

/// Some of the moves from any one heap, in the order of HeapGame::moves.
struct HeapMoves {
  std::function<bool(const Integer& heap, Sink<HeapMove>)> each;
  std::function<Integer(const Integer& heap)> count;  // may be empty
  /// May be empty. Either all heaps of one kind have such moves, or none has; so one is tried.
  std::function<std::size_t(const Integer& heap)> kind;
};

struct HeapValues {
  Method method = Method::formula;
  std::function<Nimber(const Integer& heap)> of;
  /// The moves that xor a heap's value with `change`.
  std::function<HeapMoves(const Nimber& change)> changing_by;
};

/// As Rules, a state is one heap that is not empty, and the id is the notation, such as `bash:3`.
class HeapGame : public Rules, public Variant {
 public:
  std::string id() const override = 0;
  const Rules* heap_rules() const final { return this; }
  bool ignores_zeros() const final { return true; }
  TermPtr term(std::vector<Integer> heaps) const final;
  std::optional<RuleText> rule_text(std::size_t items) const override;

  /// Games that split drop their empty heaps; the others keep them as 0.
  virtual bool splits() const = 0;

  /// By take, then by place from the left.
  virtual bool moves(const Integer& heap, Budget& budget, Sink<HeapMove> sink) const = 0;

  /// `number` counts the heaps from 1.
  virtual Message describe(std::size_t number, const HeapMove& move) const;

  /// The values of the heaps up to `largest`. Returning nothing leaves them to search.
  virtual std::optional<HeapValues> values(const Integer& /*largest*/, Context& /*context*/) const {
    return {};
  }

  /// Unless a game knows better, this xors the values in normal play, and declines misère play.
  virtual std::optional<Verdict> verdict(const HeapTerm& term, Play play, Context& context) const;

  /// The moves that leave wanted heaps, each given by its index in `shape`. Unless a game knows
  /// better, this tries them all.
  using Wanted = std::function<bool(HeapChoice::Leaves)>;
  virtual HeapMoves moves_leaving(Periodicity shape, Wanted wanted, Budget& budget) const;

  /// As in HeapRow.
  virtual std::optional<Integer> as_nim(const Integer& /*heap*/) const { return {}; }
  virtual HeapMoves moves_to_nim(const NimTarget& /*target*/) const { return {}; }

  /// As in Term.
  virtual std::optional<Message> strategy(const HeapTerm& term, Play play) const;

  /// How a term is drawn. HeapTerm::make_move gives it its moves.
  virtual Figure figure(const HeapTerm& /*term*/) const { return {}; }

  /// Made from `moves`. A game may have a faster way.
  bool options(State state, Budget& budget, Sink<Option> sink) const override;
};

class HeapTerm final : public Term {
 public:
  HeapTerm(std::shared_ptr<const HeapGame> game, std::vector<Integer> heaps);

  const std::vector<Integer>& heaps() const { return heaps_; }

  /// These moves, from each heap in turn.
  MoveList list(HeapMoves moves, Budget& budget) const;

  /// A move in the heap at this index.
  Move make_move(std::size_t index, const HeapMove& move) const;

  std::string text() const override;
  Figure figure() const override { return game_->figure(*this); }
  std::optional<Message> strategy(Play play) const override { return game_->strategy(*this, play); }
  Working mirror(Budget& budget) const override;
  bool moves(Budget& budget, Sink<Move> sink) const override;
  bool parts(Budget& budget, Sink<Part> sink) const override;
  std::optional<Verdict> verdict(Play play, Context& context) const override {
    return game_->verdict(*this, play, context);
  }
  std::optional<Integer> longest_game() const override;
  std::optional<Valuation> valuation(Context& context) const override;
  std::optional<HeapRow> as_heaps() const override;

 private:
  MoveList list_chosen(const HeapChoice& choice, Budget& budget) const;
  bool each_move(const HeapMoves& moves, Budget& budget, Sink<Move> sink) const;

  std::shared_ptr<const HeapGame> game_;
  std::vector<Integer> heaps_;
};

// How heaps and their moves are written.

/// "take 2 from heap 1", with the heap counted from 1.
Message take_from_heap(const Integer& take, std::size_t number);

/// Appends a space and each number. A long list is shortened by ranges and copies.
void append_heaps(const std::vector<Integer>& heaps, std::string& text);

}  // namespace lastmove
