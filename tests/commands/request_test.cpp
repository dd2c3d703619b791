#include "commands/request/request.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "games/catalogue.hpp"
#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

Json posted(const std::string& path, const Json& body, const Limits& limits = {}) {
  return Json::parse(request::respond(path, body.dump(), limits).json);
}

TEST(Request, AnswersAsTheCommandsDo) {
  EXPECT_EQ(posted("/api/solve", {{"position", "nim 3 4 5"}}),
            Json::parse(shell("lastmove solve nim 3 4 5 --json").out));
  EXPECT_EQ(
      posted("/api/moves",
             {{"position", "juniper 30"}, {"moves", "all"}, {"explain", true}, {"lang", "zh"}}),
      Json::parse(shell("lastmove moves juniper 30 --json --moves all --explain --lang zh").out));
  EXPECT_EQ(posted("/api/moves", {{"position", "nim 9"}, {"moves", 2}})["moves"].size(), 2);
  EXPECT_EQ(posted("/api/solve", {{"position", "cram 9x9"}}, {.seconds = 0.05})["outcome"],
            "unknown");
}

TEST(Request, NamesWhatIsWrong) {
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "JSON object"},
           {"[1]", "JSON object"},
           {std::string(50'000, '['), "JSON object"},
           {"{\"position\":\"\xff\"}", "JSON object"},
           {"{}", "position"},
           {R"({"position":5})", "as a string"},
           {R"({"position":"nim 3.5"})", R"("line":1,"column":5)"},
           {R"({"position":"nim 1","moves":-1})", "is negative"},
           {R"({"position":"nim 1","moves":1e30})", "at most 1000000"},
           {R"({"position":"nim 1","explain":"yes"})", "true or false"},
           {R"({"position":"nim 1","lang":"fr"})", "zh"}}) {
    const request::Response response = request::respond("/api/solve", body, {});
    EXPECT_EQ(response.status, 400) << body;
    EXPECT_THAT(response.json, HasSubstr(cause));
  }
  EXPECT_EQ(request::respond("/api/other", "{}", {}).status, 404);
  EXPECT_THAT(posted("/page/boards", {{"position", "nim 1"}, {"moves", {1}}}).dump(),
              HasSubstr("list of strings"));
  EXPECT_THAT(posted("/page/reply", {{"position", "nim 0"}, {"level", "easy"}}).dump(),
              HasSubstr("is over"));
  EXPECT_THAT(posted("/page/review", {{"position", "nim 1"}}).dump(), HasSubstr("not over"));
}

TEST(Request, GivesAStrangerNoOptionThatNamesAFileOrALimit) {
  const ScratchFolder folder;
  const Json plain{{"position", "cram 3x4"}};
  Json greedy = plain;
  greedy.update({{"checkpoint", folder.path("saved")},
                 {"threads", "x"},
                 {"time", "x"},
                 {"memory", "x"},
                 {"encoding", "x"},
                 {"shard", "x"}});
  EXPECT_EQ(posted("/api/moves", greedy), posted("/api/moves", plain));
  EXPECT_FALSE(std::filesystem::exists(folder.path("saved")));
  EXPECT_TRUE(posted("/api/solve", {{"position", "-"}}).contains("error"));
  EXPECT_EQ(request::respond("/page/guess", "{}", {}).status, 404);
}

TEST(Request, GivesThePageACommandsJsonAndItsText) {
  const auto asked = [](const std::string& command, Json body) {
    body.update({{"position", "bash:2 n"}, {"ranges", "n=0..30"}});
    return Json::parse(
        request::respond("/page/" + command, body.dump(), {}, commands::Source::page).json);
  };
  Json check = asked("check", {{"loses_if", "n % 2 == 0"}});
  const std::string same = "lastmove check 'bash:2 n' n=0..30 --loses-if 'n % 2 == 0'";
  EXPECT_EQ(check["text"], shell(same).out);
  check.erase("text");
  EXPECT_EQ(check, Json::parse(shell(same + " --json").out));
  EXPECT_EQ(asked("table", {{"rows", 4}})["rows"].size(), 4);
  const Json made = asked("export", {{"read", "{n}"}, {"verdicts", {"Yes, sir", "No"}}});
  EXPECT_THAT(made["source"].get<std::string>(), HasSubstr("Yes, sir"));
}

TEST(Request, BoardsStopBeforeAnIllegalMove) {
  const Json reply = posted("/page/boards", {{"position", "nim 5"}, {"moves", {"2", "9", "1"}}});
  EXPECT_EQ(reply["match"]["boards"][0]["term"], "nim 3");
  EXPECT_EQ(reply["illegal"], "That is too many: heap 1 has only 3.");
}

TEST(Request, OpensNoFile) {
  const std::string position = "geography examples/graphs/house.txt + nim 1";
  ASSERT_EQ(error_of([&] { Solver().solve(position); }), "no error");
  for (const char* path : {"/api/solve", "/api/moves", "/page/boards", "/page/reply", "/page/hints",
                           "/page/why", "/page/squares", "/page/review", "/page/chart"}) {
    EXPECT_THAT(posted(path, {{"position", position}}).dump(), HasSubstr("no file may be opened"))
        << path;
  }
}

TEST(Request, ChartsHoldWhatSolveSays) {
  const Json table = posted("/page/chart", {{"position", "bash:k n"}, {"to", 9}, {"value", true}});
  EXPECT_EQ(table["letters"], Json({"k", "n"}));
  EXPECT_EQ(table["outline"], "bash:{k} {n}");
  for (std::size_t n = 0; n <= 9; ++n) {
    EXPECT_EQ(table["cells"][10 * n], nullptr);  // bash:0 is no game
    for (std::size_t k = 1; k <= 9; ++k)
      EXPECT_EQ(table["cells"][10 * n + k], std::to_string(n % (k + 1)));
  }
  EXPECT_EQ(posted("/page/chart", {{"position", "misere nim"}, {"to", 2}})["cells"],
            Json({"win", "lose", "win"}));
  EXPECT_EQ(posted("/page/chart", {{"position", "cards 1..n"}, {"to", 3}})["cells"],
            Json({nullptr, "win", "lose", "win"}));
  EXPECT_EQ(posted("/page/chart", {{"position", "chomp rxc + cram x./.. + fibonacci 9 max=r"},
                                   {"to", 2}})["outline"],
            "chomp {r}x{c} + cram x./.. + fibonacci 9 max={r}");
  EXPECT_EQ(posted("/page/chart", {{"position", "cards 1 pick=n"}, {"to", 2}})["cells"],
            Json({nullptr, "win", nullptr}));
  EXPECT_THAT(posted("/page/chart", {{"position", "nim (a // 2)"}}).dump(),
              HasSubstr("round brackets"));
  EXPECT_THAT(posted("/page/chart", {{"position", "nim a b c"}}).dump(), HasSubstr("two letters"));
}

TEST(Request, AChartKeepsWhatWasInReach) {
  const Json chart =
      posted("/page/chart", {{"position", "cram 5xn"}, {"to", 900}}, stop_after_looks(20));
  EXPECT_EQ(chart["cause"], "interrupted");
  EXPECT_EQ(chart["cells"][2], "win");
  EXPECT_EQ(chart["cells"][900], "unknown");
}

TEST(Request, ThePageGetsItsWordsAndItsErrorsInItsLanguage) {
  const std::string words = request::respond("/page/words", R"({"lang":"zh"})", {}).json;
  EXPECT_THAT(words, testing::HasSubstr(R"("Undo":"悔棋")"));
  EXPECT_THAT(words, testing::HasSubstr(R"("en":"English","zh":"简体中文")"));
  EXPECT_THAT(
      request::respond("/page/chart", R"({"position":"wythoff a b","to":201,"lang":"zh"})", {})
          .json,
      testing::HasSubstr(R"(至多为 200","cause":"limit")"));
}

}  // namespace
}  // namespace lastmove::test
