#include "games/coins/coin_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace lastmove::games {
namespace {

std::uint64_t xor_up_to(std::uint64_t n) {
  return std::array<std::uint64_t, 4>{n, 1, n + 1, 0}.at(n & 3U);
}

bool has_odd_ones(std::uint64_t n) { return std::popcount(n) % 2 == 1; }

}  // namespace

std::string CoinRow::name() const {
  return kind_ == Kind::up_to ? std::to_string(most_) : kind_ == Kind::twins ? "twins" : "ruler";
}

void CoinRow::tabulate(Place last, const Context& context) {
  if (has_formula()) return;
  const auto half = static_cast<std::size_t>(most_ / 2);
  const auto code = context.cache.find_or_make<GreedyCode>(std::to_string(half), half);
  const auto others = context.cache.make_room(code.get(), context.budget);
  code->extend(last - std::min(last, most_ % 2), context.budget);
  code_ = code;
}

CoinRow::Value CoinRow::value_up_to(Place place) const {
  if (place == 0) return 0;
  if (kind_ == Kind::ruler) return place ^ place >> 1U;
  if (kind_ == Kind::twins) return xor_up_to(place - 1);
  if (most_ == 1) return place & 1U;
  const auto of_even = [&](Place last) { return code_ ? code_->xor_up_to(last) : xor_up_to(last); };
  if (most_ % 2 == 0) return of_even(place);
  // With one coin more, a place has twice the value that the place before had, with a last bit that
  // makes its ones odd in number: the Mock Turtle theorem.
  const Value half = of_even(place - 1);
  return 2 * half + (has_odd_ones(half) == (place % 2 == 1) ? 0 : 1);
}

CoinRow::Value CoinRow::value(const Turn& turn) const {
  Value total = 0;
  for (const Run run : turn) total ^= value(run);
  return total;
}

unsigned CoinRow::most_bits(Place last) const {
  return static_cast<unsigned>(std::bit_width(kind_ == Kind::up_to ? value(last) : last));
}

// The only place that can have this value, or 0.
CoinRow::Place CoinRow::place_of(Value value) const {
  if (has_formula()) return kind_ == Kind::twins ? value + 1 : most_ == 2 ? value : value / 2 + 1;
  if (most_ % 2 == 0) return code_->place_of(value);
  const Place before = code_->place_of(value / 2);
  return before > 0 || value == 1 ? before + 1 : 0;
}

std::optional<CoinRow::Turn> CoinRow::turn_at(const std::set<Place>& places) const {
  if (places.empty()) return std::nullopt;
  if (kind_ == Kind::ruler) {
    const Run run{*places.begin(), *places.rbegin()};
    return run.last - run.first + 1 == places.size() ? std::optional(Turn{run}) : std::nullopt;
  }
  if (kind_ == Kind::twins ? places.size() != 2 : places.size() > most_) return std::nullopt;
  Turn turn;
  for (const Place place : places) turn.insert(turn.begin(), {place, place});
  return turn;
}

bool CoinRow::each_turn(Place last, std::optional<Value> wanted, Budget& budget,
                        Sink<Turn> sink) const {
  Turn turn{{last, last}};
  if (kind_ != Kind::ruler)
    return extend(turn, wanted ? std::optional(*wanted ^ value(last)) : std::nullopt, budget, sink);
  if (wanted) {
    Place before = *wanted ^ value_up_to(last);
    for (unsigned shift = 1; shift < 64; shift *= 2) before ^= before >> shift;
    return before >= last || sink({{before + 1, last}});
  }
  for (; turn[0].first > 0; --turn[0].first) {
    budget.spend();
    if (!sink(turn)) return false;
  }
  return true;
}

// Offers the turn, and then those that have earlier coins too.
bool CoinRow::extend(Turn& turn, std::optional<Value> lacking, Budget& budget,
                     Sink<Turn> sink) const {
  budget.spend();
  const bool is_whole = kind_ == Kind::up_to || turn.size() == 2;
  if (is_whole && lacking.value_or(0) == 0 && !sink(turn)) return false;
  if (turn.size() == most_) return true;
  const auto add = [&](Place place) {
    turn.push_back({place, place});
    const bool goes_on =
        extend(turn, lacking ? std::optional(*lacking ^ value(place)) : std::nullopt, budget, sink);
    turn.pop_back();
    return goes_on;
  };
  const Place end = turn.back().first;
  if (lacking && !has_formula()) return extend_by_table(turn, *lacking, add);
  if (!lacking) {
    for (Place place = end - 1; place > 0; --place) {
      if (!add(place)) return false;
    }
    return true;
  }
  if (turn.size() + 1 == most_ || has_odd_ones(*lacking)) {
    const Place place = place_of(*lacking);
    return place == 0 || place >= end || add(place);
  }
  // Two coins are lacking, and the later one has the highest bit in which they differ.
  const Place bit = std::bit_floor(*lacking / 2);
  for (Place index = end - 1; bit > 0 && index-- > bit;) {
    if ((index & bit) == 0) index = (index & ~(bit - 1)) - 1;
    if (!add(index + 1)) return false;
  }
  return true;
}

bool CoinRow::extend_by_table(const Turn& turn, Value lacking, FunctionRef<bool(Place)> add) const {
  const bool is_odd = most_ % 2 == 1;
  std::uint64_t room = most_ - turn.size();
  if (is_odd && has_odd_ones(lacking) != (room % 2 == 1)) --room;  // each value has odd ones
  // The coins of a move never xor to 0.
  if (lacking == 0 || room == 0 ||
      (room <= most_ / 2 && !code_->may_be_short_xor(is_odd ? lacking / 2 : lacking)))
    return true;
  const Place end = turn.back().first;
  if (room == 1) {
    const Place place = place_of(lacking);
    return place == 0 || place >= end || add(place);
  }
  for (Place place = end - 1; place > 0 && value(place) >= std::bit_floor(lacking); --place) {
    if (!add(place)) return false;
  }
  return true;
}

}  // namespace lastmove::games
