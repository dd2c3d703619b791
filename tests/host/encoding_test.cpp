#include "host/encoding.hpp"

#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

TEST(HostDecoder, JoinsACharacterThatComesInPieces) {
  host::Decoder decoder("GBK");
  std::string text;
  EXPECT_TRUE(decoder.decode("a\xD6", text));
  EXPECT_TRUE(decoder.is_inside_a_character());
  EXPECT_TRUE(decoder.decode("\xD0", text));
  EXPECT_EQ(text, "a中");
  EXPECT_FALSE(decoder.decode("\xFF\xFF", text));
  EXPECT_THROW(host::Decoder("no-such-encoding"), InputError);
}

}  // namespace
}  // namespace lastmove::test
