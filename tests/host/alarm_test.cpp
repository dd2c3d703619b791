#include "host/alarm.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(HostAlarm, RingsOnlyForItsOwnThread) {
  std::atomic<int> rings = 0;
  host::Alarm alarm([](void* count) { ++*static_cast<std::atomic<int>*>(count); }, &rings);
  std::thread([&] { EXPECT_FALSE(alarm.set()); }).join();
  ASSERT_TRUE(alarm.set());
  while (rings == 0) continue;
  EXPECT_EQ(rings, 1);
}

}  // namespace
}  // namespace lastmove::test
