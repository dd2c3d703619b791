#pragma once

#include <optional>
#include <string_view>

#include "reply.hpp"

namespace lastmove::server {

/// One of the files of web/src, which are built into the program.
std::optional<Reply> page_file(std::string_view path);

}  // namespace lastmove::server
