// The examples of the README and the docs do what they show.
#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> manual_pages() {
  std::vector<fs::path> pages{"README.md", "README.zh.md", "CONTRIBUTING.md"};
  for (const auto& page : fs::directory_iterator("docs")) {
    if (page.path().extension() == ".md") pages.push_back(page);
  }
  return pages;
}

// The lines of each block of code in that language.
std::vector<std::vector<std::string>> blocks_of(const std::string& language) {
  std::vector<std::vector<std::string>> blocks;
  for (const fs::path& page : manual_pages()) {
    std::ifstream text(page);
    bool inside = false;
    for (std::string line; std::getline(text, line);) {
      if (line.starts_with("```")) {
        inside = line == "```" + language;
        if (inside) blocks.emplace_back();
      } else if (inside) {
        blocks.back().push_back(line);
      }
    }
  }
  EXPECT_FALSE(blocks.empty()) << language;
  return blocks;
}

// How far guess gets beyond the ranges depends on the clock too.
std::string without_reach(std::string output) {
  const std::size_t start = output.find("\nTested ");
  return start == std::string::npos ? output
                                    : output.erase(start, output.find('\n', start + 1) - start);
}

class Docs : public testing::Test {
 protected:
  Docs() {
    fs::create_directory_symlink(fs::absolute("examples"), folder_.path("examples"));
    fs::create_symlink(LASTMOVE_SOLUTION, folder_.path("solution"));
    fs::create_symlink(LASTMOVE_WRONG_SOLUTION, folder_.path("first-legal"));
  }

  test::Run run(const std::string& command) const {
    return shell("cd '" + folder_.path("") + "'\nscripts/run() { lastmove \"$@\"; }\n" + command);
  }

 private:
  ScratchFolder folder_;  // for the files that examples write
};

TEST_F(Docs, ExamplesPrintWhatTheyShow) {
  for (const auto& block : blocks_of("console")) {
    for (auto line = block.begin(); line != block.end();) {
      const std::string command = line++->substr(2);
      std::string output;
      while (line != block.end() && !line->starts_with("$ ")) output += *line++ + "\n";
      EXPECT_EQ(without_reach(run(command).out), without_reach(output)) << command;
    }
  }
}

TEST_F(Docs, CommandsThatShowNoOutputAnswer) {
  for (const auto& block : blocks_of("sh")) {
    for (const std::string& line : block) {
      const bool is_ours = line.starts_with("lastmove ") || line.starts_with("scripts/run ");
      if (!is_ours || line.find(" serve") != std::string::npos) continue;
      const int refuted = line.find("./first-legal") != std::string::npos ? 1 : 0;
      EXPECT_EQ(run(line).code, refuted) << line;
    }
  }
}

TEST_F(Docs, CodeIsQuotedFromTheExamples) {
  std::string examples;
  for (const auto& file : fs::recursive_directory_iterator("examples")) {
    if (file.is_regular_file()) examples += read_file(file.path());
  }
  for (const std::string language : {"lua", "cpp"}) {
    for (const auto& block : blocks_of(language)) {
      std::string code;
      for (const std::string& line : block) code += line + "\n";
      EXPECT_NE(examples.find(code), std::string::npos) << code;
    }
  }
}

bool has_heading(const fs::path& page, const std::string& anchor) {
  std::ifstream text(page);
  for (std::string line; std::getline(text, line);) {
    if (!line.starts_with("##")) continue;
    std::string slug;
    for (const unsigned char c : line.substr(line.find(' ') + 1)) {
      if (std::isalnum(c) != 0 || c >= 0x80) slug += static_cast<char>(std::tolower(c));
      if (c == ' ' || c == '-') slug += '-';
    }
    if (slug == anchor) return true;
  }
  return false;
}

TEST_F(Docs, LinksLeadSomewhere) {
  for (const fs::path& page : manual_pages()) {
    const std::string text = read_file(page);
    for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 2)) {
      const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
      const std::size_t mark = link.find('#');
      const fs::path target = mark == 0 ? page : page.parent_path() / link.substr(0, mark);
      EXPECT_TRUE(mark == std::string::npos ? fs::exists(target)
                                            : has_heading(target, link.substr(mark + 1)))
          << page << " links to " << link;
    }
  }
}

TEST_F(Docs, TheLibraryExampleRuns) {
  EXPECT_EQ(run("'" LASTMOVE_EXAMPLE "' 'kayles 20'").out,
            "kayles 20: win\n  take stones 10 and 11 of row 1\n");
}

}  // namespace
}  // namespace lastmove::test
