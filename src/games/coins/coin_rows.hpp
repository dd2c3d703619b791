// Games on a row of coins, where the last coin that is turned goes from heads to tails. A row is
// worth the xor of what its heads are worth alone (Winning Ways, chapter 14).
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/cache.hpp"
#include "base/function_ref.hpp"
#include "games/coins/greedy_code.hpp"

namespace lastmove::games {

/// Places count from 1.
class CoinRow {
 public:
  using Place = std::uint64_t;
  using Value = std::uint64_t;
  enum class Kind : std::uint8_t { up_to, twins, ruler };

  struct Run {
    Place first;
    Place last;
  };
  /// The coins of one move, from the last back to the first.
  using Turn = std::vector<Run>;

  /// `most` is how many coins a move of the kind `up_to` may turn.
  explicit CoinRow(Kind kind, std::uint64_t most = 2) : kind_(kind), most_(most) {}

  Kind kind() const { return kind_; }
  std::uint64_t most() const { return most_; }
  std::string name() const;
  bool has_formula() const { return kind_ != Kind::up_to || most_ <= 3; }

  /// Without a formula, this must be called before values up to that place are asked for.
  void tabulate(Place last, const Context& context);

  /// Of heads at all places up to this one.
  Value value_up_to(Place place) const;
  Value value(Run run) const { return value_up_to(run.last) ^ value_up_to(run.first - 1); }
  Value value(Place place) const { return value({place, place}); }
  Value value(const Turn& turn) const;
  /// No turn whose last coin is at this place has a value with more bits.
  unsigned most_bits(Place last) const;

  /// Those whose last coin is at this place, and which have the value if one is given.
  bool each_turn(Place last, std::optional<Value> wanted, Budget& budget, Sink<Turn> sink) const;

  /// The one that turns just these coins, if there is one.
  std::optional<Turn> turn_at(const std::set<Place>& places) const;

 private:
  bool extend(Turn& turn, std::optional<Value> lacking, Budget& budget, Sink<Turn> sink) const;
  bool extend_by_table(const Turn& turn, Value lacking, FunctionRef<bool(Place)> add) const;
  Place place_of(Value value) const;

  Kind kind_;
  std::uint64_t most_;
  std::shared_ptr<const GreedyCode> code_;  // for `most_`, or one less if that is odd
};

}  // namespace lastmove::games
