#pragma once

#include <string>
#include <string_view>

namespace lastmove::server {

struct Reply {
  unsigned status;
  std::string body;
  const char* type = "application/json";
};

/// The message is the server's own, never a client's text, and so needs no escaping.
inline Reply refusal(unsigned status, std::string_view message) {
  return {status, R"({"error":{"message":")" + std::string(message) +
                      R"(","line":null,"column":null}})" + "\n"};
}

}  // namespace lastmove::server
