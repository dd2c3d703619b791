#include "host/memory.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <span>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(HostMemory, IsZeroAndBeginsOnACacheLine) {
  for (const std::size_t size : {1U, 4097U, 5U << 20U}) {
    const host::ZeroedMemory memory(size);
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(memory.data()) % 64, 0);
    EXPECT_EQ(std::ranges::count(std::span(static_cast<char*>(memory.data()), size), 0), size);
  }
}

}  // namespace
}  // namespace lastmove::test
