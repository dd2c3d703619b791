// The examples of the README and the docs print what they show.
#include <gtest/gtest.h>

#include <fstream>

#include "support/helpers.hpp"

namespace lastmove::test {
namespace {

struct Example {
  std::string command;
  std::string output;
};

void collect_examples(const std::filesystem::path& page, std::vector<Example>& examples) {
  std::ifstream text(page);
  bool inside = false;
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else if (inside) {
      examples.back().output += line + "\n";
    }
  }
}

TEST(Docs, ExamplesPrintWhatTheyShow) {
  std::vector<Example> examples;
  collect_examples("README.md", examples);
  collect_examples("README.zh.md", examples);
  for (const auto& page : std::filesystem::directory_iterator("docs"))
    collect_examples(page, examples);
  ASSERT_FALSE(examples.empty());
  const ScratchFolder folder;  // for the files that they write
  std::filesystem::create_directory_symlink(std::filesystem::absolute("examples"),
                                            folder.path("examples"));
  const std::string preamble = "cd '" + folder.path("") + "'\nscripts/run() { lastmove \"$@\"; }\n";
  for (const Example& example : examples) {
    EXPECT_EQ(shell(preamble + example.command).out, example.output) << example.command;
  }
}

TEST(Docs, TheLibraryExampleRuns) {
  EXPECT_EQ(shell("'" LASTMOVE_EXAMPLE "' 'kayles 20'").out,
            "kayles 20: win\n  take stones 10 and 11 of row 1\n");
}

}  // namespace
}  // namespace lastmove::test
