#include "host/checkpoint_file.hpp"

#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(HostCheckpoint, StoresNumbersLowByteFirstAndSeesAnyChangedBit) {
  std::string bytes;
  host::put_number(0x010203, 3, bytes);
  EXPECT_EQ(bytes, "\3\2\1");
  EXPECT_EQ(host::number_at(bytes, 1, 2), 0x0102);
  const std::string whole = host::sealed(bytes);
  EXPECT_TRUE(host::is_sealed(whole));
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string damaged = whole;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
    EXPECT_FALSE(host::is_sealed(damaged)) << bit;
  }
}

TEST(HostCheckpoint, IsRefusedUnchangedIfItIsForOtherWorkOrIsNewer) {
  const ScratchFolder folder;
  const std::string path = folder.path("saved");
  {
    host::CheckpointFile file(path, "values", 2, "kayles");
    EXPECT_EQ(file.first_block(), 0);
    file.start_again(2, [&] { file.append("body"); });
  }
  const std::string stored = read_file(path);
  const auto body = [&](std::string_view kind, std::uint32_t version, const std::string& subject) {
    host::CheckpointFile file(path, kind, version, subject);
    return file.read(file.first_block(), 99);
  };
  EXPECT_EQ(body("values", 3, "kayles"), "body");
  EXPECT_THROW(body("search", 2, "kayles"), InputError);
  EXPECT_THROW(body("values", 1, "kayles"), InputError);
  EXPECT_THAT(error_of([&] { body("values", 2, "dawson"); }), testing::HasSubstr("kayles"));
  EXPECT_EQ(read_file(path), stored);
}

}  // namespace
}  // namespace lastmove::test
