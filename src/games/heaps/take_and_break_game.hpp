// Subtraction games, codes and Grundy's game. Their values come from a table that the cache keeps,
// and that stops growing once it proves a period.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "base/message.hpp"
#include "engines/misere/lone_heap.hpp"
#include "engines/sequence/value_table.hpp"
#include "games/heaps/heap_game.hpp"
#include "model/take_and_break.hpp"

namespace lastmove {

/// A split is one move whatever the order of its parts, and leaves them smallest first.
class TakeAndBreakGame final : public HeapGame {
 public:
  TakeAndBreakGame(std::string id, TakeAndBreak rules)
      : id_(std::move(id)), rules_(std::move(rules)) {}

  std::string id() const override { return id_; }
  const TakeAndBreak* take_and_break() const override { return &rules_; }
  bool splits() const override { return rules_.most_heaps() > 1; }
  bool moves(const Integer& heap, Budget& budget, Sink<HeapMove> sink) const override;
  bool options(State state, Budget& budget, Sink<Option> sink) const override;
  Message describe(std::size_t number, const HeapMove& move) const override;
  Figure figure(const HeapTerm& term) const override;
  std::optional<HeapValues> values(const Integer& largest, Context& context) const override;
  std::optional<Verdict> verdict(const HeapTerm& term, Play play, Context& context) const override;

  HeapMoves moves_leaving(Periodicity shape, Wanted wanted, Budget& budget) const override;

  std::optional<Integer> as_nim(const Integer& heap) const override;
  HeapMoves moves_to_nim(const NimTarget& target) const override;

  bool list_losing(const Integer& to, Play play, Context& context,
                   Sink<std::span<const Integer>> sink) const override;

 private:
  /// A table that knows the value of every heap up to `largest`.
  std::shared_ptr<const sequence::ValueTable> table_to(const Integer& largest,
                                                       Context& context) const;

  std::shared_ptr<const misere::LoneHeaps> lone_heaps_to(std::size_t largest,
                                                         Context& context) const;
  std::optional<Verdict> lone_heap_verdict(const HeapTerm& term, Context& context) const;

  std::string id_;
  TakeAndBreak rules_;
};

}  // namespace lastmove
