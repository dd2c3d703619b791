// A sum of parts as one game, for play in which values do not add up. Its parts are kept sorted, so
// all the orders of one sum are one state, which is solved once.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engines/search/searcher.hpp"
#include "model/result.hpp"

namespace lastmove::search {

/// A state is its parts in order. Each is a tag, which says its rules and its length, and then its
/// numbers. Misère play becomes normal play by one more move, open only to a player who has no
/// other, after which the game is over.
class WholeSum final : public Rules {
 public:
  /// Who wins a sum of parts, or `unknown`. Search goes no further where it knows, so only outcomes
  /// stay true.
  using Oracle = std::function<Outcome(std::span<const Part>)>;

  /// For sums of parts under the rules of these.
  WholeSum(Play play, std::span<const OwnedPart> parts);

  /// The same sum, with another oracle or none.
  std::shared_ptr<WholeSum> with_oracle(Oracle oracle) const {
    auto copy = std::make_shared<WholeSum>(*this);
    copy->oracle_ = std::move(oracle);
    return copy;
  }

  /// Nothing if some part has rules that this sum does not.
  std::optional<std::vector<std::int64_t>> state_of(std::span<const OwnedPart> parts) const;

  std::string id() const override;
  std::string definition() const override;
  bool options(State state, Budget& budget, Sink<Option> sink) const override;
  Ending ending() const override;
  std::string spelled(State state) const override;
  RulesPtr for_thread(const RulesPtr& self, Budget& budget) const override;

 private:
  // One set of rules. Parts whose rules have the same definition are of one kind.
  struct Kind {
    RulesPtr rules;
    std::string definition;
  };
  // One part of a sum.
  struct Entry {
    std::size_t kind;
    State state;

    bool operator<(const Entry& other) const;
  };

  std::size_t kind_of(const RulesPtr& rules) const;
  void read(State state, std::pmr::vector<Entry>& entries) const;
  template <class Numbers>
  void write(const Entry& entry, Numbers& state) const;
  bool all_options(std::span<const Entry> entries, Budget& budget, Sink<Option> sink) const;
  bool options_left_open(std::span<const Entry> entries, Budget& budget, Sink<Option> sink) const;

  Play play_;
  std::vector<Kind> kinds_;  // sorted by definition
  Oracle oracle_;
};

}  // namespace lastmove::search
