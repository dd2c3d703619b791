#include "explore/contest/test_cases.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <unordered_set>

#include "base/text.hpp"
#include "explore/contest/solution.hpp"
#include "explore/family/case_source.hpp"
#include "language/members.hpp"
#include "language/read/tokens.hpp"

namespace lastmove::contest {
namespace {

using explore::SampleKind;

// How a won case is made. A near miss is a lost one with a number changed.
struct Recipe {
  SampleKind draw;
  bool is_near_miss = false;
  bool keeps_low_bits = false;
};

constexpr std::array<Recipe, 12> recipes{{{SampleKind::large, true, true},
                                          {SampleKind::below_square},
                                          {SampleKind::power},
                                          {SampleKind::below_power},
                                          {SampleKind::above_power},
                                          {SampleKind::large, true},
                                          {SampleKind::square},
                                          {SampleKind::large},
                                          {SampleKind::mixed},
                                          {SampleKind::mixed, true, true},
                                          {SampleKind::below_square},
                                          {SampleKind::mixed, true}}};

class Chooser {
 public:
  Chooser(std::uint64_t seed, FunctionRef<bool(const Variables&)> is_allowed,
          explore::Explorer& explorer)
      : explorer_(explorer),
        space_(explorer.space()),
        source_(explorer, seed),
        is_allowed_(is_allowed) {}

  // Each of these falls back on any other member.

  Variables smallest() {
    constexpr int tries = 100'000;
    if (Variables least = space_.smallest(); accept(least)) return least;
    std::optional<Variables> found;
    int tried = 0;
    explorer_.budget().if_cheap([&] {
      space_.each_by_size(explorer_.budget(), [&](const Variables& member) {
        if (accept(member)) found = member;
        return !found && ++tried < tries;
      });
    });
    return found ? *found : next(true);
  }

  Variables largest() {
    constexpr int tries = 2000;
    Variables member = space_.largest();
    for (int tried = 0; tried < tries; ++tried) {
      if (accept(member)) return member;
      member = source_.near_miss(tried % 16 == 0 ? space_.largest() : member, false);
    }
    return next(false);
  }

  Variables next(bool is_small) {
    constexpr int particular_tries = 12;
    constexpr int tries = 100'000;
    const bool wants_loss = 2 * losses_ < taken_;
    const Recipe recipe = is_small ? Recipe{SampleKind::small}
                                   : recipes.at(turns_.at(wants_loss ? 1 : 0)++ % recipes.size());
    // Where losses cannot be had, it soon stops looking for them.
    const int targeted_tries = wants_loss && misses_ > 20 + losses_ ? 0 : particular_tries;
    for (int tried = 0; tried < tries; ++tried) {
      const SampleKind draw = tried < particular_tries / 2 ? recipe.draw
                              : tried % 2 == 0             ? SampleKind::mixed
                                                           : SampleKind::small;
      Variables member = source_.any(draw);
      if (tried < targeted_tries && (wants_loss || recipe.is_near_miss))
        member = source_.lost_like(member, true).value_or(member);
      if (tried < targeted_tries && !wants_loss && recipe.is_near_miss)
        member = source_.near_miss(member, recipe.keeps_low_bits);
      if (!accept(member, tried < targeted_tries ? std::optional(wants_loss) : std::nullopt,
                  tried < particular_tries - 2))
        continue;
      if (tried >= targeted_tries) ++misses_;
      return member;
    }
    explorer_.budget().give_up(
        msg("chance finds too few members that pass the filter and are positions"));
  }

 private:
  bool accept(const Variables& member, std::optional<bool> must_lose = {},
              bool must_be_new = false) {
    if (!space_.contains(member) || !is_allowed_(member)) return false;
    const std::size_t hash = std::hash<std::string>()(language::member_text(member));
    if (must_be_new && seen_.contains(hash)) return false;
    const Outcome outcome = source_.outcome_of(member);
    if (outcome == Outcome::unknown || (must_lose && *must_lose != (outcome == Outcome::lose)))
      return false;
    seen_.insert(hash);
    ++taken_;
    losses_ += outcome == Outcome::lose ? 1 : 0;
    return true;
  }

  explore::Explorer& explorer_;
  const explore::Space& space_;
  explore::CaseSource source_;
  FunctionRef<bool(const Variables&)> is_allowed_;
  std::unordered_set<std::size_t> seen_;
  std::array<std::size_t, 2> turns_{};  // of wins and of losses
  std::uint64_t taken_ = 0;
  std::uint64_t losses_ = 0;
  std::uint64_t misses_ = 0;
};

}  // namespace

std::vector<notation::CaseShape::Field> length_fields(std::string_view read,
                                                      const explore::Space& space) {
  std::set<std::string> mentioned;
  for (const notation::TemplatePiece& piece : notation::split_template(read)) {
    for (const std::string_view token : language::tokens_of(piece.text)) {
      if (piece.is_field) mentioned.emplace(token);
    }
  }
  for (const explore::Range& range : space.ranges()) {
    if (!mentioned.contains(range.name) && (range.is_list || range.size() > 1))
      throw BadInput(msg("the template '{}' lacks {{{}}}", printable(read, 100), range.name));
  }
  try {
    std::vector fields = shape_for(read, space).fields;
    std::erase_if(fields, [](const auto& field) { return !field.is_length; });
    return fields;
  } catch (const InputError&) {
    return {};  // a template for writing may hold what cannot be read back
  }
}

void choose_cases(std::uint64_t count, std::uint64_t seed,
                  FunctionRef<bool(const Variables&)> is_allowed, explore::Explorer& explorer,
                  FunctionRef<void(const Variables&)> take) {
  explorer.budget().if_cheap([&] {
    if (explorer.space().size(explorer.budget()) == 0)
      throw BadInput(msg("these ranges have no member"));
  });
  Chooser chooser(seed, is_allowed, explorer);
  take(chooser.smallest());
  for (std::uint64_t i = 1; i + 1 < count; ++i)
    take(chooser.next(i <= std::min<std::uint64_t>(count / 8, 200)));
  if (count > 1) take(chooser.largest());
}

}  // namespace lastmove::contest
