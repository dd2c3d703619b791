#include "entry.hpp"

#include <map>

#include "harness.hpp"

namespace {

using Target = void (*)(const std::string&);
Target chosen_target = nullptr;

}  // namespace

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  namespace fuzz = lastmove::fuzz;
  const std::map<std::string, Target> targets{
      {"--batch", fuzz::batch},           {"--certificate", fuzz::certificate},
      {"--checkpoint", fuzz::checkpoint}, {"--code", fuzz::code},
      {"--formula", fuzz::formula},       {"--formats", fuzz::formats},
      {"--graph", fuzz::graph},           {"--notation", fuzz::notation},
      {"--rules", fuzz::rules},           {"--search", fuzz::search},
      {"--survey", fuzz::survey},         {"--trail", fuzz::trail}};
  const auto found = targets.find(*count > 1 ? (*arguments)[1] : "");
  fuzz::require(found != targets.end(), "the first argument names a target", "as in --notation");
  chosen_target = found->second;
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target(std::string(data, data + size));
  return 0;
}
