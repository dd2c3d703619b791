#include "engines/search/transposition_table.hpp"

#include <gtest/gtest.h>

#include <map>

#include "engines/search/packing.hpp"
#include "support/helpers.hpp"

namespace lastmove::search {
namespace {

TEST(Packing, GivesBackEveryState) {
  std::vector<std::int64_t> numbers{-1, 0, INT64_MIN, INT64_MAX};
  for (int bits = 1; bits < 63; ++bits)
    numbers.insert(numbers.end(), {(std::int64_t{1} << bits) - 1, -(std::int64_t{1} << bits) - 1});
  test::Random random(1);
  for (int round = 0; round < 3000; ++round) {
    std::pmr::vector<std::int64_t> state(random.between<std::size_t>(0, 10));
    for (std::int64_t& number : state)
      number = numbers[random.between<std::size_t>(0, round % 2 == 0 ? 4 : numbers.size() - 1)];
    std::vector<Word> key;
    append_key(state, key);
    ASSERT_NE(key.back(), 0);
    std::pmr::vector<std::int64_t> unpacked;
    unpack(key, unpacked);
    ASSERT_EQ(unpacked, state);
  }
}

// The words are few and small, so that keys differ by as little as they can.
TEST(SearchTable, KeepsKeysWholeAsItGrowsAndDrops) {
  constexpr std::size_t longest = 14;
  test::Random random(1);
  Budget budget;
  TranspositionTable table;
  std::map<std::vector<Word>, Data> expected;
  for (Data data = 1; data <= 20'000; ++data) {
    std::vector<Word> key(random.between<std::size_t>(1, longest));
    for (Word& word : key) word = random.between<Word>(0, key.size() < 3 ? 90 : 2);
    ++key.back();
    ASSERT_EQ(table.find(key), expected[key]);
    while (!table.update(key, data, [](Data, Data newer) { return newer; }))
      ASSERT_TRUE(table.subtable_for(key.size()).grow(SIZE_MAX, budget));
    expected[key] = data;
  }
  for (std::size_t length = 1; length <= longest; ++length)
    table.subtable_for(length).keep_only([](Data data) { return data % 3 != 0; }, budget);
  for (const auto& [key, data] : expected) ASSERT_EQ(table.find(key), data % 3 != 0 ? data : 0);
}

TEST(SearchTable, StillFindsEveryKeyThatItKeepsIfADropIsStopped) {
  Budget unlimited;
  for (int delay = 0; delay < 40; ++delay) {
    TranspositionTable table;
    FixedWidthTable& subtable = table.subtable_for(1);
    Word last = 0;
    // It ends full, so that many keys lie past their home buckets.
    for (bool is_full = false; !is_full;) {
      const std::array key{last + 1};
      if (table.update(key, 1 + static_cast<Data>(key[0] % 2),
                       [](Data, Data newer) { return newer; })) {
        ++last;
      } else {
        is_full = last > 2000 || !subtable.grow(SIZE_MAX, unlimited);
      }
    }
    Budget budget;
    const auto drop = [&] { subtable.keep_only([](Data data) { return data == 1; }, budget); };
    budget.spend((1 << 14) - 2 - static_cast<unsigned>(delay));  // so that its next look is soon
    EXPECT_FALSE(budget.within(1, drop));
    for (Word key = 2; key <= last; key += 2) ASSERT_EQ(table.find(std::array{key}), 1) << key;
  }
}

}  // namespace

}  // namespace lastmove::search
