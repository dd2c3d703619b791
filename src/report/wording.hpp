#pragma once

#include <string>

#include "core/message.hpp"
#include "lastmove/basics.hpp"

namespace lastmove::report {

std::string word(const Message& message, Language language);

}  // namespace lastmove::report
