// A position as it is typed.
#include "harness.hpp"

namespace lastmove::fuzz {

void notation(const std::string& bytes) {
  Options options = small_options();
  options.language = bytes.size() % 2 == 0 ? Language::english : Language::chinese;
  if (const auto answer = check_position(bytes, options))
    require(to_json(*answer).ends_with('}'), "an answer can be written as JSON", bytes);
}

}  // namespace lastmove::fuzz
