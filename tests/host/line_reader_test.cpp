#include "host/line_reader.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using namespace std::string_literals;

// Gives a byte at a time, as a slow pipe may.
class Trickle : public std::streambuf {
 public:
  explicit Trickle(std::string bytes) : bytes_(std::move(bytes)) {}

 private:
  int_type underflow() override {
    if (next_ == bytes_.size()) return traits_type::eof();
    char* byte = &bytes_[next_++];
    setg(byte, byte, byte + 1);
    return traits_type::to_int_type(*byte);
  }

  std::string bytes_;
  std::size_t next_ = 0;
};

std::string joined_lines(std::streambuf&& bytes, std::string_view encoding = {}) {
  std::istream input(&bytes);
  Budget budget;
  host::LineReader lines(input, budget, encoding);
  std::string joined;
  while (const auto line = lines.next()) (joined += *line) += '|';
  return joined;
}

TEST(LineReader, ReadsEveryUsualWayOfSaving) {
  for (const std::string& bytes : {"1 2\n\n3\n"s, "1 2\r\n\r\n3\r\n"s, "1 2\r\r3"s,
                                   "\xEF\xBB\xBF"
                                   "1 2\n\n3\x1A"s,
                                   "\xFF\xFE"
                                   "1\0 \0"
                                   "2\0\r\0\n\0\n\0"
                                   "3\0"s,
                                   "\xFE\xFF\0"
                                   "1\0 \0"
                                   "2\0\n\0\n\0"
                                   "3"s}) {
    EXPECT_EQ(joined_lines(std::stringbuf(bytes)), "1 2||3|");
    EXPECT_EQ(joined_lines(Trickle(bytes)), "1 2||3|");
  }
}

TEST(LineReader, DecodesWhatIsNamedOrMarked) {
  EXPECT_EQ(joined_lines(Trickle("\xC4\xE1\xC4\xB7 3"), "GBK"), "尼姆 3|");
  EXPECT_EQ(joined_lines(std::stringbuf("mis\xE8re Zo\xEB\n"), "CP1252"), "misère Zoë|");
  EXPECT_EQ(joined_lines(std::stringbuf("1\0\n\0"s), "UTF-16LE"), "1|");
  EXPECT_EQ(joined_lines(std::stringbuf("\uFEFFZoë"), "GBK"), "Zoë|");
}

TEST(LineReader, NeverGuessesAnEncoding) {
  EXPECT_EQ(joined_lines(std::stringbuf("\xC4\xE1")), "\xC4\xE1|");
  EXPECT_THAT(error_of([] { host::require_utf8("\xC4\xE1", 7); }),
              testing::AllOf(testing::StartsWith("line 7: "), testing::HasSubstr("--encoding")));
  EXPECT_THAT(error_of([] { joined_lines(std::stringbuf("1\0\n\0"s)); }),
              testing::HasSubstr("--encoding UTF-16LE"));
}

TEST(LineReader, GoesOnAfterALineThatIsTooLongForTheMemory) {
  std::istringstream input("a\r" + std::string(1'300'000, 'b') + "\r\nc");
  Budget budget({.megabytes = 1});
  host::LineReader lines(input, budget);
  EXPECT_EQ(lines.next(), "a");
  EXPECT_THROW(lines.next(), OutOfReach);
  EXPECT_EQ(lines.number(), 2);
  EXPECT_EQ(lines.next(), "c");
  EXPECT_EQ(lines.number(), 3);
}

TEST(LineReader, RefusesWhatIsNotText) {
  const auto error_for = [](const std::string& bytes) {
    return error_of([&] { joined_lines(std::stringbuf(bytes)); });
  };
  EXPECT_THAT(error_for("PK\x03\x04rest"), testing::HasSubstr("save it as CSV"));
  EXPECT_THAT(error_for("1 2 3 4 5 6\n7\0 8"s), testing::StartsWith("line 2: this is not text"));
  EXPECT_THAT(error_for("\xFF\xFE"
                        "1\0"
                        "2"s),
              testing::HasSubstr("cut off"));
}

}  // namespace
}  // namespace lastmove::test
