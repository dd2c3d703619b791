// What a checked program prints stays text.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::HasSubstr;

TEST(ControlCharacters, OfACheckedProgramAreSpeltOut) {
  const std::string print = R"(printf "a\0b\033[2J\177\302\233\377\342\200\256c")";
  const std::string spelt = R"(a\x00b\x1b[2J\x7f\xc2\x9b\xff\xe2\x80\xaec)";
  for (const char* expected : {"outcome", "value", "take", "count"}) {
    for (const char* ending : {"", ">&2; exit 1"}) {
      const std::string command = fmt::format(
          "lastmove check 'nim n' n=1..3 --read '{{n}}\033\177\u009b' --expect {} $flag -- sh -c "
          "'{} {}'",
          expected, print, ending);
      EXPECT_THAT(shell(command).out, HasSubstr(spelt));
      for (const char* flag : {"flag=; ", "flag=--json; "}) {
        const auto run = shell(flag + command);
        EXPECT_EQ(run.code, 1);
        EXPECT_TRUE(std::ranges::all_of(run.out + run.err, [](char c) {
          return c == '\n' || (static_cast<unsigned char>(c) >= ' ' && c != '\x7f' && c != '\x9b');
        })) << run.out;
      }
    }
  }
}

}  // namespace
}  // namespace lastmove::test
