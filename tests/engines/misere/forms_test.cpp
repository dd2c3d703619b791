#include "engines/misere/forms.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lastmove/sequence.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

std::set<misere::Forms::Form> born_by(int day, misere::Forms& forms) {
  if (day == 0) return {0};
  const std::set earlier = born_by(day - 1, forms);
  std::set<misere::Forms::Form> born;
  for (unsigned chosen = 0; chosen < 1U << earlier.size(); ++chosen) {
    std::vector<misere::Forms::Form> options;
    for (unsigned i = 0; const auto form : earlier) {
      if ((chosen >> i++ & 1U) != 0) options.push_back(form);
    }
    born.insert(forms.with_options(options));
  }
  return born;
}

bool loses_in_misere(const std::string& position) {
  return Solver().solve("misere " + position, {.moves = 0, .search = true}).outcome ==
         Outcome::lose;
}

// Conway, On Numbers and Games, chapter 12.
TEST(Forms, AreAsManyAsPublished) {
  Budget budget;
  misere::Forms forms(budget);
  for (int day = 0; const std::size_t count : {1U, 2U, 3U, 5U, 22U})
    EXPECT_EQ(born_by(day++, forms).size(), count);
  EXPECT_EQ(canonical_form("nim 2 2", {}, {}).form, "*2_2");
  EXPECT_EQ(canonical_form("nim 2 1", "nim 3", {}).equal, true);
  EXPECT_EQ(canonical_form("nim 1 1", "nim 0", {}).equal, true);
}

TEST(Forms, ThatDifferAreToldApartAsSearchConfirms) {
  Budget budget;
  misere::Forms forms(budget);
  const std::set all = born_by(4, forms);
  for (const auto first : all) {
    for (auto second = all.upper_bound(first); second != all.end(); ++second) {
      const std::string beside = " + " + as_position(distinguisher(first, *second, forms), forms);
      EXPECT_NE(loses_in_misere(as_position(first, forms) + beside),
                loses_in_misere(as_position(*second, forms) + beside));
    }
  }
  for (const auto& [first, second] : {std::pair("kayles 1 4", "nim 0"),
                                      {"nim 2 2 2 2", "nim 2 2"},
                                      {"kayles 7", "kayles 2 2 2"}}) {
    const std::string beside =
        " + " + canonical_form(first, second, {}).distinguisher.value_or("nim 0");
    EXPECT_EQ(loses_in_misere(first + beside) == loses_in_misere(second + beside),
              *canonical_form(first, second, {}).equal);
  }
}

TEST(MisereValues, AreTheHeapsBesideWhichSearchFindsALoss) {
  for (const char* game : {"nim", "subtract:1,3,4", "kayles", "dawson", "grundy", "0.123"}) {
    std::vector<std::uint32_t> values;
    stream_sequence(game, 16,
                    [&](auto more) { values.insert(values.end(), more.begin(), more.end()); },
                    {.misere = true});
    ASSERT_EQ(values.size(), 17U);
    for (std::size_t heap = 0; heap < values.size(); ++heap) {
      const std::string position = fmt::format("{} {}", game, heap);
      EXPECT_TRUE(loses_in_misere(fmt::format("{} + nim {}", position, values[heap]))) << position;
      EXPECT_EQ(canonical_form(position, {}, {}).misere_value, values[heap]) << position;
    }
  }
}

}  // namespace
}  // namespace lastmove::test
