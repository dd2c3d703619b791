// Runs a target on each file of a folder, with any compiler: lastmove_fuzz --TARGET FOLDER
#include <filesystem>
#include <iostream>

#include "entry.hpp"
#include "harness.hpp"

int main(int argc, char** argv) {
  LLVMFuzzerInitialize(&argc, &argv);
  lastmove::fuzz::require(argc == 3 && !std::filesystem::is_empty(argv[2]),
                          "a folder of inputs follows the target");
  for (const auto& file : std::filesystem::directory_iterator(argv[2])) {
    std::cerr << file.path().string() << '\n';
    const std::string bytes = lastmove::fuzz::read_bytes(file.path());
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
}
