#include <gtest/gtest.h>

#include <sstream>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using testing::EndsWith;
using testing::StartsWith;

std::string judged(const std::string& text) {
  std::istringstream input(text);
  std::string card;
  const std::string error =
      error_of([&] { card = std::to_string(judge(input).card.value_or(-1)); });
  return card.empty() ? error : card;
}

TEST(Judge, GivesTheSmallestWinningCard) {
  EXPECT_EQ(judged("2 3 6\n3 6\n"), "3");
  EXPECT_EQ(judged("1 2 2 3 3 4 5\n5 4 3 3"), "4");
  EXPECT_EQ(judged("2 2\n2\n"), "-1");
  EXPECT_EQ(judged("```csv\nsep=;\n2;3;6\n3;6\n```\n"), "3");
  EXPECT_EQ(judged("样例输入\n# the deck\n2,3,6\n,,\n3,6,\n"), "3");
}

TEST(Judge, NamesTheFault) {
  EXPECT_THAT(judged(""), StartsWith("line 1: the deck is missing"));
  EXPECT_THAT(judged("2 3 6\n"), StartsWith("line 2: the second line is missing"));
  EXPECT_THAT(judged("2 3 6\n3 7\n"),
              StartsWith("line 2, column 3: card 7 may be taken first but is not"));
  EXPECT_THAT(judged("3\n2 3 6\n3 6\n"), StartsWith("line 3: there should be just two lines"));
  EXPECT_THAT(judged("2 three\n2\n"), StartsWith("line 1, column 3: a number is wanted"));
}

std::string batched(const std::string& text, Layout layout, const Limits& limits = {}) {
  layout.outcomes_only = true;
  std::istringstream input(text);
  std::string said;
  const auto report = [&](const BatchResult& result) {
    said += result.error ? "error@" + std::to_string(result.error->line()) + ":" +
                               std::to_string(result.error->column())
                         : std::string(name(result.answer.outcome));
    said += ' ';
  };
  const std::string error =
      error_of([&] { Solver().batch(input, layout, report, {.limits = limits}); });
  return error == "no error" ? said : said + error;
}

TEST(Batch, GoesOnAfterABadLine) {
  EXPECT_EQ(batched("Positions\nnim 1\nnim x\n\nwythoff 1 2", {}), "win error@3:5 lose ");
  EXPECT_EQ(batched("a,b\n1,2\n1 2 3\n3 -5\n10^30 1\n1 000\n", {.game = "wythoff"}),
            "lose error@3:1 error@4:3 win error@6:1 ");
  EXPECT_EQ(batched(":3 8\n:4 8\n", {.game = "bash"}), "lose win ");
  EXPECT_THAT(batched("1\n", {.game = "nim 3"}), testing::HasSubstr("name only the game"));
}

TEST(Batch, ReadsContestLayouts) {
  EXPECT_EQ(batched("2\n1 2\n2 2\n", {.game = "wythoff", .cases = true}), "lose win ");
  EXPECT_EQ(batched("0\n2\n1 1\n3 1\n2\n4", {.game = "nim", .counted = true}), "lose lose win ");
  EXPECT_EQ(batched("2\n2\n1 x\n1\n5\n", {.game = "nim", .cases = true, .counted = true}),
            "error@3:3 win ");
  EXPECT_EQ(batched("3\n1 1\n", {.game = "nim", .counted = true}), "error@1:0 ");
}

TEST(Batch, KeepsItsPlaceAfterABadHeapOrElseStops) {
  const Layout counted{.game = "nim", .counted = true};
  EXPECT_EQ(batched("3\n1,  x, 2\n1\n5\n", counted), "error@2:5 win ");
  EXPECT_THAT(batched("1\n1,000\n1\n5\n", counted),
              StartsWith("line 2, column 1: '1,000' could be"));
  EXPECT_THAT(batched("10000001\n1 1\n", counted), EndsWith("from 0 to 10000000 numbers"));
}

TEST(Batch, NoticesAWrongNumberOfCases) {
  EXPECT_THAT(batched("2\n1 2\n", {.game = "nim", .cases = true}),
              EndsWith("after 1 of the 2 cases that were announced"));
  EXPECT_THAT(batched("1\n1 2\n3\n", {.game = "nim", .cases = true}),
              StartsWith("win line 3, column 1: this is past"));
  EXPECT_THAT(batched("1 2\n", {.game = "nim", .cases = true}), EndsWith("alone on its line"));
}

std::string repeated(const std::string& piece, std::size_t bytes) {
  std::string text = piece;
  while (text.size() < bytes) text += text;
  return text;
}

TEST(LongInput, EndsACaseAndNotTheBatch) {
  const Limits little{.megabytes = 1};
  const std::string heaps = repeated("1 ", 1 << 21);
  EXPECT_EQ(batched("1\n" + heaps + "\n2 2\n", {.game = "nim"}, little), "win unknown lose ");
  EXPECT_EQ(batched("1 1\n5 " + heaps + "\n1 0\n", {.game = "nim", .counted = true}, little),
            "win unknown ");
  const Limits no_time{.cancelled = [] { return true; }};
  EXPECT_EQ(batched(repeated("1, ", 1 << 16) + "\n0 0 0\n1", {.game = "nim"}, no_time),
            "unknown lose win ");
}

TEST(LongInput, IsReadOnlyWhileThereIsTime) {
  const ScratchFolder folder;
  const std::string comments = repeated("# more\n", 1 << 18);
  const Limits no_time{.cancelled = [] { return true; }};
  std::istringstream deck(comments);
  EXPECT_TRUE(judge(deck, {.limits = no_time}).stopped);
  std::istringstream certificate(comments);
  EXPECT_EQ(verify_certificate(certificate, {no_time}).valid, std::nullopt);
  const std::string path = folder.write("comments", comments);
  EXPECT_TRUE(Solver().solve("graph " + path, {.limits = no_time}).stopped);
  EXPECT_TRUE(survey_periods("0.3", 9, {}, {.output = path, .limits = no_time}).stopped);
  const auto run = shell("yes '# more' | lastmove solve - --time 0.01 --json");
  EXPECT_EQ(run.code, 3);
  EXPECT_THAT(run.out, testing::HasSubstr(R"("outcome":"unknown")"));
}

// Every later release must open the files of tests/formats, so they are never written anew.
TEST(StoredFormats, CheckpointOfVersionOneResumes) {
  const ScratchFolder folder;
  std::string said;
  const Sequence resumed = compute_sequence(
      "officers", 200,
      {.checkpoint = folder.write("saved", read_file("tests/formats/checkpoint-1")),
       .note = [&](std::string_view note) { said += note; }});
  EXPECT_THAT(said, EndsWith("has heaps 0 to 99"));
  const Sequence fresh = compute_sequence("officers", 200);
  for (std::size_t heap = 0; heap <= 200; ++heap)
    EXPECT_EQ(resumed.values[heap], fresh.values[heap]);
}

TEST(StoredFormats, CertificateOfVersionOneIsValid) {
  std::istringstream file(read_file("tests/formats/certificate-1.json"));
  EXPECT_EQ(verify_certificate(file).valid, true);
}

TEST(StoredFormats, SurveysOfVersionOneResume) {
  const ScratchFolder folder;
  const auto copy = [&](const std::string& name) {
    return SurveyOptions{.output = folder.write(name, read_file("tests/formats/" + name))};
  };
  EXPECT_EQ(survey_periods("0.77 0.6", 200, {}, copy("periods-1.jsonl")).skipped, 2);
  EXPECT_EQ(survey_quotients("0.75 0.77", 12, {}, copy("quotients-1.jsonl")).skipped, 2);
}

}  // namespace
}  // namespace lastmove::test
