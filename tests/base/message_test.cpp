#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(Message, IsWordedInTheLanguageOfItsReader) {
  const Message move = msg("in term {}, {}", 2, msg("take {0} from heap {1}", 3, 1));
  EXPECT_EQ(move.in(Language::english), "in term 2, take 3 from heap 1");
  EXPECT_EQ(move.in(Language::chinese), "在第 2 部分，从第 1 堆取走 3 个");
  EXPECT_EQ(msg("short|win").in(Language::english), "win");
  EXPECT_EQ(msg("short|win").in(Language::chinese), "胜");
  EXPECT_EQ(verbatim("{a|b}").in(Language::chinese), "{a|b}");
}

TEST(Message, TakesItsCauseFromWhatItQuotes) {
  EXPECT_EQ(BadInput(msg("in '{}': {}", "x", msg("none").due_to(Cause::limit))).code(),
            Cause::limit);
  EXPECT_EQ(BadInput(msg("none")).code(), Cause::input);
  EXPECT_EQ(OutOfReach(msg("none")).why().cause(), Cause::reach);
}

TEST(Message, KnowsItsLanguagesByTheirTags) {
  EXPECT_EQ(language_named("en"), Language::english);
  EXPECT_EQ(language_named("zh"), Language::chinese);
  EXPECT_EQ(language_named("tlh"), std::nullopt);
}

TEST(JsonWriter, WritesEachKindOfValue) {
  JsonWriter json;
  json.open('{')
      .field("text", "a\"\n\xFF")
      .field("list", std::vector{1, -2})
      .field("none", Decimal{});
  EXPECT_EQ(json.take(), "{\"text\":\"a\\\"\\n\\ufffd\",\"list\":[1,-2],\"none\":null");
  json.field("large", Decimal{UINT64_MAX}).field("outcome", std::optional(Outcome::draw));
  json.field("inner", [](JsonWriter& inner) { inner.field("yes", true); }).close('}');
  EXPECT_EQ(json.take(),
            R"(,"large":"18446744073709551615","outcome":"draw","inner":{"yes":true}})");
}

TEST(Text, IsMadeHarmlessForATerminal) {
  EXPECT_EQ(printable("a\x1B[2J\xE2\x80\xAE"
                      "b\xE2\x80\xAC\u0085\xFF é"),
            R"(a\x1b[2J\xe2\x80\xaeb\xe2\x80\xac\xc2\x85\xff é)");
  EXPECT_EQ(display_width("SG 值"), 5);
}

TEST(Text, SuggestsOnlyWhatIsNear) {
  const std::array<std::string_view, 3> known{"lua", "wythoff", "nim"};
  EXPECT_EQ(nearest_word("wyhtof", known), "wythoff");
  EXPECT_EQ(nearest_word("wyt", known), "wythoff");
  EXPECT_EQ(nearest_word("nin", known), "nim");
  EXPECT_EQ(nearest_word("queen", known), std::nullopt);
}

}  // namespace
}  // namespace lastmove::test
