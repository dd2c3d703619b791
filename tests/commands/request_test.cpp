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

Json asked_by_the_page(const std::string& route, const Json& body) {
  return Json::parse(
      request::respond("/page/" + route, body.dump(), {}, commands::Source::page).json);
}

TEST(Request, GivesThePageACommandsJson) {
  const auto asked = [](const std::string& command, Json body) {
    body.update({{"position", "bash:2 n"}, {"ranges", "n=0..30"}});
    return asked_by_the_page(command, body);
  };
  EXPECT_EQ(
      asked("check", {{"loses_if", "n % 2 == 0"}}),
      Json::parse(shell("lastmove check 'bash:2 n' n=0..30 --loses-if 'n % 2 == 0' --json").out));
  EXPECT_EQ(asked("table", {{"rows", 4}})["rows"].size(), 4);
  const Json made = asked("export", {{"read", "{n}"}, {"verdicts", {"Yes, sir", "No"}}});
  EXPECT_THAT(made["source"].get<std::string>(), HasSubstr("Yes, sir"));
}

TEST(Request, KeepsTheWorkbenchFromStrangers) {
  for (const std::string route : {"solve", "table", "prove", "trace", "sample", "generate"})
    EXPECT_EQ(request::respond("/page/" + route, "{}", {}).status, 404) << route;
  const Json plain{{"position", "nim n"}, {"to", 3}};
  Json greedy = plain;
  greedy.update({{"ranges", "n=5..9"}, {"where", "error()"}});
  EXPECT_EQ(posted("/page/chart", greedy), posted("/page/chart", plain));
}

TEST(Request, ProvesWithNoEndToAnyRangeButAParameters) {
  const Json proof =
      asked_by_the_page("prove", {{"position", "bash:k n"}, {"ranges", "k=1..3 n=1..9"}});
  EXPECT_EQ(proof["about"], "bash:k n, for k=1..3 n=1..");
  const auto trace = [&](const Json& numbers) {
    return asked_by_the_page("trace",
                             {{"certificate", proof["certificate"]}, {"numbers", numbers}});
  };
  EXPECT_THAT(trace({"4", "5"}).dump(), HasSubstr("does not cover"));
  EXPECT_THAT(trace({"5"}).dump(), HasSubstr("does not cover"));
  EXPECT_TRUE(trace({"3", "10^18"}).contains("steps"));
}

TEST(Request, ATraceSpellsItsNumbersAndEndsAsTheGameDoes) {
  for (const bool of_values : {false, true}) {
    const std::string game = of_values ? "nim" : "wythoff";
    const Json proof = asked_by_the_page(
        "prove", {{"position", game + " a b"}, {"ranges", "a=0..9 b=0..9"}, {"value", of_values}});
    const Json& automaton = proof["automaton"];
    for (int code = 0; code < 144; ++code) {
      const std::vector position{std::to_string(code / 12), std::to_string(code % 12)};
      const Json trace = asked_by_the_page(
          "trace", {{"certificate", proof["certificate"]}, {"numbers", position}});
      std::vector<int> numbers(automaton["reads"].size());
      std::size_t state = 0;
      for (const Json& step : trace["steps"]) {
        std::size_t letter = 0;
        for (std::size_t i = numbers.size(); i-- > 0;) {
          numbers[i] += step["digits"][i].get<int>() * std::stoi(step["place"].get<std::string>());
          letter = letter * automaton["digits"].get<std::size_t>() +
                   step["digits"][i].get<std::size_t>();
        }
        state = automaton["next"][state][letter];
      }
      const Answer truth = Solver().solve(game + ' ' + position[0] + ' ' + position[1]);
      const bool accepts =
          std::ranges::count(automaton["accepts"].get<std::vector<std::size_t>>(), state) > 0;
      EXPECT_EQ(numbers[0] * 12 + numbers[1], code);
      EXPECT_EQ(accepts, of_values || truth.outcome == Outcome::lose);
      EXPECT_TRUE(!of_values || std::to_string(numbers[2]) == truth.value);
    }
  }
}

TEST(Request, ASampleIsAnsweredOrRefusedAtItsLine) {
  Json body{{"position", "nim d"},
            {"read", "{#d} {d}"},
            {"layout", "cases"},
            {"print", "{value}"},
            {"sample", "2\n2 1 3\n1 0\n"}};
  const Json cases = asked_by_the_page("sample", body)["cases"];
  EXPECT_EQ(cases[0]["printed"], "2\n");
  EXPECT_EQ(cases[1]["line"], 3);
  EXPECT_EQ(cases[1]["outcome"], "lose");
  for (const auto& [limits, line] : std::map<std::string, Json>{{"d=[0..3]x1..2", nullptr},
                                                                {"d=[1..3]x1..2", 3},
                                                                {"d=[0..2]x1..2", 2},
                                                                {"d=[0..3]x1", 2}}) {
    body["limits"] = limits;
    EXPECT_EQ(asked_by_the_page("sample", body)["error"]["line"], line) << limits;
  }
  body["sample"] = "2\n2 1 3\n1 x\n";
  EXPECT_EQ(asked_by_the_page("sample", body)["error"]["line"], 3);
}

TEST(Request, AChartFollowsTheRanges) {
  const auto chart = [](const std::string& position, const std::string& ranges) {
    return asked_by_the_page("chart", {{"position", position}, {"ranges", ranges}});
  };
  const Json slice = chart("nim a b c", "a=4..5 b=7 c=2,4");
  EXPECT_EQ(slice["outline"], "nim {a} 7 {c}");
  EXPECT_EQ(slice["axes"][0],
            Json({{"name", "c"}, {"first", "2"}, {"count", 3}, {"isCut", false}}));
  EXPECT_EQ(slice["cells"], Json({"win", nullptr, "win", "lose", nullptr, "win"}));
  EXPECT_EQ(chart("nim n (n+1)", "n=1..2")["positions"], Json({"nim 1 2", "nim 2 3"}));
  EXPECT_EQ(chart("nim n", "n=0..10^18")["axes"][0]["isCut"], true);
  EXPECT_EQ(chart("nim d", "d=[0..3]x2")["axes"], Json::array());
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
  EXPECT_EQ(table["axes"][0]["name"], "k");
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
