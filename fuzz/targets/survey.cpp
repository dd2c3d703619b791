// The output of a survey, to resume from.
#include "harness.hpp"

namespace lastmove::fuzz {

void survey(const std::string& bytes) {
  const ScratchFile file(bytes);
  const auto run = [&] {
    return survey_periods(
        "0.3 0.77", 20, [](const Period&, std::string_view) {},
        {.threads = 1, .output = file.path(), .limits = {.seconds = 0, .megabytes = 8}});
  };
  const auto first = unless_refused(run);
  if (!first || first->stopped)
    return require(file.bytes() == bytes, "a refused output is left as it was");
  const std::string whole_lines = bytes.substr(0, bytes.find_last_of("\r\n") + 1);
  require(file.bytes().starts_with(whole_lines), "whole lines are kept");
  const auto second = unless_refused(run);
  require(second && second->skipped == 2, "a finished survey has nothing left to do");
}

}  // namespace lastmove::fuzz
