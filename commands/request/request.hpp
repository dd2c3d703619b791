// All that a server or the one-file page can ask.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "commands/option.hpp"

namespace lastmove::request {

struct Response {
  int status;  // as in HTTP
  std::string json;
};

/// The language that a body asks for, or else English.
Language language_of(std::string_view body);

using Listener = std::function<void(std::string_view)>;

/// Answers a JSON object that was posted to a path, such as "/api/solve". A stranger's request
/// opens no file and runs no script. `note` is as in Options.
Response respond(std::string_view path, std::string_view body, const Limits& limits,
                 commands::Source source = commands::Source::stranger, const Listener& note = {});

}  // namespace lastmove::request
