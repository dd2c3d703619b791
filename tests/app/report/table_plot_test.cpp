#include "app/report/table_plot.hpp"

#include <gtest/gtest.h>

#include <set>

#include "app/api/call.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using report::Picture;
using report::Rectangle;

Picture picture_of(const PositionFamily& family, const Options& options = {},
                   std::size_t most_members = SIZE_MAX) {
  const report::TableHeading heading{family, options};
  Budget memory;
  report::TablePlot plot(heading, memory);
  api::Call call(options);
  Cache cache;
  const auto add = [&](const SolvedMember& member) {
    plot.add(member.variables, member.result);
    return --most_members > 0;
  };
  return plot.picture(api::each_member(family, add, call, cache).stopped.has_value());
}

std::multiset<std::string> labels_of(const Picture& picture) {
  std::multiset<std::string> labels;
  for (const report::Label& label : picture.labels) labels.insert(label.text.in(Language::english));
  return labels;
}

// The boxes that have the colour of a line of the legend, without its own.
std::vector<Rectangle> boxes_for(const Picture& picture, const std::string& meaning) {
  const auto label = std::ranges::find(picture.labels, meaning, [](const report::Label& each) {
    return each.text.in(Language::english);
  });
  if (label == picture.labels.end()) return {};
  const auto is_swatch = [&](const Rectangle& box) {
    return box.y + 12 == label->y && box.x + 36 == label->x;
  };
  const report::Colour colour = std::ranges::find_if(picture.boxes, is_swatch)->colour;
  std::vector<Rectangle> boxes;
  std::ranges::copy_if(picture.boxes, std::back_inserter(boxes), [&](const Rectangle& box) {
    return box.colour == colour && !is_swatch(box);
  });
  return boxes;
}

TEST(TablePlot, PutsEachLossInASquareCellOfItsOwn) {
  const PositionFamily family{"wythoff a b", {"a=0..7 b=0..4"}};
  for (const bool of_values : {false, true}) {
    const std::vector<Rectangle> losses =
        boxes_for(picture_of(family, {.value = of_values}), of_values ? "0, a loss" : "lose");
    ASSERT_FALSE(losses.empty());
    std::set<std::pair<int, int>> places;
    for (const Rectangle& box : losses) {
      EXPECT_EQ(box.width, box.height);
      places.emplace((box.x - losses[0].x) / box.width, (losses[0].y - box.y) / box.height);
    }
    EXPECT_THAT(places, testing::ElementsAre(std::pair(0, 0), std::pair(1, 2), std::pair(2, 1),
                                             std::pair(5, 3), std::pair(7, 4)));
  }
}

TEST(TablePlot, GivesEachNumberOfAHeatMapItsColour) {
  const Picture picture = picture_of({"bash:1 (a + b)", {"a=0..3 b=0..3"}}, {.distance = true});
  std::map<int, std::set<report::Colour>> by_diagonal;
  const Rectangle& corner = picture.boxes[0];
  for (const Rectangle& box : std::span(picture.boxes).first(16))
    by_diagonal[(box.x - corner.x + corner.y - box.y) / corner.width].insert(box.colour);
  std::set<report::Colour> all;
  for (const auto& [distance, colours] : by_diagonal) {
    EXPECT_EQ(colours.size(), 1);
    all.insert(*colours.begin());
  }
  EXPECT_EQ(all.size(), 7);
}

TEST(TablePlot, TellsLargeValuesApart) {
  const Picture picture = picture_of({"nim a b", {"a=10^18..10^18+3 b=0..1"}}, {.value = true});
  std::set<report::Colour> colours;
  for (const Rectangle& box : std::span(picture.boxes).first(8)) colours.insert(box.colour);
  EXPECT_EQ(colours.size(), 4);
  EXPECT_EQ(labels_of(picture).count("1000000000000000000"), 2);
}

TEST(TablePlot, ShowsALossInAHeatMapThoughPlayCanGoRound) {
  const ScratchFolder folder;
  const std::string rules = folder.write(
      "round.lua",
      "function moves(a, b) if a > 0 then move(3 - a, b) end if a == 1 then move(0, b) end end");
  EXPECT_EQ(boxes_for(picture_of({rules + " a b", {"a=0..2 b=0..1"}}, {.value = true}), "0, a loss")
                .size(),
            4);
}

TEST(TablePlot, HasASliceForEachNumberOfAThirdVariable) {
  const Picture picture = picture_of({"moore:k a b c", {"k=1 a=0..3 b=0..3 c=0,2..3"}});
  EXPECT_THAT(labels_of(picture), testing::IsSupersetOf({"c = 0", "c = 2", "c = 3"}));
  EXPECT_EQ(labels_of(picture).count("a"), 3);
  EXPECT_EQ(boxes_for(picture, "lose").size(), 12);
  EXPECT_THAT(error_of([] {
                picture_of({"nim a b c", {"a=0..1 b=0..1 c=0..64"}});
              }),
              testing::HasSubstr("at most 64"));
}

TEST(TablePlot, LosesNoLossWhereACellHoldsMany) {
  const Picture picture = picture_of({"nim a b", {"a=0..2999 b=0..299"}});
  EXPECT_EQ(labels_of(picture).count("of 4 by 4"), 1);
  EXPECT_EQ(boxes_for(picture, "lose").size(), 75);
}

TEST(TablePlot, FitsWhatWasSolvedAndMarksWhatWasNot) {
  EXPECT_EQ(boxes_for(picture_of({"nim a b", {"a=0..10^18 b=0..9"}}, {}, 100), "lose").size(), 10);
  const Picture picture =
      picture_of({"fibonacci ((a << 30) + 1) + nim b", {"a=0..1 b=0..1"}}, {.value = true});
  EXPECT_EQ(boxes_for(picture, "unknown").size(), 2);
  EXPECT_THAT(labels_of(picture), testing::Contains(testing::EndsWith("(not finished)")));
}

}  // namespace
}  // namespace lastmove::test
