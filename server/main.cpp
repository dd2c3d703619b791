// What `lastmove serve` becomes once it has read its flags. It knows HTTP, and nothing of games.
//
//     lastmove-serve HOST PORT|usual text|json SECONDS WORKER...
#include <fmt/format.h>

#include <csignal>
#include <cstdio>
#include <stdexcept>

#include "site.hpp"

namespace lastmove::server {
namespace {

void announce(const Listener& listener, bool as_json) {
  const std::vector<std::string> urls = listener.urls();
  if (as_json) {
    fmt::print("{{\"url\":\"{}\"}}\n", urls[0]);
  } else {
    fmt::print("{}\n", urls[0]);
  }
  std::fflush(stdout);
  for (std::size_t i = 1; i < urls.size(); ++i) fmt::print(stderr, "For the class: {}\n", urls[i]);
  fmt::print(stderr, "Open this in a browser. {} Ctrl-C stops the server.\n",
             listener.is_open() ? "Anyone on the network can." : "Only this machine can.");
}

}  // namespace
}  // namespace lastmove::server

int main(int argc, char** argv) {
  using namespace lastmove::server;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool as_json = words.size() > 2 && words[2] == "json";
  try {
    if (words.size() < 5) throw std::invalid_argument("run 'lastmove serve', which starts this");
    const Listener listener(words[0], words[1] == "usual" ? std::nullopt : std::optional(words[1]));
    Workers workers({words.begin() + 4, words.end()}, std::stod(words[3]));
    announce(listener, as_json);
    std::signal(SIGPIPE, SIG_IGN);
    serve(listener, workers);
  } catch (const std::invalid_argument& error) {
    if (as_json) std::fputs(refusal(400, error.what()).body.c_str(), stdout);
    std::fprintf(stderr, "lastmove: %s\n", error.what());
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lastmove: %s\n", error.what());
    return 4;
  }
}
